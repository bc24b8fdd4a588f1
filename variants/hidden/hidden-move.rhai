//! Hidden-move go
//!
//! Each player's first few stones are secret, until one takes part in a capture or is run into.
//!
//! They are ordinary moves, of which the others learn only that they were made. A hidden stone is
//! shown to all when it is captured, when it touches a stone that is captured, or when somebody
//! tries to play on its point. That player then tries again.
//!
//! Ruling: a pass uses up a secret move. A try that hidden stones make suicide is refused as such,
//! and shows nothing. A hidden stone that is moved stays hidden. When play ends all is shown, and
//! play cannot be resumed.

fn define(rule) {
    rule.option("hidden", 3, "How many secret moves each player has").range(1, 1000);
}

fn start(game) {
    this.earlier = #{};
    for colour in game.colours { this.earlier[colour] = game.moves_by(colour); }
}

fn moves_made(game, colour) {
    game.moves_by(colour) - this.earlier[colour]
}

fn tell(game, event) {
    if event.kind == "refused" {
        event.reply(event.reason);
        event.show(event.seat);
        reveal(game, event.obstacle);
    } else if event.kind == "stones" && event.seat != () {
        event.show(event.owner);
        game.show(event.seat, game.seen_by("spectators"));
    } else if event.kind in ["shifted", "removed", "recoloured"] {
        event.show(event.witnesses);
    } else if event.kind == "moved" && game.placed != game.played {
        event.show(event.witnesses + [event.seat]);
    } else if event.kind in ["stones", "captured"] || !this.is_secret(game, event) {
        event.show("everyone");
    } else {
        event.show(event.owner ?? event.colour);
    }
}

fn is_secret(game, event) {
    let colour = if event.kind == "moved" { event.colour } else { game.mover };
    this.moves_made(game, colour) in 1..=game.option("hidden") && game.placed == game.played
}

fn remark(game) {
    reveal(game, game.captured.neighbours & game.stones);
}

fn reveal(game, stones) {
    let hidden = stones - game.seen_by("spectators");
    if hidden.is_empty { return; }
    game.show("everyone", hidden);
    game.say("revealed", "No longer hidden: {points}", #{ points: hidden });
}

fn panels(game) {
    for colour in game.colours {
        let left = game.option("hidden") - this.moves_made(game, colour);
        if left > 0 { game.panel(`Secret moves left to ${colour}`, left); }
        let hidden = game.stones_of(colour) - game.seen_by("spectators");
        game.label_for(colour, hidden, "hidden");
    }
}
