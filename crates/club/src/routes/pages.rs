//! The web client's files.

use std::borrow::Cow;

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use super::exchange::Caller;
use crate::error::{Fault, Result};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

const TYPES: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".svg", "image/svg+xml"),
    (".txt", "text/plain; charset=utf-8"),
];

/// Every page is the same document, whose script looks at the address.
pub async fn page() -> Result<Response> {
    file("index.html")
}

pub async fn asset(caller: Caller) -> Result<Response> {
    file(&caller.part("path"))
}

fn file(name: &str) -> Result<Response> {
    let kind = TYPES.iter().find(|(ending, _)| name.ends_with(ending));
    let missing = || Fault::not_found("there is no such file");
    let (file, (_, kind)) = WEB.get_file(name).zip(kind).ok_or_else(missing)?;
    // A development build serves the checkout's copy of an embedded file, so that an edit shows
    // without a rebuild. The path is the embedded file's own, never the request's.
    let folder = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/web"));
    let edited = cfg!(debug_assertions).then(|| std::fs::read(folder.join(file.path())).ok());
    let contents = edited.flatten().map_or(Cow::Borrowed(file.contents()), Cow::Owned);
    Ok(([(CONTENT_TYPE, *kind)], contents).into_response())
}
