//! HTTP. A handler finds out who is asking, and hands the rest to the club or to a table.

mod exchange;
mod guard;
mod live;
mod organising;
mod pages;
mod playing;

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Router, middleware};

use crate::club::Club;
use crate::error::Fault;

type Shared = axum::extract::State<Arc<Club>>;

pub fn all(club: Arc<Club>) -> Router {
    let mut router = Router::new()
        .route("/api/club", get(organising::lobby))
        .route("/api/rules", get(organising::rules))
        .route("/api/rules/{name}", get(organising::source))
        .route("/api/rules/{name}/picture", get(organising::picture))
        .route("/api/check", post(organising::check))
        .route("/api/files/{format}/{name}", post(organising::store).delete(organising::remove))
        .route("/api/preview", post(organising::preview))
        .route("/api/qr", post(organising::qr_code))
        .route("/api/games", post(organising::create))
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
        .route("/api/games/{id}/record", get(playing::record))
        .route("/api/games/{id}/replay", get(playing::replay))
        .route("/api/games/{id}/live", get(live::connect))
        .route("/web/{*path}", get(pages::asset));
    for page in ["/", "/rules", "/new", "/editor", "/games/{id}", "/games/{id}/seats"] {
        router = router.route(page, get(pages::page));
    }
    router
        .fallback(async || Fault::not_found("there is no such page or route"))
        .method_not_allowed_fallback(async || Fault::not_found("that route takes another method"))
        .layer(middleware::from_fn_with_state(club.clone(), guard::guard))
        .with_state(club)
}
