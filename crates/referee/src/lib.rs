//! The referee protocol: a command a line, and a JSON object in reply. It judges nothing itself.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::time::Instant;

use henka_bot::Bot;
use henka_game::{Game, Library, Refusal};
use henka_session::{Millis, Session};
use henka_text::{clipped, first_word, nearest, quoted, read_line, words};
use serde_json::{Map, Value, json};

/// The longest line, in bytes.
pub const MAX_LINE: usize = 1 << 20;

const COMMANDS: [&str; 7] = ["new", "view", "actions", "suggest", "propose", "undo", "record"];

/// One game at a time, driven by lines of text.
pub struct Referee {
    library: Arc<dyn Library>,
    session: Option<Session>,
    /// When the game was made, for a programme that goes by the clock.
    began: Instant,
}

impl Referee {
    /// A referee with no game yet.
    pub fn new(library: Arc<dyn Library>) -> Self {
        Self { library, session: None, began: Instant::now() }
    }

    /// The reply to a line. Blank lines and comments get none.
    pub fn answer(&mut self, line: &str) -> Option<Value> {
        let line = line.trim_start_matches('\u{feff}').trim();
        (!line.is_empty() && !line.starts_with('#')).then(|| reply(self.obey(line)))
    }

    /// Answers every line until the input ends. What scripts print goes to `printed`.
    pub fn serve(
        &mut self,
        mut input: impl BufRead,
        mut output: impl Write,
        mut printed: impl FnMut(&str),
    ) -> io::Result<()> {
        while let Some(line) = read_line(&mut input, MAX_LINE)? {
            let answer = if line.is_cut && !line.text.starts_with('#') {
                let complaint = format!("a line can have at most {MAX_LINE} bytes");
                Some(reply(Err(Refusal::bad_input(complaint))))
            } else {
                self.answer(&line.text)
            };
            self.session.iter_mut().flat_map(Session::take_printed).for_each(|line| printed(&line));
            if let Some(answer) = answer {
                output.write_all(format!("{answer}\n").as_bytes())?;
                output.flush()?;
            }
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<Value, Refusal> {
        let (word, rest) = first_word(line);
        let command = word.to_lowercase();
        if command == "new" {
            let game = Game::new(self.library.clone(), henka_record::parse_setup(rest)?)?;
            (self.session, self.began) = (Some(Session::new(game)?), Instant::now());
            return Ok(json!({}));
        }
        let is_seat =
            self.session.as_ref().is_some_and(|it| it.game().roster().find(word).is_some());
        if let Some(near) = nearest(word, COMMANDS).filter(|near| *near != command && !is_seat) {
            return Err(Refusal::bad_input(format!(
                "no command `{}`; did you mean `{near}`?",
                clipped(word)
            )));
        }
        let no_game = || Refusal::bad_input("there is no game yet; start one with `new VARIANT`");
        let session = self.session.as_mut().ok_or_else(no_game)?;
        let now = || self.began.elapsed().as_millis() as Millis;
        // What the clock brings never comes between a seat's last look and its action.
        if matches!(command.as_str(), "view" | "actions" | "suggest" | "record") {
            session.advance_to(now());
        }
        let game = session.game();
        let usage = |usage: &str| Err(Refusal::bad_input(format!("write it as `{usage}`")));
        match (command.as_str(), rest) {
            ("view", "") => usage("view SEAT|spectator|referee"),
            ("view", who) => Ok(json!(game.view(game.roster().viewer(who)?))),
            ("actions", "") => usage("actions SEAT"),
            ("actions", seat) => actions(game, seat),
            ("propose", "") if !is_seat => usage("propose SEAT"),
            ("propose", seat) if !is_seat => propose(game, seat),
            ("suggest", _) => suggest(game, rest),
            ("undo", "") => session.undo().map(|_| json!({})),
            ("record", "") => Ok(json!({ "record": henka_record::record_text(game, &[]) })),
            ("undo" | "record", _) => usage(&command),
            _ if !is_seat && game.verbs().iter().any(|verb| verb.name == command) => {
                usage(&format!("SEAT {}", clipped(line)))
            }
            _ => {
                session.enter(line)?;
                session.advance_to(now());
                Ok(json!({}))
            }
        }
    }
}

/// An outcome as the protocol writes it, with `ok` first.
pub fn reply(outcome: Result<Value, Refusal>) -> Value {
    match outcome {
        Ok(Value::Object(fields)) => Value::Object(
            [("ok".to_owned(), json!(true))].into_iter().chain(fields).collect::<Map<_, _>>(),
        ),
        Ok(_) => json!({ "ok": true }),
        Err(refusal) => {
            json!({ "ok": false, "reason": refusal.reason.name(), "message": refusal.message })
        }
    }
}

fn actions(game: &Game, seat: &str) -> Result<Value, Refusal> {
    let choices = game.choices(game.roster().seat(seat)?)?;
    let texts: Vec<&str> = choices.list.iter().map(|choice| choice.text.as_str()).collect();
    let mut fields = json!({ "actions": texts, "complete": !choices.cut_short });
    if !choices.open.is_empty() {
        fields["free_text"] = json!(choices.open);
    }
    Ok(fields)
}

fn suggest(game: &Game, text: &str) -> Result<Value, Refusal> {
    let usage = || Refusal::bad_input("write it as `suggest SEAT BOT [seed=N] [candidates=N]`");
    let mut words = words(text).map_err(Refusal::bad_input)?;
    let (mut seed, mut most) = (0, None);
    while let Some((key, value)) = words.last().and_then(|word| word.split_once('=')) {
        match key.to_ascii_lowercase().as_str() {
            "seed" => seed = value.parse::<i128>().map_err(|_| usage())? as u64,
            "candidates" => most = Some(value.parse().map_err(|_| usage())?),
            _ => break,
        }
        words.pop();
    }
    let (seat, bot) = match &words[..] {
        [seat, bot] => (seat, bot.clone()),
        // A command needs no quotes round it.
        [seat, bot, args @ ..] if Bot::is_command(bot) => {
            (seat, args.iter().fold(bot.clone(), |all, arg| format!("{all} {}", quoted(arg))))
        }
        _ => return Err(usage()),
    };
    let (seat, bot) = (game.roster().seat(seat)?, bot.parse::<Bot>()?);
    let advice = bot.advise(game.information_state(seat), seed, &|| false)?;
    let mut fields = json!({ "action": advice.action });
    if let Some(most) = most {
        let candidates = advice.candidates.iter().take(most).map(|(action, it)| {
            let value = (f64::from(it.value) * 1e4).round() / 1e4;
            json!({ "action": action, "visits": it.visits, "value": value })
        });
        fields["candidates"] = candidates.collect();
    }
    Ok(fields)
}

fn propose(game: &Game, seat: &str) -> Result<Value, Refusal> {
    let proposal = game.proposal(game.roster().seat(seat)?)?;
    let dead: Vec<&str> = proposal.dead.iter().map(|stone| game.board().name(stone)).collect();
    Ok(json!({ "dead": dead, "actions": proposal.actions }))
}
