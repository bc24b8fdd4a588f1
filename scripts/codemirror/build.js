// Bundles the parts of CodeMirror that the studio uses, and gathers their licences.

import { readFileSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

const VENDOR = "../../crates/club/web/vendor";
/** codemirror.d.ts, beside the bundle, gives the types of the same names. */
const EXPORTS = {
  autocomplete: "autocompletion, closeBrackets, closeBracketsKeymap",
  commands: "defaultKeymap, history, historyKeymap, indentWithTab",
  language: "bracketMatching, indentOnInput, indentUnit, StreamLanguage, syntaxHighlighting",
  lint: "lintGutter, setDiagnostics",
  search: "searchKeymap",
  view: "drawSelection, EditorView, hoverTooltip, keymap, lineNumbers",
};

const contents = Object.entries(EXPORTS)
  .map(([name, parts]) => `export { ${parts} } from "@codemirror/${name}";`)
  .concat('export { classHighlighter } from "@lezer/highlight";')
  .join("\n");
const { metafile } = await build({
  stdin: { contents, resolveDir: "." },
  banner: { js: "// CodeMirror 6, under LICENSE.txt. Built by scripts/codemirror; do not edit." },
  outfile: `${VENDOR}/codemirror.js`,
  format: "esm",
  target: "es2022",
  bundle: true,
  minify: true,
  metafile: true,
});

const folderOf = (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
const folders = new Set(Object.keys(metafile.inputs).map(folderOf).filter(Boolean));
const licences = [...folders].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${VENDOR}/LICENSE.txt`, licences.join("\n----\n\n"));
