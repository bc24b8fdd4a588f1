//! Sizes and rates. docs/club-api.md states them.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::error::{Fault, Result};
use crate::threads::locked;

/// The bytes in a request's body, in a script, and in any other file.
pub const BODY: usize = 16 << 10;
pub const SCRIPT: usize = 256 << 10;
pub const FILE: usize = 4 << 20;
/// How long a request's body, a greeting or a push may take on its way.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// The letters in a request's `id`.
pub const REQUEST_ID: usize = 64;
/// The bytes in the token that a device makes up to take a seat with.
pub const CLAIM: std::ops::RangeInclusive<usize> = 26..=64;
pub const GAMES: usize = 20_000;
pub const FILES: usize = 1_000;
/// The tables that are made at once.
pub const TABLES: usize = 200;
/// The organiser's requests whose replies are kept, for when they are sent again.
pub const RECEIPTS: usize = 500;
/// The steps on the studio's live board.
pub const STEPS: usize = 1_000;
/// The events of a club.
pub const EVENTS: usize = 1_000;
/// The minutes or moves that a call lasts.
pub const TERM: u32 = 1_440;
/// Live connections, and requests that wait for one table.
pub const CONNECTIONS: usize = 4_000;
pub const QUEUE: usize = 1_000;
pub const SIMULATIONS: u32 = 20_000;
pub const THINKING_SECONDS: u32 = 30;
/// The outside engines that think at once.
pub const ENGINES: usize = 64;
/// Requests from one address: each second, and in a burst.
const RATE: f64 = 2_000.0;
const BURST: f64 = 10_000.0;
/// Beyond so many addresses, those whose bucket is full again are forgotten.
const ADDRESSES_KEPT: usize = 1_000;

/// A token bucket for each address.
#[derive(Default)]
pub struct Throttle(Mutex<HashMap<IpAddr, (f64, Instant)>>);

impl Throttle {
    pub fn admit(&self, address: IpAddr, now: Instant) -> Result<()> {
        let level = |(left, then): (f64, Instant)| {
            BURST.min(left + now.saturating_duration_since(then).as_secs_f64() * RATE)
        };
        let mut buckets = locked(&self.0);
        if buckets.len() > ADDRESSES_KEPT {
            buckets.retain(|_, bucket| level(*bucket) < BURST);
        }
        let left = buckets.get(&address).map_or(BURST, |bucket| level(*bucket));
        if left < 1.0 {
            return Err(Fault::too_many(format!("one address may send {RATE} requests a second")));
        }
        buckets.insert(address, (left - 1.0, now));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, Ipv6Addr};

    use super::*;

    #[test]
    fn an_address_gets_its_burst_then_its_rate_and_costs_no_other() {
        let (throttle, start) = (Throttle::default(), Instant::now());
        let admitted = |address: IpAddr, now| {
            (0..20_000).take_while(|_| throttle.admit(address, now).is_ok()).count()
        };
        assert_eq!(admitted(Ipv4Addr::LOCALHOST.into(), start), 10_000);
        assert_eq!(admitted(Ipv6Addr::LOCALHOST.into(), start), 10_000);
        assert_eq!(admitted(Ipv4Addr::LOCALHOST.into(), start + Duration::from_secs(1)), 2_000);
    }
}
