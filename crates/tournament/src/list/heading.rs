//! The heading of a list, and what it says of the columns.

use super::Row;
use super::cell::Cell;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    GivenName,
    Surname,
    Team,
    Rank,
    Other,
}

/// The titles of columns, in lower case and with letters only.
const TITLES: [(Column, &str); 6] = [
    (
        Column::Name,
        "name names fullname yourname player players playername entrant entrants participant \
         participants member members attendee attendees naam speler nom joueur nombre spieler \
         teilnehmer 名前 氏名 姓名 이름",
    ),
    (Column::GivenName, "first firstname givenname forename voornaam vorname prénom"),
    (Column::Surname, "last lastname surname familyname achternaam nachname apellido"),
    (Column::Team, "team teams teamname pair pairs"),
    (Column::Rank, "rank ranks yourrank grade strength level rang niveau klasse 棋力 段位"),
    (Column::Other, "no nr number place email emailaddress mail club country rating to cc bcc"),
];

fn column(title: &str) -> Option<Column> {
    let title: String = title.to_lowercase().chars().filter(|it| it.is_alphabetic()).collect();
    TITLES.iter().find(|(_, all)| all.split(' ').any(|it| it == title)).map(|(column, _)| *column)
}

/// A line without the "To:" or "Players:" before its names.
pub fn without_label(line: &str) -> &str {
    let labelled = line.split_once(": ").filter(|(label, _)| column(label).is_some());
    labelled.map_or(line, |(_, names)| names)
}

pub struct Columns(Vec<Column>);

impl Columns {
    /// What a line says of the columns, if it is a heading. "Player 1" alone is somebody's name,
    /// but beside "Player 2" it is a title.
    pub fn of(cells: &[Cell]) -> Option<Self> {
        let titles: Vec<_> = cells.iter().map(|cell| column(&cell.text)).collect();
        let is_bare = |cell: &Cell| cell.rank.is_none() && !cell.has_address;
        let is_numbered = |cell: &Cell| cell.text.ends_with(|it: char| it.is_ascii_digit());
        let names_people =
            titles.iter().flatten().any(|it| ![Column::Rank, Column::Other].contains(it));
        let is_heading = names_people
            && cells.iter().all(is_bare)
            && (titles.iter().flatten().count() > 1 || !cells.iter().any(is_numbered));
        is_heading.then(|| Self(titles.iter().map(|it| it.unwrap_or(Column::Other)).collect()))
    }

    pub fn are_several(&self) -> bool {
        self.0.len() > 1
    }

    /// The entrant in a row, if it has one. Several columns of names are the members of a team.
    pub fn read(&self, cells: &[Cell], teams: bool) -> Option<Row> {
        let under =
            |wanted| cells.iter().zip(&self.0).filter(move |it| *it.1 == wanted).map(|it| it.0);
        let names = |column| under(column).map(|it| it.name.as_str()).filter(|it| !it.is_empty());
        let whole: Vec<_> = names(Column::Name).collect();
        let name = match names(Column::Team).next() {
            _ if teams && whole.len() > 1 => whole.join(" & "),
            Some(team)
                if teams
                    || self.0.iter().all(|it| ![Column::Name, Column::GivenName].contains(it)) =>
            {
                team.to_owned()
            }
            _ => {
                let parts = names(Column::GivenName)
                    .chain(whole.first().copied())
                    .chain(names(Column::Surname));
                parts.collect::<Vec<_>>().join(" ")
            }
        };
        let rank = under(Column::Rank).chain(cells).find_map(|cell| cell.rank.clone());
        (!name.is_empty()).then(|| Row { name, rank, ..Row::default() })
    }
}
