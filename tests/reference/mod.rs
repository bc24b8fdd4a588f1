//! A second, naive reading of the rules, against which Henka plays seeded random games.
//!
//! It shares no code with Henka and knows it only through `henka referee` and `henka board`. It
//! finds chains by flood fill and kos in a list of earlier positions, and names each variant where
//! that variant makes a difference. A disagreement is printed as a short game for `henka referee`.
//! `HENKA_REFERENCE_ROUNDS=10` plays ten times as many games.

// The rules.
mod act;
mod action;
mod board;
mod bughouse;
mod choices;
mod count;
mod decrees;
mod effect;
mod ending;
mod game;
mod judge;
mod position;
mod rules;
mod seats;
mod sight;
mod start;
mod table;

// Playing them against Henka.
mod compare;
mod dice;
mod player;
mod setup;
mod trial;

// The tests.
mod games;
mod shapes;
