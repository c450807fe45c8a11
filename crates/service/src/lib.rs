//! The traits through which languages, engines and the workbench meet. None of those imports another.

mod finding;
mod language;
pub mod ledger;
mod tool;

pub use finding::{Finding, Outcome, Run, Subject};
pub use language::{Depth, Language, Lowered};
pub use tool::{Answer, Context, Effort, Judgment, JudgmentKind, Options, Tool};
