//! The routes of the studio. All are the organiser's.

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use henka_bundle::Bundle;
use henka_catalogue::Catalogue;
use henka_game::Library;
use henka_script::Term;
use serde_json::{Value, json};

use super::exchange::{Caller, Json, Organiser, Replied, Reply, read};
use crate::error::{Fault, Result};
use crate::limits;
use crate::studio::{self, Draft, Drafts, Trial, Work};
use crate::threads::spawn_blocking;

/// A body that may hold a script and its tests, with room for JSON's escapes.
type WorkJson<T> = Json<T, { 4 * limits::SCRIPT }>;

/// Answers on a thread of its own.
async fn answer(caller: Caller, work: impl FnOnce(&Caller) -> Result + Send + 'static) -> Replied {
    spawn_blocking(move || work(&caller).map(Reply)).await
}

fn drafts_of(caller: &Caller) -> Drafts<'_> {
    Drafts(&caller.club.house.store)
}

pub async fn drafts(Organiser(caller): Organiser) -> Replied {
    answer(caller, |caller| Ok(json!({ "drafts": drafts_of(caller).list()? }))).await
}

pub async fn draft(Organiser(caller): Organiser) -> Replied {
    answer(caller, |caller| {
        let version = (!caller.part("version").is_empty()).then(|| caller.number("version"));
        Ok(json!({ "draft": drafts_of(caller).get(&caller.part("id"), version.transpose()?)? }))
    })
    .await
}

pub async fn save(Organiser(caller): Organiser, Json(draft): WorkJson<Draft>) -> Replied {
    spawn_blocking(move || drafts_of(&caller).save(&caller.part("id"), &draft).map(Reply::done))
        .await
}

pub async fn history(Organiser(caller): Organiser) -> Replied {
    answer(caller, |caller| {
        Ok(json!({ "versions": drafts_of(caller).history(&caller.part("id"))? }))
    })
    .await
}

/// The names of a format's files, each with whether it is built in.
pub async fn files(Organiser(caller): Organiser) -> Replied {
    answer(caller, |caller| {
        let format = caller.part("format");
        let entry = |name: &String| {
            let is_built_in = Catalogue::built_in(&format).any(|(known, _)| known == name);
            json!({ "name": name, "builtIn": is_built_in })
        };
        Ok(json!({ "files": caller.club.house.shelf.names(&format).iter().map(entry).collect::<Value>() }))
    })
    .await
}

/// A file's text, which for a picture is Base64.
pub async fn file(Organiser(caller): Organiser) -> Replied {
    answer(caller, |caller| {
        let found = caller.club.house.shelf.find(&caller.part("format"), &caller.part("name"));
        let source = found.map_err(Fault::not_found)?;
        Ok(json!({ "text": *source.text, "builtIn": Catalogue::is_built_in(&source) }))
    })
    .await
}

pub async fn check(Organiser(caller): Organiser, Json(work): WorkJson<Work>) -> Replied {
    answer(caller, move |caller| work.verdict(&caller.club.house.shelf)).await
}

/// Plays a trial, and answers a question about where it has got to.
pub async fn trial(Organiser(caller): Organiser, Json(trial): WorkJson<Trial>) -> Replied {
    answer(caller, move |caller| {
        let shelf = &caller.club.house.shelf;
        let played = trial.play(shelf)?;
        match caller.part("question").as_str() {
            "report" => played.report(shelf),
            "scenario" => Ok(json!({ "scenario": played.scenario(&caller.part("name")) })),
            "bot" => played.bot(),
            "points" => Ok(played.points()),
            "next" => played.next(&caller.part("action")),
            "landing" => Ok(played.landing(&caller.part("action"))),
            "preview" => played.preview(&caller.part("point")),
            "proposal" => played.proposal(),
            _ => Err(Fault::not_found("there is no such question")),
        }
    })
    .await
}

pub async fn print(
    Organiser(caller): Organiser,
    Json(trial): WorkJson<Trial>,
) -> Result<impl IntoResponse> {
    let pdf = spawn_blocking(move || {
        let (library, setup) = trial.setup(&caller.club.house.shelf)?;
        studio::pdf(
            &henka_check::start(&library, &setup)?,
            &caller.part("what"),
            &caller.part("paper"),
        )
    });
    Ok(([(CONTENT_TYPE, "application/pdf")], pdf.await?))
}

pub async fn begin_study(Organiser(caller): Organiser, Json(trial): WorkJson<Trial>) -> Replied {
    answer(caller, move |caller| {
        let (library, setup) = trial.setup(&caller.club.house.shelf)?;
        Ok(json!({ "number": caller.club.studies.begin(library, setup)? }))
    })
    .await
}

pub async fn study(Organiser(caller): Organiser) -> Replied {
    caller.club.studies.report(caller.number("number")?).map(Reply)
}

pub async fn pack(Organiser(caller): Organiser) -> Result<impl IntoResponse> {
    let bytes = spawn_blocking(move || {
        let (draft, with) =
            (drafts_of(&caller).get(&caller.part("id"), None)?, caller.part("with"));
        studio::pack(&caller.club.house, &draft.work, &Vec::from_iter(with.split(',')))
    });
    Ok(([(CONTENT_TYPE, "application/zip")], bytes.await?))
}

async fn bundle(body: Body) -> Result<Bundle> {
    let bytes = read(body, henka_bundle::MAX_BYTES).await?;
    spawn_blocking(move || Bundle::from_zip(&bytes).map_err(Fault::bad_input)).await
}

pub async fn contents(Organiser(caller): Organiser, body: Body) -> Replied {
    let bundle = bundle(body).await?;
    answer(caller, move |caller| Ok(studio::contents(&caller.club.house.shelf, &bundle))).await
}

pub async fn load(Organiser(caller): Organiser, body: Body) -> Replied {
    let (bundle, offered) = (bundle(body).await?, caller.part("offer"));
    spawn_blocking(move || {
        studio::load(&caller.club.house, &bundle, &Vec::from_iter(offered.split(',')))
            .map(Reply::done)
    })
    .await
}

pub async fn glossary(Organiser(caller): Organiser) -> Replied {
    let entry = |Term { owner, name, usage, gives, about, .. }| json!({ "owner": owner, "name": name, "usage": usage, "gives": gives, "about": about });
    answer(caller, move |_| {
        Ok(json!({ "terms": henka_script::glossary().into_iter().map(entry).collect::<Value>() }))
    })
    .await
}

/// A page of the manual, in Markdown.
pub async fn manual(Organiser(caller): Organiser) -> Replied {
    answer(caller, |caller| {
        let page = henka_author::page(&caller.part("page"));
        Ok(json!({ "text": page.ok_or_else(|| Fault::not_found("there is no such page"))? }))
    })
    .await
}
