//! The commands, as opposed to the variant's verbs.

use std::path::PathBuf;

use henka_bot::Bot;
use henka_game::{Reason, Refusal, Seat, Viewer};
use henka_record::record_text;
use henka_text::{clipped, counted, first_word, listed};

use crate::autosave::complaint;
use crate::help::wrapped;
use crate::news;
use crate::secrecy::Secrecy;
use crate::terminal::{Obeyed, Stop, Terminal};

/// The bot that gives advice when none is named.
const ADVISER: Bot = Bot::mcts(1000);

pub struct Command {
    pub usage: &'static str,
    pub about: &'static str,
    pub run: fn(&mut Terminal, &str) -> Obeyed,
}

const fn command(
    usage: &'static str,
    about: &'static str,
    run: fn(&mut Terminal, &str) -> Obeyed,
) -> Command {
    Command { usage, about, run }
}

pub static COMMANDS: &[Command] = &[
    command("undo", "Take back the last action, and any bot's since", Terminal::undo),
    command("view [WHO]", "Draw the board again, or as another sees it", Terminal::view),
    command("look POINT", "Draw what the rules show for a point", Terminal::look),
    command("actions [SEAT]", "List every action", Terminal::actions),
    command("why POINT", "Say what bars a point", Terminal::why),
    command("suggest [SEAT] [BOT]", "Ask what a bot would do", Terminal::suggest),
    command("accept", "In marking: take the proposed dead stones, and agree", Terminal::accept),
    command("rules", "Show the rules and their options", Terminal::rules),
    command("log", "Tell all that has happened", Terminal::log),
    command("seat SEAT [BOT|human]", "Give a seat to a bot or a person", Terminal::seat),
    command("record", "Print the record", Terminal::record),
    command("save FILE", "Keep the record in a new file from now on", Terminal::save_as),
    command("reload [anyway]", "Read the scripts again and replay the game", Terminal::reload),
    command("scenario FILE", "Save the game as a test of its variant", Terminal::scenario),
    command("clock [pause|run|M:SS]", "Show or set the programme's clock", Terminal::set_clock),
    command("help", "List what can be done now", Terminal::help),
    command("quit", "Stop; so do Ctrl-C and Ctrl-D", |_, _| Err(Stop::Quit)),
];

impl Command {
    pub fn name(&self) -> &'static str {
        first_word(self.usage).0
    }

    pub fn named(word: &str) -> Option<&'static Self> {
        let word = match word {
            "exit" => "quit",
            "?" => "help",
            "board" => "view",
            word => word,
        };
        COMMANDS.iter().find(|command| command.name() == word)
    }
}

/// The refusal for a command that was written wrongly.
pub fn usage(name: &str) -> Stop {
    let usage = Command::named(name).map_or(name, |command| command.usage);
    Refusal::bad_input(format!("write it as `{usage}`")).into()
}

/// The path that is all of a command's argument, with or without quotes.
pub fn path(command: &str, text: &str) -> Result<PathBuf, Stop> {
    let text = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(text);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        _ if text.is_empty() => Err(usage(command)),
        (Some(rest), Some(home)) => Ok(home.join(rest)),
        _ => Ok(text.into()),
    }
}

impl Terminal {
    fn undo(&mut self, rest: &str) -> Obeyed {
        if !rest.is_empty() {
            return Err(usage("undo"));
        }
        let mut session = self.session.clone();
        let mut lines = Vec::new();
        let author = loop {
            lines.insert(0, session.undo()?);
            let author = session.game().roster().find(first_word(&lines[0]).0);
            if self.people().is_empty() || !author.is_some_and(|seat| self.has_bot(seat)) {
                break author;
            }
        };
        self.session = session;
        self.bots.have_stalled = false;
        self.autosave.start_over();
        self.save();
        self.news.rewind(self.session.game());
        self.queue = author.into_iter().collect();
        let was_open = self.secrecy == Secrecy::Open;
        self.review();
        self.notices = vec![match was_open && self.may_see(Viewer::Referee) {
            true => format!("Taken back: {}.", listed(&lines, "and")),
            false => format!("Taken back: the last action of {}.", first_word(&lines[0]).0),
        }];
        Ok(())
    }

    fn view(&mut self, who: &str) -> Obeyed {
        let viewer =
            if who.is_empty() { self.viewer() } else { self.game().roster().viewer(who)? };
        self.check_may_see(viewer, "that view")?;
        Ok(self.draw_screen(&self.game().view(viewer))?)
    }

    fn look(&mut self, name: &str) -> Obeyed {
        if name.is_empty() {
            return Err(usage("look"));
        }
        let view = self.game().view(self.viewer());
        let point = view.boards[view.home()].graph.point(name).map_err(Refusal::from)?;
        Ok(self.draw_screen(&self.game().view_choosing(view.viewer, point))?)
    }

    /// The seat of this name or else the one at the prompt, if what it knows may be shown.
    pub fn seat_to_show(&self, name: &str) -> Result<Seat, Refusal> {
        let seat = match (name, self.holder.or(self.queue.first().copied())) {
            ("", Some(seat)) => seat,
            _ => self.game().roster().seat(name)?,
        };
        let what = format!("what {} knows", self.game().roster().name(seat));
        self.check_may_see(Viewer::Seat(seat), &what).map(|()| seat)
    }

    fn actions(&mut self, name: &str) -> Obeyed {
        let choices = self.game().choices(self.seat_to_show(name)?)?;
        let mut all: Vec<String> = choices.list.into_iter().map(|choice| choice.text).collect();
        all.extend(choices.open.iter().map(|verb| format!("{verb} TEXT")));
        all.extend(choices.cut_short.then(|| "and more".to_owned()));
        let text = if all.is_empty() { "None.".to_owned() } else { wrapped(&all, self.columns()) };
        Ok(self.console.say(&text)?)
    }

    fn suggest(&mut self, text: &str) -> Obeyed {
        let mut words = henka_text::words(text).map_err(Refusal::bad_input)?;
        let seed = words.pop_if(|word| word.starts_with("seed="));
        let seed = seed.map_or(Ok(0), |word| word["seed=".len()..].parse::<i128>());
        let names_a_seat =
            words.len() > 1 || words.iter().any(|it| self.game().roster().find(it).is_some());
        let seat =
            self.seat_to_show(&if names_a_seat { words.remove(0) } else { String::new() })?;
        let bot: Bot = match &words[..] {
            [] => ADVISER,
            [bot] => bot.parse()?,
            _ => return Err(usage("suggest")),
        };
        let seed = seed.map_err(|_| usage("suggest"))? as u64;
        let action = bot.choose(self.game().information_state(seat), seed)?;
        Ok(self
            .console
            .say(&format!("Suggested for {}: {action}", self.game().roster().name(seat)))?)
    }

    fn rules(&mut self, _: &str) -> Obeyed {
        for rule in &self.public.rules {
            self.console.say(&henka_draw::rule(rule))?;
        }
        let options = self.game().options();
        let values = options.iter().map(|(spec, value)| (&spec.name, value.to_string()));
        let set = values.filter(|(_, value)| !value.is_empty());
        let set: Vec<String> =
            set.map(|(key, value)| format!("{key}={}", clipped(&value))).collect();
        Ok(self.console.say(&wrapped(&set, self.columns()))?)
    }

    fn log(&mut self, _: &str) -> Obeyed {
        let events = news::events(&self.game().view(self.viewer()));
        events.iter().try_for_each(|event| self.console.say(&event.text))?;
        Ok(self
            .console
            .say(&format!("{} so far.", counted(self.game().moves() as usize, "move")))?)
    }

    fn seat(&mut self, text: &str) -> Obeyed {
        let (name, bot) = first_word(text);
        if name.is_empty() {
            return Err(usage("seat"));
        }
        let seat = self.game().roster().seat(name)?;
        let has_stalled = self.bots.have_stalled && self.queue.first() == Some(&seat);
        if bot.is_empty() {
            self.bots.have_stalled = false;
            return Ok(());
        }
        // With the other seats given to bots, or a bot's seat taken, all would be on show.
        if self.secrecy != Secrecy::Open && !has_stalled {
            let message = "while there are secrets, seats change only by resuming with --seat";
            return Err(Refusal::new(Reason::Forbidden, message).into());
        }
        self.bots.seat(self.session.game().roster(), name, bot)?;
        self.review();
        Ok(())
    }

    fn record(&mut self, _: &str) -> Obeyed {
        self.check_may_see(Viewer::Referee, "the record")?;
        Ok(self.console.say(&record_text(self.game(), &self.information))?)
    }

    fn save_as(&mut self, text: &str) -> Obeyed {
        if let Some(path) = self.autosave.saved().filter(|_| text.is_empty()) {
            return Ok(self
                .console
                .say(&format!("Every action is saved in {}.", path.display()))?);
        }
        let (path, text) = (path("save", text)?, record_text(self.game(), &self.information));
        let moved = self.autosave.move_to(&path, &text, self.session.game().journal().len());
        moved.map_err(|cause| Refusal::bad_input(complaint(&path, cause)))?;
        Ok(self.console.say(&format!("The game is now saved in {}.", path.display()))?)
    }
}
