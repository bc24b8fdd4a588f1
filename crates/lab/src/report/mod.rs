//! Showing results: as tables, JSON, CSV, plots and a page.

pub mod figures;
pub mod html;
pub mod json;
mod plot;
pub mod plots;
mod rows;
mod table;
pub mod tables;

pub use plot::{Fit, Measure, Plot};
pub use rows::Rows;
pub use table::Table;
