//! The routes of the club as a whole: the lobby, the rules, and making games.

use axum::body::Body;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use henka_game::{Library, Source, Viewer};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use serde_json::json;

use super::exchange::{Caller, Json, LongJson, Organiser, Replied, Reply, read};
use crate::error::{Fault, Result};
use crate::table::{CountRequest, Occupant, Order, Ruling, Seen, still};
use crate::threads::spawn_blocking;
use crate::{catalogue, limits, shelf};

#[derive(Deserialize)]
pub struct Link {
    link: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    order: Order,
    count: usize,
}

#[derive(Deserialize)]
pub struct Ruled {
    ruling: Ruling,
    seen: Option<Seen>,
}

pub async fn lobby(caller: Caller) -> Reply {
    let (club, is_organiser) = (&caller.club, caller.is_organiser());
    Reply(json!({
        "url": *club.venue.url(),
        "organiser": is_organiser,
        "engines": club.house.engines.keys().collect::<Vec<_>>(),
        "games": club.lobby(is_organiser),
        "events": club.event_list(),
    }))
}

pub async fn rules(caller: Caller) -> Replied {
    spawn_blocking(move || Ok(Reply(json!({ "rules": catalogue::list(&caller.club.house.shelf) }))))
        .await
}

pub async fn source(caller: Caller) -> Replied {
    let shelf = &caller.club.house.shelf;
    let source = shelf.find(Source::RULE, &caller.part("name")).map_err(Fault::not_found)?;
    Ok(Reply(
        json!({ "text": *source.text, "stored": shelf.stored(Source::RULE).contains(&source) }),
    ))
}

pub async fn picture(caller: Caller) -> Result<impl IntoResponse> {
    let (club, name) = (caller.club.clone(), caller.part("name"));
    let source = club.house.shelf.find(Source::RULE, &name).map_err(Fault::not_found)?;
    let (shelf, key) = (club.house.shelf.clone(), name.to_lowercase());
    let picture =
        club.pictures.get(key, source.text, move |_| catalogue::picture(&shelf, &name)).await?;
    Ok(([(CONTENT_TYPE, "image/svg+xml"), (CACHE_CONTROL, "max-age=60")], picture))
}

/// Stores a file that passes the gate. The body is the file as it was saved, in any encoding.
pub async fn store(Organiser(caller): Organiser, body: Body) -> Replied {
    let bytes = read(body, limits::FILE).await?;
    spawn_blocking(move || {
        let (house, format) = (&caller.club.house, caller.part("format"));
        let text = henka_catalogue::decode(&format, &bytes).map_err(Fault::bad_input)?;
        let source = shelf::source(&format, &caller.part("name"), &text)?;
        let problems = henka_check::problems(&house.shelf.library(None), &source);
        problems.into_iter().next().map_or(Ok(()), Err)?;
        let reply = Reply(json!({ "name": source.name }));
        house.shelf.put(&house.store, source, caller.part("replace") == "true")?;
        Ok(reply)
    })
    .await
}

pub async fn remove(Organiser(caller): Organiser) -> Replied {
    spawn_blocking(move || {
        let house = &caller.club.house;
        house.shelf.remove(&house.store, &caller.part("format"), &caller.part("name"))?;
        Ok(Reply(json!({})))
    })
    .await
}

/// What a game would be, without making it.
pub async fn preview(Organiser(caller): Organiser, Json(order): LongJson<Order>) -> Replied {
    spawn_blocking(move || {
        let game = order.game(&caller.club.house)?;
        Ok(Reply(json!({
            "title": catalogue::title(&game),
            "fields": catalogue::fields(&caller.club.house.shelf, &game)?,
            "scene": still(&game, Viewer::Referee),
        })))
    })
    .await
}

pub async fn qr_code(Json(Link { link }): Json<Link>) -> Replied {
    spawn_blocking(move || {
        let code = QrCode::new(link).map_err(Fault::bad_input)?;
        Ok(Reply(json!({ "svg": code.render::<svg::Color>().build() })))
    })
    .await
}

pub async fn create(Organiser(caller): Organiser, Json(order): LongJson<Order>) -> Replied {
    spawn_blocking(move || {
        Ok(Reply(caller.club.create(&order, 1)?[0].keys(&caller.club.venue.url())))
    })
    .await
}

pub async fn create_many(Organiser(caller): Organiser, Json(tables): Json<Tables>) -> Replied {
    let cards = spawn_blocking(move || caller.club.create(&tables.order, tables.count)).await?;
    Ok(Reply(json!({ "ids": cards.iter().map(|card| &card.id).collect::<Vec<_>>() })))
}

pub async fn rule(
    Organiser(caller): Organiser,
    Json(Ruled { ruling, seen }): LongJson<Ruled>,
) -> Replied {
    caller.at_table(move |play, _| play.rule(ruling, seen)).await?;
    keys(Organiser(caller)).await
}

pub async fn preview_count(
    Organiser(caller): Organiser,
    Json(request): LongJson<CountRequest>,
) -> Replied {
    caller.at_table(move |play, _| play.preview_count(request).map(Reply)).await
}

pub async fn keys(Organiser(caller): Organiser) -> Replied {
    let (club, id) = (&caller.club, caller.part("id"));
    let mut keys = club.table(&id)?.card().keys(&club.venue.url());
    keys["event"] = json!(club.event_of(&id).map(|event| event.id.clone()));
    Ok(Reply(keys))
}

pub async fn reseat(Organiser(caller): Organiser, Json(occupant): Json<Occupant>) -> Replied {
    caller.club.clone().replace(caller.part("id"), caller.part("seat"), occupant).await?;
    keys(Organiser(caller)).await
}
