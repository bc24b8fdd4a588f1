//! The commands: section 6.3 of the specification, and the list of all that are known.

use henka_board::PointSet;
use henka_draw::Style;
use henka_stones::Position;

use crate::analysis::Analysis;
use crate::protocol::{DONE, Failure, Outcome, Request, colour, exactly, float, int, vertex};
use crate::{Engine, gogui, handicap, time};

type Command = fn(&mut Engine, &[String]) -> Outcome;

const COMMANDS: [(&str, Command); 33] = [
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("name", |_, _| Ok("Henka".to_owned())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").to_owned())),
    ("known_command", |it, args| {
        Ok(offered(it).any(|name| args.first().is_some_and(|it| it == name)).to_string())
    }),
    ("list_commands", |engine, _| Ok(offered(engine).collect::<Vec<_>>().join("\n"))),
    ("quit", |_, _| DONE),
    ("boardsize", boardsize),
    ("rectangular_boardsize", boardsize),
    ("clear_board", clear_board),
    ("komi", komi),
    ("fixed_handicap", handicap::fixed),
    ("place_free_handicap", handicap::place_free),
    ("set_free_handicap", handicap::set_free),
    ("play", play),
    ("genmove", |engine, args| generate(engine, args, true)),
    ("reg_genmove", |engine, args| generate(engine, args, false)),
    ("undo", |engine, _| engine.state.undo().and(DONE)),
    ("time_settings", time::settings),
    ("kgs-time_settings", time::kgs_settings),
    ("time_left", time::left),
    ("lz-analyze", analyse),
    ("final_score", |engine, _| engine.state.score()),
    ("final_status_list", final_status_list),
    ("loadsgf", loadsgf),
    ("showboard", showboard),
    ("gogui-analyze_commands", |_, _| Ok(gogui::ANALYSES.join("\n"))),
    ("gogui-rules_game_id", |engine, _| Ok(engine.state.game().title())),
    ("gogui-rules_board_size", gogui::board_size),
    ("gogui-rules_board", gogui::board),
    ("gogui-rules_side_to_move", |it, _| Ok(it.state.view().boards[0].to_move.to_string())),
    ("gogui-rules_legal_moves", gogui::legal_moves),
    ("gogui-rules_captured_count", gogui::captured_count),
    ("gogui-rules_final_result", gogui::final_result),
];

/// The commands that the engine tells of. It answers the rest too.
fn offered(engine: &Engine) -> impl Iterator<Item = &'static str> {
    let names = COMMANDS.into_iter().map(|(name, _)| name);
    names.filter(|name| engine.offers_rules || !name.starts_with("gogui-rules_"))
}

fn find(name: &str) -> Option<Command> {
    COMMANDS.into_iter().find(|(known, _)| *known == name).map(|(_, command)| command)
}

pub(crate) fn obey(engine: &mut Engine, request: &Request) -> Outcome {
    find(&request.name).ok_or(Failure::UnknownCommand)?(engine, &request.args)
}

/// GoGui names a board that is not square by its width alone, once it has been told the size.
fn boardsize(engine: &mut Engine, args: &[String]) -> Outcome {
    let (width, height) = match args {
        [side] => {
            let side = int(side)?;
            engine.told_size.filter(|(width, _)| *width == side).unwrap_or((side, side))
        }
        [width, height] => (int(width)?, int(height)?),
        _ => return Err(Failure::Syntax),
    };
    engine.state.resize(width, height)?;
    DONE
}

fn clear_board(engine: &mut Engine, _: &[String]) -> Outcome {
    engine.state.clear();
    engine.thinker.reset_clocks();
    DONE
}

fn komi(engine: &mut Engine, args: &[String]) -> Outcome {
    let [komi] = exactly(args)?;
    engine.state.set_komi(float(komi)?);
    DONE
}

fn play(engine: &mut Engine, args: &[String]) -> Outcome {
    let [who, point] = exactly(args)?;
    engine.state.play(colour(who)?, vertex(point)?.as_deref())?;
    DONE
}

fn generate(Engine { state, thinker, .. }: &mut Engine, args: &[String], keep: bool) -> Outcome {
    let colour = colour(&exactly::<1>(args)?[0])?;
    let vertex =
        state.make_move(colour, |session, seat| match (seat, session.game().outcome()) {
            (Some(seat), _) => thinker.make_move(session, seat, colour),
            (None, Some(end)) if end.winners.iter().any(|it| it != colour.name()) => {
                Ok("resign".into())
            }
            (None, _) => Ok("pass".to_owned()),
        })?;
    if !keep || vertex == "resign" {
        state.undo()?;
    }
    Ok(vertex)
}

fn analyse(engine: &mut Engine, args: &[String]) -> Outcome {
    engine.analysis = Some(Analysis::new(engine.thinker.bot.clone(), &engine.state, args)?);
    DONE
}

/// A chain to a line.
fn final_status_list(Engine { state, .. }: &mut Engine, args: &[String]) -> Outcome {
    let stones = state.view().boards.swap_remove(0).stones;
    let position = Position::with_stones(state.game().board().clone(), stones);
    let dead = state.dead_stones();
    let seki = || henka_score::stones_in_seki(&position, &dead, &PointSet::new());
    let mut listed = match exactly::<1>(args)?[0].as_str() {
        "dead" => dead,
        "seki" => seki(),
        "alive" => &(&position.occupied() - &dead) - &seki(),
        _ => return Err(Failure::Syntax),
    };
    let chains = std::iter::from_fn(|| {
        let chain: PointSet = position.chain(listed.first()?).collect();
        listed -= &chain;
        Some(state.names(&chain))
    });
    Ok(chains.collect::<Vec<_>>().join("\n"))
}

fn loadsgf(engine: &mut Engine, args: &[String]) -> Outcome {
    let (path, before) = match args {
        [path] => (path, usize::MAX),
        [path, number] => (path, int(number)?),
        _ => return Err(Failure::Syntax),
    };
    engine.state = engine.state.loaded(path, before).ok_or(Failure::CannotLoad)?;
    DONE
}

fn showboard(engine: &mut Engine, _: &[String]) -> Outcome {
    Ok(format!("\n{}", henka_draw::screen(&engine.state.view(), Style::Plain)))
}
