//! Results do not depend on the cache or on threads, and a failing solver or an interruption does no lasting harm.

use std::fs;

use crate::sandbox::{Run, Sandbox};

fn starts(run: &Run) -> u64 {
    run.json()["stats"]["solver_starts"].as_u64().unwrap()
}

#[test]
fn the_cache_and_the_threads_change_only_the_cost() {
    let sandbox = Sandbox::with_sample();
    let fresh = sandbox.check(&["--no-cache", "-j", "1"]);
    assert_eq!(starts(&fresh), 1);
    assert!(!sandbox.path(".cache").exists());
    let (first, second) = (sandbox.check(&["-j", "4"]), sandbox.check(&["-j", "2"]));
    assert!(starts(&first) > 0 && starts(&second) == 0);

    for file in fs::read_dir(sandbox.path(".cache")).unwrap() {
        fs::write(file.unwrap().path(), [7; 5000]).unwrap();
    }
    let (damaged, rebuilt) = (sandbox.check(&[]), sandbox.check(&[]));
    assert!(starts(&damaged) > 0 && starts(&rebuilt) == 0);

    fs::remove_dir_all(sandbox.path(".cache")).unwrap();
    sandbox.write(".cache", "a file in the folder's place");
    let unusable = sandbox.check(&[]);
    unusable.says(1, "warning: the cache in .cache cannot be used");
    for run in [first, second, damaged, rebuilt, unusable] {
        assert_eq!(run.claims(), fresh.claims());
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let deep =
        |open: &str, middle: &str, close: &str| format!("{}{middle}{}", open.repeat(100_000), close.repeat(100_000));
    for statement in [format!("X := {};", deep("(", "1", ")")), deep("begin ", "null;", " end;")] {
        let sandbox = Sandbox::new();
        sandbox.write("deep.adb", format!("procedure Deep is X : Integer; begin {statement} end Deep;"));
        sandbox.run(&["check"]).says(2, "nest");
    }
}

#[cfg(target_os = "linux")]
mod with_a_mock_solver {
    use std::path::Path;
    use std::process::Command;
    use std::time::{Duration, Instant};

    use super::*;

    /// A check whose solver is this shell script.
    fn check_with(sandbox: &Sandbox, script: &str, options: &[&str]) -> Command {
        sandbox.write("mock.txt", format!("#!/bin/sh\n{script}\n"));
        // A copy by another process: a file that this one wrote may be open in a child that another test is starting.
        let copied = Command::new("install").args([sandbox.path("mock.txt"), sandbox.path("mock")]).status();
        assert!(copied.unwrap().success());
        let mut command = sandbox.command(&[&["check", "--format", "json", "-j", "1"], options].concat());
        command.env("PROBUS_Z3", sandbox.path("mock"));
        command
    }

    fn eventually<T>(mut found: impl FnMut() -> Option<T>) -> T {
        let deadline = Instant::now() + Duration::from_secs(30);
        loop {
            match found() {
                Some(value) => return value,
                None if Instant::now() > deadline => panic!("it did not happen"),
                None => std::thread::sleep(Duration::from_millis(10)),
            }
        }
    }

    #[test]
    fn a_solver_that_fails_proves_nothing_and_is_not_remembered() {
        let errs = r#"while read -r line; do case $line in *@end*) printf '(error "bad")\nunsat\n@end\n';; esac; done"#;
        for (script, reason) in [
            ("kill -9 $$", "ended without an answer"),
            ("exec sleep 600", "time limit"),
            (r#"echo '(error "out of memory")'; exit 101"#, "memory limit"),
            (errs, "reported an error"),
        ] {
            let sandbox = Sandbox::with_sample();
            let mut command =
                check_with(&sandbox, script, &["--timeout", if reason == "time limit" { "0.05" } else { "60" }]);
            let (first, second) = (Run::of(&mut command), Run::of(&mut command));
            first.says(1, reason);
            let postcondition = first.claims().into_iter().find(|claim| claim["kind"] == "postcondition").unwrap();
            assert_eq!(postcondition["verdict"], "unknown");
            assert!(starts(&first) > 1 && starts(&second) == starts(&first), "{script}");
        }
    }

    #[test]
    fn no_solver_outlives_an_interrupted_or_killed_run() {
        for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
            let sandbox = Sandbox::with_sample();
            let child = check_with(&sandbox, "echo $$ > pid; exec sleep 600", &[]).spawn().unwrap();
            let solver: u32 = eventually(|| fs::read_to_string(sandbox.path("pid")).ok()?.trim().parse().ok());
            assert!(
                Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success()
            );
            let run = Run::from(child.wait_with_output().unwrap());
            assert_eq!((run.status, run.out.as_str()), (status, ""));
            // An orphan stays a zombie until the system reaps it.
            let state = Path::new("/proc").join(solver.to_string()).join("stat");
            eventually(|| fs::read_to_string(&state).map_or(true, |state| state.contains(") Z ")).then_some(()));
        }
    }
}
