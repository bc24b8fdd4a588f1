//! The text that the writer makes.

use henka_sgf::{Kifu, Mark, Node, Setup, WriteError, write};
use henka_stones::Colour::{Black, Red, White};

use crate::read;

fn kifu(nodes: Vec<Node>) -> Kifu {
    Kifu { width: 5, height: 3, nodes, ..Kifu::default() }
}

/// What is written after the board's size.
fn body(kifu: &Kifu) -> String {
    write(kifu).unwrap().split_once("SZ[5:3]").unwrap().1.to_owned()
}

#[test]
fn the_root_declares_its_format_and_holds_the_handicap() {
    let setup = Setup { black: vec![(0, 0), (4, 2)], to_move: Some(White), ..Setup::default() };
    let game = Kifu {
        komi: Some(0.5),
        handicap: 2,
        rules: Some("new-zealand".into()),
        information: vec![("PB".into(), "Kit\n[4k]".into())],
        ..kifu(vec![Node { setup, ..Node::default() }])
    };
    assert!(write(&game).unwrap().starts_with("(;FF[4]GM[1]CA[UTF-8]AP[Henka:"));
    assert_eq!(body(&game), "KM[0.5]HA[2]\nPB[Kit [4k\\]]\nRU[NZ]AB[ac][ea]PL[W])\n");
}

#[test]
fn a_move_and_a_setup_never_share_a_node() {
    let setup = Setup { empty: vec![(1, 1)], ..Setup::default() };
    let blast =
        Node { play: Some((Black, Some((0, 2)))), setup, comment: "a\\b\n]".into(), marks: vec![] };
    let pass = Node { play: Some((White, None)), ..Node::default() };
    assert_eq!(body(&kifu(vec![blast, pass])), "\n;B[aa]\n;AE[bb]C[a\\\\b\n\\]]\n;W[])\n");
}

#[test]
fn a_point_has_one_shape_and_one_owner() {
    let marks = [Mark::Cross, Mark::Triangle, Mark::Territory(Black), Mark::Territory(White)];
    let node = Node { marks: marks.map(|mark| ((0, 2), mark)).into(), ..Node::default() };
    assert_eq!(body(&kifu(vec![node])), "TR[aa]TW[aa])\n");
}

#[test]
fn a_large_komi_is_not_read_back_as_hundredths() {
    assert_eq!(
        read(&write(&Kifu { komi: Some(375.0), ..kifu(vec![]) }).unwrap()).komi,
        Some(375.0)
    );
}

#[test]
fn what_sgf_cannot_hold_is_refused() {
    let play =
        |colour, spot| kifu(vec![Node { play: Some((colour, Some(spot))), ..Node::default() }]);
    let setup = Setup { black: vec![(0, 0)], empty: vec![(0, 0)], ..Setup::default() };
    let information = vec![("B".into(), "aa".into())];
    for (game, error) in [
        (play(Red, (0, 0)), WriteError::Colour(Red)),
        (play(Black, (0, 3)), WriteError::OffBoard((0, 3))),
        (kifu(vec![Node { setup, ..Node::default() }]), WriteError::SetUpTwice((0, 0))),
        (Kifu { width: 53, ..kifu(vec![]) }, WriteError::Size(53, 3)),
        (Kifu { komi: Some(f64::INFINITY), ..kifu(vec![]) }, WriteError::Komi(f64::INFINITY)),
        (Kifu { information, ..kifu(vec![]) }, WriteError::Information("B".into())),
    ] {
        assert_eq!(write(&game), Err(error));
    }
}
