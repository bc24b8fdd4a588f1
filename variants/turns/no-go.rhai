//! No-go
//!
//! Each stone is only a proposal, and the opponent may refuse the first one.
//!
//! The proposal must be legal, and the opponent says `accept` or `refuse`. After a refusal the
//! mover plays any other point, or passes, and that stands at once.
//!
//! Ruling: a pass cannot be refused.

fn define(rule) {
    rule.verb("accept", [], "Let the proposed stone be played");
    rule.verb("refuse", [], "Make the mover play elsewhere");
    rule.needs("turns");
}

fn start(game) {
    this.proposed = no_points();
    this.refused = no_points();
}

fn on_play(game, seat, point) {
    if !this.refused.is_empty {
        return game.play(point);
    }
    game.check(point);
    this.proposed = point;
    game.say("proposed", "{who} proposes {points}", #{ points: point });
    game.ask(game.opponent, "proposal");
}

fn offer(game, seat) {
    if game.phase == "proposal" {
        seat.may("accept");
        seat.may("refuse");
    }
}

fn on_accept(game, seat) {
    game.play(this.proposed);
    this.proposed = no_points();
}

fn on_refuse(game, seat) {
    this.refused = this.proposed;
    this.proposed = no_points();
    game.say("declined", "{who} refuses the proposal");
}

fn permit(game) {
    game.forbid(this.refused, "the opponent has just refused it");
}

fn before_turn(game) {
    this.refused = no_points();
}

fn panels(game) {
    game.label(this.proposed, "proposed");
    game.label(this.refused, "refused");
}
