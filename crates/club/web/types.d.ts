// What the server sends. src/table/frame.rs makes it. A point is its index in `Geometry.names`.

type XY = [number, number];
type Seam = "open" | "glued" | "twisted";
/** A shape's rows from the top, with `X` for a cell. */
type Picture = string[];

interface Grid { width: number; height: number; seams: [Seam, Seam]; cells: XY[] }

interface Geometry {
  names: string[];
  places: XY[];
  /** Two points, and the places through which their line bends. */
  edges: [number, number, XY[]][];
  stars: number[];
  grid: Grid | null;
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
  marks: [number, string][];
}

interface Told { kind: string; text: string; board: number | null; points: number[] }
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
  name: string;
  bot: string | null;
  open: boolean;
  arrived: boolean;
  here?: boolean;
  stuck?: boolean;
}

interface RuleInForce {
  name: string;
  title: string;
  summary: string;
  options?: string[];
  decreed: boolean;
  suspended: boolean;
  moves_left: number | null;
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

type ArgKind = "point" | "stone" | "path" | "shape" | "number" | "word" | "text";
interface Offer { verb: string; about: string; args: ArgKind[]; starts: string | null }
interface Next { words: string[]; mayStop: boolean; shapes: Picture[] }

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

/** A live view, with what all may know of the table. A push holds the fields that changed. */
interface Frame extends Scene {
  title: string;
  chairs: Chair[];
  clocks: Clocks | null;
  undo: { count: number; request: UndoRequest | null; mayAsk: boolean };
  stamp: string | null;
  offers: Offer[];
  trouble: string | null;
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
}
interface Keys extends Listed { tokens: Record<string, string>; links: Record<string, string> }
interface Club { url: string; organiser: boolean; engines: string[]; games: Listed[] }
interface Rule { name: string; title: string; summary: string; details: string; family: string }
interface Problem { line: number | null; message: string }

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

/** What a board shows of an action that is being put together. */
interface Overlay {
  colour: string;
  ghosts: number[];
  /** The point that a finger has chosen. */
  aim: number | null;
  path: number[];
  allowed: Set<number> | null;
  /** Whether the allowed points are empty ones, on which a stone is to go. */
  places: boolean;
  doubted: number[];
}

type Child = Node | string | null | undefined | false | Child[];
