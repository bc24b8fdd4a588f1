//! How a rule says what a seat may do.

use henka_board::PointSet;

use super::Context;
use crate::pipeline::offers::{self, Offer, Withdrawal};
use crate::refusal::{Flow, misuse};
use crate::{ArgKind, Domain, Halt, Hook, Reason, Verb, VerbId};

impl Context<'_> {
    /// The empty points that no rule bars to the colour to move.
    pub fn playable(&mut self) -> Flow<PointSet> {
        offers::playable(self.game, self.board)
    }

    /// Bars points for this turn, at a line of the script. `why` is asked only if somebody wants to
    /// know.
    #[inline]
    pub fn forbid(&mut self, points: &PointSet, line: usize, why: impl FnOnce() -> String) -> Flow {
        let (Hook::Permit, Some(playable)) = (self.hook, &mut self.game.agenda.playable) else {
            return misuse("points can be barred only in `permit`");
        };
        *playable -= points;
        let unanswered = self.game.agenda.inquiry.as_ref().filter(|inquiry| inquiry.bar.is_none());
        if let Some(point) = unanswered.and_then(|inquiry| (&inquiry.points & points).first()) {
            let (rule, point) = (self.layer().short_name(), self.board().name(point));
            let why = why();
            let mut bar =
                self.refusal(Reason::Forbidden, format!("`{rule}` bars {point}: {why}"), line);
            bar.for_players = Some(format!("{point} is barred: {why}").into());
            self.game.agenda.inquiry.iter_mut().for_each(|inquiry| inquiry.bar = Some(bar.clone()));
        }
        Ok(())
    }

    /// The verb of a name.
    pub fn verb_id(&self, name: &str) -> Flow<VerbId> {
        self.game.stack.verb_named(name).map_err(Halt::Misuse)
    }

    /// A verb of the game.
    #[inline]
    pub fn verb(&self, verb: VerbId) -> &Verb {
        self.game.stack.verb(verb)
    }

    #[inline]
    fn check_offerable(&self, verb: VerbId) -> Flow {
        self.only_in(Hook::Offer, "verbs can be offered or withdrawn only in `offer`")?;

        match verb {
            VerbId::RESIGN | VerbId::DEAD | VerbId::AGREE | VerbId::RESUME => {
                misuse(format!("only the referee offers `{}`", self.verb(verb).name))
            }
            _ => Ok(()),
        }
    }

    /// Says which numbers a verb can take at all. Any other is bad input, whoever is to act.
    pub fn set_range(&mut self, verb: &str, numbers: Domain) -> Flow {
        self.may_change()?;
        let verb = self.verb_id(verb)?;
        if !matches!(
            self.game.stack.verb(verb).args.first(),
            Some(ArgKind::Whole | ArgKind::Number)
        ) {
            return misuse("only a verb that begins with a number has a range");
        }
        let ranges = &mut self.game.state.proceedings_mut().ranges;
        ranges.retain(|(known, _)| *known != verb);
        ranges.push((verb, numbers));
        Ok(())
    }

    /// The range that has been set for a verb.
    #[inline]
    pub fn range(&self, verb: VerbId) -> Option<Domain> {
        self.game.state.proceedings().range(verb).cloned()
    }

    /// Offers a verb, with a domain for each of its arguments.
    #[inline]
    pub fn offer(&mut self, verb: VerbId, domains: impl IntoIterator<Item = Domain>) -> Flow {
        self.check_offerable(verb)?;
        let mut offer = Offer { verb, layer: Some(self.layer), domains: Default::default() };
        for domain in domains {
            offer.domains.push(match domain {
                Domain::Playable if self.game.plan.has(Hook::Permit) => {
                    Domain::Points(self.playable()?)
                }
                other => other,
            });
        }
        self.game.offers.others.push(offer);
        Ok(())
    }

    /// Whether the running rule narrows a verb's arguments by those before them.
    #[inline]
    pub fn narrows(&self, verb: VerbId) -> bool {
        self.layer().rule.narrows(&self.verb(verb).name)
    }

    /// Words the refusal of a value that a verb's offer leaves out: of one argument, counted from
    /// 0, or else of any. `why` is asked only if somebody wants to know.
    #[inline]
    pub fn word_refusal(
        &mut self,
        verb: VerbId,
        argument: Option<usize>,
        line: usize,
        why: impl FnOnce() -> String,
    ) -> Flow {
        self.only_in(Hook::Offer, "an offer can be given a refusal only in `offer`")?;
        if let Some(mut inquiry) = self.game.agenda.inquiry.take() {
            inquiry.refusals.push((verb, argument, self.refusal(Reason::Forbidden, why(), line)));
            self.game.agenda.inquiry = Some(inquiry);
        }
        Ok(())
    }

    /// Takes points out of go's own offer of `play`, and of no other verb's.
    #[inline]
    pub fn withdraw_points(
        &mut self,
        points: &PointSet,
        line: usize,
        why: impl FnOnce() -> String,
    ) -> Flow {
        self.check_offerable(VerbId::PLAY)?;
        let offered = self.game.offers.playable.take().unwrap_or_else(|| self.position().empty());
        self.game.offers.playable = Some(&offered - points);
        match self.game.agenda.inquiry.as_ref().is_some_and(|it| it.points.intersects(points)) {
            true => self.word_refusal(VerbId::PLAY, None, line, why),
            false => Ok(()),
        }
    }

    /// Withdraws a verb, whichever rule offers it, at a line of the script.
    #[inline]
    pub fn withdraw(&mut self, verb: VerbId, line: usize) -> Flow {
        self.check_offerable(verb)?;
        self.game.offers.withdrawn.push(Withdrawal { verb, layer: self.layer, line });
        Ok(())
    }
}
