//! Asks the solver, unless the same exchange is remembered. The key is the script itself, so nothing stale can match.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use probus_service::Context;
use probus_z3::{Answer, Binary, Failure, Pool, Query, Reply, Usage};
use rustc_hash::FxHashMap;

const ANSWERS: [Answer; 3] = [Answer::Unsat, Answer::Sat, Answer::Unknown];

/// The clock only guards against a solver that fails to count its steps, so it allows many times what they take.
const LEAST_TIMEOUT: Duration = Duration::from_secs(10);
const SLOWEST_RESOURCES_A_SECOND: u64 = 100_000;

pub(crate) struct Solver {
    pool: Pool,
    /// The exchanges of this run, which often repeat, even when nothing is kept between runs.
    replies: Mutex<FxHashMap<[u8; 32], Reply>>,
}

impl Solver {
    pub fn new(binary: Binary) -> Self {
        Self { pool: Pool::new(binary), replies: Mutex::default() }
    }

    pub fn usage(&self) -> Usage {
        self.pool.usage()
    }

    pub fn solve(&self, query: Query, context: &dyn Context) -> Result<Reply, Failure> {
        let mut key = blake3::Hasher::new();
        for part in ["smt exchange 1", self.pool.identity(), &query.resources.to_string(), query.values, query.script] {
            key.update(part.as_bytes()).update(&[0]);
        }
        let key = *key.finalize().as_bytes();
        let replies = || self.replies.lock().unwrap_or_else(PoisonError::into_inner);
        let known = replies().get(&key).cloned();
        if let Some(reply) = known.or_else(|| decode(&context.recall(&key)?)) {
            return Ok(reply);
        }
        let usual = LEAST_TIMEOUT + Duration::from_secs(query.resources / SLOWEST_RESOURCES_A_SECOND);
        let reply = self.pool.solve(query, context.options().timeout.unwrap_or(usual), context.cancellation())?;
        let tag = ANSWERS.iter().take_while(|answer| **answer != reply.answer).count() as u8;
        context.remember(&key, &[&[tag], reply.values.as_bytes()].concat());
        replies().insert(key, reply.clone());
        Ok(reply)
    }
}

fn decode(bytes: &[u8]) -> Option<Reply> {
    let (tag, values) = bytes.split_first()?;
    Some(Reply { answer: *ANSWERS.get(usize::from(*tag))?, values: String::from_utf8(values.to_vec()).ok()? })
}
