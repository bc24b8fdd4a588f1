//! `henka serve`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use henka_club::{Server, Settings};
use serde_json::json;

use super::output::say;

/// Runs the club: every variant in the browser, for a room of phones
#[derive(Args)]
pub struct Serve {
    /// Lets other devices on the network connect
    #[arg(long)]
    room: bool,
    /// The port; 0 takes any that is free
    #[arg(long, default_value_t = 8361)]
    port: u16,
    /// The folder that keeps the games [default: henka/club in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// What links and QR codes begin with [default: this machine's address]
    #[arg(long)]
    url: Option<String>,
    /// Offers a GTP engine as a bot; repeatable
    #[arg(long = "engine", value_name = "NAME=COMMAND", value_parser = engine)]
    engines: Vec<(String, String)>,
    /// Prints the address and the organiser's token as JSON
    #[arg(long)]
    json: bool,
}

fn engine(text: &str) -> Result<(String, String), &'static str> {
    let parts =
        text.split_once('=').filter(|(name, command)| !name.is_empty() && !command.is_empty());
    let parts = parts.ok_or("write it like \"gnugo=gnugo --mode gtp\"")?;
    Ok((parts.0.to_owned(), parts.1.to_owned()))
}

fn default_data() -> Result<PathBuf> {
    let named =
        |variable| std::env::var_os(variable).map(PathBuf::from).filter(|it| it.is_absolute());
    let folder = named("XDG_DATA_HOME").or_else(|| named("LOCALAPPDATA"));
    let folder = folder.or_else(|| Some(std::env::home_dir()?.join(".local/share")));
    Ok(folder.context("there is no home folder; name a folder with --data")?.join("henka/club"))
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let Self { room, port, data, url, engines, json } = self;
        let data = data.map_or_else(default_data, Ok)?;
        let server = Server::open(Settings { data: data.clone(), port, room, url, engines })?;
        let (url, token) = (server.url(), server.organiser_token());
        if json {
            say(json!({ "url": url, "organiser_token": token }))?;
        } else {
            say(format!("Organiser (keep it to yourself):  {url}/#{token}"))?;
            say(format!("Players:                          {url}"))?;
            say(format!("Games are kept in {}. Ctrl-C stops the club.", data.display()))?;
            if !room {
                say("Only this machine can connect; --room lets phones in.")?;
            }
        }
        Ok(server.run()?)
    }
}
