// All that the rule form can say, and the script that each phrase stands for.
//
// In a phrase's words, `{place}` is a slot for a phrase of that kind, and `{number:4}` has a usual
// value. Every phrase begins with a word, since that is where its menu opens.

/**
 * @typedef {"stone" | "capture" | "pass" | "moves" | "stones" | "special" | "before" | "start"
 *   | "stuck" | "count" | "always"} Moment
 */

/**
 * What a phrase may ask of the script that it is written into.
 * @typedef {object} Writer
 * @property {Moment} moment
 * @property {string} player the colour that the sentence is about
 * @property {(what: string) => void} needs
 * @property {(hook: string, line: string) => void} also adds a line to a hook, once
 * @property {(name: string, first: string) => string} field one on `this`, of this sentence alone
 * @property {(line: string) => void} first adds a line before the sentence's deeds
 */

/**
 * @typedef {object} Phrase
 * @property {string} words
 * @property {(writer: Writer, ...slots: string[]) => string} code
 * @property {Moment[]} [at] the moments at which it makes sense, if not all
 * @property {Moment} [moment] the one that it stands for
 * @property {"stones" | "unsettled" | "refusal" | "move"} [does] whether a deed changes the stones,
 *   may also leave some without a liberty, refuses the move, or makes it
 * @property {string} [hook] the one that a standing rule is written in
 */

/** @type {Moment[]} */
const PLACED = ["stone", "capture", "stones"];
/** @type {Moment[]} */
const MOVED = [...PLACED, "pass", "moves", "special"];
/** @type {Moment[]} */
const CHANGING = [...MOVED, "start"];
/** @type {Moment[]} */
const IN_PLAY = [...MOVED, "before"];

/**
 * An expression without brackets round the whole of it.
 * @param {string} code
 */
function bare(code) {
  let depth = 0;
  const end = [...code].findIndex((it) => (depth += Number(it === "(") - Number(it === ")")) === 0);
  return end > 0 && end === code.length - 1 ? code.slice(1, -1) : code;
}

/**
 * @param {string} words
 * @param {string} code with `$1` for what is in the first slot, and `$_1` for that unbracketed
 * @param {Partial<Phrase> & {needs?: string}} [more]
 * @returns {Phrase}
 */
function phrase(words, code, { needs, ...more } = {}) {
  return {
    words,
    code(writer, ...slots) {
      if (needs) writer.needs(needs);
      return code.replace(/\$(_?)(\d)|\$player/g, (_, isBare, slot) =>
        (slot ? (isBare ? bare(slots[slot - 1]) : slots[slot - 1]) : writer.player));
    },
    ...more,
  };
}

/**
 * @param {string} words
 * @param {string} amount
 * @returns {Phrase}
 */
function award(words, amount) {
  const at = /** @type {Moment[]} */ ([...CHANGING, "count"]);
  const { code } = phrase(words, `game.award($1, ${amount});`);
  const panel = "game.panel(`Extra points of ${colour}`, game.awarded_to(colour));";
  return {
    words,
    at,
    code(writer, ...slots) {
      if (writer.moment !== "count") {
        writer.also("panels", `for colour in game.colours { ${panel} }`);
      }
      return code(writer, ...slots).replace(", 1 * ", ", ");
    },
  };
}

const lattice = { needs: "lattice" };

/** @type {Record<string, Phrase[]>} */
export const VOCABULARY = {
  when: [
    phrase("When a stone is played", "", { moment: "stone" }),
    phrase("When a move captures", "", { moment: "capture" }),
    phrase("When a player passes", "", { moment: "pass" }),
    phrase("After every {count:10} moves", "", { moment: "moves" }),
    phrase("With every {count:10} stones that are played", "", { moment: "stones" }),
    phrase("Before each move", "", { moment: "before" }),
    phrase("When the special move {name:bomb} is used by {holder} on {target} (at most " +
      "{count:1} each)", "", { moment: "special" }),
    phrase("When the game starts", "", { moment: "start" }),
    phrase("When a player has no legal move", "", { moment: "stuck" }),
    phrase("At the count, for each player", "", { moment: "count" }),
    phrase("Throughout the game", "", { moment: "always" }),
  ],

  condition: [
    phrase("the stone is on {place:the edge}", "game.played.meets($_1)", { at: PLACED }),
    phrase("its chain has {comparison} {count:4} stones", "game.played.chain.len $1 $2",
      { at: PLACED }),
    phrase("it makes a line of exactly {count:4}", "$1 in game.played.run_lengths",
      { at: PLACED, ...lattice }),
    phrase("it gives atari", "!game.put_in_atari.is_empty", { at: PLACED }),
    phrase("it joins two opposite sides", "game.played.meets(game.side_to_side)",
      { at: PLACED, needs: "sides" }),
    phrase("the player is {colour}", "$player == $1"),
    phrase("there are {comparison} {number:2} of {place:all the stones}", "$3.len $1 $2"),
    phrase("the player has taken {comparison:at least} {number:5} prisoners",
      "game.prisoners_of($player) $1 $2"),
    phrase("the game has had {comparison:at most} {number:10} moves", "game.moves $1 $2"),
    {
      words: "the move before gave atari",
      at: IN_PLAY,
      code(writer) {
        writer.also("start", "this.gave_atari = false;");
        writer.also("after_move", "this.gave_atari = !game.put_in_atari.is_empty;");
        return "this.gave_atari";
      },
    },
    {
      words: "this has not happened before",
      at: MOVED,
      code(writer) {
        const done = writer.field("done", "false");
        writer.first(`${done} = true;`);
        return `!${done}`;
      },
    },
    phrase("luck has it, {count:50} times in 100", "game.chance($1)",
      { at: [...PLACED, "pass", "moves", "start"] }),
  ],

  deed: [
    phrase("bar {place:the edge}, because {text:it is closed}", "game.forbid($_1, $2);",
      { at: ["before"] }),
    phrase("bar all but {place:the empty points}, because {text:it is too far away}",
      "game.restrict($_1, $2);", { at: ["before"] }),
    phrase("play a stone there", "game.play(point);", { at: ["special"], does: "move" }),
    phrase("play a stone there that cannot be captured",
      'game.play(point).marked("star").immortal();', { at: ["special"], does: "move" }),
    phrase("let the player move again", "game.move_again();", { at: MOVED }),
    phrase("refuse the move, because {text:that is not allowed}", "game.refuse($1);",
      { at: ["stone", "capture"], does: "refusal" }),
    phrase("remove {place}", "game.remove($_1);", { at: CHANGING, does: "stones" }),
    phrase("take {place} as prisoners", "game.capture($_1);", { at: MOVED, does: "stones" }),
    phrase("turn {place} to the colour of {player}", "game.recolour($1 & game.stones, $2);",
      { at: CHANGING, does: "unsettled" }),
    phrase("put stones of {player} on {place:the centre}", "game.put($1, $2 & game.empty);",
      { at: CHANGING, does: "unsettled" }),
    phrase("slide {place} as far {direction} as they go",
      "for stone in $1 & game.stones { game.slide(stone, $2); }",
      { at: MOVED, does: "unsettled", ...lattice }),
    phrase("move all stones one step {direction}, and off the edge", "game.shift_all($1);",
      { at: MOVED, does: "unsettled", ...lattice }),
    phrase("move all stones one step {direction}, and round the edge", "game.cycle_all($1);",
      { at: MOVED, does: "unsettled", ...lattice }),
    award("award {player} a bonus of {amount:1}", "$2"),
    award("award {player} a bonus of {amount:1} for each of {place}", "$2 * $3.len"),
    phrase("give the win to {player}", 'game.win($1, "club rule");', { at: [...MOVED, "stuck"] }),
    phrase("put {player} out of the game", 'game.lose($1, "club rule");',
      { at: [...MOVED, "stuck"] }),
    phrase("end the game, and count", "game.count_now();", { at: [...MOVED, "stuck"] }),
    phrase("do not count the pass towards the end", "game.forget_passes();", { at: ["pass"] }),
    phrase("announce {text:Look out!}", "game.say($1);", { at: CHANGING }),
    phrase("nobody may pass", 'seat.may_not("pass");', { at: ["always"], hook: "offer" }),
    phrase("a turn has {count:2} moves, but the first has one",
      "let is_over = game.moves_this_turn >= $1 || game.passed || game.turns == 0;\n" +
      "if is_over { game.opponent } else { game.to_move }",
      { at: ["always"], hook: "next_colour" }),
    phrase("each turn has one move more than the last",
      "let is_over = game.moves_this_turn > game.turns || game.passed;\n" +
      "if is_over { game.opponent } else { game.to_move }",
      { at: ["always"], hook: "next_colour" }),
    phrase("chains without a liberty all come off at once, the player's too",
      "game.capture(game.without_liberty);", { at: ["always"], hook: "captures" }),
  ],

  place: [
    phrase("the chosen point", "point", { at: ["special"] }),
    phrase("the last stone played", "game.played", { at: IN_PLAY }),
    phrase("the captured stones", "game.captured", { at: IN_PLAY }),
    {
      words: "the picked points {points:none}",
      code(writer, points) {
        writer.also("panels", `game.tint(${points}, "blue");`);
        return points;
      },
    },
    phrase("the edge", "game.board.edge", { needs: "edge" }),
    phrase("the centre", "game.board.centre", { needs: "centre" }),
    phrase("the star points", "game.board.star_points"),
    phrase("line {count:2}", "game.board.line($1)", lattice),
    phrase("the points inside line {count:2}", "game.board.inside_line($1)", lattice),
    phrase("all the stones", "game.stones"),
    phrase("the empty points", "game.empty"),
    phrase("the stones in atari", "game.in_atari"),
    phrase("the dead stones", "game.dead", { at: ["count"] }),
    phrase("the stones of {player}", "game.stones_of($1)"),
    phrase("the area of {player}", "game.area_of($1)"),
    phrase("the eyes of {player}", "game.eyes_of($1)"),
    phrase("the neighbours of {place}", "$1.neighbours"),
    phrase("the points no further than {count:2} from {place}", "$2.within($1)"),
    phrase("the points a knight's move from {place}", "$1.leaps([[2, 1]])", lattice),
    phrase("the chain of {place}", "$1.chain"),
    phrase("the liberties of {place}", "$1.liberties"),
    phrase("those of {place} that are among {place:the edge}", "($1 & $2)"),
    phrase("those of {place} that are not among {place:the edge}", "($1 - $2)"),
    phrase("one by lot of {place:all the stones}", "game.lot($_1)", { at: CHANGING }),
  ],

  player: [
    phrase("the player", "$player"),
    phrase("the opponent", "game.opponent_of($player)"),
    phrase("Black", '"black"'),
    phrase("White", '"white"'),
  ],
  colour: [phrase("Black", '"black"'), phrase("White", '"white"')],
  holder: [phrase("either player", ""), phrase("Black", '"black"'), phrase("White", '"white"')],
  target: [phrase("an empty point", "POINT"), phrase("a stone", "STONE")],
  comparison: [
    phrase("exactly", "=="), phrase("at least", ">="), phrase("at most", "<="),
    phrase("other than", "!="),
  ],
  direction: ["down", "up", "left", "right"].map((way) => phrase(way, `"${way}"`)),
};
