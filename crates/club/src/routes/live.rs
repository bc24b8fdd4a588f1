//! The WebSocket on which a viewer follows a table. The client's only message is its first,
//! `{"token": …}`, so that no token is ever in an address.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::exchange::Caller;
use crate::club::Club;
use crate::error::{Fault, Result};
use crate::limits;
use crate::table::{Role, Subscription, Table};

/// A connection is pinged and sent the time this often, so that each end can tell if it is dead.
const PULSE: Duration = Duration::from_secs(5);
/// A client that answers no ping for this long has gone, as a phone does when it sleeps.
const SILENCE: Duration = Duration::from_secs(18);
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
            Err(fault) => drop(send(&mut socket, Message::text(fault.json().to_string())).await),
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

async fn relay(mut socket: WebSocket, subscription: Subscription, club: &Club) -> Option<()> {
    let Subscription { first, mut pushes, .. } = subscription;
    let (mut heard, mut pulses) = (Instant::now(), interval_at(Instant::now() + PULSE, PULSE));
    pulses.set_missed_tick_behavior(MissedTickBehavior::Delay);
    send(&mut socket, Message::Text(first)).await?;
    loop {
        tokio::select! {
            push = pushes.recv() => send(&mut socket, Message::Text(push.ok()?)).await?,
            _ = pulses.tick() => {
                (heard.elapsed() < SILENCE).then_some(())?;
                // A page's script cannot see a ping, so it is sent the same as text.
                let time = json!({ "now": club.house.store.uptime.now() }).to_string();
                send(&mut socket, Message::Ping(time.clone().into())).await?;
                send(&mut socket, Message::text(time)).await?;
            }
            message = socket.recv() => match message?.ok()? {
                Message::Ping(_) | Message::Pong(_) => heard = Instant::now(),
                _ => return None,
            },
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(limits::PATIENCE, socket.send(message)).await.ok()?.ok()
}
