use henka_board::{Board, Builder, Place, Shape};
use henka_picture::{Card, Document, Format, Handout, Paper, PictureError, Table};

use crate::looking::*;

const A4: (u32, u32) = (595, 842);
const LETTER: (u32, u32) = (612, 792);

fn empty(board: Board, paper: Paper) -> Result<Document, PictureError> {
    Document::empty_board(board.into(), "Go", paper)
}

fn scattered(xs: &[f32]) -> Board {
    let mut builder = Builder::new();
    for (n, x) in xs.iter().enumerate() {
        builder.point(&format!("P{n}"), Some(Place { x: *x, y: 0.0 })).unwrap();
    }
    builder.finish().unwrap()
}

#[test]
fn a_file_ending_chooses_the_format() {
    assert_eq!(Format::of_file("a.b/game.SVG"), Ok(Format::Svg));
    assert_eq!(Format::of_file("game.svg.png"), Ok(Format::Png));
    assert_eq!(Format::of_file("game.pdf"), Ok(Format::Pdf));
    assert!(Format::of_file("game.jpg").unwrap_err().to_string().contains("`game.jpg`"));
    assert!(Format::of_file("png").is_err());
}

#[test]
fn paper_is_named_in_either_case() {
    assert_eq!(["A4", "letter"].map(str::parse), [Ok(Paper::A4), Ok(Paper::Letter)]);
    assert!("leter".parse::<Paper>().unwrap_err().to_string().contains("did you mean `letter`"));
}

#[test]
fn a_board_to_play_on_has_its_points_23_mm_apart() {
    let lattice = empty(Board::rectangle(9, 9).unwrap(), Paper::A4).unwrap();
    assert!((Ruler::of(&lattice).spacing - 23.0).abs() < 0.05);
    let names = words(&empty(scattered(&[0.0, 0.1, 0.2]), Paper::A4).unwrap());
    let middles: Vec<f32> = names.iter().map(|name| (name.left + name.right) / 2.0).collect();
    assert!((middles[2] - middles[0] - 46.0).abs() < 0.05, "{middles:?}");
}

#[test]
fn a_board_is_tiled_over_as_few_pages_as_hold_it() {
    let pages = |width, height, paper| {
        page_sizes(&empty(Board::rectangle(width, height).unwrap(), paper).unwrap())
    };
    assert_eq!(pages(7, 7, Paper::A4), [A4]);
    assert_eq!(pages(10, 5, Paper::A4), [(A4.1, A4.0)], "the page is turned to save one");
    // Its lines span 414 mm, and its stones 437: more than two widths of a page, or one length.
    assert_eq!(pages(19, 19, Paper::A4), [A4; 6]);
    assert_eq!(pages(19, 19, Paper::Letter), [LETTER; 6]);
}

#[test]
fn tiles_cover_the_board_at_true_size_and_overlap_by_a_centimetre() {
    let board = empty(Board::rectangle(19, 19).unwrap(), Paper::A4).unwrap();
    let side = tree(&board).size().width();
    let pdf = String::from_utf8_lossy(&board.to_pdf().unwrap()).into_owned();
    let lines: Vec<&str> = pdf.lines().collect();
    let near = |a: f32, b: f32| (a - b).abs() < 0.01;
    // What each page shows of the board: left, top, right and bottom, in millimetres.
    let mut tiles = Vec::new();
    for shown in (0..lines.len()).filter(|line| lines[*line] == "/Sheet Do") {
        let operands = |operator| -> Vec<f32> {
            let line = lines[..shown].iter().rev().find_map(|line| line.strip_suffix(operator));
            line.unwrap().split(' ').map(|figure| figure.parse().unwrap()).collect()
        };
        let (clip, matrix) = (operands(" re"), operands(" cm"));
        assert!(near(matrix[0], side) && near(matrix[3], -side));
        let (left, top) = (clip[0] - matrix[4], clip[1] - (matrix[5] - side));
        tiles.push([left, top, left + clip[2], top + clip[3]]);
    }
    assert!(near(tiles[0][0], 0.0) && near(tiles[0][1], 0.0));
    assert!(near(tiles[5][2], side) && near(tiles[5][3], side));
    assert!([0, 1, 3, 4].into_iter().all(|n| near(tiles[n][2] - tiles[n + 1][0], 10.0)));
    assert!((0..3).all(|n| near(tiles[n][3] - tiles[n + 3][1], 10.0)));
}

#[test]
fn a_board_that_stones_cannot_be_played_on_is_refused() {
    let refusal = |xs| empty(scattered(xs), Paper::A4).unwrap_err();
    assert_eq!(refusal(&[0.0, 1.0, 1.0]), PictureError::SamePlace("P1".into(), "P2".into()));
}

#[test]
fn only_a_pdf_is_refused_for_its_number_of_pages() {
    let vast = empty(scattered(&[0.0, 0.001, 1e6]), Paper::A4).unwrap();
    assert_eq!(vast.to_pdf(), Err(PictureError::TooManyPages));
    assert!(vast.to_svg().is_ok() && vast.to_png().is_ok());
}

fn handout(sentences: usize) -> Handout {
    let row = |cells: [&str; 2]| cells.map(str::to_owned).to_vec();
    Handout {
        title: "Rules".into(),
        paragraphs: vec!["Players take turns to place one stone. ".repeat(sentences)],
        figure: Some(diagram(Board::rectangle(9, 9).unwrap(), &[]).into()),
        tables: vec![Table {
            title: "Options".into(),
            header: row(["Option", "Meaning"]),
            rows: vec![row(["komi", &"Added to `white` at the end. ".repeat(9)])],
        }],
        footer: "End".into(),
    }
}

#[test]
fn a_handout_shrinks_to_one_page_and_loses_no_word() {
    let mut sizes = Vec::new();
    for sentences in [3, 200] {
        let document = Document::handout(&handout(sentences), Paper::Letter).unwrap();
        assert_eq!(page_sizes(&document), [LETTER]);
        for line in words(&document) {
            assert!(line.left > 15.0 && line.right < 200.9 && line.baseline < 264.4, "{line:?}");
        }
        let all = texts(&document).join(" ");
        assert_eq!(all.matches("Players take turns to place one stone.").count(), sentences);
        assert_eq!(all.matches("Added to ‘white’ at the end.").count(), 9);
        sizes.push(words(&document).iter().find(|line| line.text.contains("turns")).unwrap().size);
    }
    assert!(sizes[1] < sizes[0] * 0.8, "{sizes:?}");
}

#[test]
fn a_handout_keeps_its_text_off_its_diagram() {
    let words = words(&Document::handout(&handout(40), Paper::A4).unwrap());
    let row_number = words.iter().find(|words| words.text == "1").unwrap();
    let (beside, below): (Vec<_>, Vec<_>) = (words.iter())
        .filter(|line| line.text.contains("stone"))
        .partition(|line| line.baseline < row_number.baseline);
    assert!(!beside.is_empty() && beside.iter().all(|line| line.right < row_number.left));
    assert!(below.iter().any(|line| line.right > row_number.left));
}

#[test]
fn a_handout_that_could_not_be_read_is_refused() {
    let refusal = |sentences| Document::handout(&handout(sentences), Paper::A4).unwrap_err();
    assert_eq!(refusal(1000), PictureError::HandoutTooLong);
    assert_eq!(refusal(100_000), PictureError::TooMuchText);
}

fn card(title: &str, count: usize) -> Card {
    let shape = Shape::from_picture("XX/X.").ok();
    Card { title: title.into(), sentence: "Lay this shape.".into(), shape, count }
}

#[test]
fn a_deck_has_each_card_as_often_as_its_count_says() {
    let cards = [card("Bend", 4), card("Never", 0), card("Hook", 5)];
    let deck = Document::cards("Club", &cards, Paper::A4).unwrap();
    let count = |text| texts(&deck).iter().filter(|line| *line == text).count();
    assert_eq!(["Bend", "Never", "Hook", "Club"].map(count), [4, 0, 5, 9]);
    let bends: Vec<Words> = words(&deck).into_iter().filter(|line| line.text == "Bend").collect();
    assert!((bends[1].left - bends[0].left - 63.0).abs() < 0.01);
    assert!((bends[3].baseline - bends[0].baseline - 88.0).abs() < 0.01);
}

#[test]
fn a_deck_of_several_pages_needs_a_pdf() {
    let deck = Document::cards("Club", &[card("Bend", 19)], Paper::Letter).unwrap();
    assert_eq!(page_sizes(&deck), [LETTER; 3]);
    for format in [Format::Svg, Format::Png] {
        assert_eq!(deck.to(format), Err(PictureError::SeveralPages(3)));
    }
}

#[test]
fn a_deck_that_cannot_be_printed_is_refused() {
    let refusal = |cards: &[Card]| Document::cards("Club", cards, Paper::A4).unwrap_err();
    assert_eq!(refusal(&[card("Never", 0)]), PictureError::NoCards);
    assert_eq!(refusal(&[card("A", usize::MAX), card("B", 2)]), PictureError::TooManyPages);
    let wordy = Card { sentence: "and so on ".repeat(500), ..card("Saga", 1) };
    assert_eq!(refusal(&[wordy]), PictureError::CardTooLong("Saga".into()));
}
