//! Phantom go
//!
//! Each player sees only their own stones.
//!
//! A refused try is told to that player alone, who tries again. The other learns only that a move
//! or a pass was made. Spectators see no stones until play ends, when the true board is shown to
//! all for marking.
//!
//! Ruling: play cannot be resumed after that. Where another rule moves stones, a player sees where
//! their own go. Decreed in mid-game, this rule hides the opposing stones already played.

fn define(rule) {
    rule.prefer("size", 9);
    rule.option("tell_reason", false, "Whether a refusal says why, and shows a stone run into");
    rule.option("tell_captures", true, "Whether both players hear which points were captured");
    rule.option("tell_atari", false, "Whether ataris are announced");
}

fn tell(game, event) {
    switch event.kind {
        "captured" => if game.option("tell_captures") {
            event.show(game.seats);
            event.announce("everyone");
        },
        "refused" => {
            event.show(event.seat);
            if game.option("tell_reason") {
                let stone = event.obstacle;
                event.reply(if stone.is_empty { event.reason } else { `occupied-${stone.colour}` });
                game.show(event.seat, stone);
            }
        },
        _ => event.show(event.owner),
    }
}

fn remark(game) {
    if !game.option("tell_atari") || game.played.is_empty { return; }
    let was_in_atari = game.was_in_atari;
    let gives_atari = !(game.in_atari - was_in_atari - game.stones_of(game.mover)).is_empty;
    if gives_atari {
        game.say("atari", "Atari", #{ colour: game.mover });
    }
    let chain = game.played.chain;
    let only_joins = game.captured.is_empty && (chain - game.played) in was_in_atari;
    let is_throw_in = chain.len == 1 && gives_atari;
    if chain.liberties.len == 1 && !only_joins && !is_throw_in {
        game.say("self-atari", "{colour} is in atari", #{ colour: game.mover });
    }
}
