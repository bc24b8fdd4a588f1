//! The author's loop: the club's folder, `henka new`, the manual, and what is promised to stay.

mod abilities;
mod account;
pub mod bundles;
mod examples;
mod folder;
mod frozen;
mod gate;
mod manual;
mod starting;
