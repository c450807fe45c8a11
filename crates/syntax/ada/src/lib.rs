//! The syntax of Ada 2022: text in, a tree and located errors out.

pub mod ast;
mod lexer;
mod literal;
mod names;
mod parser;
mod token;

pub use lexer::{assigned, designators};
pub use names::{Names, Symbol};
pub use parser::{CHAIN, parse};
