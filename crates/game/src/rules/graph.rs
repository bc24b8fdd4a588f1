//! The graph that a stack's rules describe.

use henka_board::{Board, Builder};
use henka_stones::Colours;

use super::options::{Setting, parse_size};
use super::stack::common_option;
use super::{Layer, Layers};
use crate::{Hook, Known, OptionKind, OptionSpec, Refusal};

/// The hooks that build a graph, in the order in which they run.
const BUILDERS: [Hook; 2] = [Hook::Board, Hook::Links];

/// The sizes of the boards that lie side by side, if a rule asks for several.
fn sizes(layers: &[Layer]) -> Option<&[String]> {
    let mut declared = layers.iter().filter(|it| it.in_force).map(|it| &it.declaration.sizes[..]);
    declared.rfind(|sizes| !sizes.is_empty())
}

/// The option `size`, as the rule that builds the board declares it, or else as go does.
fn size_option(layers: &[Layer]) -> Option<&OptionSpec> {
    let builders =
        layers.iter().filter(|it| it.is_base() || it.in_force && it.rule.has(Hook::Board));
    builders.flat_map(|layer| &layer.declaration.options).rfind(|spec| spec.name == "size")
}

/// Whether two stacks are sure to describe one graph.
pub(super) fn is_same(layers: &[Layer], others: &[Layer]) -> bool {
    let builders = |layers: &[Layer]| -> Vec<_> {
        let builds = |layer: &Layer| BUILDERS.iter().any(|hook| layer.rule.has(*hook));
        Layers::of(layers, builds).map(|index| layers[index].id).collect()
    };
    builders(layers) == builders(others)
        && sizes(layers) == sizes(others)
        && common_option(layers, "size") == common_option(others, "size")
}

/// Builds the graph. What the rules print meanwhile is added to a list.
pub(super) fn build(
    layers: &[Layer],
    colours: Colours,
    printed: &mut Vec<String>,
) -> Result<Board, Refusal> {
    match sizes(layers) {
        None => build_one(layers, None, colours, printed),
        Some([size]) => build_one(layers, Some(size), colours, printed),
        Some(sizes) => {
            let boards = sizes.iter().map(|size| build_one(layers, Some(size), colours, printed));
            Ok(Board::side_by_side(boards.collect::<Result<_, _>>()?)?)
        }
    }
}

/// One board, with the option `size` as it is set or else at this value.
fn build_one(
    layers: &[Layer],
    size: Option<&str>,
    colours: Colours,
    printed: &mut Vec<String>,
) -> Result<Board, Refusal> {
    let common = common_option(layers, "size");
    if let Some(size) = size.filter(|size| parse_size(size).is_none()) {
        let (size, wanted) = (henka_text::clipped(size), OptionKind::Size.describe());
        return Err(Refusal::bad_input(format!("a board's size must be {wanted}, not `{size}`")));
    }
    let mut builder = match size.or(common.as_deref()).and_then(parse_size) {
        Some((width, height)) => Builder::grid(width, height)?,
        None => Builder::new(),
    };
    for hook in BUILDERS {
        for layer in Layers::of(layers, |layer| layer.rule.has(hook)).map(|index| &layers[index]) {
            let needs_lattice = layer.declaration.needs.iter().any(|need| need == "lattice");
            if hook == Hook::Links && needs_lattice && builder.draft().grid().is_none() {
                // The check of needs will refuse the rule, and can name the one that is to blame.
                continue;
            }
            let mut options = layer.options.clone();
            if let Some((size, spec)) = size.zip(size_option(layers)) {
                options.put(Setting {
                    value: spec.parse(size)?,
                    spec: spec.clone().into(),
                    data: None,
                });
            }
            printed.extend(layer.rule.build_board(
                hook,
                &Known { options, colours },
                &mut builder,
            )?);
        }
    }
    Ok(builder.finish()?)
}
