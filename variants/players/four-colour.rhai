//! Four-colour go
//!
//! Black, White, Red and Blue move in turn, each for itself.
//!
//! Five or six colours go on with Green and Yellow.
//!
//! Ruling: prisoners go to the colour that made the capturing move, and stones that a colour takes
//! from itself to the next colour. A colour that resigns leaves its stones on the board, is
//! skipped from then on and cannot win. The highest area wins, and several may share the win.

fn define(rule) {
    rule.option("colours", 4, "How many colours play").range(3, 6);
    rule.use_colours(rule.option("colours"));
    rule.prefer("komi", 0);
}
