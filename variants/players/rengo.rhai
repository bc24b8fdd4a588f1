//! Rengo
//!
//! Each colour is a team, whose members take its moves in turn.
//!
//! Members move in number order, and a pass uses a member's move. Any member may resign for the
//! team.

fn define(rule) {
    rule.option("players", "2v2", "The sizes of Black's and White's teams, up to 8v8");
    rule.claims("seats");

    let sizes = rule.option("players").to_lower().split("v");
    if sizes.len != 2 || sizes.some(|size| size.len != 1 || size < "1" || size > "8") {
        rule.reject("`players` must be like 2v2 or 3v2, with 1 to 8 in a team");
    }
    for (colour, team) in ["black", "white"] {
        for member in 1..=parse_int(sizes[team]) {
            rule.seat(colour + member).holding(colour);
        }
    }
}
