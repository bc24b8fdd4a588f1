//! {{title}}
//!
//! At first nobody may play on the edge of the board.
//!
//! These lines are the variant's page: its title, the rule in a sentence, and then any details.
//! Write your own here.

// A script says only how the game differs from go. Henka calls each function below by its name,
// and you may delete any that you do not need.

// What players can set, as in `--set closed=20`: a name, a default and a description.
fn define(rule) {
    rule.option("closed", 10, "For how many moves the edge is closed");
}

// Before each move: which points are barred, and what a player who tries one is told.
fn permit(game) {
    if game.moves < game.option("closed") {
        game.forbid(game.board.line(1), "the edge is still closed");
    }
}

// After each move, passes included.
fn after_move(game) {
    if game.moves == game.option("closed") {
        game.say("The edge is open");
    }
}

// Other functions that you could write:
//
//   fn setup(game)            put down the opening stones
//   fn start(game)            begin a count or a note of your own, as in `this.left = 3;`
//   fn effects(game)          move or add stones after a stone lands, before anything is captured
//   fn after_captures(game)   do something about a capture
//   fn veto(game)             refuse a move for what it has led to
//   fn next_colour(game)      say who moves next
//   fn score(game)            award points at the count
//   fn panels(game)           show a number beside the board, or label points on it
//
// `henka manual cookbook` has recipes, and `henka manual WORD` looks a word up.
