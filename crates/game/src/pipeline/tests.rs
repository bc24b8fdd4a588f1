//! The pipeline under rules that are written in Rust, so that no script language is involved.

use std::sync::Arc;

use henka_board::{Board, Builder, Edge, Edit, PointSet};
use henka_stones::Colour;

use crate::*;

type Body = fn(Call, &mut Context) -> Result<Answer, Halt>;

/// A base rule for a 5x5 board, with some hooks that share one body.
#[derive(Clone)]
struct Fixture(About, &'static [Hook], Body);

impl Rule for Fixture {
    fn about(&self) -> &About {
        &self.0
    }

    fn define(&self, _: &Known, declaration: &mut Declaration) -> Result<(), Refusal> {
        let option = |(name, default): (&str, &str)| OptionSpec {
            name: name.into(),
            kind: OptionKind::Text,
            default: default.into(),
            about: String::new(),
        };
        declaration.claims.push("basics".into());
        declaration
            .options
            .extend([("size", "5"), ("ko", "positional"), ("ending", "as-is")].map(option));
        declaration.verbs.push(Verb {
            name: "Säen".into(),
            args: vec![ArgKind::Points],
            about: String::new(),
        });
        Ok(())
    }

    fn build_board(&self, _: Hook, _: &Known, _: &mut Builder) -> Result<Vec<String>, Refusal> {
        Ok(Vec::new())
    }
    fn has(&self, hook: Hook) -> bool {
        self.1.contains(&hook)
    }
    fn handles(&self, verb: &str) -> bool {
        verb == "Säen"
    }
    fn remembers_moves(&self) -> bool {
        false
    }
    fn link(self: Arc<Self>, _: &Options, _: &Arc<Board>, _: &[Verb]) -> Arc<dyn Hooks> {
        self
    }
}

impl Hooks for Fixture {
    fn call(&self, call: Call, game: &mut Context) -> Result<Answer, Halt> {
        self.2(call, game)
    }
}

impl Library for Fixture {
    fn base(&self) -> &str {
        "fixture"
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        Ok(Source { format: format.into(), name: name.into(), text: "".into() })
    }

    fn compile(&self, _: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        Ok(Arc::new(self.clone()))
    }
    fn parse(&self, _: &Source) -> Result<Value, Refusal> {
        Ok(Value::Nothing)
    }
}

fn game(hooks: &'static [Hook], body: Body, lines: &str) -> Game {
    let setup = Setup { variant: "fixture".into(), options: Vec::new(), seed: 1 };
    let mut game = Game::new(Arc::new(Fixture(About::default(), hooks, body)), setup).unwrap();
    lines.split_terminator(", ").for_each(|line| game.act(line).unwrap());
    game
}

fn at(game: &Context, names: &str) -> PointSet {
    game.board().points_named(names).unwrap()
}

fn stones(game: &Game, viewer: Viewer) -> Vec<(String, Colour)> {
    let view = game.view(viewer);
    view.boards[0]
        .stones
        .iter()
        .map(|(at, colour)| (view.board.name(*at).into(), *colour))
        .collect()
}

#[test]
fn a_refusal_in_the_last_stage_takes_back_all_that_the_earlier_ones_did() {
    let body: Body = |call, game| {
        if call.hook() == Hook::NextColour {
            return Err(Halt::Ko);
        }
        let (corner, far) = (at(game, "A1"), at(game, "E5"));
        game.put(Colour::White, &corner)?;
        game.award(Colour::Black, 3.0)?;
        game.change_values(Bearer::Stone, "age", &corner, |_| Ok(Value::Whole(1)))?;
        game.edit_board(Edit::Remove(far))?;
        game.say(Event::new("said", "Something"), None).map(|()| Answer::Nothing)
    };
    let mut game = game(&[Hook::Effects, Hook::NextColour], body, "");
    let before = game.simulation().identity();
    assert_eq!(game.act("black play C3").unwrap_err().reason, Reason::Ko);
    assert_eq!(game.simulation().identity(), before);
    assert_eq!((game.heard(Viewer::Referee).len(), game.board().points().count()), (0, 25));
}

#[test]
fn playouts_replay_through_the_referee_whichever_stages_the_plan_has() {
    let plans: [&[Hook]; 6] = [
        &[],
        &[Hook::Permit],
        &[Hook::Effects],
        &[Hook::AfterCaptures],
        &[Hook::Veto],
        &[Hook::BeforeTurn],
    ];
    for (hooks, seed) in plans.into_iter().flat_map(|hooks| (0..20).map(move |seed| (hooks, seed)))
    {
        let mut game = game(hooks, |_, _| Ok(Answer::Nothing), "");
        let (mut playout, mut dice) = (game.simulation(), Dice::new(seed));
        while let Some((seat, action)) = playout.act_randomly(&mut dice).unwrap() {
            game.act_as(seat, &action).unwrap();
        }
        assert_eq!(game.outcome(), playout.outcome());
        assert_eq!(game.simulation().hash(), playout.hash());
    }
}

#[test]
fn a_new_edge_gives_a_liberty() {
    let body: Body = |_, game| {
        let ends: Vec<_> = at(game, "A1 E5").iter().collect();
        game.edit_board(Edit::Join(ends[0], ends[1], Edge::LINE)).map(|()| Answer::Nothing)
    };
    let mut game = game(
        &[Hook::Start],
        body,
        "black play A1, white play A2, black pass, white play B1, black pass",
    );
    assert_eq!(stones(&game, Viewer::Referee).len(), 3);
    game.act("white play E5").unwrap();
    assert!(stones(&game, Viewer::Referee).iter().all(|it| it.1 == Colour::White));
}

#[test]
fn a_set_is_listed_once_and_offered_a_point_at_a_time() {
    let body: Body = |call, game| match call {
        Call::ExtendSet(_, _, chosen) => {
            Ok(Answer::Points(Box::new(game.board().all() - &game.board().around(chosen))))
        }
        Call::Handle(_, _, args) => {
            game.play(game.move_at(args[0].points())).map(|_| Answer::Nothing)
        }
        _ => {
            let domain = Domain::Sets { within: at(game, "A1 B1 C1"), least: 1, most: 3 };
            game.offer(game.verb_id("säen")?, [domain]).map(|()| Answer::Nothing)
        }
    };
    let mut game = game(&[Hook::Offer], body, "");
    let black = game.roster().seat("black").unwrap();
    let sets =
        game.choices(black).unwrap().list.into_iter().filter(|it| it.action.verb_index() == 6);
    assert_eq!(
        sets.map(|it| it.text).collect::<Vec<_>>(),
        ["Säen A1", "Säen B1", "Säen C1", "Säen A1 C1"]
    );
    assert_eq!(
        game.narrow(black, "säen", &["C1"]),
        Ok(Next { words: vec!["A1".into()], may_stop: true })
    );
    assert_eq!(game.act("black SÄEN B1 A1").unwrap_err().reason, Reason::Forbidden);
    game.act("black SÄEN C1 A1").unwrap();
    assert_eq!(stones(&game, Viewer::Referee).len(), 2);
}

#[test]
fn what_was_lost_to_the_last_move_is_known_until_the_next_one_is_over() {
    let body: Body = |_, game| {
        let lost = game.lost().len() as f64;
        game.award(game.mover(), lost).map(|()| Answer::Nothing)
    };
    let lines = "black play A1, white play A2, black play E5, white play B1, black play E4, white pass, black pass";
    let scores = game(&[Hook::AfterMove], body, lines).outcome().unwrap().scores.clone();
    assert_eq!(scores, [("black".into(), 2.0 + 1.0), ("white".into(), 3.0)]);
}

/// Each seat sees its own stones, and a stone on C3 turns the one on A1.
fn turncoat(call: Call, game: &mut Context) -> Result<Answer, Halt> {
    if call.hook() == Hook::Tell {
        let colours = game.notice()?.owner().into_iter().collect();
        game.notice()?.shown = game.audience(Party { colours, ..Party::default() });
    } else if *game.played() == at(game, "C3") {
        game.recolour(&at(game, "A1"), game.mover())?;
    }
    Ok(Answer::Nothing)
}

#[test]
fn a_hidden_stone_that_changes_colour_is_seen_by_its_new_owner_alone() {
    let game = game(&[Hook::Tell, Hook::Aftermath], turncoat, "black play A1, white play C3");
    let [black, white] = ["black", "white"].map(|name| game.roster().viewer(name).unwrap());
    assert_eq!(stones(&game, black), []);
    assert_eq!(stones(&game, white), [("A1".into(), Colour::White), ("C3".into(), Colour::White)]);
}

#[test]
fn a_determinization_has_the_seats_own_stones_and_as_many_of_the_others_as_were_played() {
    let game =
        game(&[Hook::Tell], turncoat, "black play A1, white play E5, black play B2, white play D4");
    let seat = game.information_state(game.roster().seat("black").unwrap());
    let worlds = seat.determinizations(1, 8);
    let whites: Vec<_> = worlds.iter().map(|it| it.position(0).stones_of(Colour::White)).collect();
    let own = game.board().points_named("A1 B2").unwrap();
    assert!(worlds.iter().all(|world| *world.position(0).stones_of(Colour::Black) == own));
    assert!(whites.iter().all(|stones| stones.len() == 2));
    assert!(whites.iter().any(|stones| *stones != whites[0]));
}
