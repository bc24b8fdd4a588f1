//! `henka serve`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use clap::{Args, Subcommand};
use henka_catalogue::{Catalogue, data_folder};
use henka_club::{Door, FolderError, Server, Settings};
use serde_json::json;

use super::folder::warn_of_unusable_files;
use super::output::{say, warn};

/// Runs the club: every variant in the browser, for a room of phones
#[derive(Args)]
pub struct Serve {
    #[command(subcommand)]
    errand: Option<Errand>,
    /// Lets other devices on the network connect
    #[arg(long)]
    room: bool,
    /// The port; 0 takes any that is free
    #[arg(long, default_value_t = 8361)]
    port: u16,
    /// The folder that keeps the games [default: henka/club in your data folder]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// What links and QR codes begin with [default: this machine's address]
    #[arg(long)]
    url: Option<String>,
    /// Offers a GTP engine as a bot; repeatable
    #[arg(long = "engine", value_name = "NAME=COMMAND", value_parser = engine)]
    engines: Vec<(String, String)>,
    /// Offers any other bot, such as kim=learned:kim.bot; repeatable
    #[arg(long = "bot", value_name = "NAME=BOT", value_parser = named)]
    bots: Vec<(String, String)>,
    /// Prints the address and the organiser's token as JSON
    #[arg(long, global = true)]
    json: bool,
}

/// What can be done beside a running server, or without one.
#[derive(Subcommand)]
enum Errand {
    /// Prints the organiser's link again
    Link,
    /// Copies the whole club to one new file, even while it runs
    Backup {
        /// The file to make
        file: PathBuf,
    },
    /// Makes a club from a backup, in a data folder that has none
    Restore {
        /// The backup
        file: PathBuf,
    },
}

fn named(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(name, what)| !name.is_empty() && !what.is_empty());
    let (name, what) = parts.ok_or("write it like \"kim=learned:kim.bot\"")?;
    Ok((name.to_owned(), what.to_owned()))
}

fn engine(text: &str) -> Result<(String, String), &'static str> {
    let (name, command) = named(text).or(Err("write it like \"gnugo=gnugo --mode gtp\""))?;
    Ok((name, format!("gtp:{command}")))
}

fn default_data() -> Result<PathBuf> {
    Ok(data_folder().context("there is no home folder; name a folder with --data")?.join("club"))
}

fn show(door: &Door, json: bool) -> Result<()> {
    let Door { url, local_url, organiser_token: token, .. } = door;
    if json {
        return say(json!({ "url": url, "organiser_token": token }));
    }
    say(format!("Organiser (keep it to yourself):  {local_url}/#{token}"))?;
    if url != local_url {
        say(format!("The same, from another device:    {url}/#{token}"))?;
    }
    say(format!("Players:                          {url}"))
}

impl Serve {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let Self { errand, room, port, data, url, mut engines, bots, json } = self;
        engines.extend(bots);
        let data = data.map_or_else(default_data, Ok)?;
        if let Some(errand) = errand {
            return errand.run(&data, json);
        }
        warn_of_unusable_files(catalogue);
        let catalogue = catalogue.clone();
        let server =
            Server::open(Settings { data: data.clone(), catalogue, port, room, url, engines })?;
        let door = server.door();
        show(&door, json)?;
        if !json {
            say(format!("Games are kept in {}. Ctrl-C stops the club.", data.display()))?;
            say(match (room, door.url == door.local_url) {
                (false, _) => "Only this machine can connect; --room lets phones in.",
                (true, true) => "This machine is on no network yet. Join a Wi-Fi or a hotspot.",
                (true, false) => "If phones cannot connect, your Venue page tells what to try.",
            })?;
        }
        Ok(server.run()?)
    }
}

impl Errand {
    fn run(self, data: &Path, json: bool) -> Result<()> {
        let (file, done) = match self {
            Self::Link => {
                let door = henka_club::door(data)?;
                if !door.is_open {
                    warn("the club is not running; this is the link that it last had");
                }
                return show(&door, json);
            }
            Self::Backup { file } => {
                henka_club::back_up(data, &file)?;
                let done = format!("{} holds the whole club, and every token.", file.display());
                (file, done)
            }
            Self::Restore { file } => {
                let advice = |error| match error {
                    FolderError::Exists(_) => {
                        anyhow!(
                            "{} has a club already; name a new folder with --data",
                            data.display()
                        )
                    }
                    other => other.into(),
                };
                henka_club::restore(&file, data).map_err(advice)?;
                (file, format!("The club is back in {}.", data.display()))
            }
        };
        if json { say(json!({ "file": file.to_string_lossy() })) } else { say(done) }
    }
}
