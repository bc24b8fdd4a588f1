use henka_score::dead_stones;

use crate::diagram::Diagram;

#[track_caller]
fn assert_finds(diagram: &Diagram) {
    let found = dead_stones(&diagram.position, &diagram.immortal);
    assert_eq!(diagram.names(&found), diagram.names(&diagram.dead));
}

#[track_caller]
fn assert_dead(picture: &str) {
    assert_finds(&Diagram::new(picture));
}

#[test]
fn stones_in_the_eyes_of_a_pass_alive_group_are_dead() {
    assert_dead(
        "
        o . X . X O . O . x
        X X X X X O O O O O",
    );
}

#[test]
fn stray_stones_in_territory_are_dead_even_if_a_border_is_open() {
    assert_dead(
        "
        . . . X . O . . .
        . . . X O O . . .
        . o o X O . . . .
        . . X X O . x . .
        . . X . O O x O .
        . X X O . . O . .
        . o X O . . . . .
        . . X O . O . x .
        . . . . O . . . .",
    );
}

#[test]
fn a_square_four_is_dead_and_a_straight_four_lives() {
    assert_dead(
        "
        . X . X O . . . . .
        X X X X O O O O O O
        o o o X O O O O O O
        . . o X O X X X X X
        . . o X O X . . . .",
    );
}

#[test]
fn a_group_with_a_stone_on_its_vital_point_is_dead() {
    assert_dead(
        "
        . . . . X . .
        X X X X X . .
        o o o o X . .
        . . o o X . .
        . X . o X . .",
    );
}

#[test]
fn a_false_eye_is_not_a_second_eye() {
    assert_dead(
        "
        . . . . . . .
        X X X X X X .
        o o o X X X .
        . o . o . X .",
    );
}

#[test]
fn stones_in_seki_live() {
    assert_dead(
        "
        . . . X O . . . .
        . . . X O . . . .
        X X X X O O O O O
        O O O O X X X X O
        . O O . X . X X O",
    );
    assert_dead(
        "
        . . . . . . . .
        X X X X X X X .
        O O O O O O X .
        . X X X . O X .",
    );
}

#[test]
fn a_seki_with_a_liberty_to_spare_lives() {
    assert_dead(
        "
        . . . X O . . .
        . . . X O . . .
        X X X X O O O O
        X O O O X X X O
        X O O . X X X O
        X O O . X X X O
        X O O . X X X O",
    );
}

#[test]
fn a_double_ko_seki_lives() {
    assert_dead(
        "
        . O O X X .
        O O O X X X
        O O . O X X
        O O O X X X
        O O X . X X
        O O O X X X",
    );
}

#[test]
fn one_eye_beats_no_eye() {
    assert_dead(
        "
        . . . X O . . . .
        . . . X O . . . .
        X X X X O O O O O
        O O O O x x x x O
        . O O . . x x x O",
    );
}

#[test]
fn a_group_that_was_left_unsettled_stays() {
    assert_dead(
        "
        . . . . . . .
        X X X X X . .
        O O O O X . .
        . . . O X . .",
    );
}

#[test]
fn an_immortal_stone_keeps_its_chain_alive() {
    assert_dead(
        "
        . . X . . X . .
        X X X X X X X X
        O @ . X X . o o",
    );
}

#[test]
fn nothing_is_dead_without_a_living_stone_to_capture_it() {
    assert_dead("X . .\n. . .\n. . .");
    assert_dead("X . # . O . O .");
}

#[test]
fn dead_stones_are_found_on_other_graphs_and_in_other_colours() {
    let picture = "
        X . . . X O . . . O R . . . R
        X . o . X O . r . O R . x . R
        X . . . X O . . . O R . . . R
        X X X X X O O O O O R R R R R";
    assert_finds(&Diagram::on_torus(picture));
    let picture = "
        . . . X X O O . . .
        . o . X X O O . . .
        . . . X X O O . x .
        . . . X X O O . . .";
    assert_finds(&Diagram::on_honeycomb(picture));
}
