//! An event as one ZIP archive: its standings, and each game under a name that says what it is.

use std::io::{Cursor, Write};

use chrono::{Datelike, Timelike};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::Club;
use crate::calendar::{self, Timestamp};
use crate::error::{Fault, Result};
use crate::table::{Card, Role};

/// File systems take names of 255 bytes, and Windows paths of 260 letters.
const LONGEST_NAME: usize = 120;

/// Text as a name that every system takes for one file or folder.
fn file_name(text: &str) -> String {
    let name =
        henka_text::one_line(&text.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], " "));
    let fitting = name.char_indices().take_while(|(at, _)| *at < LONGEST_NAME);
    fitting.map(|(_, letter)| letter).collect::<String>().trim_matches(['.', ' ']).to_owned()
}

/// Such as "Ada & Cai vs Ben & Dee".
fn line_up(card: &Card) -> String {
    let mut sides: Vec<(&str, Vec<&str>)> = Vec::new();
    for chair in card.chairs.iter().filter(|chair| !chair.official) {
        let side = chair.side.as_deref().unwrap_or(&chair.seat);
        let name = if chair.bot.is_some() { "Bot" } else { &chair.name };
        match sides.iter_mut().find(|(known, _)| *known == side) {
            Some((_, names)) if names.contains(&name) => {}
            Some((_, names)) => names.push(name),
            None => sides.push((side, vec![name])),
        }
    }
    sides.iter().map(|(_, names)| names.join(" & ")).collect::<Vec<_>>().join(" vs ")
}

fn dated(time: Timestamp) -> SimpleFileOptions {
    let time = calendar::local_time(time);
    let [month, day, hour, minute] =
        [time.month(), time.day(), time.hour(), time.minute()].map(|it| it as u8);
    let time = DateTime::from_date_and_time(time.year() as u16, month, day, hour, minute, 0);
    SimpleFileOptions::default().last_modified_time(time.unwrap_or_default())
}

impl Club {
    /// Every game is there as a record, and as SGF too where SGF can show it.
    pub async fn archive(&self, id: &str) -> Result<Vec<u8>> {
        let event = self.event(id)?;
        let time = self.time_of(&event).unwrap_or_else(calendar::now);
        let folder = file_name(&format!("{} {}", calendar::date(time), event.name));
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |name: String, text: String, time| {
            zip.start_file(format!("{folder}/{name}"), dated(time)).map_err(Fault::internal)?;
            zip.write_all(text.as_bytes()).map_err(Fault::internal)
        };
        add("Standings.csv".to_owned(), self.standings_csv(id)?, time)?;
        for (round, number) in event.rounds.iter().zip(1..) {
            for pairing in &round.tables {
                let table = self.table(&pairing.game)?;
                let texts = table
                    .with(|play| Ok((play.record(Role::Referee)?, play.sgf(Role::Referee).ok())));
                let (record, sgf) = match texts.await {
                    Ok(texts) => texts,
                    // A game that no longer replays is still there as it was stored.
                    Err(_) => (self.house.store.record(&pairing.game)?, None),
                };
                let card = table.card();
                let name = file_name(&format!(
                    "Round {number}, table {}, {}",
                    card.number,
                    line_up(&card)
                ));
                add(format!("{name}.henka"), record, card.created)?;
                sgf.map(|sgf| add(format!("{name}.sgf"), sgf, card.created)).transpose()?;
            }
        }
        Ok(zip.finish().map_err(Fault::internal)?.into_inner())
    }
}
