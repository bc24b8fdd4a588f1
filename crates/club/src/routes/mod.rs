//! HTTP. A handler finds out who is asking, and hands the rest to the club or to a table.

mod events;
mod exchange;
mod guard;
mod live;
mod organising;
mod pages;
mod playing;
mod resending;
mod room;
mod studio;

use std::sync::Arc;

use axum::routing::{delete, get, post};
use axum::{Router, middleware};

use crate::club::Club;
use crate::error::Fault;

type Shared = axum::extract::State<Arc<Club>>;

/// web/main.js tells them apart.
const PAGES: [&str; 16] = [
    "/",
    "/rules",
    "/new",
    "/studio",
    "/studio/{id}",
    "/games/{id}",
    "/games/{id}/manage",
    "/games/{id}/desk",
    "/overview",
    "/console",
    "/projector",
    "/jokers",
    "/events",
    "/events/{id}",
    "/sheet",
    "/venue",
];

pub fn all(club: Arc<Club>) -> Router {
    let mut router = Router::new()
        .route("/api/club", get(organising::lobby))
        .route("/api/rules", get(organising::rules))
        .route("/api/rules/{name}", get(organising::source))
        .route("/api/rules/{name}/picture", get(organising::picture))
        .route("/api/files/{format}", get(studio::files))
        .route(
            "/api/files/{format}/{name}",
            get(studio::file).post(organising::store).delete(organising::remove),
        )
        .route("/api/check", post(studio::check))
        .route("/api/drafts", get(studio::drafts))
        .route("/api/drafts/{id}", get(studio::draft).post(studio::save))
        .route("/api/drafts/{id}/versions", get(studio::history))
        .route("/api/drafts/{id}/bundle", get(studio::pack))
        .route("/api/bundles/contents", post(studio::contents))
        .route("/api/bundles/load", post(studio::load))
        .route("/api/trial/{question}", post(studio::trial))
        .route("/api/print/{what}", post(studio::print))
        .route("/api/studies", post(studio::begin_study))
        .route("/api/studies/{number}", get(studio::study))
        .route("/api/glossary", get(studio::glossary))
        .route("/api/manual/{page}", get(studio::manual))
        .route("/api/preview", post(organising::preview))
        .route("/api/qr", post(organising::qr_code))
        .route("/api/games", post(organising::create))
        .route("/api/tables", post(organising::create_many))
        .route("/api/games/{id}/ruling", post(organising::rule))
        .route("/api/games/{id}/count", post(organising::preview_count))
        .route("/api/games/{id}/slip", post(playing::take_back_slip))
        .route("/api/games/{id}", get(organising::keys))
        .route("/api/games/{id}/seats/{seat}", post(organising::reseat))
        .route("/api/games/{id}/seats/{seat}/take", post(playing::take_seat))
        .route("/api/games/{id}/name", post(playing::rename))
        .route("/api/games/{id}/act", post(playing::act))
        .route("/api/games/{id}/undo", post(playing::undo))
        .route("/api/games/{id}/proposal", get(playing::proposal).post(playing::adopt_proposal))
        .route("/api/games/{id}/view", get(playing::view))
        .route("/api/games/{id}/log", get(playing::log))
        .route("/api/games/{id}/next", get(playing::next))
        .route("/api/games/{id}/landing", get(playing::landing))
        .route("/api/games/{id}/preview", get(playing::preview))
        .route("/api/games/{id}/record", get(playing::record))
        .route("/api/games/{id}/replay", get(playing::replay))
        .route("/api/games/{id}/live", get(live::connect))
        .route("/api/room", get(room::report).post(room::set))
        .route("/api/room/choices", get(room::choices))
        .route("/api/room/misfits", get(room::misfits))
        .route("/api/room/fields", post(room::fields))
        .route("/api/room/jokers", get(room::jokers))
        .route("/api/room/calls", post(room::call))
        .route("/api/room/calls/{number}", get(room::film).delete(room::repeal))
        .route("/api/room/programme", post(room::start))
        .route("/api/room/programme/steer", post(room::steer))
        .route("/api/venue", get(room::venue))
        .route("/api/backup", get(room::backup))
        .route("/api/events", post(events::plan))
        .route("/api/events/{id}", get(events::report).post(events::amend).delete(events::delete))
        .route("/api/events/{id}/standings.csv", get(events::csv))
        .route("/api/events/{id}/games.zip", get(events::archive))
        .route("/api/entrants", post(events::read_entrants))
        .route("/api/games/{id}/seats/{seat}/onward", get(events::onward))
        .route("/api/events/{id}/rounds", post(events::pair))
        .route("/api/events/{id}/rounds/{number}", delete(events::unpair))
        .route("/web/{*path}", get(pages::asset));
    for page in PAGES {
        router = router.route(page, get(pages::page));
    }
    router
        .route_layer(middleware::from_fn_with_state(
            (club.clone(), Arc::default()),
            resending::once,
        ))
        .fallback(async || Fault::not_found("there is no such page or route"))
        .method_not_allowed_fallback(async || Fault::not_found("that route takes another method"))
        .layer(middleware::from_fn_with_state(club.clone(), guard::guard))
        .with_state(club)
}
