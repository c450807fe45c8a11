//! Turns Ada source into a resolved, typed [`model::Model`].

pub mod model;
