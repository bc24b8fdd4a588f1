//! What a record says of its game besides the actions: who played, when, under what clock, and the
//! organiser's result. The keys are SGF's. Where there are several boards, `PB:2` is for the second.

use henka_game::{EventKind, Game, View, Viewer};
use henka_session::Control;
use henka_stones::Colour;
use henka_tournament::How;

use super::card::{Card, Chair};
use crate::calendar;

const LETTERS: [(Colour, char); 2] = [(Colour::Black, 'B'), (Colour::White, 'W')];

pub fn information(card: &Card, game: &Game) -> Vec<(String, String)> {
    let (legs, boards) = (legs(game), game.roster().boards());
    let mut all = Vec::new();
    for board in 0..boards {
        let suffix = if boards > 1 { format!(":{}", board + 1) } else { String::new() };
        for (colour, letter) in LETTERS {
            let told = |about: fn(&Chair) -> &str| {
                let in_leg = |view| joined(holders(card, view, board, colour).map(about), " & ");
                joined(legs.iter().map(in_leg), ", then ")
            };
            all.push((format!("P{letter}{suffix}"), told(name)));
            all.push((
                format!("{letter}R{suffix}"),
                told(|it| it.rank.as_deref().unwrap_or_default()),
            ));
        }
        all.push((format!("RE{suffix}"), ruled_result(card, &legs, board).unwrap_or_default()));
    }
    all.push(("EV".to_owned(), card.round.clone().unwrap_or_default()));
    all.push(("DT".to_owned(), calendar::date(card.created)));
    if let Some(clocks) = &card.timing.clocks {
        let (main, overtime) = time_settings(clocks.control);
        all.extend([("TM".to_owned(), main.to_string()), ("OT".to_owned(), overtime)]);
    }
    // SGF has no key for a third colour, nor for which partner sat where.
    all.extend(
        card.chairs.iter().map(|chair| (format!("seat:{}", chair.seat), name(chair).to_owned())),
    );
    all.retain(|(_, value)| !value.is_empty());
    all
}

fn name(chair: &Chair) -> &str {
    chair.bot.as_deref().unwrap_or(&chair.name)
}

/// Without blanks, and without saying the same twice in a row.
fn joined<S: AsRef<str>>(parts: impl Iterator<Item = S>, between: &str) -> String {
    let parts: Vec<S> = parts.collect();
    let mut parts: Vec<&str> = parts.iter().map(S::as_ref).filter(|it| !it.is_empty()).collect();
    parts.dedup();
    parts.join(between)
}

/// The view at the end of each leg, which is when the colours are known.
fn legs(game: &Game) -> Vec<View> {
    let begins_leg = |view: &View| view.events.iter().any(|event| event.kind == EventKind::Leg);
    let last = game.view(Viewer::Referee);
    if !begins_leg(&last) {
        return vec![last];
    }
    let mut legs = Vec::new();
    for view in game.retold(Viewer::Referee) {
        if !begins_leg(&view) {
            legs.pop();
        }
        legs.push(view);
    }
    legs
}

/// Those who play a colour on a board. A seat on no side borrows each colour in turn.
fn holders<'a>(
    card: &'a Card,
    view: &'a View,
    board: usize,
    colour: Colour,
) -> impl Iterator<Item = &'a Chair> {
    let seats = view.roster.players().filter(move |seat| {
        let (spec, chair) = (view.roster.spec(*seat), &card.chairs[seat.index()]);
        let held = view.holding[seat.index()].or(spec.colour);
        spec.board == board && (held == Some(colour) || chair.side.is_none())
    });
    seats.map(|seat| &card.chairs[seat.index()])
}

fn ruled_result(card: &Card, legs: &[View], board: usize) -> Option<String> {
    let decision = card.decision.as_ref().filter(|it| it.how != How::Played)?;
    let win = |side: &String, view: &View| {
        let is_theirs = |colour| {
            let mut holders = holders(card, view, board, colour);
            Colour::named(side) == Some(colour) || holders.any(|it| it.side.as_ref() == Some(side))
        };
        let (_, letter) = LETTERS.into_iter().find(|(colour, _)| is_theirs(*colour))?;
        let lead = Some(decision.lead(side)).filter(|lead| lead.is_finite());
        Some(format!("{letter}+{}", lead.map(|it| it.to_string()).unwrap_or_default()))
    };
    match (&decision.winners[..], legs) {
        _ if decision.is_void() => Some("Void".to_owned()),
        ([], _) => Some("0".to_owned()),
        ([side], [view]) => win(side, view).or_else(|| card.result.clone()),
        _ => card.result.clone(),
    }
}

/// The main time in seconds, and the overtime as go servers write it.
fn time_settings(control: Control) -> (f64, String) {
    match control {
        Control::Absolute { main } => (main, String::new()),
        Control::Fischer { main, increment } => (main, format!("{increment} fischer")),
        Control::ByoYomi { main, period, periods } => {
            (main, format!("{periods}x{period} byo-yomi"))
        }
        Control::Canadian { main, period, stones } => (main, format!("{stones}/{period} Canadian")),
    }
}
