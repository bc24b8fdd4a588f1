//! Seats that a bot plays.

use std::io;
use std::rc::Rc;

use henka_bot::Bot;
use henka_game::{Dice, Refusal, Roster, Seat, Viewer};
use henka_session::{BotFailure, action_cap};
use henka_text::{clipped, counted};

use crate::terminal::Terminal;

/// Keeps a bot's seed apart from the lot's, which it must not be able to foretell.
const SALT: u64 = 0x5EA7_ED00_B075;

/// A bot, with the names by which it was seated. Names outlast a reload, as seats may not.
struct Seated {
    seat: String,
    name: String,
    bot: Rc<Bot>,
}

#[derive(Default)]
pub struct Bots {
    seated: Vec<Seated>,
    /// Whether one has failed, so that they wait for a person's word.
    pub have_stalled: bool,
}

impl Bots {
    /// From settings of the form `SEAT=BOT`.
    pub fn seated(settings: &[String], roster: &Roster) -> Result<Self, Refusal> {
        let mut bots = Self::default();
        for setting in settings {
            let (seat, bot) = setting.split_once('=').ok_or_else(|| {
                let setting = clipped(setting);
                Refusal::bad_input(format!("write `{setting}` as SEAT=BOT, such as white=random"))
            })?;
            bots.seat(roster, seat.trim(), bot.trim())?;
        }
        Ok(bots)
    }

    /// Gives a seat to a bot, or with `human` to a person.
    pub fn seat(&mut self, roster: &Roster, seat: &str, name: &str) -> Result<(), Refusal> {
        let spec = roster.spec(roster.seat(seat)?);
        if spec.official {
            return Err(Refusal::bad_input(format!("{} is not a player's seat", spec.name)));
        }
        let bot = (!name.eq_ignore_ascii_case("human")).then(|| name.parse()).transpose()?;
        let (seat, name) = (spec.name.clone(), name.to_owned());
        self.seated.retain(|known| known.seat != seat);
        self.seated.extend(bot.map(|bot| Seated { seat, name, bot: Rc::new(bot) }));
        self.have_stalled = false;
        Ok(())
    }

    pub fn settings(&self) -> impl Iterator<Item = String> {
        self.seated.iter().map(|it| format!("{}={}", it.seat, it.name))
    }

    fn at(&self, seat: &str) -> Option<&Seated> {
        self.seated.iter().find(|it| it.seat == seat)
    }
}

impl Terminal {
    pub fn has_bot(&self, seat: Seat) -> bool {
        self.bots.at(self.game().roster().name(seat)).is_some()
    }

    /// Lets bots act until it is a person's turn, the game is over or one of them fails.
    pub fn let_bots_act(&mut self) -> io::Result<()> {
        let mut actions = 0;
        while let Some(&seat) = self.queue.first().filter(|seat| self.has_bot(**seat)) {
            if self.bots.have_stalled {
                break;
            }
            let name = self.game().roster().name(seat).to_owned();
            if self.sees_all() && (self.console.is_interactive() || self.for_referee) {
                self.present()?;
            } else if self.sees_all() {
                let events = self.news.take(&self.session.game().view(Viewer::Referee));
                self.announce("", &events)?;
            } else if actions == 0 && self.console.is_interactive() {
                // The events wait for the next prompt, so that none scrolls away unread.
                self.draw_screen(&self.game().view(self.viewer()))?;
                self.console.say(&format!("Waiting for {name} …"))?;
            }
            actions += 1;
            let acted = match actions > action_cap(self.game()) {
                true => Err(format!("bots have made {} in a row", counted(actions - 1, "action"))),
                false => self.let_bot_act(seat, &name),
            };
            if let Err(why) = acted {
                self.bots.have_stalled = true;
                self.warnings.push(format!(
                    "{name}'s bot has stopped: {why}\nThe game is kept. `seat {name}` tries again, \
                     `seat {name} BOT` seats another bot, and `seat {name} human` a person."
                ));
            }
        }
        Ok(())
    }

    fn let_bot_act(&mut self, seat: Seat, name: &str) -> Result<(), String> {
        let Some(bot) = self.bots.at(name).map(|seated| seated.bot.clone()) else { return Ok(()) };
        let seed = Dice::new(self.game().setup().seed as u64 ^ SALT ^ seat.index() as u64).roll();
        let acted = self.change(Some(seat), |session| session.let_take_turn(&*bot, seat, seed));
        acted.map_err(|BotFailure { refusal, action }| match action {
            None => refusal.message,
            Some(action) if self.may_see(Viewer::Seat(seat)) => {
                format!("`{}` is refused: {refusal}", clipped(&action))
            }
            Some(_) => "its action is refused".to_owned(),
        })
    }
}
