//! Phantom rengo
//!
//! Two pairs play one game on separate boards, and only the referee's board holds every stone.
//!
//! The seats move in the order `black1`, `white1`, `black2`, `white2`, and the teams are the
//! colours. `black1` and `white1` share one board and see every stone played at it; `black2` and
//! `white2` share another. A seat tries until it finds a legal move. Spectators see no stones
//! until play ends.
//!
//! Everyone hears the referee say that a colour has moved or passed, why a try was refused, which
//! stones were captured, that a move gave atari, and that it left its own chain in atari. The
//! last is not said where the move only joined chains that were in atari already.
//!
//! Ruling: nor is it said of a lone stone that gives atari. A stone that was run into appears on
//! that board from then on. Stones that were set up before the game are on both boards.

fn define(rule) {
    rule.builds_on("phantom");
    for told in ["tell_reason", "tell_captures", "tell_atari"] {
        rule.fix(told, true);
    }
    rule.prefer("size", 13);
    rule.prefer("ko", "simple");
    for table in 1..=2 {
        rule.seat(`black${table}`).holding("black");
        rule.seat(`white${table}`).holding("white");
    }
}

fn table_of(seat) {
    if seat.name.ends_with("1") { ["black1", "white1"] } else { ["black2", "white2"] }
}

fn tell(game, event) {
    switch event.kind {
        "stones" => event.show(game.seats),
        "moved" => event.show(table_of(event.seat)),
        "captured" => event.show("everyone"),
        "shifted" | "recoloured" => event.show(event.witnesses),
        "removed" => game.forget(game.seats, event.points),
        "refused" => {
            let stone = event.obstacle;
            event.reply(if stone.is_empty { event.reason } else { `occupied-${stone.colour}` });
            event.announce("everyone");
            event.show(table_of(event.seat));
            game.show(table_of(event.seat), stone);
        },
    }
}
