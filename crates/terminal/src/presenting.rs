//! Drawing the screen and announcing events.

use std::io;

use anstyle::{AnsiColor, Style};
use henka_game::{EventKind, EventView, View, Viewer};
use henka_text::counted;

use crate::news::must_not_be_missed;
use crate::secrecy::Secrecy;
use crate::terminal::Terminal;

/// The most events that are told at once. A change of rules is always told.
const MOST_EVENTS: usize = 20;
/// The most printed lines that are kept while they must not be shown.
const MOST_PRINTED: usize = 1000;
const BANNER: Style = AnsiColor::BrightYellow.on_default().invert().bold();

impl Terminal {
    pub fn greet(&mut self) -> io::Result<()> {
        let rules = self.public.rules.iter().filter(|rule| !rule.decreed);
        // The base rule goes without saying where there is another.
        for rule in rules.clone().skip(usize::from(rules.count() > 1)) {
            self.console.say(&format!("{}. {}", rule.title, rule.summary))?;
        }
        let saving =
            self.autosave.path().map(|path| format!("The game is saved in {}. ", path.display()));
        let saving = saving.unwrap_or_else(|| "The game is not being saved. ".to_owned());
        self.notices.push(format!("{saving}Type `help` for what you can do."));
        Ok(())
    }

    /// Draws the screen if the game has changed, and says what is new under it.
    pub fn present(&mut self) -> io::Result<()> {
        let is_being_passed = self.holder.is_none() && self.handover().is_some();
        if !is_being_passed && std::mem::take(&mut self.is_stale) {
            self.redraw()?;
        }
        if self.may_show_printed() {
            for line in std::mem::take(&mut self.printed) {
                self.console.stress(&format!("[print] {line}"), Style::new().dimmed())?;
            }
        }
        for warning in std::mem::take(&mut self.warnings) {
            self.console.warn(&warning);
        }
        Ok(())
    }

    fn redraw(&mut self) -> io::Result<()> {
        let view = self.game().view(self.viewer());
        // In a pipe, the seat that is leaving has no use for another board.
        if self.console.is_interactive() || self.handover().is_none() {
            self.draw_screen(&view)?;
        }
        if self.for_referee {
            self.prompt_the_referee()?;
        } else {
            // A person's own try is answered by its refusal.
            let own = self.holder.map(|seat| view.roster.name(seat).to_owned());
            let mut events = self.hear(&view);
            events.retain(|event| event.kind != EventKind::Refused || event.seat != own);
            self.announce("", &events)?;
        }
        self.offer_a_count()?;
        self.notices.iter().try_for_each(|notice| self.console.say(notice))?;
        if self.handover().is_none() {
            self.notices.clear();
        }
        Ok(())
    }

    pub fn draw_screen(&mut self, view: &View) -> io::Result<()> {
        if std::mem::take(&mut self.must_clear) {
            self.console.clear()?;
        }
        self.console.say("")?;
        if self.for_referee && view.hidden && view.viewer == Viewer::Referee {
            self.draw_seats_boards()?;
            self.console.say("The true position")?;
        }
        self.console.draw(&henka_draw::screen_within(
            view,
            self.console.style,
            self.console.width(),
        ))
    }

    /// What is news to a viewer. What is said in public, every seat has heard.
    fn hear(&mut self, view: &View) -> Vec<EventView> {
        let mut events = self.news.take(view);
        if view.viewer != Viewer::Spectator {
            self.news.take(&self.public);
            return events;
        }
        // A rule may have come and gone while another seat had the terminal.
        let mut missed = Vec::new();
        for seat in self.people() {
            for event in self.news.take(&self.session.game().view(Viewer::Seat(seat))) {
                let is_told = events.contains(&event) || missed.contains(&event);
                if must_not_be_missed(&event) && view.events.contains(&event) && !is_told {
                    missed.push(event);
                }
            }
        }
        events.splice(..0, missed);
        events
    }

    pub fn announce(&self, heading: &str, events: &[EventView]) -> io::Result<()> {
        let skipped = events.len().saturating_sub(MOST_EVENTS);
        if skipped > 0 {
            self.console
                .say(&format!("… `log` tells of {}.", counted(skipped, "earlier event")))?;
        }
        for (index, event) in events.iter().enumerate() {
            let text = format!("{heading}{}", event.text);
            if must_not_be_missed(event) {
                self.console.stress(&format!("*** {text} ***"), BANNER)?;
            } else if event.kind == EventKind::Over {
                self.console.stress(&text, Style::new().bold())?;
            } else if index >= skipped {
                self.console.say(&text)?;
            }
        }
        Ok(())
    }

    pub fn collect_printed(&mut self) {
        self.printed.extend(self.session.take_printed());
        self.printed.drain(..self.printed.len().saturating_sub(MOST_PRINTED));
    }

    /// A script may print anything, so where there are secrets its lines wait for the end of play.
    fn may_show_printed(&self) -> bool {
        self.printed.is_empty() || self.secrecy == Secrecy::Open && self.may_see(Viewer::Referee)
    }
}
