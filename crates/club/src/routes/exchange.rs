//! Reading requests and writing replies. Every refusal has the protocol's form.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::club::Club;
use crate::error::{Fault, Result};
use crate::limits;
use crate::table::Play;

const JSON: &str = "application/json";

/// Fields that go out with `"ok": true` before them.
pub struct Reply(pub Value);

pub type Replied = Result<Reply>;

impl Reply {
    pub fn done((): ()) -> Self {
        Self(Value::Null)
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let mut reply = json!({ "ok": true });
        if let (Value::Object(all), Value::Object(fields)) = (&mut reply, self.0) {
            all.extend(fields);
        }
        ([(CONTENT_TYPE, JSON)], reply.to_string()).into_response()
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        (self.status, [(CONTENT_TYPE, JSON)], self.json().to_string()).into_response()
    }
}

/// A request's token, and the named parts of its path and query.
pub struct Caller {
    pub club: Arc<Club>,
    pub token: Option<String>,
    parts: HashMap<String, String>,
}

impl FromRequestParts<Arc<Club>> for Caller {
    type Rejection = Fault;

    async fn from_request_parts(request: &mut Parts, club: &Arc<Club>) -> Result<Self> {
        type Named = HashMap<String, String>;
        let Query::<Named>(mut parts) =
            Query::try_from_uri(&request.uri).map_err(Fault::bad_input)?;
        let path = Path::<Named>::from_request_parts(request, club).await;
        parts.extend(path.map_err(Fault::bad_input)?.0);
        let token = request.headers.get(AUTHORIZATION).map(|header| {
            let words = header.to_str().ok().and_then(|header| header.split_once(' '));
            let token = words.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
            let malformed = || Fault::unauthorised("send it as `Authorization: Bearer TOKEN`");
            token.map(|(_, token)| token.trim().to_owned()).ok_or_else(malformed)
        });
        Ok(Self { club: club.clone(), token: token.transpose()?, parts })
    }
}

impl Caller {
    /// A part of the path or the query, or else nothing.
    pub fn part(&self, name: &str) -> String {
        self.parts.get(name).cloned().unwrap_or_default()
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<T> {
        self.part(name)
            .parse()
            .map_err(|_| Fault::bad_input(format!("`{name}` must be a whole number")))
    }

    pub fn is_organiser(&self) -> bool {
        self.token.as_ref().is_some_and(|token| self.club.house.organiser.is(token))
    }

    /// Does something at the table that the path names, with the caller's token.
    pub async fn at_table<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Play, Option<&str>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let token = self.token.clone();
        self.club.table(&self.part("id"))?.with(move |play| work(play, token.as_deref())).await
    }
}

/// A caller with the organiser's token.
pub struct Organiser(pub Caller);

impl FromRequestParts<Arc<Club>> for Organiser {
    type Rejection = Fault;

    async fn from_request_parts(request: &mut Parts, club: &Arc<Club>) -> Result<Self> {
        let caller = Caller::from_request_parts(request, club).await?;
        let message = "that needs the organiser's token";
        match caller.token {
            _ if caller.is_organiser() => Ok(Self(caller)),
            Some(_) => Err(Fault::forbidden(message)),
            None => Err(Fault::unauthorised(message)),
        }
    }
}

pub async fn read(body: Body, limit: usize) -> Result<Bytes> {
    let read = tokio::time::timeout(limits::PATIENCE, to_bytes(body, limit)).await;
    let bytes = read.map_err(|_| Fault::bad_input("the request's body did not arrive"))?;
    bytes.map_err(|_| Fault::too_large(format!("this request's body can have {limit} bytes")))
}

/// A body of JSON, whatever type it claims to have.
pub struct Json<T, const LIMIT: usize = { limits::BODY }>(pub T);

/// A body that may hold a script, with room for JSON's escapes.
pub type LongJson<T> = Json<T, { 2 * limits::SCRIPT }>;

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for Json<T, LIMIT> {
    type Rejection = Fault;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read(request.into_body(), LIMIT).await?;
        let parsed = serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes));
        parsed.map(Self).map_err(|why| Fault::bad_input(format!("the body is not right: {why}")))
    }
}
