//! Go
//!
//! Surround more of the board than your opponent. A chain of stones with no liberty is captured.
//!
//! Every other variant is this game with a difference, and takes these options too.
//!
//! A move places a stone and removes every touching chain of another colour that has no liberty
//! left. It is suicide if its own chain then has none.
//!
//! Under `simple` ko a move may not bring back the position from just before the previous move;
//! under `positional`, any earlier position; under `situational`, any earlier position with the
//! same colour to move. A pass is a move, and never breaks a ko rule.
//!
//! Play ends when every colour has passed in a row. Any player may then mark a chain as `dead`,
//! `agree` to the marks or `resume` play, and the board is counted when all have agreed. With
//! `ending=as-is` it is counted at once, with every stone alive. Equal scores are a draw.
//!
//! `area` counts stones and the empty regions that touch one colour alone. `territory` counts
//! those regions, less the eyes in a seki and false eyes that must be filled, plus prisoners. `aga`
//! counts all such regions, plus prisoners, plus a stone for each pass by the opponent, with White
//! passing last. `stone` is area less 2 for each group.
//!
//! With a handicap White starts and the default komi is 0.5, whatever the `rules`. Under `chinese`
//! rules White also gets a point for each handicap stone.

fn define(rule) {
    rule.claims("basics");
    rule.option("size", 19, "The board's size").holds("size");
    rule.option("komi", 7.5, "Added to White's score").range(-10000, 10000).multiple_of(0.5);
    rule.option("scoring", ["area", "territory", "aga", "stone"], "How the board is counted");
    rule.option("ko", ["positional", "simple", "situational"], "Which repetitions are barred");
    rule.option("suicide", false, "Whether a move may remove its own chain of two or more");
    rule.option("rules", ["none"] + presets().keys(), "A preset for five other options");
    rule.option("handicap", 0, "Black's handicap stones: none, or 2 to 9").range(0, 9);
    for colour in rule.colours {
        rule.option(colour, "", `Stones that ${colour} starts with`).holds("points");
    }
    rule.option("first", rule.colours, "The colour that starts");
    rule.option("ending", ["agree", "as-is"], "Whether dead stones are marked before the count");
    rule.option("false_eyes", ["fill", "count"], "Whether false eyes are left out of territory");

    rule.imply(presets().get(rule.option("rules")) ?? #{});
    if rule.option("handicap") == 1 {
        rule.reject("`handicap` must be 2 to 9 stones; for a handicap of one, set komi=0.5");
    }
    if rule.option("handicap") > 0 {
        rule.imply(#{ komi: 0.5, first: "white" });
    }
}

fn presets() {
    #{
        "chinese":      preset("area",      7.5, "positional",  false, "agree"),
        "japanese":     preset("territory", 6.5, "simple",      false, "agree"),
        "aga":          preset("aga",       7.5, "situational", false, "agree"),
        "new-zealand":  preset("area",      7.0, "situational", true,  "agree"),
        "tromp-taylor": preset("area",      7.5, "positional",  true,  "as-is"),
    }
}

fn preset(scoring, komi, ko, suicide, ending) {
    #{ scoring: scoring, komi: komi, ko: ko, suicide: suicide, ending: ending }
}

fn setup(game) {
    let handicap = game.option("handicap");
    if handicap > 0 {
        game.put("black", game.board.handicap(handicap));
    }
    if game.option("rules") == "chinese" {
        game.award("white", handicap);
    }
    for colour in game.colours {
        game.put(colour, game.option(colour));
    }
}
