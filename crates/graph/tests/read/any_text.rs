use henka_graph::read;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PIECES: &str = "a|b|B|ß|碁|1|-|.|--|->| - |–|{|}|[|]|(|)|<|>|\"|'|“|”|\\|+|,|;|:|: |=|#|//|/*|*/| |\
                      \t|\n|\r|\u{a0}|\u{202e}|subgraph |node |pos|\"1,2\"|from|to|\
                      0 1 2|{}|Bw|&|~|>>sparse6<<|# adjacency list\n|<graphml>|<node id='a'/>|</graphml>";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_board_or_an_error_on_one_of_its_lines(
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split('|'))), 0..24),
    ) {
        for text in [pieces.concat(), format!("graph {{ {} }}", pieces.concat())] {
            match read(&text) {
                Ok(graph) => {
                    let board = graph.builder()?.finish()?;
                    let counts = (graph.points.len(), graph.edges.len());
                    prop_assert_eq!((board.len(), board.edges().count()), counts);
                }
                Err(error) => {
                    prop_assert!(error.line.unwrap_or(1) <= text.split(['\n', '\r']).count());
                    prop_assert!(!error.to_string().contains(char::is_control));
                }
            }
        }
    }
}
