//! Diagrams of a position, and their drawing as text. Knows no variant and no rule.

mod diagram;

pub use diagram::Diagram;
