//! Where territory rules count less than the lenient count does.

use henka_score::Method;

use crate::diagram::Diagram;
use crate::seki::assert_left_out;

#[track_caller]
fn assert_uncounted(picture: &str, under_dead_stones: &str) {
    assert_left_out(Method::Territory, &Diagram::new(picture), under_dead_stones);
}

#[test]
fn a_false_eye_that_must_be_filled_is_no_point() {
    let picture = "
        O O O O O O O O . .
        X X X X X O O O O .
        . X . X s X O . O .";
    assert_uncounted(picture, "");
    let black = |method| Diagram::new(picture).points(method).0;
    assert_eq!((black(Method::Territory), black(Method::LenientTerritory)), (2, 3));
}

#[test]
fn each_of_a_row_of_false_eyes_must_be_filled() {
    assert_uncounted(
        "
        O O O O O O O O O O .
        X X X X X O X X O O .
        . X . X s X X s X O .",
        "",
    );
}

#[test]
fn a_false_eye_counts_if_both_sides_have_an_eye_or_can_join_outside() {
    assert_uncounted(
        "
        O O O O O O O O O O .
        X X X X O X X X O O O
        . X X . X X . X O O .",
        "",
    );
    assert_uncounted(
        "
        O O O O O O O O . .
        X X X X X . O O O .
        . X . X . X O . O .",
        "",
    );
}

#[test]
fn a_stone_thrown_into_a_false_eye_costs_the_next_point_too() {
    assert_uncounted(
        "
        O O O O O O O O O . .
        X X X X X X O O O O .
        . X . X s o X O . O .",
        "F1",
    );
}

#[test]
fn a_group_with_dame_and_one_eye_has_no_territory() {
    assert_uncounted(
        "
        X X . O . O .
        s X . O O O O",
        "",
    );
}

#[test]
fn a_false_eye_at_its_end_leaves_a_row_of_three_one_eye_and_a_row_of_five_two() {
    assert_uncounted(
        "
        O O O O O .
        X X X O O .
        s s s X O .",
        "",
    );
    assert_uncounted(
        "
        O O O O O O O .
        X X X X X O O .
        . . . . s X O .",
        "",
    );
}

#[test]
fn false_eyes_are_found_on_other_graphs() {
    let picture = "
        O O O O O O O O O O
        O X X X X X O O . O
        O X . X . X X O O O
        O X X X X s X O . O
        O O O O O X O O O O";
    assert_left_out(Method::Territory, &Diagram::on_torus(picture), "");
}
