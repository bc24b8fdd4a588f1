use henka_board::{Board, Builder, Place, PointSet, Seam, Shape, Side};
use henka_picture::{Document, Figure, MAX_PIXELS, Panel, Scene};
use henka_stones::Colour::{self, Black, White};

use crate::looking::*;

fn square(side: usize) -> Board {
    Board::rectangle(side, side).unwrap()
}

/// The lightness at a place given in lines from A1.
fn meter(document: &Document) -> impl Fn(f32, f32) -> f32 + use<> {
    let (pixels, ruler) = (Pixels::of_svg(document), Ruler::of(document));
    move |right, up| lightness(pixels.at(ruler.place(right, up)))
}

#[test]
fn stones_lie_where_their_coordinates_say_in_svg_and_png() {
    let picture = picture(diagram(square(5), &[("B1", Black), ("D5", White)]));
    let ruler = Ruler::of(&picture);
    for pixels in [Pixels::of_svg(&picture), Pixels::of_png(&picture)] {
        let at = |right, up| pixels.at(ruler.place(right, up));
        assert!(lightness(at(1.2, -0.2)) < 50.0);
        assert!(at(2.8, 4.2).iter().all(|channel| *channel > 235));
        let [red, green, blue] = at(1.2, 3.8);
        assert!(red > green && green > blue + 40, "wood is a yellow brown");
    }
}

#[test]
fn the_playing_colours_differ_in_lightness_and_not_only_in_hue() {
    let names = ["A1", "B1", "C1", "D1", "E1", "F1"];
    let stones: Vec<_> = names.into_iter().zip(Colour::ALL).collect();
    let light = meter(&picture(diagram(Board::rectangle(6, 2).unwrap(), &stones)));
    let mut greys: Vec<f32> = (0..6).map(|column| light(column as f32 + 0.1, -0.1)).collect();
    greys.sort_by(f32::total_cmp);
    assert!(greys.windows(2).all(|pair| pair[1] - pair[0] > 20.0), "{greys:?}");
}

#[test]
fn the_last_move_dead_stones_and_territory_show() {
    let mut diagram = diagram(square(5), &[("A2", Black), ("C2", Black), ("E2", Black)]);
    diagram.last = diagram.board.points_named("C2").unwrap();
    diagram.dead = diagram.board.points_named("E2").unwrap();
    diagram.territory.insert(diagram.board.point("B4").unwrap(), White);
    diagram.territory.insert(diagram.board.point("D4").unwrap(), Black);
    let light = meter(&picture(diagram));
    assert!(light(0.22, 1.0) < 50.0 && light(2.22, 1.0) > 200.0, "a ring on the last stone");
    assert!(light(4.3, 0.9) > light(0.3, 0.9) + 50.0, "the board shows through a dead stone");
    assert!(light(1.1, 3.1) > 235.0 && light(3.1, 3.1) < 50.0);
    assert!(light(3.3, 3.3) > 150.0, "territory is smaller than a stone");
}

#[test]
fn a_glued_side_repeats_the_far_one_faintly_and_a_twist_turns_it_over() {
    for (seam, echo_row, bare_row) in [(Seam::Glued, 0.0, 4.0), (Seam::Twisted, 4.0, 0.0)] {
        let mut builder = Builder::grid(5, 5).unwrap();
        builder.glue(Side::Left, Side::Right, seam).unwrap();
        let light = meter(&picture(diagram(builder.finish().unwrap(), &[("A1", Black)])));
        let (stone, echo) = (light(0.2, -0.2), light(5.2, echo_row - 0.2));
        assert!(stone + 50.0 < echo && echo + 40.0 < light(5.2, bare_row - 0.2), "{seam:?}");
    }
}

#[test]
fn no_line_runs_into_a_hole_or_along_a_cut_edge() {
    let mut builder = Builder::shaped(&Shape::from_picture("XXX/X.X/XXX").unwrap()).unwrap();
    let [a, b] = ["A1", "B1"].map(|name| builder.draft().point(name).unwrap());
    builder.cut(a, b);
    let light = meter(&picture(diagram(builder.finish().unwrap(), &[])));
    assert!(light(1.5, 0.0) < 60.0, "B1 to C1 is a line");
    assert!(light(0.5, 0.0) > 150.0 && light(1.0, 0.3) > 150.0);
    assert!(light(1.0, 1.0) < light(1.0, 0.3) - 40.0, "a hole is darker than the wood");
}

#[test]
fn star_points_have_dots() {
    let light = meter(&picture(diagram(square(9), &[])));
    assert!(light(2.055, 2.055) < 80.0 && light(3.055, 2.055) > 150.0);
}

#[test]
fn curved_edges_are_drawn_as_arcs() {
    let mut builder = Builder::new();
    let ring = builder.circle("R", 4, 3.0, 0.0).unwrap();
    builder.join_loop(&ring).unwrap();
    builder.curve_edges();
    let picture = picture(diagram(builder.finish().unwrap(), &[]));
    let (pixels, size) = (Pixels::of_svg(&picture), tree(&picture).size());
    let (x, y) = (size.width() / 2.0, size.height() / 2.0);
    let first_line = |(dx, dy): (f32, f32)| {
        let mut steps = (0..400).map(|step| step as f32 / 10.0);
        steps.find(|far| lightness(pixels.at((x + dx * far, y + dy * far))) < 110.0).unwrap()
    };
    // A chord would pass at 0.71 of the radius.
    let ratio = first_line((0.707, 0.707)) / first_line((1.0, 0.0));
    assert!((0.9..1.15).contains(&ratio), "{ratio}");
}

#[test]
fn every_point_of_an_empty_board_without_rows_is_named() {
    for builder in [Builder::honeycomb(2), Builder::triangles(4)] {
        let board = builder.unwrap().finish().unwrap();
        let names: Vec<&str> = board.points().map(|point| board.name(point)).collect();
        assert_eq!(texts(&picture(diagram(board.clone(), &[]))), names);
    }
}

#[test]
fn a_scene_says_all_that_it_was_given() {
    let mut first = diagram(square(3), &[("A1", Colour::Red), ("B2", Black)]);
    let [corner, centre] = ["A1", "B2"].map(|name| first.board.point(name).unwrap());
    first.numbers.insert(corner, 217);
    first.mark(centre, "king");
    let scene = Scene {
        title: "Final".into(),
        figures: vec![
            Figure { diagram: first, caption: "Left".into() },
            Figure { diagram: diagram(square(3), &[]), caption: "Right".into() },
        ],
        lines: vec!["Red to play".into()],
        panels: vec![Panel { label: "Hand".into(), text: "empty".into(), shapes: vec![] }],
    };
    let texts = texts(&Document::position(&scene).unwrap());
    for text in ["Final", "Left", "Right", "Red to play", "Hand", "empty", "217", "king", "red"] {
        assert!(texts.contains(&text.to_owned()), "{text}");
    }
}

#[test]
fn a_png_of_a_vast_board_is_bounded_and_keeps_its_true_size() {
    let board = Document::empty_board(square(52).into(), "", Default::default()).unwrap();
    let file = board.to_png().unwrap();
    let reader = png::Decoder::new(&*file).read_info().unwrap();
    let info = reader.info();
    assert!((MAX_PIXELS / 2..=MAX_PIXELS).contains(&((info.width * info.height) as usize)));
    let millimetres = info.width as f32 * 1000.0 / info.pixel_dims.unwrap().xppu as f32;
    assert!((millimetres - tree(&board).size().width()).abs() < 1.0);
}

#[test]
fn any_places_make_a_picture() {
    let wild = [f32::MIN, f32::MAX, 1e-30, 0.0];
    for xs in [&wild[..], &[0.0], &[0.0, 0.0], &[0.0, 1e-20], &[0.0, 1.0, 1e9]] {
        let mut builder = Builder::new();
        let place = |(n, x): (usize, &f32)| {
            builder.point(&format!("P{n}"), Some(Place { x: *x, y: 0.0 })).unwrap()
        };
        let points: PointSet = xs.iter().enumerate().map(place).collect();
        if points.len() > 2 {
            builder.join_loop(&points).unwrap();
        }
        let picture = picture(diagram(builder.finish().unwrap(), &[("P0", Black)]));
        let svg = picture.to_svg().unwrap();
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{xs:?}");
        assert_eq!(page_sizes(&picture).len(), 1);
        assert!(picture.to_png().unwrap().starts_with(b"\x89PNG"));
    }
}
