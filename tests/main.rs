//! Tests of the whole product, through the `henka` command. They are one program, to link once.

mod bots;
mod harness;
mod jokergo;
mod play;
mod records;
mod referee;
mod reference;
