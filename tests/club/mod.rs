//! `henka serve`, through its routes.

mod bots;
mod calls;
mod clocks;
mod copies;
mod durability;
mod events;
mod modules;
mod people;
mod refereeing;
mod released;
mod room;
mod routes;
mod rulings;
pub mod server;
mod slips;
mod studio;
mod trust;
mod venue;
