//! The club's place on the network. A laptop may join another in mid-evening, so it is looked up
//! again and again.

use std::collections::HashSet;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde_json::{Value, json};

use crate::threads::locked;

/// So many devices are counted, at most.
const VISITORS_COUNTED: usize = 1_000;

/// One of this machine's addresses, and the system's name for its connection.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Address {
    pub address: Ipv4Addr,
    interface: String,
}

pub struct Venue {
    pub port: u16,
    /// Whether other devices may connect.
    room: bool,
    /// The command line's word on what links begin with.
    pub named: Option<String>,
    url: Mutex<Arc<str>>,
    visitors: Mutex<HashSet<IpAddr>>,
}

/// Puts first the address by which phones most likely reach this machine. Home routers and hotspots
/// hand out 192.168.x.x; the other private ranges are as often a VPN's or a container's.
fn ranked(mut addresses: Vec<Address>) -> Vec<Address> {
    const VIRTUAL: [&str; 9] =
        ["docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg"];
    addresses.retain(|it| !it.address.is_loopback() && !it.address.is_link_local());
    addresses.sort_by_key(|Address { address, interface }| {
        let is_virtual = VIRTUAL.iter().any(|kind| interface.to_lowercase().starts_with(kind));
        (is_virtual, !address.is_private(), address.octets()[0] != 192)
    });
    addresses
}

impl Venue {
    pub fn new(port: u16, room: bool, named: Option<String>) -> Self {
        Self { port, room, named, url: Mutex::default(), visitors: Mutex::default() }
    }

    /// What links and QR codes begin with.
    pub fn url(&self) -> Arc<str> {
        locked(&self.url).clone()
    }

    /// The addresses at which other devices can try the club, the likeliest first.
    pub fn addresses(&self) -> Vec<Address> {
        let interfaces = self.room.then(if_addrs::get_if_addrs).into_iter().flatten().flatten();
        let address = |it: if_addrs::Interface| match it.ip() {
            IpAddr::V4(address) if it.is_oper_up() => Some(Address { address, interface: it.name }),
            _ => None,
        };
        ranked(interfaces.filter_map(address).collect())
    }

    /// Looks at the network, and says whether the club's address has changed.
    pub fn look(&self, chosen: Option<Ipv4Addr>) -> bool {
        let url: Arc<str> = self.url_among(&self.addresses(), chosen).into();
        std::mem::replace(&mut *locked(&self.url), url.clone()) != url
    }

    /// The organiser's choice holds for as long as the machine has that address.
    fn url_among(&self, addresses: &[Address], chosen: Option<Ipv4Addr>) -> String {
        let url = |host: Ipv4Addr| format!("http://{host}:{}", self.port);
        let chosen = chosen.filter(|chosen| addresses.iter().any(|it| it.address == *chosen));
        let likeliest = url(addresses.first().map_or(Ipv4Addr::LOCALHOST, |it| it.address));
        chosen.map(url).or(self.named.clone()).unwrap_or(likeliest)
    }

    pub fn note_visitor(&self, address: IpAddr) {
        if !address.is_loopback() {
            let mut visitors = locked(&self.visitors);
            if visitors.len() < VISITORS_COUNTED {
                visitors.insert(address);
            }
        }
    }

    /// What the organiser needs to know when phones cannot connect.
    pub fn report(&self) -> Value {
        let addresses = self.addresses();
        let is_own = |visitor: &&IpAddr| addresses.iter().any(|it| it.address == **visitor);
        let visitors = locked(&self.visitors).iter().filter(|it| !is_own(it)).count();
        json!({
            "url": *self.url(), "named": self.named, "port": self.port, "room": self.room,
            "addresses": addresses, "visitors": visitors, "system": std::env::consts::OS,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laptop() -> Vec<Address> {
        let all = [
            ("lo", "127.0.0.1"),
            ("vboxnet0", "192.168.56.1"),
            ("eth0", "169.254.3.3"),
            ("eth1", "10.0.0.7"),
            ("wlan0", "192.168.1.20"),
        ];
        let address = |(name, it): (&str, &str)| Address {
            address: it.parse().unwrap(),
            interface: name.into(),
        };
        ranked(all.map(address).into())
    }

    #[test]
    fn a_real_network_comes_before_a_virtual_one() {
        let names: Vec<_> = laptop().into_iter().map(|it| it.interface).collect();
        assert_eq!(names, ["wlan0", "eth1", "vboxnet0"]);
    }

    #[test]
    fn a_chosen_address_holds_only_while_the_machine_has_it() {
        let url = |named: Option<&str>, chosen: [u8; 4]| {
            Venue::new(80, true, named.map(Into::into)).url_among(&laptop(), Some(chosen.into()))
        };
        assert_eq!(url(Some("http://club.lan"), [10, 0, 0, 7]), "http://10.0.0.7:80");
        assert_eq!(url(Some("http://club.lan"), [10, 0, 0, 8]), "http://club.lan");
        assert_eq!(url(None, [10, 0, 0, 8]), "http://192.168.1.20:80");
    }
}
