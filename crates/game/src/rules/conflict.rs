//! What keeps two rules from being in force together.

use henka_text::listed;

use super::{Layer, Stack};
use crate::state::RuleId;
use crate::{Hook, OptionKind, Refusal, Verb};

/// The slot of the rule that declares the common options.
pub(super) const BASICS: &str = "basics";

/// What only one rule can own: its name, how a player would say it, and the hook that claims it.
const SLOTS: [(&str, &str, Option<Hook>); 9] = [
    (BASICS, "the basic rules of go", None),
    ("board", "the board", Some(Hook::Board)),
    ("seats", "the seats", None),
    ("boards", "the number of boards", None),
    ("turns", "the turn order", Some(Hook::NextColour)),
    ("pace", "which board moves next", Some(Hook::Ready)),
    ("captures", "how captures resolve", Some(Hook::Captures)),
    ("winner", "who wins", Some(Hook::Outcome)),
    ("sight", "who sees what", Some(Hook::Tell)),
];

fn changes_seats(layer: &Layer) -> bool {
    let declaration = &layer.declaration;
    declaration.colours.is_some() || declaration.seats.iter().any(|seat| !seat.official)
}

fn counts_boards(layer: &Layer) -> bool {
    layer.spans_boards() || !layer.declaration.sizes.is_empty()
}

/// All that a rule claims, as a player would say it.
fn claims(layer: &Layer) -> Vec<String> {
    let declaration = &layer.declaration;
    let mut slots: Vec<&str> = declaration.claims.iter().map(String::as_str).collect();
    slots.extend(
        SLOTS.iter().filter(|it| it.2.is_some_and(|hook| layer.rule.has(hook))).map(|it| it.0),
    );
    slots.extend(changes_seats(layer).then_some("seats"));
    slots.extend(counts_boards(layer).then_some("boards"));
    let spoken = |slot| SLOTS.iter().find(|it| it.0 == slot).map_or(slot, |it| it.1).to_owned();
    let mut claims: Vec<String> = slots.into_iter().map(spoken).collect();
    let handled = Verb::basic().into_iter().filter(|verb| layer.rule.handles(&verb.name));
    claims.extend(handled.map(|verb| format!("what `{}` does", verb.name)));
    let officials = declaration.seats.iter().filter(|seat| seat.official);
    claims.extend(officials.map(|seat| format!("the seat `{}`", seat.name)));
    claims.extend(declaration.ties_go_to.map(|_| "who wins a tie".to_owned()));
    claims.dedup();
    claims
}

/// Why two rules cannot both be in force, to follow their names.
fn clash(a: &Layer, b: &Layer) -> Option<String> {
    let theirs = claims(b);
    let mut both = claims(a);
    both.retain(|claim| theirs.contains(claim));
    if !both.is_empty() {
        return Some(format!("both decide {}", listed(both, "and")));
    }
    let differs = |verb: &&Verb| {
        b.declaration
            .verbs
            .iter()
            .any(|other| other.is_called(&verb.name) && other.args != verb.args)
    };
    if let Some(verb) = a.declaration.verbs.iter().find(differs) {
        return Some(format!("each has its own way to say `{}`", verb.name));
    }
    let fixed = |layer: &Layer, key| {
        let (_, value) = layer.declaration.fixed.iter().find(|(name, _)| name == key)?;
        Some(value.to_string())
    };
    let differing = a.declaration.fixed.iter().find_map(|(key, value)| {
        let other = fixed(b, key).filter(|other| *other != value.to_string())?;
        Some(format!("one works only with {key}={value} and the other only with {key}={other}"))
    });
    let deprived = |needy: &Layer, other: &Layer| {
        let taken = &other.declaration.takes_away;
        let need = needy.declaration.needs.iter().find(|need| taken.contains(need)).cloned();
        let mut fixed = needy.declaration.fixed.iter();
        let dropped = fixed.find(|(key, _)| other.declaration.dropped.contains(key));
        let need = need.map(|need| spoken_need(&need).to_owned());
        let need = need.or(dropped.map(|(key, value)| format!("{key}={value}")))?;
        let (needy, other) = (needy.short_name(), other.short_name());
        Some(format!("`{needy}` needs {need}, which `{other}` does away with"))
    };
    let unfit = || beyond_range(a, b).or_else(|| beyond_range(b, a));
    differing.or_else(|| deprived(a, b)).or_else(|| deprived(b, a)).or_else(unfit)
}

/// Why not, if one rule fixes an option at a value that another's option of that name cannot take.
fn beyond_range(fixer: &Layer, other: &Layer) -> Option<String> {
    let mut specs = other.declaration.options.iter().filter(|_| !other.is_base());
    specs.find_map(|spec| {
        let (key, value) = fixer.declaration.fixed.iter().find(|(key, _)| *key == spec.name)?;
        let (fixer, other) = (fixer.short_name(), other.short_name());
        let why = format!("`{fixer}` works only with {key}={value}, which `{other}` cannot have");
        spec.kind.parse(&value.to_string()).is_none().then_some(why)
    })
}

/// Whether a rule is another, or builds on it by any number of steps.
pub(super) fn rests_on(supports: &[(String, String)], rule: &str, other: &str) -> bool {
    let mut reached = vec![rule];
    while let Some((_, next)) = supports
        .iter()
        .find(|(from, to)| reached.contains(&from.as_str()) && !reached.contains(&to.as_str()))
    {
        reached.push(next);
    }
    reached.contains(&other)
}

/// The name by which the players asked for a rule.
fn asked_for<'a>(layers: &'a [Layer], layer: &'a Layer) -> &'a str {
    layers.iter().find(|head| head.id == layer.family).unwrap_or(layer).short_name()
}

pub(super) fn check_claims(layers: &[Layer], supports: &[(String, String)]) -> Result<(), Refusal> {
    for (index, later) in layers.iter().enumerate() {
        for earlier in &layers[..index] {
            let was_named = earlier.is_named() && !earlier.is_base();
            let why = match rests_on(supports, &later.name, &earlier.name) {
                true => was_named.then(|| {
                    clash(earlier, later).unwrap_or("the second has the first in it already".into())
                }),
                false => clash(earlier, later),
            };
            if let Some(why) = why {
                let (a, b) = (asked_for(layers, earlier), asked_for(layers, later));
                return Err(Refusal::conflict(format!("`{a}` and `{b}` do not combine: {why}")));
            }
        }
    }
    Ok(())
}

/// Whether a rule is of the kind that could be to blame for a lack.
type Suspect = fn(&Layer) -> bool;

/// A need as a player would say it.
fn spoken_need(need: &str) -> &str {
    match need {
        "lattice" => "a board with rows and columns",
        "sides" => "a board with opposite sides",
        "edge" => "a board with an edge",
        "centre" => "a centre point",
        "two colours" => "just two colours",
        "one board" => "a single board",
        other => other,
    }
}

/// If the board or the seats do not meet a need, who could be to blame.
fn lack(need: &str, stack: &Stack) -> Option<Suspect> {
    let (grid, roster) = (stack.graph.grid(), &stack.roster);
    let has_sides = grid.is_some_and(|grid| !grid.open_sides().is_empty());
    let of_board: Suspect = |layer| layer.rule.has(Hook::Board);
    let (met, suspect) = match need {
        "lattice" => (grid.is_some(), of_board),
        "sides" => (has_sides, of_board),
        "edge" => (!stack.graph.edge().is_empty(), of_board),
        "centre" => {
            (grid.is_some_and(|it| it.lattices().all(|it| it.centre().is_some())), of_board)
        }
        "two colours" => (roster.colours.iter().count() == 2, changes_seats as _),
        "one board" => (roster.boards == 1 && stack.graph.parts().is_empty(), counts_boards as _),
        _ => return None,
    };
    (!met).then_some(suspect)
}

impl Stack {
    /// Whether a rule with this need could join the rules in force.
    pub fn provides(&self, need: &str) -> bool {
        let mut taken = self.in_force().flat_map(|layer| &layer.declaration.takes_away);
        lack(need, self).is_none() && taken.all(|taken| taken != need)
    }
}

/// Checks that the board and the seats give a rule what it needs.
pub(super) fn check_needs(layer: &Layer, stack: &Stack) -> Result<(), Refusal> {
    let mut needs = layer.declaration.needs.iter();
    let lacking = needs.find_map(|need| Some((spoken_need(need), lack(need, stack)?)));
    let Some((wanted, suspect)) = lacking else { return Ok(()) };
    let culprit = stack.in_force().rfind(|layer| suspect(layer));
    let culprit = culprit.map(|layer| format!("`{}`", asked_for(&stack.layers, layer)));
    Err(Refusal::conflict(format!(
        "`{}` needs {wanted}, which {} does not have",
        asked_for(&stack.layers, layer),
        culprit.as_deref().unwrap_or("this game")
    )))
}

/// Whether a decree says again what a rule says, or only throws one of its switches. With another
/// player, line or number it is a rule of its own.
fn repeats(later: &Layer, layer: &Layer) -> bool {
    let mut terms = later.declaration.options.iter().filter(|spec| spec.kind != OptionKind::Flag);
    later.name == layer.name
        && terms.all(|spec| later.options.text(&spec.name) == layer.options.text(&spec.name))
}

/// Puts in force every rule that no later decree in force clashes with or repeats.
pub(super) fn suspend_clashing(layers: &mut [Layer]) {
    let mut suspended: Vec<RuleId> = Vec::new();
    for (index, layer) in layers.iter().enumerate().rev() {
        let overrules = |later: &Layer| {
            let stands = later.decree.is_some() && !suspended.contains(&later.family);
            stands
                && later.family != layer.family
                && (repeats(later, layer) || clash(layer, later).is_some())
        };
        if layers[index + 1..].iter().any(overrules) {
            suspended.push(layer.family);
        }
    }
    layers.iter_mut().for_each(|layer| layer.in_force = !suspended.contains(&layer.family));
}

fn decides_seats(layer: &Layer) -> bool {
    changes_seats(layer) || counts_boards(layer) || !layer.declaration.seats.is_empty()
}

/// The refusal of a decree that would add these layers.
fn undecreeable(added: &[Layer], why: &str) -> Refusal {
    let name = added.last().map_or("", Layer::short_name);
    Refusal::conflict(format!("`{name}` cannot be decreed: {why}"))
}

/// Checks that a decree's own layers leave the seats and the boards as they are.
pub(super) fn check_seats_stay(added: &[Layer]) -> Result<(), Refusal> {
    if added.iter().any(counts_boards) {
        return Err(undecreeable(added, "it would change the number of boards"));
    }
    if added.iter().any(decides_seats) {
        return Err(undecreeable(added, "it would change the seats"));
    }
    Ok(())
}

/// The refusal of a change from some layers to others whose graph has points of its own.
pub(super) fn needs_new_points(before: &[Layer], after: &[Layer]) -> Refusal {
    match after.get(before.len()..) {
        Some(added @ [_, ..]) => undecreeable(added, "it needs points that the board never had"),
        _ => Refusal::conflict("that would need points that the board never had"),
    }
}

/// Checks that a decree suspends no rule that the seats depend on, and can itself work.
pub(super) fn check_decree(before: &Stack, after: &Stack) -> Result<(), Refusal> {
    let added = &after.layers[before.layers.len()..];
    if let Some(layer) = after.layers.iter().find(|layer| decides_seats(layer) && !layer.in_force) {
        let why = format!("it would suspend `{}`, which decides the seats", layer.short_name());
        return Err(undecreeable(added, &why));
    }
    added.iter().try_for_each(|layer| check_needs(layer, after))
}
