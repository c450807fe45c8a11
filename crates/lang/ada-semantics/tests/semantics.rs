//! Runs each file in `cases/`, and tests what needs several files or generated text.
//!
//! A comment `--! ...` says what is expected on its line, with `;` between several:
//! `error TEXT` and `unsupported TEXT` (where a region starts) give a part of the message; `true` is an assertion
//! that folds to `True`; `calls TAG` is a call of the function whose name stands on the line with `is TAG`;
//! `predefined` is a line without any call; `mentions NAMES` lists all that a region starting there mentions.
//! An error or a region that is not marked fails the case.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use probus_ada_semantics::analyze;
use probus_ada_semantics::model::*;
use probus_base::{Diagnostic, Sources, Span, limits};

struct Outcome {
    sources: Sources,
    model: Model,
    errors: Vec<Diagnostic>,
}

fn run(files: &[(&Path, &str)]) -> Outcome {
    let analyse = || {
        let mut sources = Sources::default();
        let files: Vec<_> = files.iter().map(|(path, text)| sources.add(path, text)).collect();
        let (model, errors) = analyze(&mut sources, &files);
        Outcome { sources, model, errors }
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(limits::STACK_BYTES)
            .spawn_scoped(scope, analyse)
            .unwrap()
            .join()
            .unwrap()
    })
}

fn run_text(text: &str) -> Outcome {
    run(&[(Path::new("no folder/case.ada"), text)])
}

impl Outcome {
    fn line(&self, span: Span) -> usize {
        self.sources.start(span).line as usize
    }

    fn callees(&self, line: usize) -> Vec<usize> {
        let calls = self.model.exprs.iter().filter_map(|expr| match &expr.kind {
            ExprKind::Call(call) if self.line(expr.span) == line => Some(self.line(self.model[call.callee].span)),
            _ => None,
        });
        calls.collect()
    }

    fn mentioned(&self, line: usize) -> String {
        let regions = self.model.unsupported.iter().filter(|region| self.line(region.span) == line);
        let names = regions.map(|region| &region.mentions).flat_map(|mentions| {
            let variables = mentions.variables.iter().map(|&id| self.model[id].name.as_str());
            variables.chain(mentions.subprograms.iter().map(|&id| self.model[id].name.as_str()))
        });
        Vec::from_iter(names.collect::<BTreeSet<_>>()).join(" ")
    }

    fn is_true(&self, text: &str, line: usize) -> bool {
        let is_whole = |span: Span| {
            text[..span.start as usize].to_lowercase().ends_with("assert (")
                && text[span.end as usize..].starts_with(");")
        };
        let mut exprs = self.model.exprs.iter().filter(|expr| expr.span.file.0 == 0 && self.line(expr.span) == line);
        exprs.any(|expr| is_whole(expr.span) && expr.value == Some(1.into()))
    }
}

fn differences(text: &str) -> Vec<String> {
    let outcome = run_text(text);
    let errors = outcome.errors.iter().map(|error| (outcome.line(error.span), "error", error.message.clone()));
    let regions = outcome.model.unsupported.iter().filter(|_| outcome.errors.is_empty());
    let regions = regions.map(|region| (outcome.line(region.span), "unsupported", region.reason.construct.clone()));
    let found: Vec<_> = errors.chain(regions).collect();
    let comments = text.lines().zip(1..).filter_map(|(line, number)| Some((line.split_once("--!")?.1, number)));
    let marks = comments.flat_map(|(marks, line)| marks.split(';').map(move |mark| (line, mark.trim())));
    let marks: Vec<_> = marks.map(|(line, mark)| (line, mark.split_once(' ').unwrap_or((mark, "")))).collect();
    let explains = |&(line, (kind, part)): &(usize, (&str, &str)), item: &(usize, &str, String)| {
        (line, kind) == (item.0, item.1) && item.2.to_lowercase().contains(&part.to_lowercase())
    };
    let is_met = |mark @ &(line, (kind, rest)): &(usize, (&str, &str))| match kind {
        "is" => true,
        "true" => outcome.is_true(text, line),
        "predefined" => outcome.callees(line).is_empty(),
        "calls" => outcome.callees(line).iter().any(|&callee| marks.contains(&(callee, ("is", rest)))),
        "mentions" => outcome.mentioned(line).eq_ignore_ascii_case(rest),
        _ => found.iter().any(|item| explains(mark, item)),
    };
    let unmet = marks.iter().filter(|mark| !is_met(mark)).map(|mark| format!("not met: {mark:?}"));
    let unmarked = found.iter().filter(|item| !marks.iter().any(|mark| explains(mark, item)));
    unmet.chain(unmarked.map(|item| format!("not marked: {item:?}"))).collect()
}

fn cases() -> Vec<(String, String)> {
    let paths = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_name().unwrap().to_string_lossy().into(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn cases_meet_their_marks_however_they_are_saved() {
    let mut failures = BTreeSet::new();
    for (name, text) in cases() {
        assert!(text.contains("--!"), "{name} expects nothing");
        for text in [text.replace('\n', "\r\n").replace("   ", "\t"), text] {
            failures.extend(differences(&text).into_iter().map(|difference| format!("{name}: {difference}")));
        }
    }
    assert!(failures.is_empty(), "{}", Vec::from_iter(failures).join("\n"));
}

#[test]
fn a_missing_line_never_causes_a_panic() {
    let mut rejected = 0;
    for (_, text) in cases() {
        let lines: Vec<&str> = text.lines().collect();
        for gap in 0..lines.len() {
            rejected +=
                usize::from(!run_text(&[&lines[..gap], &lines[gap + 1..]].concat().join("\n")).errors.is_empty());
        }
    }
    assert!(rejected > 100);
}

#[test]
fn units_are_found_by_their_declared_names_in_the_same_folder() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("one.ads", "package Lib is procedure P; end Lib;"),
        ("two.ADB", "package body Lib is procedure P is separate; end Lib;"),
        ("three.ada", "separate (Lib) procedure P is begin null; end P;"),
        ("broken.adb", "procedure Unrelated is begin"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let outcome = run(&[(&folder.path().join("main.adb"), "with Lib; procedure Main is begin Lib.P; end Main;")]);
    assert_eq!(outcome.errors, []);
    let units: Vec<_> = outcome.model.units.iter().map(|unit| (unit.name.as_str(), unit.is_verified)).collect();
    assert_eq!(units, [("Lib", false), ("Main", true)]);
    assert!(outcome.model.subprograms.iter().all(|subprogram| matches!(subprogram.body, Body::Analyzed(_))));
}

#[test]
fn a_unit_in_two_files_is_an_error() {
    let outcome =
        run(&[(Path::new("no/a.ads"), "package P is end P;"), (Path::new("no/b.ads"), "package p is end p;")]);
    assert_eq!(Vec::from_iter(outcome.errors.iter().map(|error| &error.message)), ["the unit `p` is also in no/a.ads"]);
}

#[test]
fn a_justification_covers_what_precedes_it_or_else_what_encloses_it() {
    let annotate = r#"pragma Annotate (GNATprove, Intentional, "check", "a " & "reason");"#;
    let text =
        format!("procedure P (X : in out Integer) is begin if X > 0 then {annotate} X := 1; {annotate} end if; end P;");
    let outcome = run_text(&text);
    let covered = outcome
        .model
        .justifications
        .iter()
        .map(|found| (&outcome.sources.text(found.covers[0])[..6], found.reason.as_str()));
    assert_eq!(Vec::from_iter(covered), [("if X >", "a reason"), ("X := 1", "a reason")]);
}

#[test]
fn long_overloaded_chains_and_deep_nests_are_resolved() {
    let declarations = r#"type T is range 0 .. 9; function F return T is (1); function F return Integer is (1);"#;
    let chain = format!("X : T := F{};", " + F".repeat(10_000));
    let text = format!("S : String := \"a\"{};", " & 'b'".repeat(10_000));
    let nest = format!("Y : T := {}F{};", "(declare C : constant T := F; begin C + ".repeat(200), ")".repeat(200));
    let outcome = run_text(&format!("package P is {declarations} {chain} {text} {nest} end P;"));
    assert!(outcome.errors.is_empty() && outcome.model.unsupported.is_empty());
    assert!(outcome.model.exprs.len() < 50_000);
}
