//! The routes of one table, for its seats, its referee and its spectators.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use super::exchange::{Caller, Json, Replied, Reply};
use crate::error::{Fault, Result};
use crate::table::{Answer, Attempt, Play};

#[derive(Deserialize)]
pub struct Named {
    name: String,
}

#[derive(Deserialize)]
pub struct Undo {
    answer: Answer,
}

async fn reply<T: Into<Value>>(
    caller: &Caller,
    work: impl FnOnce(&mut Play, Option<&str>) -> Result<T> + Send + 'static,
) -> Replied {
    caller.at_table(|play, token| work(play, token).map(|fields| Reply(fields.into()))).await
}

pub async fn take_seat(caller: Caller, Json(Named { name }): Json<Named>) -> Replied {
    let seat = caller.part("seat");
    reply(&caller, move |play, _| play.take_seat(&seat, &name)).await
}

pub async fn rename(caller: Caller, Json(Named { name }): Json<Named>) -> Replied {
    reply(&caller, move |play, token| play.rename(play.seat(token)?, &name)).await
}

pub async fn act(caller: Caller, Json(attempt): Json<Attempt>) -> Replied {
    reply(&caller, |play, token| {
        let seat = play.seat(token)?;
        play.arrive(seat)?;
        play.act(seat, attempt)
    })
    .await
}

pub async fn undo(caller: Caller, Json(Undo { answer }): Json<Undo>) -> Replied {
    reply(&caller, move |play, token| play.answer_undo(play.seat(token)?, answer)).await
}

pub async fn proposal(caller: Caller) -> Replied {
    reply(&caller, |play, token| play.proposal(play.seat(token)?)).await
}

pub async fn adopt_proposal(caller: Caller) -> Replied {
    reply(&caller, |play, token| play.adopt_proposal(play.seat(token)?)).await
}

pub async fn view(caller: Caller) -> Replied {
    reply(&caller, |play, token| Ok(json!(play.game().view(play.viewer(token)?)))).await
}

pub async fn log(caller: Caller) -> Replied {
    reply(&caller, |play, token| Ok(play.log(play.viewer(token)?))).await
}

pub async fn next(caller: Caller) -> Replied {
    let begun = caller.part("action");
    reply(&caller, move |play, token| play.next(play.seat(token)?, &begun)).await
}

pub async fn record(caller: Caller) -> Result<impl IntoResponse> {
    let (id, is_sgf) = (caller.part("id"), caller.part("format") == "sgf");
    let text = caller.at_table(move |play, token| match is_sgf {
        true => play.sgf(play.viewer(token)?),
        false => play.record(play.viewer(token)?),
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
    let (who, step) = (caller.part("as"), caller.part("step"));
    let step = (!step.is_empty()).then(|| step.parse()).transpose();
    let step = step.map_err(|_| Fault::bad_input("`step` must be a whole number"))?;
    reply(&caller, move |play, token| play.replay(play.viewer(token)?, &who, step)).await
}
