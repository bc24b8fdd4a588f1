//! Bughouse go
//!
//! Two teams play on two boards, and each chain that you capture goes to your partner to drop.
//!
//! By HandOfPaper. Team `a` is `black1` with `white2`, and team `b` is `white1` with `black2`.
//! In place of a stone a player may `drop` one piece from their hand, naming the points that it
//! will cover. It may be turned by any member of the group `symmetry`. A drop is one move: it
//! captures, may not be suicide, and obeys ko.
//!
//! Under `timing=synchronized` both Blacks move, in either order, and then both Whites. Under
//! `independent` each board goes at its own pace.
//!
//! Simple ko holds on each board, and one more rule covers both. Under `cross_ko=total` no stone
//! or drop may bring back an earlier pair of positions with the same colours to move. Under
//! `shape`, when a move captures a chain of the same shape as its own and leaves its own in atari,
//! the next move on that board may not capture it.
//!
//! A team's score is the sum of its members', with komi on each board.
//!
//! Ruling: prisoners stay counted after they are dropped, and a resignation loses for the team.
//! Against stalling for a piece, play ends only when the last two moves on each board were passes.

fn define(rule) {
    rule.use_boards(2);
    rule.seat("black1").holding("black").at_board(1).on_side("a");
    rule.seat("white1").holding("white").at_board(1).on_side("b");
    rule.seat("black2").holding("black").at_board(2).on_side("b");
    rule.seat("white2").holding("white").at_board(2).on_side("a");
    rule.verb("drop", [SHAPE], "Drop a piece from your hand on these points");
    rule.option("symmetry", [
        "all", "rotations", "rectangle", "diagonals", "half-turn",
        "mirror-left-right", "mirror-top-bottom", "diagonal", "antidiagonal", "none",
    ], "How a piece may be turned");
    rule.option("timing", ["synchronized", "independent"], "Whether a board waits for the other");
    rule.option("cross_ko", ["total", "shape"], "The ko rule that covers both boards");
    rule.prefer("size", 9);
    rule.prefer("ko", "simple");
    rule.needs("lattice");
    rule.needs("turns");
}

fn start(game) {
    this.hands = #{ black1: [], white1: [], black2: [], white2: [] };
    this.protected_chains = [no_points(), no_points()];
}

fn other_board(game) {
    game.on_board(3 - game.board_number)
}

fn ready(game) {
    game.turns <= other_board(game).turns || game.option("timing") == "independent"
}

fn offer(game, seat) {
    let hand = this.hands[seat.name];
    if !hand.is_empty {
        seat.may("drop", hand.map(|piece| piece.turned(game.option("symmetry"))));
    }
}

fn on_drop(game, seat, points) {
    let hand = this.hands[seat.name];
    let piece = hand.index_of(|piece| piece.covers(points, game.option("symmetry")));
    this.hands[seat.name].remove(piece);
    game.play(points);
}

// Both positions, and the colour to move on each board in the boards' order.
fn situation(game, to_move) {
    let colours = [to_move, other_board(game).to_move];
    if game.board_number == 2 { colours.reverse(); }
    [game.fingerprint, colours]
}

fn before_turn(game) {
    game.remember(situation(game, game.to_move));
}

fn veto(game) {
    if game.option("cross_ko") == "total" && game.has_seen(situation(game, game.opponent)) {
        game.refuse("ko", "the ko rule bars that: both boards have stood like this before");
    }
    if game.captured.meets(this.protected_chains[game.board_number - 1]) {
        game.refuse("ko", "the ko rule bars that: this chain has just taken one of its own shape");
    }
}

fn after_move(game) {
    let pieces = [];
    for colour in game.colours {
        for chain in game.captured_from(colour).parts {
            // The capturer's partner has the captured colour on the other board.
            this.hands[other_board(game).holder_of(colour).name].push(chain.shape);
            if colour != game.mover { pieces.push(chain.shape); }
        }
    }
    this.protected_chains[game.board_number - 1] = protected_by_shape(game, pieces);
}

fn protected_by_shape(game, captured) {
    let chains = no_points();
    if captured.is_empty || game.option("cross_ko") != "shape" { return chains; }
    for chain in game.played.chains {
        let is_alike = captured.some(|piece| piece.covers(chain, game.option("symmetry")));
        if is_alike && chain.liberties.len == 1 { chains |= chain; }
    }
    chains
}

fn panels(game) {
    for seat in game.seats {
        game.panel_of(seat, `${seat}'s hand`, this.hands[seat.name]);
    }
}
