//! What the author of a script needs in the middle of a game.

use henka_game::{Entry, Game, Reason, Refusal, Viewer};
use henka_text::{clipped, counted, first_word};

use crate::autosave::{complaint, create};
use crate::commands::{path, usage};
use crate::news::News;
use crate::terminal::{Obeyed, Terminal, sentence};

/// Carries out an entry with its scripts as they are now, or as they were if they have gone.
fn redo(game: &mut Game, entry: &Entry) -> Result<(), Refusal> {
    match game.act(&entry.line) {
        Err(refusal) if refusal.reason == Reason::BadInput && !entry.sources.is_empty() => {
            game.replay(&entry.line, &entry.sources).map_err(|_| refusal)
        }
        outcome => outcome,
    }
}

/// Replays a journal up to the first entry that no longer holds, and says which and why.
fn replay(game: &mut Game, journal: &[Entry]) -> Option<(usize, String)> {
    journal.iter().enumerate().find_map(|(index, entry)| {
        let entries = game.journal().len();
        let why = match (redo(game, entry), entry.accepted) {
            (Ok(()), true) | (Err(_), false) => return None,
            (Ok(()), false) => "it was refused, and would now be accepted".to_owned(),
            (Err(refusal), true) => refusal.message,
        };
        if game.journal().len() > entries {
            game.rewind(entries);
        }
        Some((index, why))
    })
}

impl Terminal {
    pub fn reload(&mut self, rest: &str) -> Obeyed {
        let is_forced = rest.eq_ignore_ascii_case("anyway");
        if !is_forced && !rest.is_empty() {
            return Err(usage("reload"));
        }
        let mut game = henka_check::start(&self.library, self.game().setup())?;
        let mut notices = Vec::new();
        let breach = replay(&mut game, self.game().journal());
        let mut session = self.session.clone();
        session.replace_game(game)?;
        let game = session.game();
        if let Some((index, why)) = breach {
            let which = match self.may_see(Viewer::Referee) {
                true => format!(
                    "action {}, `{}`, no longer holds: {why}",
                    index + 1,
                    self.game().journal()[index].line
                ),
                false => {
                    "a secret action no longer holds; a game with --referee says which".to_owned()
                }
            };
            if !is_forced {
                let advice = "The game is as it was, under the old scripts. `reload anyway` goes \
                              on from just before that action, in a new record.";
                return Err(Refusal::bad_input(format!(
                    "{}\n{advice}",
                    henka_text::capitalised(&which)
                ))
                .into());
            }
            notices.push(henka_text::capitalised(&which));
            notices.extend(
                self.autosave.saved().map(|it| format!("The old game stays in {}.", it.display())),
            );
            self.autosave.branch();
            notices.extend(
                self.autosave.path().map(|it| format!("This one is saved in {}.", it.display())),
            );
        }
        let accepted = game.journal().iter().filter(|entry| entry.accepted).count();
        notices.push(format!("Reloaded, and replayed {}.", counted(accepted, "action")));

        let holder =
            self.holder.and_then(|seat| game.roster().find(self.game().roster().name(seat)));
        (self.holder, self.queue) = (holder, holder.into_iter().collect());
        (self.news, self.notices) = (News::of(game), notices);
        self.warnings.extend(henka_check::mistakes(game));
        self.session = session;
        self.bots.have_stalled = false;
        self.autosave.start_over();
        self.save();
        self.review();
        Ok(())
    }

    pub fn scenario(&mut self, text: &str) -> Obeyed {
        let mut path = path("scenario", text)?;
        if path.extension().is_none() {
            path.set_extension("scenario");
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = henka_check::scenario_text(self.game(), &name, &path);
        create(&path, &text).map_err(|cause| Refusal::bad_input(complaint(&path, cause)))?;
        Ok(self.console.say(&format!("Saved as {}, which `henka test` runs.", path.display()))?)
    }

    pub fn why(&mut self, text: &str) -> Obeyed {
        let (seat, word) = (self.seat_to_show("")?, first_word(text).0);
        let is_verb = self.game().verbs().iter().any(|verb| verb.name.eq_ignore_ascii_case(word));
        let board = self.game().board();
        let action = match text {
            "" => return Err(usage("why")),
            _ if is_verb => text.to_owned(),
            _ => format!("play {}", board.name(board.point(text).map_err(Refusal::from)?)),
        };
        let viewer = if self.sees_all() { Viewer::Referee } else { Viewer::Seat(seat) };
        let (name, shown) = (self.game().roster().name(seat), clipped(&action));
        let answer = match self.game().judge(seat, &action, viewer) {
            Err(Refusal { message, origin: Some(origin), .. }) => {
                format!("{}\n --> {origin}", sentence(&message))
            }
            Err(refusal) => sentence(&refusal.message),
            Ok(()) if viewer == Viewer::Referee || !self.public.hidden => {
                format!("Nothing bars `{shown}`.")
            }
            Ok(()) => {
                format!("Nothing on {name}'s board bars `{shown}`; only a try can tell more.")
            }
        };
        Ok(self.console.say(&answer)?)
    }
}
