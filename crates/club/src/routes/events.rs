//! The routes of events.

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use henka_tournament::{Amendment, Plan, read_list};
use serde_json::json;

use super::exchange::{Caller, Json, LongJson, Organiser, Replied, Reply, read};
use crate::club::NextRound;
use crate::error::Result;
use crate::limits;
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

pub async fn archive(Organiser(caller): Organiser) -> Result<impl IntoResponse> {
    Ok(([(CONTENT_TYPE, "application/zip")], caller.club.archive(&caller.part("id")).await?))
}

/// What a list would come to, for a new event or the one named. The body is in any encoding.
pub async fn read_entrants(Organiser(caller): Organiser, body: Body) -> Replied {
    let bytes = read(body, limits::SCRIPT).await?;
    spawn_blocking(move || {
        let id = Some(caller.part("event")).filter(|id| !id.is_empty());
        let event = id.map(|id| caller.club.event(&id)).transpose()?;
        let known = event.iter().flat_map(|event| event.listed()).map(|(_, it)| it.name.as_str());
        let text = henka_text::decode(&bytes);
        let rows = read_list(&text, caller.part("teams") == "true", known)?;
        Ok(Reply(json!({ "text": text, "rows": rows })))
    })
    .await
}

pub async fn onward(caller: Caller) -> Replied {
    caller.club.onward(&caller.part("id"), &caller.part("seat")).map(Reply)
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
