//! Every language and every tool. A new one is named here and nowhere else.

use probus_service::{Language, Tool};
use probus_smt::Smt;

pub(crate) const LANGUAGES: &[&dyn Language] = &[&probus_ada::Ada];

pub(crate) fn tools(smt: &Smt) -> Vec<&dyn Tool> {
    vec![smt, &probus_vcgen::Verifier, &probus_flow::Flow]
}
