//! The time and memory of one run, with those of its solvers. Memory is read from Linux's `/proc`.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde_json::Value;

const SAMPLING_INTERVAL: Duration = Duration::from_millis(3);

#[derive(Clone, Copy)]
pub struct Measurement {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub megabytes: f64,
    pub claims: usize,
    pub open: usize,
    pub solver_starts: u64,
    pub solver_queries: u64,
}

pub fn check(probus: &Path, folder: &Path, cache: &Path) -> Measurement {
    let report = cache.join("report.json");
    let mut command = Command::new(probus);
    command.args(["check", "--format", "json", "--cache-dir"]).arg(cache).arg(folder);
    command.stdout(File::create(&report).expect("the report can be written"));

    let (cpu_before, started, running) = (cpu_of_children(), Instant::now(), AtomicBool::new(true));
    let mut child = command.spawn().expect("probus starts");
    let process = child.id().to_string();
    let (seconds, kilobytes) = thread::scope(|scope| {
        let sampler = scope.spawn(|| {
            let mut most = 0;
            while running.load(Ordering::Relaxed) {
                most = most.max(peak_kilobytes(&process));
                thread::sleep(SAMPLING_INTERVAL);
            }
            most
        });
        child.wait().expect("probus ends");
        running.store(false, Ordering::Relaxed);
        (started.elapsed().as_secs_f64(), sampler.join().expect("the sampler ends"))
    });

    let report: Value = serde_json::from_slice(&fs::read(report).expect("there is a report")).expect("it is JSON");
    assert_eq!(report["errors"], Value::Array(Vec::new()), "the input must be legal");
    let claims = report["claims"].as_array().expect("there are claims");
    let statistic = |name: &str| report["stats"][name].as_u64().expect("the report has it");
    Measurement {
        seconds,
        cpu_seconds: cpu_of_children() - cpu_before,
        megabytes: kilobytes as f64 * 1024.0 / 1e6,
        claims: claims.len(),
        open: claims.iter().filter(|claim| claim["verdict"] != "proved").count(),
        solver_starts: statistic("solver_starts"),
        solver_queries: statistic("solver_queries"),
    }
}

/// Includes the solvers, since Probus waits for them.
fn cpu_of_children() -> f64 {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the usage can be read");
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

/// The sum of the peak resident sizes of a process and its living descendants. One that has ended counts for nothing.
fn peak_kilobytes(process: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let own = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    own.unwrap_or(0) + children.split_whitespace().map(peak_kilobytes).sum::<u64>()
}
