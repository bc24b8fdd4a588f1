//! The routes of the room and of the venue.

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use henka_catalogue::{DECK, PROGRAMME};
use henka_game::{Library, Source};
use henka_room::Steering;
use serde::Deserialize;
use serde_json::{Value, json};

use super::exchange::{Caller, Json, Organiser, Replied, Reply};
use crate::catalogue;
use crate::club::{Calling, Setting};
use crate::error::Result;
use crate::threads::spawn_blocking;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    name: String,
    speed: u32,
}

#[derive(Deserialize)]
pub struct Steer {
    steering: Steering,
}

#[derive(Deserialize)]
pub struct Draft {
    rule: String,
    settings: Vec<(String, String)>,
}

pub async fn report(caller: Caller) -> Reply {
    Reply(caller.club.room_report(caller.is_organiser(), caller.part("tables") == "true"))
}

pub async fn jokers(caller: Caller) -> Replied {
    spawn_blocking(move || caller.club.jokers().map(Reply)).await
}

pub async fn film(caller: Caller) -> Replied {
    Ok(Reply(json!({ "shots": caller.club.film(caller.number("number")?).await? })))
}

/// The programmes that go by the clock, and the decks.
pub async fn choices(Organiser(caller): Organiser) -> Replied {
    spawn_blocking(move || {
        let shelf = &caller.club.house.shelf;
        let programme = |name: &String| {
            let source = shelf.find(PROGRAMME, name).ok()?;
            let about = henka_script::about(name, &source.text);
            let entry = json!({ "name": name, "title": about.title, "summary": about.summary });
            henka_programme::goes_by_the_clock(&source).ok()?.then_some(entry)
        };
        let programmes: Value = shelf.names(PROGRAMME).iter().filter_map(programme).collect();
        Ok(Reply(json!({ "programmes": programmes, "decks": shelf.names(DECK) })))
    })
    .await
}

pub async fn misfits(Organiser(caller): Organiser) -> Replied {
    spawn_blocking(move || {
        let shelf = &caller.club.house.shelf;
        let misfits = henka_room::misfits(&shelf.library(None), shelf.names(Source::RULE))?;
        Ok(Reply(json!({ "misfits": misfits })))
    })
    .await
}

pub async fn fields(
    Organiser(caller): Organiser,
    Json(Draft { rule, settings }): Json<Draft>,
) -> Replied {
    let fields = spawn_blocking(move || {
        catalogue::decree_fields(&caller.club.house.shelf, &rule, &settings)
    });
    Ok(Reply(json!({ "fields": fields.await? })))
}

pub async fn set(Organiser(caller): Organiser, Json(setting): Json<Setting>) -> Replied {
    spawn_blocking(move || caller.club.set(setting).map(Reply::done)).await
}

pub async fn call(Organiser(caller): Organiser, Json(calling): Json<Calling>) -> Replied {
    spawn_blocking(move || Ok(Reply(json!({ "number": caller.club.call(calling)? })))).await
}

pub async fn repeal(Organiser(caller): Organiser) -> Replied {
    let number = caller.number("number")?;
    spawn_blocking(move || {
        caller.club.change_room(|room, _| {
            room.repeal(number);
            Ok(Reply::done(()))
        })
    })
    .await
}

pub async fn start(Organiser(caller): Organiser, Json(start): Json<Start>) -> Replied {
    spawn_blocking(move || caller.club.start_programme(&start.name, start.speed).map(Reply::done))
        .await
}

pub async fn steer(Organiser(caller): Organiser, Json(Steer { steering }): Json<Steer>) -> Replied {
    spawn_blocking(move || {
        caller.club.change_room(|room, now| Ok(room.steer(steering, now)?)).map(Reply::done)
    })
    .await
}

pub async fn venue(Organiser(caller): Organiser) -> Replied {
    spawn_blocking(move || {
        caller.club.look_at_network();
        Ok(Reply(caller.club.venue.report()))
    })
    .await
}

pub async fn backup(Organiser(caller): Organiser) -> Result<impl IntoResponse> {
    let bytes = spawn_blocking(move || caller.club.backup());
    Ok(([(CONTENT_TYPE, "application/vnd.sqlite3")], bytes.await?))
}
