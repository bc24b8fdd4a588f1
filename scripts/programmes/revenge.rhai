//! Revenge
//!
//! Captures have consequences: the first sets off atom go, and a big one costs its maker a stone.

fn on_event(caller, event) {
    if event.kind != "captured" { return; }
    if event.nth == 1 {
        caller.announce("First blood!");
        caller.decree("atom for=10");
    } else if event.count >= 3 {
        caller.decree(`wrong-colour who=${event.colour}`);
    } else if caller.lot(3) == 0 {
        caller.decree(caller.lot(["electric for=4", "twin-move for=4", "checkers for=2"]));
    }
}
