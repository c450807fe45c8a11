//! Runs each case under `tests/cases/LANGUAGE/TOPIC/`: a file, or a folder of files. `PROBUS_CASE` selects those
//! whose path holds it.
//!
//! A comment `--! kind verdict, kind verdict` says that such claims start on its line, and `--! error` or
//! `--! warning` that such a message does. An error, or a claim that is not proved, fails the case unless it is marked.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use crate::sandbox::{Run, probus};

/// A file, a line, and what is expected or found there.
type Mark = (PathBuf, u64, String);

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn marks(path: &Path) -> BTreeSet<Mark> {
    if path.is_dir() {
        return children(path).iter().flat_map(|child| marks(child)).collect();
    }
    let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let comments = text.lines().zip(1..).filter_map(|(line, number)| Some((line.split_once("--!")?.1, number)));
    comments
        .flat_map(|(marks, line)| marks.split(',').map(move |mark| (path.into(), line, mark.trim().into())))
        .collect()
}

/// How the report differs from the marks.
fn differences(expected: &BTreeSet<Mark>, report: &Value) -> Vec<String> {
    let (mut found, mut differences) = (BTreeSet::new(), Vec::new());
    for (list, label) in [("claims", None), ("errors", Some("error")), ("warnings", Some("warning"))] {
        for item in report[list].as_array().unwrap() {
            let text = |field: &str| item[field].as_str().unwrap_or_default();
            let label = label.map_or_else(|| format!("{} {}", text("kind"), text("verdict")), String::from);
            let mark = (PathBuf::from(text("file")), item["line"].as_u64().unwrap_or(0), label);
            if list != "warnings" && text("verdict") != "proved" && !expected.contains(&mark) {
                let (file, line, label) = &mark;
                differences.push(format!(
                    "{}:{line}: unmarked {label}: {} {}",
                    file.display(),
                    text("message"),
                    text("reason")
                ));
            }
            found.insert(mark);
        }
    }
    let missing =
        expected.difference(&found).map(|(file, line, label)| format!("{}:{line}: no {label}", file.display()));
    differences.into_iter().chain(missing).collect()
}

fn run_case(case: &Path) -> Vec<String> {
    let run = Run::of(probus(Path::new("."), &["check", "--format", "json", "--no-cache", "-j", "1"]).arg(case));
    let expected = marks(case);
    let mut failures = differences(&expected, &run.json());
    let status = expected.iter().map(|(.., label)| match label.rsplit(' ').next() {
        Some("error") => 2,
        Some("proved" | "assumed" | "warning") => 0,
        _ => 1,
    });
    let status = status.max().unwrap_or(0);
    if (failures.is_empty() && run.status != Some(status)) || !run.err.is_empty() {
        failures.push(format!("{}: exit {:?}, expected {status}. {}", case.display(), run.status, run.err));
    }
    if expected.is_empty() && run.claims().is_empty() {
        failures.push(format!("{}: the case has no claim and no mark", case.display()));
    }
    failures
}

#[test]
fn every_case_gives_what_its_marks_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases").canonicalize().unwrap();
    let mut cases = (0..3).fold(vec![root], |folders, _| folders.iter().flat_map(|folder| children(folder)).collect());
    let filter = std::env::var("PROBUS_CASE").unwrap_or_default();
    cases.retain(|case| case.to_string_lossy().contains(&filter));
    cases.sort();
    assert!(!cases.is_empty(), "no case was found");
    let failures: Vec<_> = cases.par_iter().flat_map(|case| run_case(case)).collect();
    assert!(failures.is_empty(), "\n{}\n", failures.join("\n"));
}

#[test]
fn a_missing_claim_and_an_unmarked_one_both_fail_a_case() {
    let claim = |line, verdict| serde_json::json!({ "file": "a", "line": line, "kind": "range", "verdict": verdict });
    let report =
        serde_json::json!({ "claims": [claim(1, "proved"), claim(2, "refuted")], "errors": [], "warnings": [] });
    let count = |line, label: &str| differences(&[("a".into(), line, label.into())].into(), &report).len();
    assert_eq!([count(2, "range refuted"), count(1, "range proved"), count(1, "range refuted")], [0, 1, 2]);
}
