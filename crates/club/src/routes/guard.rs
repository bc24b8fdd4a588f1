//! What every request passes through: its address's rate, and the checks that keep other sites out.

use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Shared;
use crate::error::{Fault, Result};

/// Names that nobody outside the room can register.
const LOCAL_ENDINGS: [&str; 5] = [".local", ".localhost", ".lan", ".home.arpa", ".internal"];

pub async fn guard(
    State(club): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Result<Response> {
    club.throttle.admit(peer.ip(), Instant::now())?;
    let host = check_site(request.headers(), club.venue.named.as_deref().unwrap_or_default())?;
    club.venue.note_visitor(peer.ip());
    let mut response = next.run(request).await.into_response();
    // Older Safaris do not take `'self'` to cover a WebSocket.
    let policy = format!(
        "default-src 'self'; connect-src 'self' ws://{host} wss://{host}; img-src 'self' data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, policy.parse().map_err(Fault::bad_input)?);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    Ok(response)
}

/// Returns the host that the request was sent to, if it is the club's and no other site sent it.
///
/// A site can point its own name at this machine, and is then its own origin, so the name is
/// checked as well.
fn check_site(headers: &HeaderMap, url: &str) -> Result<Authority> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host: Authority =
        text(header::HOST).unwrap_or("localhost").parse().map_err(Fault::bad_input)?;
    let is_host = |origin: &str| {
        origin.split_once("://").is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(host.as_str()))
    };
    let name = host.host().to_ascii_lowercase();
    let is_local = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || !name.contains('.')
        || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending));
    if !is_local && !is_host(url) {
        return Err(Fault::forbidden("the club does not go by that name; --url gives it one"));
    }
    if text(header::ORIGIN)
        .is_some_and(|origin| !is_host(origin) && (url.is_empty() || origin != url))
    {
        return Err(Fault::forbidden("another site's page cannot use the club"));
    }
    Ok(host)
}
