//! Fairground
//!
//! A user's script in version 1 of the script API, with a little of everything.
//!
//! Frozen: every later release must run it as it is.

const PRIZE = 2;

fn define(rule) {
    rule.prefer("size", 5);
    rule.fix("scoring", "area");
    rule.imply(#{ komi: 0, ending: "as-is" });
    rule.needs("lattice");
    rule.claims("the fair");
    rule.ties_go_to("white");
    rule.option("tickets", 2, "How many rides each has").range(1, 9);
    rule.option("rent", 1.5, "For owning the stall").multiple_of(0.5);
    rule.option("stall", "A1", "Where the stall is").holds("points");
    rule.option("weather", ["clear", "foggy"], "In fog the top row is hidden");
    rule.option("raffle", false, "Whether a raffle decides who starts");
    rule.seat("ann").holding("black").on_side("ann");
    rule.seat("bob").holding("white").on_side("bob");
    rule.verb("ride", [STONE, ["up", "down"]], "Slide a stone");
    rule.verb("hop", [PATH], "Move a stone by a knight's move");
    rule.verb("tent", [SHAPE], "Pitch three stones");
    rule.verb("dare", [POINT], "Play a stone that cannot die, if the other agrees");
    rule.verb("fine", [], "Agree");
    rule.verb("guess", [WHOLE], "Guess a number");
    rule.verb("survey", [], "Have the script check what it is told");
    if rule.option("tickets") == 7 { rule.reject("seven is unlucky"); }
}

fn board(board) {
    board.remove(board.at(board.width, board.height));
    board.cut("D1", "E1");
}

fn setup(game) {
    game.put("neutral", "E1");
}

fn start(game) {
    this.tickets = game.per_colour(game.option("tickets"));
    this.dared = no_points();
    this.turns = 0;
    if game.option("raffle") { game.ask_sealed(game.seats, "raffle"); }
}

fn unseal(game, choices) {
    let best = choices.reduce(|a, b| if b.value > a.value { b } else { a }, choices[0]);
    game.to_move = best.seat.colour;
    game.komi = best.value;
    game.say("raffle", "{seat} wins with {number}", #{ seat: best.seat, number: best.value });
}

fn before_turn(game) {
    this.turns += 1;
}

fn permit(game) {
    if game.moves == 0 { game.forbid(game.board.centre, "the carousel is still turning"); }
    game.restrict(game.board.points - game.board.at("E2"), "that is the gate");
}

fn offer(game, seat) {
    switch game.phase {
        "raffle" => seat.may("guess", 1..=3),
        "dare" => seat.may("fine"),
        _ => {
            let own = game.stones_of(seat.colour);
            if this.tickets[seat.colour] > 0 { seat.may("ride", own, ["up", "down"]); }
            seat.may("hop", own);
            seat.may("tent", shape("XX/X.").turned("rotations"));
            seat.may("dare");
            seat.may("survey");
            if game.moves_this_turn > 0 { seat.may_not("pass"); }
        },
    }
}

fn on_ride(game, seat, stone, direction) {
    this.spend(seat.colour);
    game.slide(stone, direction);
    game.end_move();
}

fn spend(colour) {
    this.tickets[colour] -= 1;
}

fn extend_hop(game, seat, path) {
    if path.len == 1 { path[0].leaps([[2, 1]]) & game.empty } else { no_points() }
}

fn on_hop(game, seat, path) {
    game.play(path[-1]).lifting(path[0]);
}

fn on_tent(game, seat, points) {
    game.play(points);
}

fn on_dare(game, seat, point) {
    game.check(point);
    this.dared = point;
    game.ask(game.opponent, "dare");
}

fn on_fine(game, seat) {
    game.play(this.dared).marked("brave").immortal();
}

fn place(game, move) {
    if move.placed == game.board.at("D5") { move.onto(game.board.at("D4")); }
}

fn effects(game) {
    if game.played == game.board.at("A3") {
        game.recolour(game.played.neighbours & game.stones_of(game.opponent), game.mover);
    }
}

fn captures(game) {
    game.capture(game.without_liberty - game.stones_of(game.mover));
}

fn after_captures(game) {
    game.award(game.mover, PRIZE * game.captured_from(game.opponent).len);
    game.say_to(game.opponent, "Bad luck");
}

fn aftermath(game) {
    if game.captured.len > 1 { game.put("neutral", game.captured.first); }
}

fn veto(game) {
    if game.played.chain.len > 5 { game.refuse("the queue is too long"); }
}

fn after_move(game) {
    if game.played.runs.some(|run| run.len == 4) { game.win(game.mover, "bingo"); }
}

fn next_colour(game) {
    if game.captured.is_empty { game.opponent } else { game.to_move }
}

fn score(game) {
    for colour in game.colours {
        if game.option("stall") in game.area_of(colour) { game.award(colour, game.option("rent")); }
    }
}

fn outcome(game) {
    if game.stones_of("black").is_empty && game.stones_of("white").is_empty { game.stop("rain"); }
}

fn tell(game, event) {
    let in_fog = game.option("weather") == "foggy" && event.points.meets(game.board.side("top"));
    if event.kind == "refused" {
        event.show(event.seat);
        event.reply("bump");
    } else {
        event.show(if in_fog { event.owner } else { "everyone" });
    }
}

fn remark(game) {
    game.show(game.mover, game.played.neighbours);
}

fn panels(game) {
    game.panel_for("ann", "Tickets", this.tickets);
    game.panel_for("everyone", "Turn", this.turns);
    game.label_for("everyone", game.option("stall"), "stall");
}

fn is_so(value, text) {
    if `${value}` != text { throw `expected ${text}, but found ${value}`; }
}

// The position is that of the scenario "The script is told the truth".
fn on_survey(game, seat) {
    let board = game.board;
    let black = game.stones_of("black");
    let b2 = board.at("B2");
    is_so([board.width, board.height, board.points.len, game.empty.len], "[5, 5, 24, 17]");
    is_so(board.line(2) & board.row(4), "B4 C4 D4");
    is_so(board.inside_line(2) | board.corners(1), "A1 E1 C3 A5");
    is_so(board.block(1, 1, 2, 2) - board.column(1), "B1 B2");
    is_so(board.side("right", 2) & board.edge, "D1 D5");
    is_so(black, "B2 C2 A4");
    is_so(b2.chain, "B2 C2");
    is_so(black.chains.map(|chain| chain.liberties.len), "[5, 2]");
    is_so(game.in_atari, "A5");
    is_so(game.stones.with_liberties(2), "A4");
    is_so([b2.column, b2.row, b2.line, b2.distance_to(board.at("D4"))], "[2, 2, 2, 4]");
    is_so(b2.within(1) ^ b2.neighbours, "B2");
    is_so(b2.step([2, 1]).colour, "white");
    is_so(b2.ray("right") - b2.nearest("right"), "D2 E2");
    is_so(b2.mirrored("half-turn"), "B2 D4");
    is_so(b2.spread(game.stones), "B2 C2 C3 D3");
    is_so(game.stones.parts.len, "3");
    is_so(black.filter(|stone| stone.row == stone.column), "B2");
    is_so(black.to_array()[2], "A4");
    is_so(b2.chain.shape, "XX");
    is_so(shape("XX").found_in(game.stones_of("white"), "all"), "C3 D3");
    is_so(game.legal(board.at("B2 B3")), "B3");
    is_so(game.empty - game.playable, "E2");
    is_so([game.mover, game.to_move, game.opponent], `["white", "black", "white"]`);
    is_so([game.moves, game.moves_by("white"), game.passes], "[1, 1, 0]");
    is_so(game.played, "D3");
    is_so([game.prisoners_of("black"), game.komi, game.score_of("black")], "[0, 0.0, 3.0]");
    is_so([seat.name, seat.side, game.holder_of("white").name], `["ann", "ann", "bob"]`);
    game.say(`All is so, {who}`);
}
