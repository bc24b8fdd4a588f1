//! `henka serve`, through its routes.

mod clocks;
mod durability;
mod routes;
mod server;
mod trust;
