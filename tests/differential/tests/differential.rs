use std::path::Path;

use probus_differential::{Tally, batch};

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

fn run(name: &str, programs: u64, with_gnat: bool) -> Tally {
    let (first, programs) = (setting("PROBUS_SEED", 0), setting("PROBUS_PROGRAMS", programs));
    let tally = batch(first..first + programs, &Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), with_gnat);
    println!("{:#?}", tally.counts);
    assert!(tally.faults.is_empty(), "{} faults, listed above", tally.faults.len());
    for covered in ["proved", "refuted", "finished runs", "failing runs"] {
        assert!(tally.counts.contains_key(covered), "the batch has no {covered}");
    }
    tally
}

#[test]
fn no_proved_check_fails_on_the_interpreter() {
    run("interpreter", 2, false);
}

#[test]
#[ignore = "needs gnat"]
fn runs_and_refutations_agree_with_gnat() {
    let tally = run("gnat", 10, true);
    let count = |what| tally.counts.get(what).copied().unwrap_or(0);
    assert!(count("programs") > 4 * count("programs that GNAT cannot compile"));
    assert!(count("runs that agree") > 20 * count("runs past a check that GNAT skipped"));
    assert!(count("refutations replayed") > 20 * count("refutations of a check that GNAT skipped"));
}
