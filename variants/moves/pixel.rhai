//! Pixel go
//!
//! A move fills the empty points of a 2x2 block, which may overhang the edge.
//!
//! Name any empty point of the block, and the way in which the block lies from it. `play D4` lies
//! up and to the right, on D4, E4, D5 and E5. `up-left`, `down-left` and `down-right` are the other
//! three ways. The stones go down as one move.
//!
//! Ruling: points that another rule bars are left empty. A single stone that another rule plays,
//! such as a dagger, grows as one from `play` does.

fn define(rule) {
    rule.verb("up-left", [POINT], "Fill the block that lies up and left from this point");
    rule.verb("down-left", [POINT], "Fill the block that lies down and left from this point");
    rule.verb("down-right", [POINT], "Fill the block that lies down and right from this point");
    rule.needs("lattice");
    rule.needs("turns");
}

fn start(game) {
    this.way = [1, 1];
}

fn offer(game, seat) {
    for verb in ["up-left", "down-left", "down-right"] { seat.may(verb); }
}

fn on_up_left(game, seat, point)    { this.fill(game, point, [-1, 1]); }
fn on_down_left(game, seat, point)  { this.fill(game, point, [-1, -1]); }
fn on_down_right(game, seat, point) { this.fill(game, point, [1, -1]); }

fn fill(game, point, way) {
    this.way = way;
    game.play(point);
}

fn place(game, move) {
    let corner = move.placed;
    if corner.len == 1 {
        let rest = corner.leaps([this.way, [this.way[0], 0], [0, this.way[1]]], "none");
        move.onto(corner | (rest & game.playable));
    }
    this.way = [1, 1];
}
