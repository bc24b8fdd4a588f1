//! What holds for every game and for any bytes.

use henka_sgf::{Kifu, Node, Setup, Spot, Step, decode, write, write_diagram};
use henka_stones::Colour;
use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::diagrams::CORNER;
use crate::foreign::{GIB, NGF, UGF};
use crate::read;

/// Text that is heavy with SGF's own syntax, and has no white space at either end.
const AWKWARD: &str = r"[a\]\\白]([\[\]\\();: BWé]|\];B\[aa\]|\(;GM\[){0,8}[a\]\\白]";

fn node(width: usize, height: usize) -> impl Strategy<Value = Node> {
    let colour = || select(&[Colour::Black, Colour::White]);
    let spot = || (0..width, 0..height);
    let play = option::of((colour(), option::of(spot())));
    let stones = btree_map(spot(), option::of(colour()), 0..4);
    (play, stones, colour(), AWKWARD).prop_map(|(play, stones, next, comment)| {
        let list = |stone| stones.keys().filter(|spot| stones[spot] == stone).copied().collect();
        let (black, white) = (list(Some(Colour::Black)), list(Some(Colour::White)));
        let to_move = (!stones.is_empty()).then_some(next);
        let setup = Setup { black, white, empty: list(None), to_move };
        Node { play, setup, comment, marks: Vec::new() }
    })
}

fn kifu() -> impl Strategy<Value = Kifu> {
    (1..=52_usize, 1..=52_usize).prop_flat_map(|(width, height)| {
        let komi = option::of((-2000..2000).prop_map(|halves| f64::from(halves) / 2.0));
        (komi, AWKWARD, vec(node(width, height), 0..8)).prop_map(move |(komi, name, nodes)| {
            let information = vec![("PB".to_owned(), name)];
            Kifu { width, height, komi, information, nodes, ..Kifu::default() }
        })
    })
}

type Play = Option<(Colour, Option<Spot>)>;

/// The moves and the setups of a text, one at a time.
fn changes(text: &str) -> Vec<(Play, Setup)> {
    let change = |step| match step {
        Step::Move { colour, point, .. } => (Some((colour, point)), Setup::default()),
        Step::Setup(setup) => (None, setup),
    };
    read(text).steps.into_iter().map(change).collect()
}

fn scraps() -> impl Strategy<Value = Vec<u8>> {
    let scraps =
        b"( ) ; [ ] \\ \n (; B[aa] W[tt] AB[aa:cc] SZ[3] HA[2] KM[ C[ CA[sjis] \x95 \xE7\x99\xBD 5";
    let scraps: Vec<&[u8]> = scraps.split(|&byte| byte == b' ').collect();
    vec(select(scraps), 0..24).prop_map(|scraps| [b"(;".to_vec(), scraps.concat()].concat())
}

/// A file in one of the other formats, with some bytes replaced.
fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), select(&b"0123456789 \n,|-_XABZ"[..])];
    let edits = vec((any::<prop::sample::Index>(), byte), 0..6);
    (select(&[GIB, NGF, UGF, CORNER]), edits).prop_map(|(text, edits)| {
        let mut bytes = text.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_read_back(kifu in kifu()) {
        let text = decode(write(&kifu).unwrap().as_bytes());
        let game = read(&text);
        prop_assert_eq!((game.width, game.height, game.komi), (kifu.width, kifu.height, kifu.komi));
        prop_assert_eq!((game.information, game.warnings, game.games), (kifu.information, vec![], 1));
        let split = |node: Node| [(node.play, Setup::default()), (None, node.setup)];
        let mut expected: Vec<_> = kifu.nodes.into_iter().flat_map(split).collect();
        expected.retain(|change| *change != (None, Setup::default()));
        prop_assert_eq!(changes(&text), expected);
    }

    #[test]
    fn a_file_cut_anywhere_gives_its_first_moves_and_a_warning(kifu in kifu(), share in 0.0..1.0) {
        let text = write(&kifu).unwrap();
        let (first, last) = (text.find("PB").unwrap(), text.trim_end().len());
        let cut = decode(&text.as_bytes()[..first + ((last - first) as f64 * share) as usize]);
        let moves = |text| changes(text).into_iter().filter_map(|(play, _)| play).collect::<Vec<_>>();
        prop_assert!(moves(&text).starts_with(&moves(&cut)));
        prop_assert!(read(&cut).warnings.iter().any(|warning| warning.message.contains("cut off")));
    }

    #[test]
    fn a_diagram_is_read_back(
        (size, node) in (1..=52_usize, 1..=52_usize).prop_flat_map(|(w, h)| (Just((w, h)), node(w, h))),
    ) {
        let to_move = node.setup.to_move.or(Some(Colour::Black));
        let position = Setup { empty: Vec::new(), to_move, ..node.setup.clone() };
        let game = read(&write_diagram(size, &position, &node.setup.empty, &node.comment).unwrap());
        prop_assert_eq!((game.width, game.height), size);
        prop_assert_eq!(game.markers.is_empty(), node.setup.empty.is_empty());
        prop_assert_eq!((game.steps, game.warnings), (vec![Step::Setup(position)], vec![]));
    }

    #[test]
    fn any_bytes_are_refused_or_give_points_on_the_board(bytes in prop_oneof![scraps(), damaged()]) {
        let text = decode(&bytes);
        if let Ok(game) = henka_sgf::read(&text, 1) {
            for (play, setup) in changes(&text) {
                let spots = [setup.black, setup.white, setup.empty].concat();
                for (column, row) in spots.into_iter().chain(play.and_then(|(_, point)| point)) {
                    prop_assert!(column < game.width && row < game.height);
                }
            }
        }
    }
}
