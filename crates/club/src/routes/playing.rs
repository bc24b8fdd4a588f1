//! The routes of one table, for its seats, its referee and its spectators.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::Value;

use super::exchange::{Caller, Json, Replied, Reply};
use crate::error::Result;
use crate::table::{Answer, Attempt, Play};
use crate::token::Token;

#[derive(Deserialize)]
pub struct Named {
    name: String,
}

#[derive(Deserialize)]
pub struct Taking {
    name: String,
    claim: Option<Token>,
}

#[derive(Deserialize)]
pub struct Undo {
    answer: Answer,
    undos: Option<u32>,
}

#[derive(Deserialize)]
pub struct Slip {
    entries: usize,
}

async fn reply<T: Into<Value>>(
    caller: &Caller,
    work: impl FnOnce(&mut Play, Option<&str>) -> Result<T> + Send + 'static,
) -> Replied {
    caller.at_table(|play, token| work(play, token).map(|fields| Reply(fields.into()))).await
}

pub async fn take_seat(caller: Caller, Json(Taking { name, claim }): Json<Taking>) -> Replied {
    let seat = caller.part("seat");
    reply(&caller, move |play, _| play.take_seat(&seat, &name, claim)).await
}

pub async fn rename(caller: Caller, Json(Named { name }): Json<Named>) -> Replied {
    reply(&caller, move |play, token| play.introduce(play.seat(token)?, &name)).await
}

pub async fn act(caller: Caller, Json(attempt): Json<Attempt>) -> Replied {
    let named = caller.part("for");
    reply(&caller, move |play, token| {
        let seat = play.seat_for(token, &named)?;
        // The referee's entries do not put the seat's token in anybody's hands.
        if named.is_empty() {
            play.arrive(seat)?;
        } else {
            play.close_seats()?;
        }
        play.act(seat, attempt, !named.is_empty())
    })
    .await
}

pub async fn undo(caller: Caller, Json(Undo { answer, undos }): Json<Undo>) -> Replied {
    reply(&caller, move |play, token| play.answer_undo(play.seat(token)?, answer, undos)).await
}

pub async fn take_back_slip(caller: Caller, Json(Slip { entries }): Json<Slip>) -> Replied {
    reply(&caller, move |play, token| {
        play.check_is_referee(token)?;
        play.take_back_slip(entries)
    })
    .await
}

pub async fn proposal(caller: Caller) -> Replied {
    let named = caller.part("for");
    reply(&caller, move |play, token| play.proposal(play.seat_for(token, &named)?)).await
}

pub async fn adopt_proposal(caller: Caller) -> Replied {
    let named = caller.part("for");
    reply(&caller, move |play, token| play.adopt_proposal(play.seat_for(token, &named)?)).await
}

pub async fn view(caller: Caller) -> Replied {
    reply(&caller, |play, token| Ok(play.protocol_view(play.role(token)?))).await
}

pub async fn log(caller: Caller) -> Replied {
    reply(&caller, |play, token| Ok(play.log(play.role(token)?))).await
}

pub async fn next(caller: Caller) -> Replied {
    let (begun, named) = (caller.part("action"), caller.part("for"));
    reply(&caller, move |play, token| play.next(play.seat_for(token, &named)?, &begun)).await
}

pub async fn landing(caller: Caller) -> Replied {
    let (action, named) = (caller.part("action"), caller.part("for"));
    reply(&caller, move |play, token| play.landing(play.seat_for(token, &named)?, &action)).await
}

pub async fn preview(caller: Caller) -> Replied {
    let point = caller.part("point");
    reply(&caller, move |play, token| play.preview(play.role(token)?, &point)).await
}

pub async fn record(caller: Caller) -> Result<impl IntoResponse> {
    let (id, is_sgf) = (caller.part("id"), caller.part("format") == "sgf");
    let text = caller.at_table(move |play, token| match is_sgf {
        true => play.sgf(play.role(token)?),
        false => play.record(play.role(token)?),
    });
    let text = match text.await {
        // A game that no longer replays can still be rescued.
        Err(fault) if fault.status.is_server_error() && caller.is_organiser() && !is_sgf => {
            caller.club.house.store.record(&id)?
        }
        text => text?,
    };
    let ending = if is_sgf { "sgf" } else { "henka" };
    let download = format!("attachment; filename=\"{id}.{ending}\"");
    let kind = "text/plain; charset=utf-8".to_owned();
    Ok(([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, download)], text))
}

pub async fn replay(caller: Caller) -> Replied {
    let who = caller.part("as");
    let step = (!caller.part("step").is_empty()).then(|| caller.number("step")).transpose()?;
    reply(&caller, move |play, token| play.replay(play.role(token)?, &who, step)).await
}
