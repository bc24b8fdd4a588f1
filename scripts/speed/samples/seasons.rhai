//! Seasons
//!
//! Captures are worth more in summer, and cost a point in winter.

fn season(game) {
    ["spring", "summer", "autumn", "winter"][game.moves / 20 % 4]
}

fn after_move(game) {
    let rate = switch season(game) {
        "summer" => 2,
        "winter" => -1,
        _ => 0,
    };
    if !game.captured.is_empty {
        game.award(game.mover, rate * game.captured.len);
        game.say(`A capture in ${season(game)}`);
    }
}
