//! Commands, options, exit statuses and the forms of the report.

use crate::sandbox::{Run, SAMPLE, Sandbox};

#[test]
fn bad_usage_exits_with_two_and_names_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.run(&["check"]).says(2, "there is no source file in `.`");
    sandbox.write("notes.txt", "");
    sandbox.run(&["check", "notes.txt"]).says(2, "--language");
    sandbox.run(&["check", "--language", "klingon"]).says(2, "there is no language `klingon`");
    sandbox.run(&["check", "-P", "main.gpr"]).says(2, "project files are not read yet");
    sandbox.run(&["check", "--level", "5"]).says(2, "0..=4");
    sandbox.run(&["check", "--timeout", "nan"]).says(2, "above 0");
    sandbox.run(&["explain", "nowhere"]).says(2, "FILE:LINE");
    assert_eq!(sandbox.check(&["missing.adb"]).json()["errors"][0]["file"], "missing.adb");
}

#[test]
fn each_form_reports_the_refutation() {
    let sandbox = Sandbox::with_sample();
    let human = sandbox.run(&["check"]);
    for text in ["error: overflow in `Low + High`", "--> sample.adb:14:18", "= reproduced by: ", "1 refuted"] {
        human.says(1, text);
    }
    assert_eq!(human.err, "");
    let oneline = sandbox.run(&["check", "--format", "oneline"]);
    oneline.says(1, "sample.adb:14:18: high: overflow check might fail (e.g. when ");
    assert_eq!(oneline.out.lines().count(), 1);
    sandbox.run(&["check", "--format", "oneline", "--report", "all"]).says(1, "info: postcondition proved");

    let (proved, open): (Vec<_>, Vec<_>) =
        sandbox.check(&[]).claims().into_iter().partition(|claim| claim["verdict"] == "proved");
    assert!(proved.len() > 3 && proved.iter().all(|claim| claim["evidence"] == "trusted"));
    let fields = ["file", "line", "column", "end_line", "kind", "name", "verdict", "evidence"]
        .map(|field| open[0][field].to_string());
    assert_eq!(fields.join(" "), r#""sample.adb" 14 18 14 "overflow" null "refuted" null"#);
}

#[test]
fn explain_finds_a_claim_by_its_place_or_by_an_id_that_survives_an_edit() {
    let sandbox = Sandbox::with_sample();
    for text in ["verdict   proved (trusted)", "z3", "givens", "goal"] {
        sandbox.run(&["explain", "sample.adb:4"]).says(0, text);
    }
    sandbox.run(&["explain", "sample.adb:14:22"]).says(1, "reproduced by");
    sandbox.run(&["explain", "sample.adb:99"]).says(2, "no claim");
    let refuted = sandbox.check(&[]).claims().into_iter().find(|claim| claim["verdict"] == "refuted").unwrap();
    sandbox.write("sample.adb", format!("\n\n{SAMPLE}"));
    sandbox.run(&["explain", refuted["id"].as_str().unwrap()]).says(1, "sample.adb:16:18");
}

#[test]
fn each_mode_stops_where_it_says() {
    let sandbox = Sandbox::with_sample();
    sandbox.run(&["check", "--mode", "flow"]).says(0, "");
    sandbox.run(&["check", "--mode", "prove"]).says(1, "overflow");
    sandbox.write("sample.adb", SAMPLE.replace("/ 2", "/ Two"));
    sandbox.run(&["check", "--mode", "syntax"]).says(0, "No errors");
    sandbox.run(&["check", "--mode", "check"]).says(2, "sample.adb:14:32");
}

#[test]
fn a_file_gives_the_same_claims_however_it_is_saved_or_reached() {
    let verdicts = |run: Run| {
        run.claims().iter().map(|claim| format!("{} {}", claim["line"], claim["verdict"])).collect::<Vec<_>>()
    };
    let sandbox = Sandbox::new();
    sandbox.write(
        "my sources/SAMPLE.ADB",
        format!("\u{feff}{}-- caf\u{e9}", SAMPLE.replace('\n', "\r\n").replace("   ", "\t")),
    );
    sandbox.write(".hidden/broken.adb", "not Ada");
    #[cfg(unix)]
    for (target, link) in [("..", "my sources/loop"), ("my sources", "twin"), ("nowhere", "dangling")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    assert_eq!(verdicts(sandbox.check(&[".", "my sources"])), verdicts(Sandbox::with_sample().check(&[])));
    sandbox.run(&["check"]).says(1, "Middle := (Low + High) / 2;");
}

#[test]
fn a_closed_pipe_keeps_the_status_and_says_nothing() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(Sandbox::new().command(&["check"]).stdout(writer));
    assert_eq!((run.status, run.err.as_str()), (Some(2), ""));
}

const WEAK: &str = "\
procedure Weak (N : in out Natural; Total : out Natural) is
begin
   Total := 0;
   N := N + 1;
   for I in 1 .. N / 2 loop
      Total := Total + 1;
      pragma Loop_Invariant (Total in 1 .. I);
   end loop;
   pragma Assert (Total <= N and Total = N / 2);
end Weak;
";

#[test]
fn an_unknown_claim_names_its_conjunct_and_what_is_too_weak() {
    let sandbox = Sandbox::new();
    sandbox.write("weak.adb", WEAK);
    let run = sandbox.run(&["check", "--format", "oneline"]);
    run.says(1, "weak.adb:9:34: medium: assertion might fail, cannot prove Total = N / 2");
    run.says(1, "the loop invariant says too little about `Total` (weak.adb:5)");
}

const UNSAID: &str = "procedure Unsaid (S : String; N : Natural) is
   function Twice (K : Natural) return Natural is (if K = 0 then 0 else Twice (K - 1) + 2)
   with Pre => K < 1000, Post => Twice'Result <= 2 * K, Subprogram_Variant => (Decreases => K);
   procedure Lemma (K : Natural) with Pre => K < 1000, Post => Twice (K) = 2 * K is begin null; end Lemma;
   function Blank return Boolean with Post => Blank'Result = (for all C of S => C = ' ') is
   begin
      for I in S'Range loop
         if S (I) /= ' ' then return False; end if;
      end loop;
      return True;
   end Blank;
   function One return Integer with Global => null is begin return 1; end One;
   Count : Natural := N;
   First : constant Natural := Count;
   procedure Same with Post => First = Count is begin null; end Same;
begin
   pragma Assert (One = 1);
end Unsaid;
";

#[test]
fn an_unknown_claim_names_what_is_missing() {
    let sandbox = Sandbox::new();
    sandbox.write("unsaid.adb", UNSAID);
    let run = sandbox.run(&["check", "--format", "oneline"]);
    run.says(1, "Unsaid.Twice is recursive, so this may need induction");
    run.says(1, "the loop needs an invariant that says what its earlier iterations found (unsaid.adb:7)");
    run.says(1, "Unsaid.One needs a postcondition about its result");
    run.says(1, "a constant was computed from `Count`, which may have changed since");
}

const DEFINED: &str = "procedure Defined is
   function Five return Integer with Post => Five'Result = 5 is begin return 4; end Five;
   First : constant Integer := Five;
   Second : constant Integer := First + 1;
   procedure Check with Pre => True is begin pragma Assert (Second = 6); end Check;
begin
   null;
end Defined;
";

#[test]
fn a_proved_claim_names_the_open_contract_that_defines_a_constant() {
    let sandbox = Sandbox::new();
    sandbox.write("defined.adb", DEFINED);
    let claims = sandbox.check(&[]).claims();
    let of = |kind: &str| claims.iter().find(|claim| claim["kind"] == kind).unwrap();
    assert_eq!(of("postcondition")["verdict"], "refuted");
    assert_eq!(of("assertion")["rests_on"], serde_json::json!([of("postcondition")["id"]]));
}

#[test]
fn a_proved_claim_names_the_open_ones_before_it_and_none_after() {
    let sandbox = Sandbox::new();
    sandbox.write("weak.adb", WEAK);
    let claims = sandbox.check(&[]).claims();
    let at =
        |line: u32, kind: &str| claims.iter().find(|claim| claim["line"] == line && claim["kind"] == kind).unwrap();
    assert_eq!(at(4, "overflow")["verdict"], "refuted");
    assert_eq!(at(6, "overflow")["rests_on"], serde_json::json!([at(4, "overflow")["id"]]));
}

#[test]
fn a_contract_that_is_used_but_not_checked_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("liar.ads", "package Liar is function F return Integer with Post => F'Result = 1; end Liar;");
    sandbox.write("liar.adb", "package body Liar is function F return Integer is (2); end Liar;");
    sandbox.write("main.adb", "with Liar; procedure Main is begin pragma Assert (Liar.F = 1); end Main;");
    sandbox.run(&["check", "main.adb"]).says(0, "proofs may rest on the contract of Liar.F");
    let whole = sandbox.run(&["check"]);
    whole.says(1, "postcondition `F'Result = 1` fails");
    assert!(!whole.out.contains("may rest on"));
}
