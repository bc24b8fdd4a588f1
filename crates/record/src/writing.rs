//! Writing a record. All but the `new` line and the actions are comments to the referee, so a
//! record can be piped into it. The format only grows at its end, so a game can be saved as it goes.

use henka_game::{Entry, Game, Source};
use henka_text::quoted;

use crate::{VERSION, new_line};

/// The whole record of a game so far.
pub fn record_text(game: &Game, information: &[(String, String)]) -> String {
    let mut text = format!("# henka record {VERSION}\n{}\n", new_line(game.setup()));
    for (key, value) in information {
        for line in value.split(['\n', '\r']) {
            text += &format!("# info {key} {line}\n");
        }
    }
    text.extend(game.sources().iter().map(source_text));
    text += "# actions\n";
    text.extend(game.journal().iter().map(entry_text));
    text
}

/// What one more action adds to a record: any sources that it brought in, then its line.
pub fn entry_text(entry: &Entry) -> String {
    entry.sources.iter().map(source_text).chain([format!("{}\n", entry.line)]).collect()
}

fn source_text(source: &Source) -> String {
    let source = henka_catalogue::to_record(source);
    let lines = source.text.lines().map(|line| match line {
        "" => "#|\n".to_owned(),
        line => format!("#| {line}\n"),
    });
    format!("# source {} {}\n{}", source.format, quoted(&source.name), lines.collect::<String>())
}
