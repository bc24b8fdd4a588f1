//! Fractional go
//!
//! Every player has two colours and scores for the first, and all seal their moves at once.
//!
//! Each seals `play POINT`, on any empty point, or `pass`. Stones that meet become one stone of all
//! their colours. Chains and their liberties are found for each colour apart, so they overlap. The
//! chains without a liberty that have no stone of this round go first, and then all that still have
//! none. A stone goes whole when any of its chains does. There is no ko and no suicide rule.
//!
//! Ruling: a stone that is both black and white counts for nobody. Play ends when all pass in one
//! round, or after three rounds running that leave the stones as they were.

fn define(rule) {
    let all = [];
    for first in ["black", "white"] {
        all += ["red", "blue", "green", "yellow"].map(|second| `${first}-${second}`);
    }
    let usual = ["black-red", "black-blue", "white-red", "white-blue"];
    rule.option("players", usual, "The players, each named by two colours").list_of(all);
    let players = all.filter(|name| name in rule.option("players"));
    if players.len < max(2, rule.option("players").len) || players[0][0] == players[-1][0] {
        rule.reject("`players` must all differ, with at least one black and one white");
    }
    for name in players { rule.seat(name).holding(name.split("-")[0]); }
    rule.prefer("komi", 0);
    rule.without("ko");
    rule.claims("turns");
    rule.takes_away("turns");
}

fn start(game) {
    this.seconds = #{};
    for seat in game.seats { this.seconds[seat.name] = seat.name.split("-")[1]; }
    this.round = [];
    this.position = game.fingerprint;
    this.idle_rounds = 0;
    game.ask_sealed(game.seats, "play");
}

fn unseal(game, choices) {
    this.round = choices.map(|choice| [choice.points, choice.seat.name]);
    game.play_together(choices);
    game.ask_sealed(game.seats, "play");
}

fn effects(game) {
    for stone in this.round { game.add_colour(stone[0], this.seconds[stone[1]]); }
}

fn captures(game) {
    game.capture(game.without_liberty_apart_from(game.played));
    game.capture(game.without_liberty);
}

fn after_move(game) {
    this.idle_rounds = if game.fingerprint == this.position { this.idle_rounds + 1 } else { 0 };
    this.position = game.fingerprint;
    if this.idle_rounds >= 3 { game.end_play(); }
}
