//! `henka serve`, through its routes.

mod clocks;
mod durability;
mod events;
mod refereeing;
mod room;
mod routes;
mod rulings;
mod server;
mod trust;
mod venue;
