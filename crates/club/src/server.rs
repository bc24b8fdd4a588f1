//! Starting and stopping.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use axum::http::Uri;
use axum::serve::ListenerExt;
use henka_bot::Bot;
use henka_catalogue::Catalogue;
use henka_storage::{Door, FolderError, Store};

use crate::club::Club;
use crate::error::{Fault, ServeError};
use crate::house::House;
use crate::shelf::Shelf;
use crate::token::Token;
use crate::venue::Venue;
use crate::{limits, routes};

/// How to run a club.
pub struct Settings {
    /// The folder that holds the database.
    pub data: PathBuf,
    /// The built-in rules, and those of the club's folder. No other path is opened.
    pub catalogue: Arc<Catalogue>,
    /// The port, or 0 for any that is free.
    pub port: u16,
    /// Whether other devices may connect.
    pub room: bool,
    /// What links and QR codes begin with, if not this machine's address.
    pub url: Option<String>,
    /// Further bots that can be seated, each as its name here and as it is named anywhere else.
    pub engines: Vec<(String, String)>,
}

/// A club that has its data and its port.
pub struct Server {
    club: Arc<Club>,
    listener: TcpListener,
}

impl Server {
    /// Opens the data folder and begins to listen.
    pub fn open(settings: Settings) -> Result<Self, ServeError> {
        let engine = |(name, bot): (String, String)| match bot.parse() {
            Ok::<Bot, _>(bot) => Ok((name, bot)),
            Err(refusal) => Err(ServeError::Setting(format!("engine `{name}`: {refusal}"))),
        };
        let engines = settings.engines.into_iter().map(engine).collect::<Result<_, _>>()?;
        let url = settings.url.as_deref().map(origin).transpose()?;
        let unusable = |fault: Fault| FolderError::unusable(&settings.data, fault);
        let store = Store::open(&settings.data, &Token::new().map_err(unusable)?.0)?;
        let organiser = Token(store.organiser_token.clone());
        let listener = listen(settings.port, settings.room)?;
        let venue = Venue::new(listener.local_addr()?.port(), settings.room, url);
        let club = Shelf::open(&store, settings.catalogue).and_then(|shelf| {
            Club::open(
                House {
                    store,
                    organiser,
                    shelf,
                    engines,
                    bot_pool: Default::default(),
                    room: Mutex::default(),
                },
                venue,
            )
        });
        Ok(Self { club: Arc::new(club.map_err(unusable)?), listener })
    }

    /// The organiser's way in.
    pub fn door(&self) -> Door {
        let (venue, token) = (&self.club.venue, &self.club.house.organiser);
        Door::new(venue.url().to_string(), venue.port, token.0.clone())
    }

    /// Serves until it is asked to stop, and then leaves the whole club in its one file. Every change
    /// is on disk before it is answered, so nothing is lost if the process is killed instead.
    pub fn run(self) -> std::io::Result<()> {
        // Many systems allow a process 256 or 1,024 sockets until it asks for more.
        let _ = rlimit::increase_nofile_limit(4 * limits::CONNECTIONS as u64);
        // Each busy table has a thread, and with huge pages each of those would take megabytes.
        #[cfg(target_os = "linux")]
        let _ = rustix::thread::disable_transparent_huge_pages(true);
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.enable_all().thread_stack_size(henka_game::STACK_BYTES).build()?;
        let house = self.club.house.clone();
        let served = runtime.block_on(async {
            tokio::spawn(self.club.clone().keep_time());
            tokio::spawn(self.club.clone().keep_room());
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            let routes = routes::all(self.club).into_make_service_with_connect_info::<SocketAddr>();
            tokio::select! {
                biased;
                asked = asked_to_stop() => asked,
                served = axum::serve(listener, routes) => served,
            }
        });
        // A bot that is thinking is not waited for.
        runtime.shutdown_background();
        served.and(house.store.close().map_err(std::io::Error::other))
    }
}

#[cfg(unix)]
async fn asked_to_stop() -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        interrupted = tokio::signal::ctrl_c() => interrupted,
        _ = terminate.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn asked_to_stop() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}

fn listen(port: u16, room: bool) -> Result<TcpListener, ServeError> {
    let host = if room { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let address = SocketAddr::from((host, port));
    let listener = TcpListener::bind(address).map_err(|why| match why.kind() {
        ErrorKind::AddrInUse => ServeError::PortInUse(port),
        _ => ServeError::Listen { address, why },
    })?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

fn origin(url: &str) -> Result<String, ServeError> {
    let origin = url.parse::<Uri>().ok().filter(|uri| uri.path() == "/").and_then(|uri| {
        let scheme = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
        Some(format!("{scheme}://{}", uri.authority()?))
    });
    let complaint = || format!("--url is written like http://192.168.1.20:8361, not `{url}`");
    origin.ok_or_else(|| ServeError::Setting(complaint()))
}
