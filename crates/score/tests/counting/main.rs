//! Counting, seki and dead stones, on positions drawn as diagrams.

mod dead;
mod diagram;
mod life;
mod methods;
mod properties;
mod seki;
