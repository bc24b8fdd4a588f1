//! Tests of the whole product, through the `henka` command. They are one program, to link once.

mod authoring;
mod bots;
mod catalogue;
mod checking;
mod club;
mod exact;
mod export;
mod figures;
mod gtp_bot;
mod gtp_engine;
mod harness;
mod jokergo;
mod lab;
mod learning;
mod neutrality;
mod operations;
mod play;
mod records;
mod referee;
mod reference;
mod score;
mod shell;
