//! Tactic go
//!
//! One player lays out black stones, the other chooses a colour, and White must then live.
//!
//! Seat `a` lays stones with `place`, takes them back with `lift`, and says `done`. Seat `b` says
//! `choose black` or `choose white`. The living game is played from that position, and the winner
//! is named `a` or `b`.

fn define(rule) {
    rule.builds_on("living");
    rule.fix("layout", "none");
    rule.needs("one board");
    rule.seat("a").on_side("a");
    rule.seat("b").on_side("b");
    rule.verb("place", [POINT], "Lay a black stone");
    rule.verb("lift", [STONE], "Take a black stone back");
    rule.verb("done", [], "Finish the layout");
    rule.verb("choose", [["black", "white"]], "Choose your colour");
}

fn start(game) {
    game.ask("a", "layout");
}

fn offer(game, seat) {
    if game.phase == "layout" {
        seat.may("place", game.empty);
        seat.may("lift", game.stones_of("black"));
        seat.may("done");
    } else if game.phase == "choice" {
        seat.may("choose");
    }
}

fn on_place(game, seat, point) {
    game.put("black", point);
    game.ask(seat, "layout");
}

fn on_lift(game, seat, stone) {
    game.remove(stone);
    game.ask(seat, "layout");
}

fn on_done(game, seat) {
    if !game.without_liberty.is_empty {
        game.refuse("every chain needs a liberty; lift a stone first");
    }
    game.say("laid", "{who} has finished the layout");
    game.ask("b", "choice");
}

fn on_choose(game, seat, colour) {
    game.give(colour, seat);
    game.give(game.opponent_of(colour), game.seat("a"));
    game.say("colours", "{seat} chooses {colour}");
}
