// What the server sends. A point is its index in `Geometry.names`.

type XY = [number, number];
type Seam = "open" | "glued" | "twisted";
/** A shape's rows from the top, with `X` for a cell. */
type Picture = string[];

interface Grid { width: number; height: number; seams: [Seam, Seam] }

/** A board, or one part of it, as it is drawn. On a lattice a place is a column and a row. */
interface Sheet {
  /** What its points' names begin with: `3:` in the third of several parts. */
  prefix: string;
  points: [number, XY][];
  /** Two points, and the places through which their line bends. */
  lines: [number, number, XY[]][];
  bridges: [number, number][];
  stitches: [number, number][];
  dots: number[];
  grid: Grid | null;
  coordinates: { text: string; at: XY; guide: XY[] }[];
  /** A PNG or JPEG, as the attributes of its element. */
  backdrop: { href: string; x: number; y: number; width: number; height: number } | null;
}

/** Each board has a sheet, or one for each of its parts. */
interface Geometry { names: string[]; boards: Sheet[][] }

/** A spot of a stone's colour or of a tint, or else the symbol of this name. */
interface Sign { name: string; colour?: string; tint?: string }

/** What the rules draw. A tint is written `#rrggbb`. */
interface Figures {
  signs: [number, Sign][];
  texts: [number, string][];
  /** The texts that are too long for one point. */
  tags: { text: string; points: number[] }[];
  zones: { points: number[]; tint: string; caption: string }[];
  lines: { from: number; to: number; tint: string; isArrow: boolean }[];
  fog: number[];
}

interface Position {
  /** A letter for each point: a dot, or the digit of a colour. */
  stones: string;
  territory: string;
  prisoners: Record<string, number>;
  toMove: string;
  komi: number;
  last: number[];
  dead: number[];
  /** The other colours of the stones that have several. */
  further: [number, string[]][];
  figures: Figures;
  /** Whether more may be drawn while a point is chosen. */
  hasPreviews: boolean;
  /** The prisoners of each part, where the board has parts. */
  partPrisoners: Record<string, number>[];
  /** The points of the sealed choices that the viewer knows, each with its chooser's colour. */
  sealed: [number, string | null][];
}

interface Told {
  kind: string;
  text: string;
  /** The same without a rule's summary. */
  brief?: string;
  board: number | null;
  seat: string | null;
  points: number[];
}
/** The events from number `from` on. The first `kept` of those sent earlier still stand. */
interface Log { from: number; kept?: number; events: Told[] }

interface Seat {
  seat: string;
  colour: string | null;
  board: number;
  side: string | null;
  official: boolean;
}

interface Chair {
  seat: string;
  side: string | null;
  colour: string | null;
  official: boolean;
  name: string;
  bot: string | null;
  open: boolean;
  arrived: boolean;
  here?: boolean;
  /** What a bot is called, how long it may think about a move, and why it has made none. */
  botTitle: string | null;
  seconds: number | null;
  failure?: string | null;
}

interface RuleInForce {
  name: string;
  title: string;
  summary: string;
  options?: string[];
  decreed: boolean;
  suspended: boolean;
  moves_left: number | null;
  /** The `tag` of the call that decreed it. */
  call?: string;
}

interface Panel { label: string; value: unknown; shapes: Picture[] }

/** One viewer's view. */
interface Scene {
  you: string;
  seats: Seat[];
  toAct: string[];
  phase: string;
  sealed: boolean;
  hidden: boolean;
  moves: number;
  geometry: Geometry;
  boards: Position[];
  rules: RuleInForce[];
  options: Record<string, string>;
  panels: Panel[];
  log: Log;
  result: string | null;
}

type ArgKind = "point" | "stone" | "any point" | "set" | "path" | "shape" | "number" | "word" | "text";
interface Offer { verb: string; about: string; args: ArgKind[]; starts: string | null }
/** Where an action is sure to put stones, and their colour if that is sure. */
interface Landing { points: number[]; colour: string | null }
interface Next { words: string[]; mayStop: boolean; shapes: Picture[] }

/** What a seat's hand needs of a game: a table's live connection, or the studio's trial. */
interface Playable {
  frame: Frame | null;
  /** The seat that a referee enters for. */
  seat: string | undefined;
  ask(route: string, body?: unknown): Promise<any>;
  askInTurn(route: string, stamp: string | null): Promise<any>;
  act(action: string, seen: string | null): Promise<unknown>;
}

/** In seconds. */
interface Control {
  system: string;
  main: number;
  increment?: number;
  period?: number;
  periods?: number;
  stones?: number;
}
/** In milliseconds; `since` is in club time. */
interface Account { main: number; period: number; count: number; since: number | null }
interface Clocks { control: Control; start: number | null; accounts: (Account | null)[] }

interface UndoRequest { by: string; waiting: string[]; declinedBy: string | null }

/**
 * Something for the referee to say, perhaps only to some seats, and the stones to point at. What is
 * `silent` names a point that the others must not overhear.
 */
interface Saying { text: string; only: string[] | null; silent: boolean; taken: number[] }
/** `boards` are the groups of seats that look at one board; `board` is that of the last try. */
interface Desk {
  entries: number;
  last: { seat: string; action: string } | null;
  takenBack: boolean;
  board: number;
  sayings: Saying[];
  boards: string[][];
}

/** A live view, with what all may know of the table. A push holds the fields that changed. */
interface Frame extends Scene {
  title: string;
  number: number;
  round: string | null;
  paused: boolean;
  calls: Call[];
  desk: Desk | null;
  chairs: Chair[];
  clocks: Clocks | null;
  undo: { count: number; request: UndoRequest | null; mayAsk: boolean };
  stamp: string | null;
  offers: Offer[];
  trouble: string | null;
  /** In marking, what the marks come to. */
  count: string | null;
  now: number;
}

interface Listed {
  id: string;
  title: string;
  created: number;
  unlisted: boolean;
  moves: number;
  result: string | null;
  seats: Chair[];
  sides: string[];
  number: number;
  round: string | null;
  marking: boolean;
  timed: boolean;
  paused: boolean;
  /** Whether it has a seat that may decree, and whether its result is the organiser's word. */
  called: boolean;
  ruled: boolean;
  winners: string[] | null;
  margin: number | null;
  void: boolean;
}
/** How a game stood when the organiser looked: its result, and a stamp of its position. */
interface Seen { result: string | null; position?: string }
interface Keys extends Listed {
  tokens: Record<string, string>;
  links: Record<string, string>;
  gallery: string | null;
  /** The id of the event that it is part of. */
  event?: string | null;
}
interface Club {
  url: string;
  organiser: boolean;
  engines: string[];
  games: Listed[];
  events: { id: string; name: string; date: string | null; entrants: number; rounds: number }[];
}
interface Rule { name: string; title: string; summary: string; details: string; family: string }
interface Problem { line: number | null; column?: number | null; message: string }

interface Field {
  name: string;
  about: string;
  value: string;
  common: boolean;
  kind: "flag" | "number" | "word" | "file" | "size" | "text";
  words?: string[];
  format?: string;
  least?: number | null;
  most?: number | null;
  step?: number;
}
interface Preview { title: string; fields: Field[]; scene: Scene }
interface Occupant { name?: string; bot?: string; open?: boolean }

/** The time that was `left` of a `whole` at the moment `since`. Without that it stands still. */
interface Countdown { whole: number; left: number; since: number | null; speed: number }
interface Answer {
  table: number;
  answer: "taken" | "suspended" | "over" | "idle" | "failed" | "refused" | "waiting" | "absent";
  why: string;
}
interface Setting { name: string; about: string; value: string }

/** A decree, or without a rule free text. Only the organiser gets its answers. */
interface Call {
  number: number;
  rule: string | null;
  title: string;
  summary: string;
  settings: Setting[];
  tag: string | null;
  once: boolean;
  /** Whether it is off the projector, and only being played out. */
  lapsed: boolean;
  /** Whether the club now has another version of its rule. */
  outdated?: boolean;
  /** At a table, whether it did its work as it was decreed. */
  done?: boolean;
  moves: number | null;
  table: string | null;
  tableNumber?: number | null;
  rehearsal: boolean;
  countdown: Countdown | null;
  answers?: Answer[];
}
interface Shot extends Scene { barred: number[] }

interface Item {
  at: number;
  kind: "call" | "repeal" | "skip";
  text: string;
  settings?: Setting[];
  moves?: number | null;
}
/** A programme that has started. Only the organiser gets its items. */
interface Run {
  name: string;
  title: string;
  speed: number;
  done: number;
  since: number | null;
  next: Countdown | null;
  items: Item[] | null;
}
interface Room {
  now: number;
  url: string;
  calls: Call[];
  programme: Run | null;
  /** The names of the deck and the die. */
  piles: [string, string];
  /** Whether all clocks are stopped. */
  paused: boolean;
  tables: Listed[];
  event: ClubEvent | null;
}
interface Choices { programmes: { name: string; title: string; summary: string }[]; decks: string[] }
interface Joker {
  place: number;
  title: string;
  sentence: string;
  shape: string;
  opposing: boolean;
  line: number;
}

interface Entrant { name: string; rank: string | null; away: boolean; removed: boolean }
/** What was made of a row of a pasted list. With a `doubt` it is left out. */
interface ListRow {
  name: string;
  rank: string | null;
  unused: string[];
  doubt: "no-name" | "duplicate" | "too-long" | null;
}
interface Round { tables: Listed[]; seated: number[]; byes: number[] }
interface Standing {
  entrant: number;
  place: number;
  points: number;
  sos: number;
  rounds: (number | "void" | null)[];
}
interface ClubEvent {
  id: string;
  name: string;
  date: string | null;
  teams: boolean;
  scoring: "wins" | "matchpoints";
  entrants: Entrant[];
  rounds: Round[];
  standings: Standing[];
  shown: boolean;
  /** How the last round was asked for. Only the organiser gets it. */
  last?: { order: { new: string; clock: Control | null }; open: boolean };
}

interface Venue {
  url: string;
  named: string | null;
  port: number;
  room: boolean;
  addresses: { address: string; interface: string }[];
  visitors: number;
  system: string;
}

/** What a board shows of an action that is being put together. */
interface Overlay {
  colour: string;
  ghosts: number[];
  /** The point that a finger has chosen. */
  aim: number | null;
  path: number[];
  /** Whether the order of those points matters. */
  isRoute: boolean;
  allowed: Set<number> | null;
  /** Whether the allowed points are empty ones, on which a stone is to go. */
  places: boolean;
  doubted: number[];
}

type Child = Node | string | null | undefined | false | Child[];

/** A script, a deck or a programme, as it stands in the studio. */
interface Work { format: string; name: string; text: string; tests: string; archived?: boolean }
interface DraftEntry {
  id: string;
  saved: number;
  format: string;
  name: string;
  title: string;
  summary: string;
  archived: boolean;
}
interface Verdict {
  problems: Problem[];
  tests: { name: string; failure: string | null }[];
  /** Whether the club has this text under its name, or another. */
  offered: "this" | "another" | null;
  /** What follows `new` for a game with it. */
  game: string;
}
/** An entry of the script reference. Its owner is a type, `fn` for a hook, or `?` for none. */
interface Term { owner: string; name: string; usage: string; gives: string; about: string }
interface HookCall { rule: string; hook: string; effects: string[] }
interface TrialReport {
  /** Of a table's own fields, it has only the offers and their trouble. */
  frame: Frame;
  /** One for each step. */
  refusals: (Problem | null)[];
  /** The hooks that the last step ran, if it is an action. */
  trace: HookCall[] | null;
  bars: [number, Problem][];
  fields: Field[];
  notes: string[];
}
interface Finding {
  question: string;
  tone: "fine" | "caution" | "fault";
  answer: string;
  details: [string, string[]][];
  pictures: { caption: string; scene: Scene; barred: number[] }[];
  bars: [string, number][];
}
