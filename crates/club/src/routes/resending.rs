//! Requests that are sent again because their reply was lost. The organiser names one with
//! `?request=WORD`, and however often it then arrives it is carried out once.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use axum::body::{Bytes, to_bytes};
use axum::extract::{FromRequestParts, Request, State};
use axum::http::response::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::exchange::Caller;
use crate::club::Club;
use crate::error::{Fault, Result};
use crate::limits;
use crate::threads::locked;

/// The reply to a request, once it has been carried out.
type Receipt = Arc<tokio::sync::Mutex<Option<(Parts, Bytes)>>>;

/// The latest named requests, each under its method and address, the newest last.
#[derive(Default)]
pub struct Receipts(Mutex<VecDeque<(String, Receipt)>>);

impl Receipts {
    fn of(&self, request: String) -> Receipt {
        let mut all = locked(&self.0);
        if let Some((_, receipt)) = all.iter().rfind(|(known, _)| *known == request) {
            return receipt.clone();
        }
        if all.len() == limits::RECEIPTS {
            all.pop_front();
        }
        let receipt = Receipt::default();
        all.push_back((request, receipt.clone()));
        receipt
    }
}

pub async fn once(
    State((club, receipts)): State<(Arc<Club>, Arc<Receipts>)>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let (mut parts, body) = request.into_parts();
    let caller = Caller::from_request_parts(&mut parts, &club).await;
    let request = Request::from_parts(parts, body);
    if !caller.is_ok_and(|caller| caller.is_organiser() && !caller.part("request").is_empty()) {
        return Ok(next.run(request).await);
    }
    let mut receipt =
        receipts.of(format!("{} {}", request.method(), request.uri())).lock_owned().await;
    // A task of its own notes the reply even if the connection is cut meanwhile.
    let task = tokio::spawn(async move {
        if let Some(reply) = receipt.clone() {
            return Ok(reply);
        }
        let (parts, body) = next.run(request).await.into_parts();
        let reply = (parts, to_bytes(body, usize::MAX).await.map_err(Fault::internal)?);
        *receipt = reply.0.status.is_success().then(|| reply.clone());
        Ok::<_, Fault>(reply)
    });
    Ok(task.await.map_err(Fault::internal)??.into_response())
}
