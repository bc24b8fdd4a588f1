//! The WebSocket on which a viewer follows a table. The client's only message is its first,
//! `{"token": …}`, so that no token is ever in an address.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use tokio::time::{sleep, timeout};

use super::exchange::Caller;
use crate::club::Club;
use crate::error::{Fault, Result};
use crate::limits;
use crate::table::{Role, Subscription, Table};

/// A quiet connection is sent the time this often, so that its client can tell it from a dead one.
const PULSE: Duration = Duration::from_secs(5);
/// The most bytes in a greeting. It is also the read buffer, whose default is 128 KB a connection.
const GREETING_BYTES: usize = 512;

#[derive(Deserialize)]
struct Greeting {
    token: Option<String>,
    /// The seat that a referee is entering actions for.
    #[serde(rename = "for")]
    seat: Option<String>,
}

pub async fn connect(
    caller: Caller,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let table = caller.club.table(&caller.part("id"))?;
    let full = |_| Fault::too_many(format!("the club takes {} viewers", limits::CONNECTIONS));
    let place = caller.club.connections.clone().try_acquire_owned().map_err(full)?;
    let upgrade = upgrade.map_err(Fault::bad_input)?.read_buffer_size(GREETING_BYTES);
    let upgrade = upgrade.max_message_size(GREETING_BYTES).max_frame_size(GREETING_BYTES);
    Ok(upgrade.on_upgrade(move |mut socket| async move {
        match greet(&mut socket, &table).await {
            Ok(subscription) => {
                let role = subscription.role;
                relay(socket, subscription, &caller.club).await;
                // Any work at the table lets the others see that a player has left.
                if let Role::Seat(_) = role {
                    let _ = table.with(|_| Ok(())).await;
                }
            }
            Err(fault) => drop(send(&mut socket, fault.json().to_string().into()).await),
        }
        drop(place);
    }))
}

async fn greet(socket: &mut WebSocket, table: &Arc<Table>) -> Result<Subscription> {
    let Ok(Some(Ok(Message::Text(text)))) = timeout(limits::PATIENCE, socket.recv()).await else {
        return Err(Fault::bad_input(r#"begin with {"token": TOKEN}, or with {} to watch"#));
    };
    let Greeting { token, seat } = serde_json::from_str(&text).map_err(Fault::bad_input)?;
    let subscription = table.with(move |play| {
        if let Some(seat) = seat {
            return Ok(play.subscribe(Role::Seat(play.seat_for(token.as_deref(), &seat)?)));
        }
        let role = play.role(token.as_deref())?;
        if let Role::Seat(seat) = role {
            // With a full disk a player can still look.
            let _ = play.arrive(seat);
        }
        Ok(play.subscribe(role))
    });
    subscription.await
}

async fn relay(mut socket: WebSocket, subscription: Subscription, club: &Club) {
    let Subscription { first: mut text, mut pushes, .. } = subscription;
    while send(&mut socket, text).await.is_some() {
        let pulse = || json!({ "now": club.house.store.uptime.now() }).to_string().into();
        text = tokio::select! {
            push = pushes.recv() => match push {
                Ok(push) => push,
                Err(_) => return,
            },
            () = sleep(PULSE) => pulse(),
            message = socket.recv() => match message {
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => pulse(),
                _ => return,
            },
        };
    }
}

async fn send(socket: &mut WebSocket, text: Utf8Bytes) -> Option<()> {
    timeout(limits::PATIENCE, socket.send(Message::Text(text))).await.ok()?.ok()
}
