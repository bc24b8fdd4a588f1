//! Each kind of picture, read back from the files that it makes.

mod figures;
mod looking;
mod paper;
mod positions;
mod text;
