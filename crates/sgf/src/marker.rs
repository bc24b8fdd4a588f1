//! The properties by which programs say that a game is not plain go.

use std::collections::BTreeSet;
use std::fmt;

use henka_text::clipped;

use crate::information::find;
use crate::tree::Property;
use crate::value::Size;
use crate::{SgfError, Spot, point_name};

/// A sign that a game is a variant. This crate does not know what any of them means.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marker {
    /// The property's name, such as `TO`.
    pub name: &'static str,
    /// Its value. A list of points has their names, with commas between.
    pub value: String,
    /// Where it is, counted from 1.
    pub line: usize,
}

impl Marker {
    /// The marker of a board that lacks some points, if it lacks any.
    pub(crate) fn gaps(spots: &[Spot], line: usize) -> Option<Self> {
        let names: Vec<_> = spots.iter().copied().map(point_name).collect();
        (!spots.is_empty()).then(|| Self { name: "MASK", value: names.join(","), line })
    }
}

impl fmt::Display for Marker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", self.name, clipped(&self.value))
    }
}

/// Whether `GM` is what q5Go writes to keep other programs from misreading its boards.
pub(crate) fn is_q5go(kind: &str) -> bool {
    kind.starts_with("q5go-")
}

/// The markers in a game's root: q5Go's `TO` and `MASK`, and govariants' `VS`.
pub(crate) fn all(properties: &[Property<'_>], size: Size) -> Result<Vec<Marker>, SgfError> {
    let root = properties.chunk_by(|a, b| a.node == b.node).next().unwrap_or_default();
    let marker =
        |name| find(root, name).map(|it| Marker { name, value: it.simple_text(), line: it.line });
    let masks = || root.iter().filter(|property| &*property.name == "MASK");
    let mut gaps = BTreeSet::new();
    for mask in masks().take(size.width * size.height) {
        gaps.extend(size.points(mask)?);
    }
    let gaps = masks().next().and_then(|it| Marker::gaps(&Vec::from_iter(gaps), it.line));
    let later_q5go = marker("GM").filter(|kind| {
        is_q5go(&kind.value) && !["q5go-1", "q5go-2"].contains(&kind.value.as_str())
    });
    // For most of its variants, govariants leaves no sign but its own name.
    let variant = marker("VS").or(marker("EV").filter(|event| event.value == "GO Variants"));
    Ok([later_q5go, marker("TO"), gaps, variant].into_iter().flatten().collect())
}
