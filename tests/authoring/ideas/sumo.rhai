//! Sumo
//!
//! A heavy stone pushes the row of opposing stones before it, if it outweighs them all.
//!
//! A stone weighs 1, and `feed` adds 1 to it. Stones that are pushed off the board are prisoners.

fn define(rule) {
    rule.verb("feed", [STONE], "Make an own stone heavier");
    rule.verb("押す", [STONE, DIRECTION], "Push a lighter row of opposing stones");
    rule.needs("lattice");
    rule.needs("turns");
}

fn row(game, stone, way) {
    stone.step(way).spread(stone.ray(way) & game.stones) & game.stones
}

fn weight(stones) {
    stones.len + stones.total("fat")
}

fn can_push(game, stone, way) {
    let row = row(game, stone, way);
    row in game.stones_of(game.opponent) && weight(row) < weight(stone)
}

fn offer(game, seat) {
    let own = game.stones_of(game.to_move);
    seat.may("feed", own);
    seat.may("押す", own).otherwise(2, "there is no lighter row that way");
}

fn narrow_押す(game, seat, given) {
    game.board.directions.filter(|way| can_push(game, given[0], way))
}

fn on_feed(game, seat, stone) {
    game.add_stone_value(stone, "fat", 1);
    game.end_move();
}

fn on_押す(game, seat, stone, way) {
    let row = row(game, stone, way);
    game.capture(row.filter(|it| it.step(way).is_empty));
    game.shift_each(row & game.stones, |it| it.step(way));
    game.play(stone.step(way)).lifting(stone);
}

fn panels(game) {
    for stone in game.with_value("fat") { game.write(stone, weight(stone)); }
}
