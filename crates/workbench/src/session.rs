//! The context of one run: it routes each judgment to the tool that answers it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use probus_base::Cancellation;
use probus_service::{Answer, Context, Judgment, Options, Tool};

use crate::cache::Cache;

pub(crate) struct Session<'a> {
    pub tools: Vec<&'a dyn Tool>,
    pub options: Options,
    pub cancellation: &'a Cancellation,
    pub cache: &'a Cache,
}

/// Runs the work, and turns a panic in it into a message. Work that panics shares nothing that it could leave torn.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("internal error in Probus: {}", message.unwrap_or("no message"))
    })
}

impl Context for Session<'_> {
    fn ask(&self, judgment: Judgment) -> Answer {
        match self.tools.iter().find(|tool| tool.answers() == judgment.kind()) {
            _ if self.cancellation.is_cancelled() => Answer::Failed("the run was interrupted".into()),
            Some(tool) => guarded(|| tool.answer(judgment, self)).unwrap_or_else(Answer::Failed),
            None => Answer::Failed(format!("no tool answers a judgment of the kind {:?}", judgment.kind())),
        }
    }

    fn options(&self) -> &Options {
        &self.options
    }

    fn cancellation(&self) -> &Cancellation {
        self.cancellation
    }

    fn recall(&self, key: &[u8; 32]) -> Option<Vec<u8>> {
        self.cache.get(key)
    }

    fn remember(&self, key: &[u8; 32], value: &[u8]) {
        self.cache.put(*key, value.to_vec());
    }
}

#[cfg(test)]
mod tests {
    use probus_evidence::Sequent;
    use probus_logic::Term;
    use probus_service::{Effort, JudgmentKind};

    use super::*;

    struct Fragile;

    impl Tool for Fragile {
        fn answers(&self) -> JudgmentKind {
            JudgmentKind::Valid
        }

        fn answer(&self, judgment: Judgment, _: &dyn Context) -> Answer {
            assert!(matches!(judgment, Judgment::Valid { effort: Effort::Quick, .. }), "too hard");
            Answer::Valid { tool: "fragile" }
        }
    }

    #[test]
    fn a_panic_costs_one_answer() {
        let (cancellation, cache) = (Cancellation::default(), Cache::new(None));
        let session =
            Session { tools: vec![&Fragile], options: Options::default(), cancellation: &cancellation, cache: &cache };
        let sequent = Sequent { hypotheses: Vec::new(), goal: Term::bool(true) };
        let ask = |effort| session.ask(Judgment::Valid { sequent: &sequent, wanted: &[], effort });
        assert!(matches!(ask(Effort::Thorough), Answer::Failed(reason) if reason.ends_with("too hard")));
        assert!(matches!(ask(Effort::Quick), Answer::Valid { .. }));
    }
}
