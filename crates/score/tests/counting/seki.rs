use henka_score::Method;
use henka_stones::Colour;

use crate::diagram::Diagram;

/// Checks that a method leaves out the points marked `s` and these, and no others.
#[track_caller]
pub fn assert_left_out(method: Method, diagram: &Diagram, under_dead_stones: &str) {
    let counted = |method| {
        let territory = diagram.count(method).territory;
        &(&territory[Colour::Black] | &territory[Colour::White]) | &territory[Colour::Red]
    };
    let left_out = &counted(Method::Aga) - &counted(method);
    let under = diagram.position.board().points_named(under_dead_stones).unwrap();
    assert_eq!(diagram.names(&left_out), diagram.names(&(&diagram.seki | &under)), "{method:?}");
}

#[track_caller]
fn assert_seki_with(diagram: &Diagram, under_dead_stones: &str) {
    for method in [Method::Territory, Method::LenientTerritory] {
        assert_left_out(method, diagram, under_dead_stones);
    }
}

#[track_caller]
fn assert_seki(picture: &str) {
    assert_seki_with(&Diagram::new(picture), "");
}

#[test]
fn a_seki_without_eyes_costs_the_groups_around_it_nothing() {
    assert_seki(
        "
        . . . X O . . .
        . X X X O O O .
        . X O O X X O .
        . X O . . X O .",
    );
}

#[test]
fn with_one_eye_each_neither_eye_counts() {
    let picture = "
        . . . X O . . . .
        X X X X O O O O O
        O O O O X X X X O
        s O O . X s X X O";
    assert_seki(picture);
    assert_eq!(Diagram::new(picture).points(Method::Territory), (3, 4));
    assert_eq!(Diagram::new(picture).points(Method::Aga), (4, 5));
}

#[test]
fn a_seki_is_one_before_its_outside_liberties_are_filled() {
    assert_seki(
        "
        . . . X O . . . . .
        X X X X O O O O O .
        . . X X O O . . O .
        O O O O X X X X O .
        s O O . X s X X O .",
    );
}

#[test]
fn outside_liberties_that_cannot_be_closed_off_are_no_eye() {
    assert_seki(
        "
        . . . . X O . . . .
        X X X X X O O O O O
        . . . X X O O . . .
        . . . X X O O . . .
        O O O O O X X X X X
        s O O O . X X X X s",
    );
}

#[test]
fn a_seki_may_hold_three_groups() {
    assert_seki(
        "
        . . . O X . X . X O . . .
        O O O O X X X X X O O O O
        X X X X O O O O O X X X X
        s X X . O O O O O . X X s",
    );
}

#[test]
fn big_eyes_in_seki_do_not_count() {
    assert_seki(
        "
        . . . X O . . .
        X X X X O O O O
        O O O O X X X X
        s s O O X X s s
        s s O . X X s s",
    );
}

#[test]
fn a_dead_stone_in_a_seki_eye_is_a_prisoner_but_its_point_is_not_territory() {
    let diagram = Diagram::new(
        "
        . . . . X O . . . .
        X X X X X O O O O O
        O O O O O X X X X X
        s x s O . X X s o s",
    );
    assert_seki_with(&diagram, "B1 J1");
    assert_eq!(diagram.points(Method::Territory), (5, 5));
}

#[test]
fn a_space_that_dead_stones_can_fill_with_a_killing_shape_is_one_eye() {
    let diagram = Diagram::new(
        "
        . . . . . X O . . . . .
        X X X X X X O O O O O O
        O O O O O O X X X X X X
        s x x s O . X X s o o s",
    );
    assert_seki_with(&diagram, "B1 C1 K1 L1");
}

#[test]
fn a_false_eye_does_not_take_a_group_out_of_seki() {
    assert_seki(
        "
        O O O X X X X
        s O s O . X s",
    );
}

#[test]
fn a_double_ko_seki_needs_no_dame() {
    assert_seki(
        "
        s O O X X s
        O O O X X X
        O O s O X X
        O O O X X X
        O O X s X X
        O O O X X X",
    );
}

#[test]
fn walls_side_by_side_keep_their_territory_however_small() {
    assert_seki(". X O .");
    assert_seki(". X O .\n. X O .");
    assert_seki(". . X O . .\n. . X O . .");
}

#[test]
fn one_large_territory_is_enough_beside_dame() {
    assert_seki(&". X . O .\n".repeat(3));
    assert_seki(&". . X . . O . .\n".repeat(4));
}

#[test]
fn eyes_joined_by_a_bamboo_joint_or_a_diagonal_are_one_groups() {
    assert_seki(
        "
        . X X . X X .
        X X X . X X X
        . . . . . . .
        O O O O . O O
        . O O . O O .",
    );
}

#[test]
fn a_false_eye_that_must_be_filled_does_not_spoil_a_living_group() {
    let picture = "
        . X . X s X . O s O . O .
        X X X X X # # # O O O O O";
    assert_left_out(Method::Territory, &Diagram::new(picture), "");
    assert_left_out(Method::LenientTerritory, &Diagram::new(&picture.replace('s', ".")), "");
}

#[test]
fn a_dragon_with_two_false_looking_eyes_lives() {
    assert_seki(
        "
        . X X X X X
        X O O O O X
        X O . O O X
        X O O O O X
        X O . O O X
        X O O O O X
        X X X X X .",
    );
}

#[test]
fn groups_with_room_to_spare_are_not_in_seki() {
    assert_seki(
        "
        . X . . . . .
        X X . . . . .
        . . . . . . .
        . . . . . O O
        . . . . . O .",
    );
}

#[test]
fn an_immortal_chain_is_never_in_seki() {
    assert_seki("s X . O s");
    assert_left_out(Method::Territory, &Diagram::new("s X . @ ."), "");
    assert_left_out(Method::LenientTerritory, &Diagram::new(". X . @ ."), "");
}

#[test]
fn seki_is_the_same_on_other_graphs_and_in_other_colours() {
    assert_seki("s X . R s # . O .");
    let torus = "
        X X X O O O
        X s X O s O
        X X X O O O
        X X . O O O";
    assert_seki_with(&Diagram::on_torus(torus), "");
    assert_seki_with(&Diagram::on_honeycomb(torus), "");
}
