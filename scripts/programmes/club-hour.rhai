//! Club hour
//!
//! An hour by the clock, so that every table changes rules at once, however fast it plays.

fn each_minute(caller) {
    switch caller.minutes {
        5 => caller.decree("twin-move"),
        8 => caller.repeal("twin-move"),
        12 => caller.decree("toroidal"),
        18 => caller.repeal("toroidal"),
        22 => caller.decree("checkers for=6"),
        28 => caller.decree(`wrong-colour who=${caller.lot(caller.colours)}`),
        33 => caller.decree("one-colour"),
        36 => caller.repeal("one-colour"),
        41 => caller.announce("One minute to get off the third line!"),
        42 => caller.decree("clear-lines line=3"),
        48 => caller.decree("atom"),
        55 => caller.repeal("atom"),
        56 => caller.announce("Plain go from here to the end."),
    }
}
