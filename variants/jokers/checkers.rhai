//! Checkers
//!
//! Nobody places a stone: step one of your own diagonally, or jump over opposing ones to take them.
//!
//! `move FROM TO` steps a stone one point diagonally, any way, to an empty point.
//! `move FROM TO [TO …]` jumps over one opposing stone each time, to the empty point beyond, and
//! takes it off at once as a prisoner. Jumps are optional and may stop anywhere, and passing is
//! allowed. Captures, suicide and ko are then judged where the stone landed.

fn define(rule) {
    rule.verb("move", [PATH], "Step a stone diagonally, or jump with it");
    rule.needs("lattice");
    rule.needs("turns");
    rule.takes_away("stones that stay put");
}

fn permit(game) {
    game.forbid(game.empty, "nobody places a stone while it lasts");
}

fn offer(game, seat) {
    seat.may_not("play");
    // A stone whose colour the seat cannot see may be its own.
    let stones = game.stones;
    for colour in game.colours + ["neutral"] {
        if colour != game.to_move { stones -= game.stones_of(colour); }
    }
    seat.may("move", stones);
}

fn opposing(game) {
    game.stones - game.stones_of(game.to_move) - game.stones_of("neutral")
}

fn extend_move(game, seat, path) {
    let taken = jumped(game, path);
    if path.len > 1 && taken.is_empty { return no_points(); }
    let free = game.empty | taken | path[0];
    let prey = opposing(game) - taken;
    let next = if path.len == 1 { path[0].leaps([[1, 1]]) } else { no_points() };
    for direction in game.board.diagonals {
        next |= (path[-1].step(direction) & prey).step(direction);
    }
    next & free
}

fn jumped(game, path) {
    let taken = no_points();
    for n in 1..path.len {
        let prey = opposing(game) - taken;
        let between = game.board.diagonals.map(|way| path[n - 1].step(way) & path[n].step(-way));
        taken |= between.find(|over| over in prey) ?? no_points();
    }
    taken
}

fn on_move(game, seat, path) {
    game.play(path[-1]).lifting(path[0]).taking(jumped(game, path));
}
