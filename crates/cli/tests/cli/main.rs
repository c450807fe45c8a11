//! The binary, run as its users run it.

mod cases;
mod layers;
mod reports;
mod robustness;
mod sandbox;
