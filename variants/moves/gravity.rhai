//! Gravity go
//!
//! Every so many moves all stones fall one row, and the bottom row is lost.
//!
//! The stones that fall off are nobody's prisoners. Then every chain that is left without a
//! liberty is removed at once, as its opponent's prisoners.
//!
//! Ruling: passes are not counted, and a round of sealed stones counts once. The move before a
//! fall is judged as in go, but for ko, which is judged after the fall. A stone above a hole is
//! lost too.

fn define(rule) {
    rule.option("every", 20, "How many moves there are to each fall").range(2, 10000);
    rule.prefer("size", 9);
    rule.needs("lattice");
    rule.takes_away("stones that stay put");
}

fn start(game) {
    this.left = game.option("every");
}

fn aftermath(game) {
    this.left -= 1;
    if this.left > 0 { return; }
    this.left = game.option("every");
    game.shift_all("down");
    game.capture(game.without_liberty);
}

fn panels(game) {
    game.panel("Moves until the fall", this.left);
}
