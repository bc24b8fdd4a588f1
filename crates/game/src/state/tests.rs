use henka_board::{Edge, Point, PointSet};
use henka_stones::{Colour, Colours};

use super::*;
use crate::{Action, Dice, Party, Seat, SeatSpec, Value};

fn state(holding: &[Colour]) -> State {
    let seat = |colour: &Colour| SeatSpec { colour: Some(*colour), ..SeatSpec::default() };
    let roster = Roster::new(holding.iter().map(seat).collect(), Colours::first(2), 1);
    let mut state = State::new(Arc::new(roster), 0);
    let graph = Arc::new(Board::rectangle(3, 3).unwrap());
    state.set_boards(vec![BoardState::new(graph, Colour::Black, 0.0, 1)]);
    state.columns_mut(0).push(Column::new(RuleId(0), "age", Bearer::Stone));
    state
}

fn change_something(state: &mut State, dice: &mut Dice) {
    let (point, other) = (Point::new(dice.below(4)), Point::new(4 + dice.below(5)));
    match dice.below(9) {
        0 | 1 => state.position_mut(0).set(point, Some(Colour::ALL[dice.below(2)])),
        2 => state.progress_mut(0).turn.count_move(Colour::Black),
        3 => state.ledger_mut(0).awards[Colour::White] += 1.0,
        4 => state.markings_mut(0).dead |= &PointSet::of(point),
        5 => state.set_value(0, 0, point, Value::Whole(dice.roll() as i64)),
        6 => {
            let edit = Edit::Join(point, other, Edge::LINE);
            state.rewire(0, Arc::new(state.graph(0).edited(&edit).unwrap()), vec![edit]);
        }
        7 if !state.board(0).asks.is_empty() => match dice.below(2) {
            0 => state.close_ask(0, 0),
            _ => state.seal(0, 0, Seat(0), Action::pass()),
        },
        _ => {
            let (whom, sealed) = (Party::default(), Some(Vec::new()));
            state.ask(
                0,
                Ask { rule: RuleId(0), is_suspended: false, whom, phase: Phase::Play, sealed },
            );
        }
    }
}

#[test]
fn nested_savepoints_each_put_back_all_that_changed_after_them() {
    let mut dice = Dice::new(1);
    for _ in 0..200 {
        let (mut state, mut open) = (state(&[Colour::Black, Colour::White]), Vec::new());
        for _ in 0..40 {
            match dice.below(6) {
                0 => open.push((state.hash(true, true), state.savepoint())),
                1 if !open.is_empty() => {
                    open.truncate(1 + dice.below(open.len()));
                    let (hash, savepoint) = open.pop().unwrap();
                    state.roll_back(&savepoint);
                    assert_eq!(state.hash(true, true), hash);
                }
                _ => change_something(&mut state, &mut dice),
            }
        }
    }
}

#[test]
fn seats_that_share_a_colour_make_its_moves_in_turn() {
    let mut state = state(&[Colour::Black, Colour::White, Colour::Black]);
    let holders = (0..3).map(|_| {
        let holder = state.holder(0, Colour::Black);
        state.progress_mut(0).turn.count_move(Colour::Black);
        holder
    });
    assert_eq!(holders.collect::<Vec<_>>(), [0, 2, 0].map(|seat| Some(Seat(seat))));
}

#[test]
fn a_colour_that_is_given_to_a_seat_leaves_the_others() {
    let mut state = state(&[Colour::Black, Colour::White, Colour::Black]);
    state.give(Colour::Black, Seat(1));
    assert_eq!(state.holdings(), [None, Some(Colour::Black), None]);
}
