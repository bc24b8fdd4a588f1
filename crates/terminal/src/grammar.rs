//! What a line means: a command, `SEAT VERB [ARG …]`, or an action with the obvious left out.

use henka_game::{ArgKind, Choices, Reason, Refusal, Seat, Viewer};
use henka_text::{clipped, first_word, nearest};

use crate::commands::{COMMANDS, Command};
use crate::terminal::{Obeyed, Terminal};

/// The verbs on offer, in order.
pub fn verbs(choices: &Choices) -> Vec<&str> {
    let mut verbs = Vec::new();
    let listed = choices.list.iter().map(|choice| first_word(&choice.text).0);
    for verb in listed.chain(choices.open.iter().map(String::as_str)) {
        if !verbs.contains(&verb) {
            verbs.push(verb);
        }
    }
    verbs
}

impl Terminal {
    pub fn obey(&mut self, line: &str) -> Obeyed {
        let (word, rest) = first_word(line);
        let (word, roster) = (word.to_lowercase(), self.game().roster());
        // A variant's own words come before ours, so that no name that it picks is out of reach.
        match (roster.find(&word), Command::named(&word)) {
            (Some(seat), _) if !rest.is_empty() => self.act_as(seat, rest),
            (_, Some(command)) if !self.holder.is_some_and(|seat| self.is_offered(seat, &word)) => {
                (command.run)(self, rest)
            }
            (Some(seat), _) if !self.is_a_choice(&word) => self.turn_to(seat),
            _ if word == "referee" => {
                self.check_may_see(Viewer::Referee, "the referee's board")?;
                Ok(self.change(None, |session| session.enter(line))?)
            }
            _ => {
                let mut officials = roster.seats().filter(|seat| roster.spec(*seat).official);
                let official = officials.find(|seat| self.is_offered(*seat, &word));
                let is_own = |seat: &Seat| official.is_none() || self.is_offered(*seat, &word);
                let seat = self.holder.filter(is_own).or(official);
                self.act_as(seat.ok_or_else(|| self.puzzle(line))?, line)
            }
        }
    }

    fn is_verb(&self, word: &str) -> bool {
        self.game().verbs().iter().any(|verb| verb.name.eq_ignore_ascii_case(word))
    }

    fn is_offered(&self, seat: Seat, verb: &str) -> bool {
        self.is_verb(verb) && self.game().choices(seat).is_ok_and(|it| verbs(&it).contains(&verb))
    }

    /// Whether a word is all that the seat at the prompt need say, as `white` is for `choose white`.
    fn is_a_choice(&self, word: &str) -> bool {
        let choices =
            self.holder.and_then(|seat| self.game().choices(seat).ok()).unwrap_or_default();
        choices.list.iter().any(|choice| first_word(&choice.text).1 == word)
    }

    /// Gives the prompt to another of the seats that are to act.
    fn turn_to(&mut self, seat: Seat) -> Obeyed {
        self.check_is_a_persons(seat)?;
        let name = self.game().roster().name(seat);
        let Some(place) = self.queue.iter().position(|waiting| *waiting == seat) else {
            let message = format!("the game is not waiting for {name}");
            return Err(Refusal::new(Reason::NotYourTurn, message).into());
        };
        self.queue[..=place].rotate_right(1);
        self.seat_next_person();
        Ok(())
    }

    fn check_is_a_persons(&self, seat: Seat) -> Result<(), Refusal> {
        let name = self.game().roster().name(seat);
        match self.has_bot(seat) {
            true => {
                Err(Refusal::bad_input(format!("a bot plays {name}; `seat {name} human` frees it")))
            }
            false => Ok(()),
        }
    }

    fn act_as(&mut self, seat: Seat, text: &str) -> Obeyed {
        self.check_is_a_persons(seat)?;
        // The answer to a try is for its own seat, which must have the terminal.
        if self.queue.contains(&seat) && self.holder != Some(seat) {
            self.turn_to(seat)?;
            if self.handover().is_some() && self.console.is_interactive() {
                let name = self.game().roster().name(seat);
                return Err(Refusal::bad_input(format!("pass the terminal to {name} first")).into());
            }
            while let Some(next) = self.handover() {
                self.pass_on(next)?;
                self.present()?;
            }
        }
        let action = self.with_its_verb(seat, text)?;
        self.notices.clear();
        Ok(self.change(Some(seat), |session| session.act(seat, &action))?)
    }

    /// An action with its verb put in, where only its arguments were typed.
    fn with_its_verb(&self, seat: Seat, text: &str) -> Result<String, Refusal> {
        let word = first_word(text).0;
        if self.is_verb(word) {
            return Ok(text.to_owned());
        }
        // What another seat is offered may be secret, and must not show in how a line is read.
        let choices = self.may_see(Viewer::Seat(seat)).then(|| self.game().choices(seat).ok());
        let choices = choices.flatten().unwrap_or_default();
        let words: Vec<&str> = text.split([' ', '\t', ',']).filter(|it| !it.is_empty()).collect();
        let is_point = words.first().is_some_and(|word| self.game().board().point(word).is_ok());
        let takes = |kind: &ArgKind| match kind {
            ArgKind::Point
            | ArgKind::AnyPoint
            | ArgKind::Stone
            | ArgKind::Path
            | ArgKind::Shape
            | ArgKind::Points => is_point,
            ArgKind::Whole | ArgKind::Number => word.parse::<f64>().is_ok(),
            ArgKind::Word(_) => self.is_a_choice(&text.to_lowercase()),
            ArgKind::Text => false,
        };
        let fits = |name: &&str| {
            let args =
                self.game().verbs().iter().find(|verb| verb.name == *name).map(|it| &it.args);
            args.is_some_and(|args| match args.last() {
                Some(ArgKind::Path) => takes(&args[0]) && words.len() > args.len(),
                Some(last) => {
                    takes(&args[0]) && (last.is_open_ended() || words.len() == args.len())
                }
                None => false,
            })
        };
        let fitting: Vec<&str> = verbs(&choices).into_iter().filter(fits).collect();
        match fitting[..] {
            [verb] | [verb @ "play", ..] => Ok(format!("{verb} {text}")),
            [] if is_point => Ok(format!("play {text}")),
            [] => Err(self.puzzle(text)),
            _ => {
                let lines = fitting.iter().map(|verb| format!("`{verb} {}`", clipped(text)));
                Err(Refusal::bad_input(format!("say which: {}", henka_text::listed(lines, "or"))))
            }
        }
    }

    /// Why a line means nothing, with what was most likely meant.
    fn puzzle(&self, line: &str) -> Refusal {
        let (word, roster) = (first_word(line).0, self.game().roster());
        let verbs = self.game().verbs().iter().map(|verb| verb.name.as_str());
        let commands = COMMANDS.iter().map(|command| command.name());
        let known = verbs.chain(commands).chain(roster.seats().map(|seat| roster.name(seat)));
        let shown = clipped(word);
        match (nearest(word, known), self.game().board().point(word)) {
            (_, Ok(_)) => Refusal::bad_input("bots play every seat"),
            (Some(near), _) => {
                Refusal::bad_input(format!("no `{shown}` here; did you mean `{near}`?"))
            }
            (None, Err(error)) if word.contains(|it: char| it.is_ascii_digit()) => error.into(),
            _ => Refusal::bad_input(format!("no `{shown}` here; `help` lists what you can do")),
        }
    }
}
