use henka_board::{Board, Edge, Edit, PointSet};
use henka_scene::{Backdrop, Diagram, Figure, Image, ImageError, Zone};
use henka_stones::Colour::{Black, Red, White};

use crate::looking::*;

const PNG: &[u8] = include_bytes!("../halves.png");
const JPEG: &[u8] = include_bytes!("../halves.jpg");

fn five() -> Diagram {
    diagram(Board::rectangle(5, 5).unwrap(), &[("B2", Black), ("D4", White)])
}

fn at(diagram: &Diagram, names: &str) -> PointSet {
    diagram.board.points_named(names).unwrap()
}

/// The colour of a PNG at a place given in lines from A1.
fn meter(diagram: Diagram) -> impl Fn(f32, f32) -> Rgb {
    let document = picture(diagram);
    let (ruler, pixels) = (Ruler::of(&document), Pixels::of_png(&document));
    move |right, up| pixels.at(ruler.place(right, up))
}

#[test]
fn text_is_drawn_as_itself_and_long_text_once_for_neighbours() {
    let mut diagram = five();
    for (names, text) in [("B2", "37"), ("C3", "<&>"), ("D4 D5", "far too long")] {
        diagram.add(Figure::Text(at(&diagram, names), text.into()));
    }
    let texts = texts(&picture(diagram));
    for text in ["37", "<&>", "far too long"] {
        assert_eq!(texts.iter().filter(|it| *it == text).count(), 1, "{text}");
    }
}

#[test]
fn a_zone_fog_and_a_further_colour_show_only_on_their_points() {
    let (mut diagram, plain) = (five(), meter(five()));
    let (points, tint) = (at(&diagram, "A5"), "blue".parse().unwrap());
    diagram.add(Figure::Zone(Zone { points, tint, caption: String::new() }));
    diagram.add(Figure::Fog(at(&diagram, "D4")));
    diagram.further.insert(diagram.board.point("B2").unwrap(), [Red].into_iter().collect());
    let drawn = meter(diagram);
    assert!(drawn(0.3, 3.7)[2] > plain(0.3, 3.7)[2] + 20);
    assert!(lightness(drawn(3.0, 3.0)) < lightness(plain(3.0, 3.0)) - 40.0);
    assert!(drawn(1.0, 1.0)[0] > 150 && drawn(1.0, 1.0)[2] < 60);
    assert!(lightness(drawn(1.0, 0.6)) < 60.0, "the stone's rim is still black");
    assert!(drawn(2.5, 0.5)[2].abs_diff(plain(2.5, 0.5)[2]) < 10);
}

#[test]
fn a_bridge_along_a_row_arches_off_it() {
    let board = Board::rectangle(5, 5).unwrap();
    let [a, b] = ["A1", "E1"].map(|name| board.point(name).unwrap());
    let drawn = meter(diagram(board.edited(&Edit::Join(a, b, Edge::LINE)).unwrap(), &[]));
    let [red, green, blue] = drawn(2.0, 0.55);
    assert!(blue > red && red > green, "purple");
}

#[test]
fn a_picture_lies_behind_the_board_where_its_pins_say() {
    for file in [PNG, JPEG] {
        let mut diagram = five();
        let image = Image::from_text(&Image::from_file(file).unwrap().to_text()).unwrap();
        // The halves meet at pixel 16, which these pins put under column B.
        let pins = [("A1", [12.0, 24.0]), ("E5", [28.0, 8.0])];
        let pins = pins.map(|(name, pixel)| (diagram.board.point(name).unwrap(), pixel)).to_vec();
        diagram.add(Figure::Backdrop(Backdrop { image, pins }));
        let document = picture(diagram.clone());
        assert_eq!(document.to_svg().unwrap().matches(";base64,").count(), 1);
        assert!(String::from_utf8_lossy(&document.to_pdf().unwrap()).contains("/Subtype /Image"));
        let drawn = meter(diagram);
        let ([red, _, blue], [other_red, _, other_blue]) = (drawn(0.4, 2.5), drawn(1.6, 2.5));
        assert!(red > 200 && blue < 130 && other_red < 130 && other_blue > 200);
    }
}

#[test]
fn only_a_whole_png_or_jpeg_within_the_limits_is_a_picture() {
    let mut wide = PNG.to_vec();
    wide[16..20].copy_from_slice(&4097_u32.to_be_bytes());
    let heavy = [PNG, &vec![0; Image::MAX_BYTES]].concat();
    let cases: [(&[u8], _); 6] = [
        (b"<svg onload='alert(1)'/>", ImageError::Format),
        (b"", ImageError::Format),
        (&PNG[..PNG.len() - 13], ImageError::Damaged),
        (&JPEG[..JPEG.len() - 9], ImageError::Damaged),
        (&wide, ImageError::Size(4097, 32)),
        (&heavy, ImageError::TooManyBytes),
    ];
    for (file, error) in cases {
        assert_eq!(Image::from_file(file), Err(error));
    }
}

#[test]
fn a_photograph_loses_its_exif_data() {
    let tagged = [&JPEG[..2], b"\xff\xe1\x00\x0bExif\0\0GPS", &JPEG[2..]].concat();
    assert_eq!(Image::from_file(&tagged).unwrap().bytes(), JPEG);
}
