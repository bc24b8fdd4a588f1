//! The functions of the API that are written in Rhai. To a script they are like any other: an error
//! is shown at the script's own call, and the work is charged at a fixed price.

use std::sync::LazyLock;

use henka_board::PointSet;
use henka_game::Source;

use super::Args;
use super::native::{Body, Native, Note, Parameter};
use crate::compiler::{Code, Folds};
use crate::program::Program;
use crate::registry::{Form, Kind};
use crate::sandbox::{refund, spend, spent};
use crate::stage::Stage;
use crate::stop::{Flow, Stop};
use crate::value::{Value, token};

const TEXT: &str = include_str!("prelude.rhai");

/// Read from the comments alone, so that the engine can be made before the prelude is compiled.
pub(super) static FUNCTIONS: LazyLock<Vec<Native>> = LazyLock::new(|| {
    let described = TEXT.split("\n\n").filter(|paragraph| paragraph.starts_with("///"));
    described.map(|it| declared(it).expect("each function of the prelude has its types")).collect()
});

/// Its functions are in the order of the text, as those above are.
static CODE: LazyLock<Code> = LazyLock::new(|| {
    let source = Source { format: Source::RULE.into(), name: "prelude".into(), text: TEXT.into() };
    Code::of(&Program::compile(&source).expect("the prelude is sound"), |_| true)
});

fn declared(paragraph: &'static str) -> Option<Native> {
    let line = paragraph.lines().find_map(|line| line.strip_prefix("// "))?;
    let (keyword, rest) = line.split_once(' ')?;
    let (name, rest) = rest.split_once('(')?;
    let (parameters, rest) = rest.split_once(") -> ")?;
    let (result, price) = rest.strip_suffix(" steps")?.split_once(", for ")?;
    let form = if keyword == "get" { Form::Getter } else { Form::Call };
    let about = paragraph.lines().filter_map(|line| line.strip_prefix("///")).map(Note::About);
    let notes = about.chain([Note::Name(form, name), Note::Price(price.parse().ok()?)]);
    let parameter = |text: &'static str| {
        let (name, kind) = text.split_once(": ")?;
        Some(match Kind::named(kind) {
            Kind::Game => Parameter::of::<token::Game>(name),
            Kind::Points => Parameter::of::<&PointSet>(name),
            Kind::Array => Parameter::of::<&[Value]>(name),
            _ => return None,
        })
    };
    let parameters = parameters.split(", ").map(parameter).collect::<Option<Vec<_>>>()?.leak();
    let (notes, result) = (notes.collect::<Vec<_>>().leak(), Kind::named(result));
    Some(Native { name, notes, result, body: Body { parameters, is_fixed: false, run } })
}

fn run(stage: &mut Stage, args: &mut Args, result: &mut Value) -> Flow {
    let Args { function, values, .. } = *args;
    let fits = function.parameters().zip(values).all(|(own, given)| own.kind == given.kind());
    let (true, [Value::Game(game), rest @ ..]) = (fits, values) else { return Err(Stop::Mismatch) };
    // The first call compiles the prelude, and must cost the script no more than a later one.
    let before = spent();
    let index = FUNCTIONS.iter().position(|known| std::ptr::eq(known, function));
    let code = index.and_then(|index| CODE.hook(index)).expect("the prelude can be compiled");
    let fill =
        |slots: &mut [Value]| slots.iter_mut().zip(rest).for_each(|(slot, it)| slot.copy_from(it));
    let done = stage.at(*game, |table| {
        CODE.run(code, &mut Stage::Playing(table.reborrow()), &Folds::none(), fill, result)
    })?;
    refund(spent() - before);
    spend(function.price());
    done.map_err(|mut stop| {
        if let Stop::Failed(error) = &mut stop {
            error.clear_position();
        }
        stop
    })
}
