//! Runs the release build of `probus` on inputs of two sizes, and prints what each costs. See the README.

mod components;
mod measure;
mod project;
mod shapes;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use measure::Measurement;

/// The names and texts of source files.
type Files = Vec<(String, String)>;

/// A name, the generator of an input of some size, and the larger size. The smaller is a tenth of it.
type Workload = (&'static str, fn(usize) -> Files, usize);

const WORKLOADS: [Workload; 5] = [
    ("project", project::project, 50_000),
    ("subprogram", shapes::long_subprogram, 5_000),
    ("declarations", shapes::wide_package, 10_000),
    ("table", shapes::table, 10_000),
    ("chain", shapes::call_chain, 2_000),
];

const MOST_GROWTH: f64 = 12.0;
const MOST_MEGABYTES: f64 = 1_000.0;
const REPEATS: usize = 3;

fn main() -> ExitCode {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let (probus, mut misses) = (build(), Vec::new());
    println!("| Input | Lines | Claims | Open | Queries | Cold s | CPU s | MB | Warm s | Warm CPU s |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (name, generate, size) in WORKLOADS {
        if !wanted.is_empty() && !wanted.iter().any(|each| each == name) {
            continue;
        }
        let [small, large] = [size / 10, size].map(|size| row(&probus, &format!("{name}-{size}"), &generate(size)));
        let growth = |cost: fn(&[Measurement; 2]) -> f64| cost(&large) / cost(&small);
        let (cold, warm) = (growth(|[cold, _]| cold.seconds), growth(|[_, warm]| warm.seconds));
        let (cpu, memory) = (growth(|[cold, _]| cold.cpu_seconds), growth(|[cold, _]| cold.megabytes));
        let warm_cpu = growth(|[_, warm]| warm.cpu_seconds);
        println!("| growth | | | | | {cold:.1}x | {cpu:.1}x | {memory:.1}x | {warm:.1}x | {warm_cpu:.1}x |");
        let goals = [
            (cpu.max(warm_cpu) <= MOST_GROWTH, "ten times the size costs over twelve times the CPU time"),
            (large[0].megabytes < MOST_MEGABYTES, "it needs over 1 GB"),
            (small[1].solver_starts + large[1].solver_starts == 0, "an unchanged rerun starts a solver"),
            (small[0].open + large[0].open == 0, "a true claim is left open"),
        ];
        misses.extend(goals.iter().filter(|(met, _)| !met).map(|(_, miss)| format!("{name}: {miss}")));
    }
    misses.iter().for_each(|miss| eprintln!("missed: {miss}"));
    if misses.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn build() -> PathBuf {
    let status = Command::new(env!("CARGO")).args(["build", "--quiet", "--release", "--package", "probus"]).status();
    assert!(status.expect("cargo runs").success(), "probus must build");
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release").join("probus")
}

/// Writes the input, where it stays for profiling. Gives the fastest cold run and the fastest warm one.
fn row(probus: &Path, name: &str, files: &Files) -> [Measurement; 2] {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scale").join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).expect("the folder can be made");
    files.iter().for_each(|(file, text)| fs::write(folder.join(file), text).expect("the file can be written"));
    let pair = |_| {
        let cache = tempfile::tempdir().expect("the folder can be made");
        [(); 2].map(|()| measure::check(probus, &folder, cache.path()))
    };
    let pairs: Vec<_> = (0..REPEATS).map(pair).collect();
    let fastest = |at: usize| pairs.iter().map(|pair| pair[at]).min_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let [cold, warm] = [0, 1].map(|at| fastest(at).expect("there is a run"));
    let lines: usize = files.iter().map(|(_, text)| text.lines().count()).sum();
    println!(
        "| {name} | {lines} | {} | {} | {} | {:.3} | {:.3} | {:.0} | {:.3} | {:.3} |",
        cold.claims,
        cold.open,
        cold.solver_queries,
        cold.seconds,
        cold.cpu_seconds,
        cold.megabytes,
        warm.seconds,
        warm.cpu_seconds
    );
    [cold, warm]
}
