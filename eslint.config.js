import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["target", "test-results", "crates/club/web/vendor"] },
  js.configs.recommended,
  {
    // Safari 15.4 runs ES2022.
    languageOptions: { ecmaVersion: 2022 },
    rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", { code: 100 }] },
  },
  {
    files: ["crates/club/web/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Text must stay text." })),
        { object: "navigator", property: "clipboard", message: "Plain http lacks it." },
        { object: "crypto", property: "randomUUID", message: "Plain http lacks it." },
      ],
    },
  },
  {
    files: ["crates/club/web/start.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
  {
    files: ["tests/**", "scripts/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
