//! The other values of a variant's options.

use henka_game::{Game, Library, OptionKind, OptionSpec, Setup, Value};

/// The top of a range is tried only up to this, since it may be the size of something.
const HIGHEST_TRIED: i64 = 16;

/// The setup with one more option set, in every way that is worth trying, and whether that option
/// is the variant's own and not one of those that every game has.
pub(super) fn other_settings(
    library: &dyn Library,
    setup: &Setup,
    game: &Game,
) -> Vec<(Setup, bool)> {
    let common = common_options(library, game);
    let options = game.options();
    let open = options.iter().filter(|(spec, _)| setup.options.iter().all(|it| it.0 != spec.name));
    let settings = open.flat_map(|(spec, value)| {
        let mut values = values(&spec.kind, value);
        values.sort();
        values.dedup();
        values.retain(|other| *other != value.to_string());
        let is_own = game.rules().count() == 1 || !common.contains(spec);
        values.into_iter().map(move |other| {
            let mut setup = setup.clone();
            setup.options.push((spec.name.clone(), other));
            (setup, is_own)
        })
    });
    settings.collect()
}

fn common_options(library: &dyn Library, game: &Game) -> Vec<OptionSpec> {
    let base = library.find(henka_game::Source::RULE, library.base());
    let known = henka_game::Known { options: game.options(), colours: game.roster().colours() };
    let mut declaration = henka_game::Declaration::default();
    // The game was made with this rule, so it does not fail now.
    let _ = base.and_then(|base| library.compile(&base)?.define(&known, &mut declaration));
    declaration.options
}

fn values(kind: &OptionKind, value: &Value) -> Vec<String> {
    match (kind, value) {
        (OptionKind::Or(kind, words), _) => [values(kind, value), words.clone()].concat(),
        // A script most easily takes for granted that a list has some items, or several.
        (OptionKind::List(_), Value::List(items)) => {
            vec![String::new(), items.first().map(Value::to_string).unwrap_or_default()]
        }
        (OptionKind::Flag, _) => vec!["true".to_owned(), "false".to_owned()],
        (OptionKind::Word(words), _) => words.clone(),
        (&OptionKind::Whole(least, most), &Value::Whole(now)) => {
            let ends = [least, most].into_iter().filter(|end| end.abs() <= HIGHEST_TRIED);
            let near = [now.saturating_sub(1), now.saturating_add(1)];
            ends.chain(near)
                .filter(|it| (least..=most).contains(it))
                .map(|it| it.to_string())
                .collect()
        }
        (&OptionKind::Number { step, .. }, &Value::Number(now)) => {
            [0.0, now + step.max(0.5)].map(|number| Value::Number(number).to_string()).to_vec()
        }
        // Neither square nor with a centre, which a script most easily takes for granted.
        (OptionKind::Size, _) => vec!["6x4".to_owned()],
        _ => Vec::new(),
    }
}
