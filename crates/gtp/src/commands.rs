//! The commands: section 6.3 of the specification, and GoGui's for the rules of a game.

use henka_board::{Grid, Point, PointSet};
use henka_draw::Style;
use henka_stones::{Colour, Position};

use crate::Engine;
use crate::protocol::{Failure, Outcome, Request, colour, exactly, float, int, vertex};
use crate::session::Session;

type Command = fn(&mut Engine, &[String]) -> Outcome;

const COMMANDS: [(&str, Command); 30] = [
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("name", |_, _| Ok("Henka".to_owned())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").to_owned())),
    ("known_command", |_, args| Ok(args.first().and_then(|it| find(it)).is_some().to_string())),
    ("list_commands", |_, _| Ok(COMMANDS.map(|(name, _)| name).join("\n"))),
    ("quit", |_, _| DONE),
    ("boardsize", boardsize),
    ("clear_board", clear_board),
    ("komi", komi),
    ("fixed_handicap", fixed_handicap),
    ("place_free_handicap", place_free_handicap),
    ("set_free_handicap", set_free_handicap),
    ("play", play),
    ("genmove", |engine, args| generate(engine, args, true)),
    ("reg_genmove", |engine, args| generate(engine, args, false)),
    ("undo", |engine, _| engine.session.undo().and(DONE)),
    ("time_settings", time_settings),
    ("time_left", time_left),
    ("final_score", |engine, _| engine.session.score()),
    ("final_status_list", final_status_list),
    ("loadsgf", loadsgf),
    ("showboard", showboard),
    ("gogui-analyze_commands", |_, _| Ok(ANALYSES.join("\n"))),
    ("gogui-rules_game_id", game_id),
    ("gogui-rules_board_size", |engine, _| Ok(side(&engine.session)?.to_string())),
    ("gogui-rules_board", board),
    ("gogui-rules_side_to_move", |it, _| Ok(it.session.view().boards[0].to_move.to_string())),
    ("gogui-rules_legal_moves", legal_moves),
    ("gogui-rules_captured_count", captured_count),
    ("gogui-rules_final_result", final_result),
];

/// What GoGui lists in its window of analyses: the kind of answer, a label and the command.
const ANALYSES: [&str; 3] = [
    "plist/Dead Stones/final_status_list dead",
    "string/Final Score/final_score",
    "string/Show Board/showboard",
];

fn find(name: &str) -> Option<Command> {
    COMMANDS.into_iter().find(|(known, _)| *known == name).map(|(_, command)| command)
}

pub(crate) fn obey(engine: &mut Engine, request: &Request) -> Outcome {
    find(&request.name).ok_or(Failure::UnknownCommand)?(engine, &request.args)
}

const DONE: Outcome = Ok(String::new());

fn grid(session: &Session) -> Outcome<&Grid> {
    session.game().board().grid().ok_or(Failure::UnacceptableSize)
}

fn boardsize(engine: &mut Engine, args: &[String]) -> Outcome {
    let [size] = exactly(args)?;
    engine.session.resize(int(size)?, int(size)?)?;
    DONE
}

fn clear_board(engine: &mut Engine, _: &[String]) -> Outcome {
    engine.session.clear();
    engine.thinker.reset_clocks();
    DONE
}

fn komi(engine: &mut Engine, args: &[String]) -> Outcome {
    let [komi] = exactly(args)?;
    engine.session.set_komi(float(komi)?);
    DONE
}

fn fixed_handicap(Engine { session, .. }: &mut Engine, args: &[String]) -> Outcome {
    let count = int(&exactly::<1>(args)?[0])?;
    session.check_empty()?;
    let stones = grid(session)?.handicap(count).map_err(|_| Failure::InvalidStones)?;
    session.place_handicap(&stones)?;
    Ok(session.names(&stones))
}

/// As many as there are fixed points for, and then each as far from the others as it can be.
fn place_free_handicap(Engine { session, .. }: &mut Engine, args: &[String]) -> Outcome {
    let count = int(&exactly::<1>(args)?[0])?;
    session.check_empty()?;
    let (board, grid) = (session.game().board().clone(), grid(session)?);
    if !(2..board.len()).contains(&count) {
        return Err(Failure::InvalidStones);
    }
    let mut stones =
        (2..=count.min(9)).rev().find_map(|n| grid.handicap(n).ok()).unwrap_or_default();
    let room = |point: Point, stones: &PointSet| {
        let (x, y) = grid.coordinates(point);
        let gaps = stones.iter().map(|stone| grid.coordinates(stone));
        let gaps = gaps.map(|(a, b)| x.abs_diff(a).pow(2) + y.abs_diff(b).pow(2));
        let to_edge = x.min(y).min(grid.width() - 1 - x).min(grid.height() - 1 - y);
        gaps.chain([2 * to_edge * to_edge]).min()
    };
    while stones.len() < count {
        let best = (board.all() - &stones).iter().max_by_key(|point| room(*point, &stones));
        stones.extend(best);
    }
    session.place_handicap(&stones)?;
    Ok(session.names(&stones))
}

fn set_free_handicap(Engine { session, .. }: &mut Engine, args: &[String]) -> Outcome {
    let vertices = args.iter().map(|word| vertex(word)).collect::<Outcome<Vec<_>>>()?;
    session.check_empty()?;
    let board = session.game().board();
    let stones: PointSet =
        vertices.iter().flatten().filter_map(|it| board.point(it).ok()).collect();
    if stones.len() < args.len() || !(2..board.len()).contains(&stones.len()) {
        return Err(Failure::BadVertexList);
    }
    session.place_handicap(&stones)?;
    DONE
}

fn play(engine: &mut Engine, args: &[String]) -> Outcome {
    let [who, point] = exactly(args)?;
    engine.session.play(colour(who)?, vertex(point)?.as_deref())?;
    DONE
}

fn generate(Engine { session, thinker }: &mut Engine, args: &[String], keep: bool) -> Outcome {
    let colour = colour(&exactly::<1>(args)?[0])?;
    let vertex = session.make_move(colour, |game, seat| match (seat, game.outcome()) {
        (Some(seat), _) => thinker.make_move(game, seat, colour),
        (None, Some(end)) if end.winners.iter().any(|it| it != colour.name()) => {
            Ok("resign".into())
        }
        (None, _) => Ok("pass".to_owned()),
    })?;
    if !keep || vertex == "resign" {
        session.undo()?;
    }
    Ok(vertex)
}

fn time_settings(engine: &mut Engine, args: &[String]) -> Outcome {
    let [main, period, stones] = exactly(args)?;
    engine.thinker.set_time(int(main)?, int(period)?, int(stones)?);
    DONE
}

fn time_left(engine: &mut Engine, args: &[String]) -> Outcome {
    let [who, seconds, stones] = exactly(args)?;
    engine.thinker.note_time_left(colour(who)?, int(seconds)?, int(stones)?);
    DONE
}

/// A chain to a line. Stones in seki are listed as alive, which section 4.3 allows.
fn final_status_list(Engine { session, .. }: &mut Engine, args: &[String]) -> Outcome {
    let stones = session.view().boards.swap_remove(0).stones;
    let position = Position::with_stones(session.game().board().clone(), stones);
    let mut listed = match exactly::<1>(args)?[0].as_str() {
        "dead" => session.dead_stones(),
        "alive" => &position.occupied() - &session.dead_stones(),
        "seki" => PointSet::new(),
        _ => return Err(Failure::Syntax),
    };
    let chains = std::iter::from_fn(|| {
        let chain: PointSet = position.chain(listed.first()?).collect();
        listed -= &chain;
        Some(session.names(&chain))
    });
    Ok(chains.collect::<Vec<_>>().join("\n"))
}

fn loadsgf(engine: &mut Engine, args: &[String]) -> Outcome {
    let (path, before) = match args {
        [path] => (path, usize::MAX),
        [path, number] => (path, int(number)?),
        _ => return Err(Failure::Syntax),
    };
    engine.session = engine.session.loaded(path, before).ok_or(Failure::CannotLoad)?;
    DONE
}

fn showboard(engine: &mut Engine, _: &[String]) -> Outcome {
    Ok(format!("\n{}", henka_draw::screen(&engine.session.view(), Style::Plain)))
}

fn game_id(engine: &mut Engine, _: &[String]) -> Outcome {
    let titles: Vec<_> = engine.session.game().rules().map(|about| &*about.title).collect();
    Ok(titles[usize::from(titles.len() > 1)..].join(" + "))
}

fn side(session: &Session) -> Outcome<usize> {
    match grid(session)? {
        grid if grid.width() == grid.height() => Ok(grid.width()),
        _ => Err(Failure::Other("the board is not square".to_owned())),
    }
}

/// Rows from the top. GoGui reads only `X`, `O` and `.`, so a gap or a neutral stone is empty.
fn board(Engine { session, .. }: &mut Engine, _: &[String]) -> Outcome {
    let (grid, view) = (grid(session)?, session.view());
    let letter = |x, y| match grid.at(x, y).and_then(|point| view.boards[0].stones.get(&point)) {
        Some(Colour::Black) => 'X',
        Some(Colour::White) => 'O',
        _ => '.',
    };
    let rows = (0..grid.height()).rev().map(|y| (0..grid.width()).map(|x| letter(x, y)).collect());
    Ok(rows.collect::<Vec<String>>().join("\n"))
}

/// GoGui takes an empty list for the end of the game.
fn legal_moves(Engine { session, .. }: &mut Engine, _: &[String]) -> Outcome {
    let view = session.view();
    let Some(&seat) = view.to_act.first().filter(|_| view.phase == "play") else { return DONE };
    let choices = session.game().choices(seat)?.list;
    let moves = choices.iter().filter_map(|choice| match choice.text.as_str() {
        "pass" => Some("pass"),
        text => text.strip_prefix("play "),
    });
    Ok(moves.collect::<Vec<_>>().join(" "))
}

/// The stones that Black has taken, and then those that White has.
fn captured_count(engine: &mut Engine, _: &[String]) -> Outcome {
    let prisoners = engine.session.view().boards.swap_remove(0).prisoners;
    Ok(prisoners.iter().map(|(_, count)| count.to_string()).collect::<Vec<_>>().join(" "))
}

fn final_result(Engine { session, .. }: &mut Engine, _: &[String]) -> Outcome {
    let view = session.view();
    match (view.result, view.phase.as_str()) {
        (Some(result), _) => Ok(result.to_string()),
        (None, "marking") => session.score(),
        (None, _) => Ok("The game is not over".to_owned()),
    }
}
