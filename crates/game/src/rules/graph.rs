//! The graph that a stack's rules describe.

use henka_board::{Board, Builder};
use henka_stones::Colours;

use super::options::parse_size;
use super::stack::common_option;
use super::{Layer, Layers};
use crate::{Hook, Known, Refusal};

/// The hooks that build a graph, in the order in which they run.
const BUILDERS: [Hook; 2] = [Hook::Board, Hook::Links];

/// The sizes of the boards that lie side by side, if a rule asks for several.
fn sizes(layers: &[Layer]) -> Option<&[String]> {
    let mut declared = layers.iter().filter(|it| it.in_force).map(|it| &it.declaration.sizes[..]);
    declared.rfind(|sizes| !sizes.is_empty())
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
    let mut builder = match size.or(common.as_deref()).and_then(parse_size) {
        Some((width, height)) => Builder::grid(width, height)?,
        None => Builder::new(),
    };
    for hook in BUILDERS {
        for layer in Layers::of(layers, |layer| layer.rule.has(hook)).map(|index| &layers[index]) {
            let mut options = layer.options.clone();
            size.map(|size| options.set("size", size)).transpose()?;
            printed.extend(layer.rule.build_board(
                hook,
                &Known { options, colours },
                &mut builder,
            )?);
        }
    }
    Ok(builder.finish()?)
}
