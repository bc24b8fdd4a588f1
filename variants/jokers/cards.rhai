//! Cards and dice
//!
//! In place of a move a player may `draw` a card or `roll` a die, and must do what comes up.
//!
//! That is the turn's move: `lay` a shape in any rotation or reflection, `shift` a stone to a
//! neighbouring point, `remove` one as a prisoner, `convert` one to the other colour, lose the
//! move, or bring in a decree. It is judged as one move. If it cannot be carried out the move is
//! lost, which is not a pass. With `real_cards=true` a player may instead enter what came up at
//! the table: `drew TITLE` or `rolled NUMBER`.
//!
//! Ruling: `jokers` counts each seat's cards and throws together. A deck that has run out is
//! shuffled again. On a board without rows and columns the shapes are left out, and while moves
//! are sealed there are no jokers.

fn define(rule) {
    rule.claims("the cards and dice");
    rule.option("jokers", 3, "How often each player may draw or roll").or_word("unlimited");
    rule.option("deck", "club", "The deck of cards").file("deck");
    rule.option("die", "die", "The die, written as a deck is").file("deck");
    rule.option("real_cards", false, "Whether players may enter real cards and throws");
    rule.verb("draw", [], "Draw a card, and do what it says");
    rule.verb("roll", [], "Roll the die, and do what it says");
    rule.verb("drew", [TEXT], "With real_cards=true: enter a real card by its title");
    rule.verb("rolled", [TEXT], "With real_cards=true: enter a real throw by its number");
    rule.verb("lay", [SHAPE], "Lay the joker's shape on these points");
    rule.verb("shift", [PATH], "For a joker: move a stone to a neighbouring point");
    rule.verb("remove", [STONE], "For a joker: take a stone off as a prisoner");
    rule.verb("convert", [STONE], "For a joker: change a stone's colour");
}

fn start(game) {
    this.left = #{};
    for seat in game.seats {
        if seat.board_number != game.board_number { continue; }
        this.left[seat.name] = game.option("jokers");
    }
    this.deck = usable(game, "deck");
    this.faces = usable(game, "die");
}

// The places, in a deck or a die, of the cards that this board has a use for.
fn usable(game, pile) {
    let cards = game.option(pile) ?? [];
    if !game.provides("lattice") { cards.retain(|card| card.deed != "lay"); }
    cards.map(|card| card.place)
}

fn offer(game, seat) {
    if game.phase == "joker" { return offer_card(game, seat, this.card); }
    if this.left[seat.name] == 0 || !game.provides("turns") { return; }
    if !this.deck.is_empty { seat.may("draw"); }
    if !this.faces.is_empty { seat.may("roll"); }
    if !game.option("real_cards") { return; }
    seat.may("drew");
    seat.may("rolled");
}

// A seat may not see the stones, so it is offered every point that could hold a fitting one.
fn offer_card(game, seat, card) {
    if card.deed == "lay" { return seat.may("lay", shape(card.shape).turned("all")); }
    let points = if card.opposing { game.board.points } else { game.stones };
    for colour in game.colours {
        if (colour == game.to_move) == card.opposing { points -= game.stones_of(colour); }
    }
    seat.may(card.deed, points);
}

fn on_draw(game, seat) {
    this.take_card(game, seat, game.lot(this.deck.len));
}

fn on_roll(game, seat) {
    this.reveal(game, seat, "rolled", game.option("die")[game.lot(this.faces)]);
}

fn on_drew(game, seat, title) {
    let cards = game.option("deck");
    let index = this.deck.index_of(|place| cards[place].title.to_lower() == title.to_lower());
    if index < 0 { game.refuse("bad-input", "no card with that title is left in the deck"); }
    this.take_card(game, seat, index);
}

fn on_rolled(game, seat, number) {
    let face = this.faces.find(|place| `${place + 1}` == number);
    if face == () { game.refuse("bad-input", "the die has no face with that number"); }
    this.reveal(game, seat, "rolled", game.option("die")[face]);
}

fn take_card(game, seat, index) {
    this.reveal(game, seat, "drew", game.option("deck")[this.deck.remove(index)]);
    if this.deck.is_empty { this.deck = usable(game, "deck"); }
}

fn reveal(game, seat, how, card) {
    if this.left[seat.name] != "unlimited" { this.left[seat.name] -= 1; }
    this.card = card;
    game.say(how, `{who} ${how} “{title}”: {sentence}`, card);
    if card.deed in ["skip", "decree"] { game.skip(); } else { game.ask(seat, "joker"); }
    if card.deed == "decree" {
        card.decree.replace("{own}", game.to_move);
        card.decree.replace("{opponent}", game.opponent);
        game.try_decree(card.decree);
    }
}

fn permit(game) {
    if game.phase != "joker" || this.card.line == 0 { return; }
    game.restrict(game.board.line(this.card.line), `the shape must lie on line ${this.card.line}`);
}

fn stuck(game, seat) {
    if game.phase != "joker" { return; }
    let lack = switch this.card.deed {
        "lay" => "has nowhere to be laid",
        "convert" => "finds no stone whose colour may change",
        _ => `finds no stone to ${this.card.deed}`,
    };
    game.skip(`“${this.card.title}” ${lack}`);
}

fn on_lay(game, seat, points) {
    game.play(points).coloured(if this.card.opposing { game.opponent } else { game.to_move });
}

fn extend_shift(game, seat, path) {
    if path.len == 1 { path[0].liberties } else { no_points() }
}

fn on_shift(game, seat, path) {
    game.play(path[1]).lifting(path[0]).coloured(owner(game, path[0]));
}

fn on_remove(game, seat, stone) {
    owner(game, stone);
    game.play(no_points()).taking(stone);
}

fn on_convert(game, seat, stone) {
    let colour = if owner(game, stone) == game.to_move { game.opponent } else { game.to_move };
    game.play(stone).lifting(stone).coloured(colour);
}

fn owner(game, stone) {
    if stone.colour in [(), "neutral"] { game.refuse(`no player has a stone on ${stone}`); }
    stone.colour
}

fn panels(game) {
    if game.phase == "joker" {
        game.panel(this.card.title, this.card.sentence);
        if this.card.deed == "lay" { game.panel("Shape to lay", shape(this.card.shape)); }
    }
    for name in this.left.keys() { game.panel(`Jokers left to ${name}`, this.left[name]); }
}
