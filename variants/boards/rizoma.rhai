//! Rizoma
//!
//! Two players share several boards, and may play the stones that they capture on the other boards.
//!
//! A turn is one move on any board, as in `play 2:C3`, or a pass. Ko is judged on each board alone,
//! and the scores are added up. After a capture the player says `keep`, or `redeploy` and at once
//! plays that many stones on the other boards, in place of holding them as prisoners. Each board's
//! komi goes to the second colour to play on it.
//!
//! Ruling: no board may repeat any of its positions. A redeployed stone may capture, with the same
//! choice to follow. Stones for which there is no legal point are lost.

fn define(rule) {
    rule.option("sizes", [7, 7], "The boards' sizes").holds("size");
    rule.side_by_side(rule.option("sizes"));
    rule.verb("keep", [], "Keep the captured stones as prisoners");
    rule.verb("redeploy", [], "Play as many stones on the other boards");
    rule.without("ko");
    rule.needs("two colours");
}

fn start(game) {
    this.arrivals = game.board.parts.map(|part| []);
    // For each stone that is still to be redeployed, the board that it came from.
    this.sources = [];
    for part in game.board.parts { game.remember(game.fingerprint_of(part)); }
}

fn veto(game) {
    if game.played.is_empty { return; }
    let position = game.fingerprint_of(game.board.parts[game.played.part_index]);
    if game.has_seen(position) { game.refuse("ko", "that board has had this position before"); }
    game.remember(position);
}

fn after_move(game) {
    if !this.sources.is_empty { this.sources.pop(); }
    if game.played.is_empty { return; }
    let index = game.played.part_index;
    if game.mover !in this.arrivals[index] { this.arrivals[index].push(game.mover); }
    if chooses(game) { game.ask(game.to_move, "capture"); }
}

fn chooses(game) {
    !game.played.is_empty && !game.captured_from(game.opponent).is_empty
}

fn next_colour(game) {
    if chooses(game) || !this.sources.is_empty { game.to_move } else { game.opponent }
}

fn offer(game, seat) {
    if game.phase == "capture" {
        seat.may("keep");
        seat.may("redeploy");
    } else if !this.sources.is_empty {
        seat.may_not("pass");
        seat.may_not_play(game.board.parts[this.sources[-1]], "the stone came from that board");
    }
}

fn on_keep(game, seat) {
    game.say("kept", "{who} keeps the prisoners");
    if this.sources.is_empty { game.end_turn(); }
}

fn on_redeploy(game, seat) {
    let taken = game.captured_from(game.opponent);
    game.say("redeployed", "{who} redeploys the prisoners");
    game.add_prisoners(game.to_move, -taken.len, taken);
    for stone in taken { this.sources.push(stone.part_index); }
}

fn stuck(game, seat) {
    if this.sources.is_empty { return; }
    this.sources = [];
    game.end_turn();
}

fn score(game) {
    for colours in this.arrivals {
        game.award("white", -game.komi);
        if colours.len > 1 { game.award(colours[1], game.komi); }
    }
}

fn panels(game) {
    if !this.sources.is_empty { game.panel("Stones to redeploy", this.sources.len); }
}
