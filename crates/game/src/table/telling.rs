//! Who is told what. Without a sight rule, everybody is told everything.

use std::sync::Arc;

use henka_board::{Board, PointSet};
use henka_stones::Colour;

use super::Table;
use crate::belief::{Belief, Beliefs, Try};
use crate::event::{Edit, Told};
use crate::refusal::Flow;
use crate::state::Phase;
use crate::{Action, Audience, Call, Event, Halt, Hook, Notice, Reason, Refusal, Seat, Viewer};

/// The most events that one action can raise.
const MAX_EVENTS: usize = 5000;

impl Table {
    /// Raises a rule's own event, for an audience or else for all who may know it.
    ///
    /// Under a sight rule, what is said because of a move reaches only those whom that rule
    /// chooses. Anything else is announced to all, and its points are shown to the seat that acts.
    pub fn say(&mut self, mut event: Event, audience: Option<Audience>) -> Flow {
        if self.hook().only_asks() {
            return self.may_change();
        }
        if !self.telling {
            return Ok(());
        }
        if self.pending.len() + self.told.len() >= MAX_EVENTS {
            return Err(Halt::Misuse(format!("one action can raise at most {MAX_EVENTS} events")));
        }
        let actor = self.context.actor;
        event.board = Some(self.context.board).filter(|_| actor.is_some() || self.state.moves > 0);
        event.seat = event.seat.or(actor);
        event.colour = event.colour.or(actor.and_then(|seat| self.holding(seat)));
        event.vague = without_points(&event.template, self.board()).map(Into::into);
        self.pending.push(match audience {
            Some(audience) => Notice::to(audience, event),
            None if self.hook().only_tells() => Notice::to(Audience::EVERYONE, event),
            None if self.hook().follows_move() => Notice::secret(event),
            None => Notice { shown: actor.into_iter().collect(), ..Notice::announced(event) },
        });
        Ok(())
    }

    /// Whether anybody would hear of an event. Nobody does in a probe or a playout.
    pub fn is_heard(&self) -> bool {
        self.telling
    }

    /// The notice that the sight rule is deciding.
    pub fn notice(&mut self) -> Flow<&mut Notice> {
        self.work.notice.as_mut().ok_or_else(|| Halt::Misuse("that event has been told".into()))
    }

    /// Those on whose boards are all the stones that the notice takes away or moves.
    pub fn witnesses(&self) -> Audience {
        let edit = self.work.notice.as_ref().and_then(|notice| notice.edit.as_ref());
        let knows = |viewer| {
            let beliefs = self.state.beliefs.as_ref().and_then(|all| all.of(viewer));
            edit.zip(beliefs).is_some_and(|(edit, beliefs)| {
                edit.gone.iter().all(|point| beliefs[self.context.board].stones.contains_key(point))
            })
        };
        let seats: Audience = self.roster().seats().filter(|it| knows(Viewer::Seat(*it))).collect();
        if knows(Viewer::Spectator) { seats | Audience::SPECTATORS } else { seats }
    }

    /// The points on which all of an audience see a stone.
    pub fn seen_by(&self, audience: Audience) -> Flow<PointSet> {
        if !self.hook().only_tells() && self.hook() != Hook::Panels {
            return Err(Halt::Misuse(
                "only `tell`, `remark` and `panels` know what is seen".into(),
            ));
        }
        let Some(beliefs) = &self.state.beliefs else { return Ok(self.position().occupied()) };
        let viewers = self.roster().seats().map(Viewer::Seat).chain([Viewer::Spectator]);
        let boards = viewers.filter(|it| audience.includes(*it)).filter_map(|it| beliefs.of(it));
        let seen = boards.map(|boards| boards[self.context.board].stones.keys().copied().collect());
        Ok(seen.reduce(|all: PointSet, next| &all & &next).unwrap_or_default())
    }

    /// Lets an audience see what is truly on some points, or else believe them empty.
    pub fn show(&mut self, audience: Audience, points: &PointSet, truly: bool) -> Flow {
        if !self.hook().only_tells() {
            return Err(Halt::Misuse("only `tell` and `remark` decide what is seen".into()));
        }
        let (board, lane) = (self.context.board, &self.state.lanes[self.context.board]);
        let Some(beliefs) = &mut self.state.beliefs else { return Ok(()) };
        for belief in Arc::make_mut(beliefs).among(audience, board) {
            for point in points.iter() {
                match self.positions[board].at(point).filter(|_| truly) {
                    Some(colour) => {
                        belief.stones.insert(point, (colour, lane.mark_at(point).cloned()))
                    }
                    None => belief.stones.remove(&point),
                };
            }
        }
        Ok(())
    }

    /// Tells everybody, whatever a sight rule would say.
    pub(super) fn proclaim(&mut self, event: impl FnOnce() -> Event) {
        if self.telling {
            self.pending.push(Notice::to(Audience::EVERYONE, event()));
        }
    }

    /// Reports a change of stones, which under a sight rule nobody learns of by default.
    pub(super) fn raise(&mut self, event: Event, edit: Option<Edit>) {
        let event = Event { board: Some(self.context.board), ..event };
        self.pending.push(Notice { edit, ..Notice::secret(event) });
    }

    /// The rule that hides things, while it does.
    pub(super) fn sight(&self) -> Option<usize> {
        self.stack.owner(Hook::Tell).filter(|_| self.state.phase == Phase::Play)
    }

    fn beliefs_mut(&mut self) -> Option<&mut Beliefs> {
        self.state.beliefs.as_mut().map(Arc::make_mut)
    }

    pub(super) fn forget_last_move(&mut self) {
        let board = self.context.board;
        for belief in
            self.beliefs_mut().into_iter().flat_map(|it| it.among(Audience::EVERYONE, board))
        {
            belief.played.clear();
            belief.captured.clear();
        }
    }

    pub(super) fn forget_tries(&mut self) {
        if let Some(beliefs) = self.beliefs_mut() {
            beliefs.tries.clear();
        }
    }

    /// Tells of a move, and lets the sight rule remark on it.
    #[inline]
    pub(super) fn tell_move(&mut self) -> Flow {
        if !self.telling {
            return Ok(());
        }
        self.flush()?;
        if self.sight().is_some() {
            self.call_each(Call::Plain(Hook::Remark))?;
            self.on_annexes(|table| table.call_each(Call::Plain(Hook::Remark)))?;
        }
        self.flush()
    }

    /// Passes every pending event through the sight rule, into the log.
    pub(super) fn flush(&mut self) -> Flow {
        if !self.telling {
            return Ok(());
        }
        let sight = self.sight();
        match sight {
            Some(sight) => self.keep_beliefs(sight)?,
            None => self.state.beliefs = None,
        }
        while !self.pending.is_empty() {
            for notice in std::mem::take(&mut self.pending) {
                let notice = match sight {
                    _ if notice.settled => notice,
                    Some(sight) => self.consult(sight, notice, Audience::EVERYONE)?,
                    None => Notice { shown: Audience::EVERYONE, ..notice },
                };
                if let (Some(to), Some(beliefs)) = (&notice.carries, self.beliefs_mut()) {
                    let board = notice.event.board.unwrap_or(0);
                    beliefs.among(Audience::EVERYONE, board).for_each(|belief| belief.carry(to));
                }
                self.log(notice);
            }
        }
        Ok(())
    }

    fn log(&mut self, notice: Notice) {
        let Notice { event, announced, shown, disguised, .. } = notice;
        self.told.push(Told { event, announced, shown, disguised, moves: self.state.moves });
    }

    /// Lets the sight rule decide a notice, and edits the beliefs of those `among` to match.
    fn consult(&mut self, sight: usize, notice: Notice, among: Audience) -> Flow<Notice> {
        let board = notice.event.board.unwrap_or(0);
        self.work.notice = Some(notice.clone());
        self.on_board(board, |table| table.call(sight, Call::Plain(Hook::Tell)))?;
        let notice = self.work.notice.take().unwrap_or(notice);
        if let (Some(edit), Some(beliefs)) = (&notice.edit, self.beliefs_mut()) {
            let (shown, disguised) = (notice.shown & among, notice.disguised & among);
            beliefs.among(shown, board).for_each(|belief| belief.apply(edit, false));
            beliefs
                .among(disguised.without(shown), board)
                .for_each(|belief| belief.apply(edit, true));
            if let Some(taker) = edit.taker {
                let hearers = beliefs.among(shown | disguised | notice.announced, board);
                hearers.for_each(|belief| belief.prisoners[taker] += edit.gone.len() as u32);
            }
        }
        Ok(notice)
    }

    /// Everybody looks at the boards afresh when a sight rule comes into force, and so does a
    /// seat that takes up another colour.
    fn keep_beliefs(&mut self, sight: usize) -> Flow {
        let (keeper, holding) = (self.stack.layers[sight].id, self.state.holding.to_vec());
        match self.state.beliefs.as_deref() {
            Some(known) if known.keeper == keeper => {
                let changed = |seat: &Seat| {
                    let now = holding[seat.index()];
                    now.is_some() && now != known.holding[seat.index()]
                };
                let newcomers: Audience = self.roster().seats().filter(changed).collect();
                newcomers.seats().try_for_each(|seat| {
                    if let Some(beliefs) = self.beliefs_mut() {
                        beliefs.holding[seat.index()] = holding[seat.index()];
                    }
                    self.look_afresh(sight, Some(seat))
                })
            }
            known => {
                let fresh = |lane: &crate::state::Lane| Belief {
                    prisoners: lane.prisoners,
                    ..Belief::default()
                };
                let boards: Vec<Belief> = self.state.lanes.iter().map(fresh).collect();
                self.state.beliefs = Some(Arc::new(Beliefs {
                    keeper,
                    since: self.logged + self.told.len(),
                    viewers: known.map_or(vec![boards; holding.len() + 1], |it| it.viewers.clone()),
                    holding,
                    tries: Vec::new(),
                }));
                self.look_afresh(sight, None)
            }
        }
    }

    /// Shows the boards from nothing: to one seat, or else to everybody.
    fn look_afresh(&mut self, sight: usize, seat: Option<Seat>) -> Flow {
        (0..self.positions.len()).try_for_each(|board| self.look_at(sight, board, seat))
    }

    fn look_at(&mut self, sight: usize, board: usize, seat: Option<Seat>) -> Flow {
        let lookers = seat.map_or(Audience::EVERYONE, Audience::from);
        for belief in self.beliefs_mut().into_iter().flat_map(|it| it.among(lookers, board)) {
            (belief.stones, belief.played) = Default::default();
        }
        for owner in Colour::ALL {
            let points: Vec<_> = self.positions[board].stones_of(owner).iter().collect();
            if points.is_empty() {
                continue;
            }
            let lane = &self.state.lanes[board];
            let come = points.iter().map(|at| (*at, lane.mark_at(*at).cloned())).collect();
            let event = Event { seat, points, board: Some(board), ..Event::new("stones", "") };
            let edit = Some(Edit { come, ..Edit::of(owner) });
            self.consult(sight, Notice { edit, ..Notice::secret(event) }, lookers)?;
        }
        Ok(())
    }

    /// Words a refusal for the seat, and says whether the sight rule was asked to tell of it.
    pub(crate) fn refuse(&mut self, seat: Seat, action: &Action, halt: Halt) -> (Refusal, bool) {
        let obstacle = if let Halt::Occupied(point) = halt { Some(point) } else { None };
        let refusal = self.explain(halt);
        let is_about_stones = !matches!(
            refusal.reason,
            Reason::BadInput | Reason::NotYourTurn | Reason::ScriptError | Reason::Conflict
        );
        let Some(sight) = self.sight().filter(|_| is_about_stones && self.may_be_stuck(seat))
        else {
            return (refusal, false);
        };
        // What the seat's own board would refuse is no secret.
        if let Err(Halt::Refused(known)) = self.as_known_to(Viewer::Seat(seat)).admit(seat, action)
        {
            return (*known, false);
        }
        let event = Event {
            seat: Some(seat),
            colour: self.holding(seat),
            board: Some(self.roster().spec(seat).board),
            points: action.points(),
            ..Event::new("refused", "").with("reason", refusal.reason.name())
        };
        let mut reason = String::new();
        let told = self.transact(|table| {
            let notice = Notice { obstacle, ..Notice::secret(event) };
            let mut notice = table.consult(sight, notice, Audience::EVERYONE)?;
            reason = notice.reply.take().unwrap_or_else(|| "illegal".to_owned());
            notice.event = word_try(notice.event, &reason);
            let struck = notice.shown.has(seat);
            if let Some(beliefs) = table.beliefs_mut() {
                beliefs.tries.push(Try { seat, action: action.clone(), struck });
            }
            table.log(notice);
            table.flush()
        });
        match told {
            Ok(()) => {
                let message = format!("`{}` {}", self.stack.action_text(action), verdict(&reason));
                (Refusal::new(Reason::named(&reason), message), true)
            }
            Err(halt) => (self.explain(halt), false),
        }
    }
}

/// Words for a refused try that hold nothing but its reason.
fn verdict(reason: &str) -> String {
    match (reason, reason.strip_prefix("occupied-")) {
        (_, Some(colour)) => format!("is refused: a {colour} stone is there"),
        ("occupied", _) => "is refused: a stone is there".to_owned(),
        ("suicide", _) => "is refused: it would be suicide".to_owned(),
        ("ko", _) => "is refused: the ko rule bars it".to_owned(),
        ("forbidden", _) => "is refused: a rule bars it".to_owned(),
        ("illegal", _) => "is illegal".to_owned(),
        (other, _) => format!("is refused: {other}"),
    }
}

fn word_try(event: Event, reason: &str) -> Event {
    let at = if event.points.is_empty() { "" } else { " at {points}" };
    let template = format!("A try by {{who}}{at} {}", verdict(reason)).into();
    let vague = Some(format!("A try by {{who}} {}", verdict(reason)).into());
    Event { template, vague, ..event.with("reason", reason) }
}

/// A sentence with any point that a rule wrote straight into it taken out, if there is one.
fn without_points(sentence: &str, board: &Board) -> Option<String> {
    const HIDDEN: &str = "{points}";
    let mut words: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        let name = word.trim_matches(|letter: char| letter.is_ascii_punctuation());
        let is_name = name.contains(char::is_uppercase) && name == name.to_uppercase();
        if !is_name || board.point(name).is_err() {
            words.push(word.to_owned());
        } else {
            words.pop_if(|last| last.starts_with(HIDDEN));
            words.push(word.replace(name, HIDDEN));
        }
    }
    Some(words.join(" ")).filter(|vague| vague != sentence)
}
