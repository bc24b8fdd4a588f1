//! One-colour go
//!
//! Until play ends all stones look alike, and only the latest move is shown.
//!
//! Ruling: every empty point is listed as a move, since leaving out a suicide would give colours
//! away. Play cannot be resumed once the colours have been shown.

fn tell(game, event) {
    if event.kind == "refused" {
        event.reply(event.reason);
    } else if event.kind == "passed" || !event.points.is_empty {
        event.disguise("everyone");
    }
}
