//! Sensei's Library diagrams.

use crate::{read, refusal, steps, warnings};

pub const CORNER: &str = "$$Wcm41 A ko; 45 at a, 44 tenuki\n$$ +------\n$$ | . B 2 a\n\
    $$ | @ 1 C ,\n$$ | . 3\n$$ [a|Ko]\n$$ {AR 1 2}\n";

#[test]
fn a_corner_lies_on_a_full_board_and_its_numbers_are_moves() {
    let expected = "add black B19, add white A18, white next; \
        white B18; black C19; white B17; black pass; white D19";
    assert_eq!((steps(CORNER), warnings(CORNER)), (expected.into(), String::new()));
    assert_eq!(read(CORNER).get("GN"), Some("A ko; 45 at a, 44 tenuki"));
}

#[test]
fn edges_and_the_heading_give_the_size_and_the_place() {
    let cases = [
        ("$$\n$$ ---\n$$ |X..|\n$$ |...|\n$$ ---", (3, 2), "A2"),
        ("$$Bc9\n$$ . X |\n$$ ----+", (9, 9), "J1"),
        ("$$ A side\n$$ -----\n$$ | . . X . . |", (5, 5), "C5"),
        ("[go]$$B\n$$ | X .\n$$ +----[/go]", (19, 19), "A1"),
        ("> $$ | X .\n> $$ +----", (19, 19), "A1"),
    ];
    for (text, size, stone) in cases {
        let game = read(text);
        assert_eq!(((game.width, game.height), &*game.warnings), (size, &[][..]), "{text}");
        assert_eq!(steps(text), format!("add black {stone}, black next"), "{text}");
    }
}

#[test]
fn a_diagram_without_edges_is_centred_with_a_warning() {
    let text = "$$\n$$ . . .\n$$ . O .\n$$ . . .";
    assert_eq!(steps(text), "add white K10, black next");
    assert!(warnings(text).contains("centred on a 19x19 board"));
}

#[test]
fn zero_is_the_tenth_move_and_a_missing_move_keeps_the_colours() {
    let text = "$$B 3 at 1\n$$ | 1 2 0 11\n$$ +---";
    assert_eq!(
        steps(text),
        "black next; black A1; white B1; black A1; white next; white C1; black D1"
    );
    assert_eq!(warnings(text), "line 2: the diagram does not show its move 4");
}

#[test]
fn several_diagrams_are_a_collection() {
    let text = "Before:\n$$B\n$$ | X\n$$ +--\n\n$$ After\n$$ | O\n$$ +--\n$$W\n$$ | .\n$$ +--";
    let second = henka_sgf::read(text, 2).unwrap();
    assert_eq!((second.games, second.get("GN")), (3, Some("After")));
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("$$B\n$$ | . ! |", "line 2: `!` means nothing in a diagram"),
        ("$$B\n$$ | . . |\n$$ | . |", "line 3: this row has 1 point, and the first has 2"),
        ("$$B\n$$ | 1 . 1 |", "line 2: the diagram has two stones with the number 1"),
        ("$$B Only a title", "line 1: the diagram has no rows"),
        ("$$B99\n$$ . .", "line 1: `99x99` is not a board size"),
    ];
    for (text, start) in cases {
        assert!(refusal(text).starts_with(start), "{text}: {}", refusal(text));
    }
}
