//! Long-lived solver processes: as many as there are threads asking at once.
//!
//! Each query begins with `(reset)`. That costs 1.6 ms, and `push` and `pop` a tenth of it, but under those an answer
//! can depend on the queries before it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use probus_base::Cancellation;

use crate::binary::{Binary, Executable};
use crate::process::Process;

#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    /// Ends in its one `check-sat`. Options outlive `(reset)`, so every script must set the same ones.
    pub script: &'a str,
    /// Terms whose values are wanted unless the answer is `unsat`, separated by spaces.
    pub values: &'a str,
    /// The limit in the solver's own units, which count steps and not time.
    pub resources: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Unsat,
    Sat,
    Unknown,
}

/// What the same query to the same solver gives every time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub answer: Answer,
    /// The output of `get-value`. Empty when the solver has no model.
    pub values: String,
}

/// An outcome that says nothing about the query, and must not be cached.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("the solver could not be started: {0}")]
    Start(String),
    #[error("the solver ended without an answer")]
    Died,
    #[error("the solver reached the time limit")]
    Timeout,
    #[error("the solver reached the memory limit")]
    Memory,
    #[error("the run was interrupted")]
    Cancelled,
    #[error("the solver reported an error: {0}")]
    Error(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub starts: u64,
    pub queries: u64,
}

/// Dropping it reaps every process.
pub struct Pool {
    idle: Mutex<Vec<Process>>,
    binary: Binary,
    identity: String,
    executable: OnceLock<Result<Executable, String>>,
    starts: AtomicU64,
    queries: AtomicU64,
}

impl Pool {
    pub fn new(binary: Binary) -> Self {
        let identity = binary.identity();
        Self {
            idle: Mutex::default(),
            binary,
            identity,
            executable: OnceLock::new(),
            starts: 0.into(),
            queries: 0.into(),
        }
    }

    /// Tells this solver from every other, for cache keys.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    pub fn usage(&self) -> Usage {
        Usage { starts: self.starts.load(Ordering::Relaxed), queries: self.queries.load(Ordering::Relaxed) }
    }

    pub fn solve(&self, query: Query, timeout: Duration, stop: &Cancellation) -> Result<Reply, Failure> {
        if stop.is_cancelled() {
            return Err(Failure::Cancelled);
        }
        let waiting = self.idle().pop();
        let process = waiting.map_or_else(|| self.start(), Ok)?;
        self.queries.fetch_add(1, Ordering::Relaxed);
        let reply = ask(&process, query, Instant::now() + timeout, stop)?;
        // Ctrl-C reaches the solver too, which then answers `unknown` early.
        if stop.is_cancelled() {
            return Err(Failure::Cancelled);
        }
        self.idle().push(process);
        Ok(reply)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> Result<Process, Failure> {
        let executable = self.executable.get_or_init(|| self.binary.executable().map_err(|error| error.to_string()));
        let path = &executable.as_ref().map_err(|error| Failure::Start(error.clone()))?.path;
        self.starts.fetch_add(1, Ordering::Relaxed);
        Process::start(path).map_err(|error| Failure::Start(format!("{}: {error}", path.display())))
    }
}

fn ask(process: &Process, query: Query, deadline: Instant, stop: &Cancellation) -> Result<Reply, Failure> {
    let resources = query.resources.clamp(1, u32::MAX.into());
    let script = format!("(reset)(set-option :ctrl_c false)(set-option :rlimit {resources})\n{}", query.script);
    let output = process.exchange(script, deadline, stop)?;
    // Z3 drops an assertion that it cannot read and answers anyway, so anything but a bare answer is void.
    let answer = match output.trim() {
        "unsat" => return Ok(Reply { answer: Answer::Unsat, values: String::new() }),
        "sat" => Answer::Sat,
        "unknown" => Answer::Unknown,
        text if text.contains("memory") => return Err(Failure::Memory),
        text => return Err(Failure::Error(text.lines().next().unwrap_or("no answer").chars().take(200).collect())),
    };
    if answer == Answer::Unknown
        && process.exchange("(get-info :reason-unknown)".into(), deadline, stop)?.contains("mem")
    {
        return Err(Failure::Memory);
    }
    let mut values = String::new();
    if !query.values.is_empty() {
        values = process.exchange(format!("(get-value ({}))", query.values), deadline, stop)?;
        if values.contains("(error") {
            values.clear();
        }
    }
    Ok(Reply { answer, values })
}

#[cfg(test)]
mod tests {
    use super::*;

    const CUBES: &str = "(declare-const x Int)(declare-const y Int)(declare-const z Int)\
        (assert (and (> x 0) (> y 0) (> z 0) (= (+ (* x x x) (* y y y)) (* z z z))))(check-sat-using smt)";

    #[test]
    fn one_process_answers_until_it_fails() {
        let pool = Pool::new(Binary::bundled(None));
        let solve = |script, values, resources, milliseconds| {
            let timeout = Duration::from_millis(milliseconds);
            pool.solve(Query { script, values, resources }, timeout, &Cancellation::default())
        };
        assert_eq!(pool.usage().starts, 0);
        let reply = solve("(declare-const x Int)(assert (= (+ x 1) 3))(check-sat)", "x", 10_000, 60_000).unwrap();
        assert_eq!((reply.answer, reply.values.trim()), (Answer::Sat, "((x 2))"));
        assert_eq!(solve(CUBES, "x", 1_000, 60_000).unwrap().answer, Answer::Unknown);
        assert_eq!(solve("(assert false)(check-sat)", "x", 10_000, 60_000).unwrap().answer, Answer::Unsat);
        assert_eq!(pool.usage(), Usage { starts: 1, queries: 3 });

        assert!(matches!(solve("(assert y)(assert false)(check-sat)", "", 10_000, 60_000), Err(Failure::Error(_))));
        assert_eq!(solve(CUBES, "", u64::MAX, 50), Err(Failure::Timeout));
        assert_eq!(solve("(exit)", "", 10_000, 60_000), Err(Failure::Died));
        assert_eq!(solve("(check-sat)", "", 10_000, 60_000).unwrap().answer, Answer::Sat);
    }
}
