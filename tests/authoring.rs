//! The author's loop: the club's folder, `henka new` and the manual.

mod examples;
mod folder;
mod manual;
mod starting;
