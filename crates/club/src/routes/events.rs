//! The routes of events.

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use henka_tournament::{Amendment, Plan};
use serde_json::json;

use super::exchange::{Caller, Json, LongJson, Organiser, Replied, Reply};
use crate::club::NextRound;
use crate::error::Result;
use crate::threads::spawn_blocking;

pub async fn plan(Organiser(caller): Organiser, Json(plan): LongJson<Plan>) -> Replied {
    spawn_blocking(move || Ok(Reply(json!({ "id": caller.club.plan(plan)? })))).await
}

pub async fn report(caller: Caller) -> Replied {
    let event = caller.club.event(&caller.part("id"))?;
    let mut report = caller.club.event_report(&event);
    // An order may hold a seed, or stones that are to be hidden.
    if let Some(round) = event.rounds.last().filter(|_| caller.is_organiser()) {
        report["last"] = json!({ "order": round.order, "open": round.open });
    }
    Ok(Reply(report))
}

pub async fn csv(caller: Caller) -> Result<impl IntoResponse> {
    let csv = caller.club.standings_csv(&caller.part("id"))?;
    Ok(([(CONTENT_TYPE, "text/csv; charset=utf-8")], csv))
}

pub async fn amend(Organiser(caller): Organiser, Json(change): LongJson<Amendment>) -> Replied {
    let id = caller.part("id");
    caller.club.amend(id, change).await.map(Reply::done)
}

pub async fn delete(Organiser(caller): Organiser) -> Replied {
    spawn_blocking(move || caller.club.delete_event(&caller.part("id")).map(Reply::done)).await
}

pub async fn pair(Organiser(caller): Organiser, Json(next): Json<NextRound>) -> Replied {
    spawn_blocking(move || caller.club.pair(&caller.part("id"), next).map(Reply::done)).await
}

pub async fn unpair(Organiser(caller): Organiser) -> Replied {
    let (id, number) = (caller.part("id"), caller.number("number")?);
    caller.club.unpair(id, number).await.map(Reply::done)
}
