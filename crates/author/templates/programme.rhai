//! {{title}}
//!
//! Captures explode from the fourth move to the tenth, and then a rule comes by lot every twenty.

// A programme plays the caller of a jokergo evening. Henka calls each function below by its name,
// and you may delete any that you do not need. `henka list` names the rules that can be decreed.

// Before the first move.
fn start(caller) {
    caller.announce("Welcome. The rules will change as you play");
}

// After each move. `for=6` makes a decree last for six moves.
fn after_move(caller) {
    if caller.moves == 4 {
        caller.decree("atom for=6");
    }
    if caller.moves % 20 == 0 {
        caller.decree(caller.lot(["twin-move for=8", "electric for=8", "checkers for=4"]));
    }
}

// When something happens. `nth` is 1 the first time that it does.
fn on_event(caller, event) {
    if event.kind == "captured" && event.nth == 1 {
        caller.announce("The first capture of the game");
    }
}

// To go by the clock, write `fn each_minute(caller)` and ask `caller.minutes`.
