use henka_board::PointSet;
use henka_score::{Method, count};
use henka_stones::Colour::{Black, Red, White};

use crate::diagram::Diagram;

const TWO_WALLS: &str = "
    . . X O .
    . . X O .
    o . X O .
    . . X O .
    . . X O .";

#[test]
fn area_is_living_stones_and_the_regions_that_touch_them_alone() {
    assert_eq!(Diagram::new(TWO_WALLS).points(Method::Area), (15, 10));
}

#[test]
fn a_dead_stone_is_a_point_of_territory_and_a_prisoner() {
    assert_eq!(Diagram::new(TWO_WALLS).points(Method::Territory), (11, 5));
    assert_eq!(Diagram::new(TWO_WALLS).points(Method::Aga), (11, 5));
}

#[test]
fn stone_scoring_takes_two_points_for_each_group() {
    let diagram = Diagram::new(". X . X O . O X .");
    let count = diagram.count(Method::Stone);
    assert_eq!((count.groups[Black], count.groups[White]), (2, 1));
    assert_eq!(diagram.points(Method::Stone), (6 - 4, 3 - 2));
}

#[test]
fn an_empty_board_is_nobodys() {
    for method in [Method::Area, Method::Territory, Method::Aga, Method::Stone] {
        assert_eq!(Diagram::new(". .\n. .").points(method), (0, 0));
    }
}

#[test]
fn nobodys_stones_bound_a_region_without_spoiling_it() {
    assert_eq!(Diagram::new("X . # . # . . O").points(Method::Area), (2, 3));
}

#[test]
fn a_region_goes_round_a_torus() {
    let stripes = ". X . X O . O .\n".repeat(3);
    assert_eq!(Diagram::new(&stripes).points(Method::Area), (12, 12));
    assert_eq!(Diagram::on_torus(&stripes).points(Method::Area), (9, 9));
}

#[test]
fn a_dead_stone_is_the_prisoner_of_the_colour_that_surrounds_it() {
    let points = Diagram::new(". x . R O . O X").count(Method::Aga).points;
    assert_eq!((points[Black], points[White], points[Red]), (0, 1, 3 + 1));
}

#[test]
fn a_dead_stone_on_nobodys_point_goes_to_the_next_colour() {
    let points = Diagram::new("X o R").count(Method::Aga).points;
    assert_eq!((points[Black], points[Red]), (0, 1));
    assert_eq!(Diagram::new("X r O").points(Method::Aga), (1, 0));
    assert_eq!(Diagram::new(". x .").points(Method::Aga), (0, 1));
}

#[test]
fn a_dead_stone_in_its_own_colours_territory_is_still_the_others_prisoner() {
    assert_eq!(Diagram::new("X . x .").points(Method::Aga), (3, 1));
}

#[test]
fn neither_an_immortal_chain_nor_nobodys_stone_can_be_marked_dead() {
    let Diagram { position, immortal, .. } = Diagram::new("X . O @ # .");
    let marks = &position.occupied() - position.stones_of(Black);
    let counted = |dead| count(&position, dead, &immortal, Method::Area);
    assert_eq!(counted(&marks), counted(&PointSet::new()));
}
