//! The living game
//!
//! Black begins with many stones, and White wins by keeping any stone alive.
//!
//! White moves first, and wins if a white stone is on the board once the dead ones are off.
//! Black's stones are given by `layout`:
//!
//! - `border`: the whole first line.
//! - `open-corners`: the first line without its four corners.
//! - `cross`: the middle row and column without the centre point, on odd sizes.
//! - `scattered`: on 19x19, the nine star points and columns C, G, N, R on rows 3, 7, 13, 17.
//!   Ruling: the old diagram has two rows too many, and this is its symmetric reading.
//! - `corner`: the cross, with white stones on the 3-3 points; Black starts. Ruling: White may
//!   play in a quadrant only once Black has played in it, or has passed. The cross and its centre
//!   are in no quadrant.
//! - `none`: no stones, for a rule or an option that sets its own.

fn define(rule) {
    let layouts = ["border", "open-corners", "cross", "scattered", "corner", "none"];
    rule.option("layout", layouts, "Where Black's stones begin");
    let layout = rule.option("layout");
    rule.prefer("komi", 0);
    rule.prefer("first", if layout == "corner" { "black" } else { "white" });
    if layout != "none" { rule.needs("lattice"); }
    if layout == "scattered" { rule.fix("size", 19); }
}

fn setup(game) {
    let board = game.board;
    let layout = game.option("layout");
    game.put("black", switch layout {
        "border" => board.line(1),
        "open-corners" => board.line(1) - board.corners(1),
        "cross" | "corner" => cross(game) - board.centre,
        "scattered" => board.at("C3 C7 G7 D4 D10 K10").mirrored("all"),
        _ => no_points(),
    });
    if layout == "corner" {
        if min(board.width, board.height) < 7 {
            game.refuse("the corner game needs size 7 or more");
        }
        game.put("white", board.corners(3));
    }
}

fn cross(game) {
    let board = game.board;
    if board.width % 2 == 0 || board.height % 2 == 0 {
        game.refuse("a cross needs a board of odd size");
    }
    board.column(board.width / 2 + 1) | board.row(board.height / 2 + 1)
}

fn start(game) {
    let is_corner_game = game.option("layout") == "corner";
    this.closed = if is_corner_game { game.board.points - cross(game) } else { no_points() };
}

fn permit(game) {
    if game.to_move == "white" {
        game.forbid(this.closed, "Black has not played in that quadrant yet");
    }
}

fn after_move(game) {
    if this.closed.is_empty || game.mover != "black" { return; }
    let entered = if game.passed { this.closed } else { game.played & this.closed };
    this.closed -= entered.spread(this.closed);
}

fn outcome(game) {
    let lives = !game.stones_of("white").is_empty;
    game.win(if lives { "white" } else { "black" }, if lives { "life" } else { "no-life" });
}
