//! The Ada around a generated package: procedures that feed it and show its results, and replays of refutations.
//!
//! All input and output goes through the package `Tape`. The interpreter stands in for its procedures and records
//! what it gave them, and the compiled program is then given the same.

use std::fmt::Write;

use probus_workbench::Counterexample;

use crate::generate::{Kind, Mode, Package, Subprogram, Type, Variable, WITNESS};

pub const TAPE_SPEC: &str = "\
package Tape with SPARK_Mode is
   type Wide is range -2**100 .. 2**100;
   procedure Get (Low, High : Wide; Given : out Wide) with Global => null;
   procedure Put (Shown : Wide; Done : out Boolean) with Global => null;
end Tape;
";

pub const TAPE_BODY: &str = "\
with Ada.Text_IO; use Ada.Text_IO;
package body Tape with SPARK_Mode => Off is
   procedure Get (Low, High : Wide; Given : out Wide) is
   begin
      Given := Wide (Long_Long_Long_Integer'Value (Get_Line));
   end Get;
   procedure Put (Shown : Wide; Done : out Boolean) is
   begin
      Put_Line (Long_Long_Long_Integer (Shown)'Image);
      Done := True;
   end Put;
end Tape;
";

const CONTEXT: &str = "with Interfaces; use Interfaces;\nwith Subject; use Subject;\nwith Tape; use Tape;\n";

/// The specification and the body of `Runs`, which has `Run_NAME` for each visible subprogram.
pub fn runs(package: &Package) -> (String, String) {
    let (mut spec, mut body) = (String::new(), String::new());
    for subprogram in &package.subprograms {
        spec += &format!("procedure Run_{};\n", subprogram.name);
        body += &run(package, subprogram);
    }
    (format!("package Runs is\n{spec}end Runs;\n"), format!("{CONTEXT}package body Runs is\n{body}end Runs;\n"))
}

fn run(package: &Package, subprogram: &Subprogram) -> String {
    let (mut bounds, mut objects, mut inputs, mut outputs) =
        (String::new(), String::new(), String::new(), String::new());
    let mut count = 0;
    for Variable { name, ty, .. } in &subprogram.parameters {
        let mut ranges = Vec::new();
        if let (Kind::Array { indexes, .. }, false) = (&ty.kind, ty.is_definite()) {
            for index in indexes {
                let (first, last, range) = (format!("B ({})", count + 1), format!("B ({})", count + 2), index.range());
                let least = format!("Wide'Max ({first} - 1, {0}'Pos ({0}'Base'First))", index.name);
                bounds += &format!("Get ({}, {}, {first});\n", range.low, range.high);
                bounds += &format!("Get ({least}, Wide'Min ({first} + 4, {}), {last});\n", range.high);
                ranges.push(format!("{0}'Val ({first}) .. {0}'Val ({last})", index.name));
                count += 2;
            }
        }
        let constraint = if ranges.is_empty() { String::new() } else { format!(" ({})", ranges.join(", ")) };
        objects += &format!("{name} : {}{constraint};\n", ty.name);
    }
    for Variable { name, ty, .. } in observed(package, subprogram) {
        visit(name, ty, false, &mut inputs);
        visit(name, ty, true, &mut outputs);
    }
    let mut call = call(subprogram);
    if let Some(result) = &subprogram.result {
        call = format!("declare Result : constant {} := {call};\nbegin\n", result.name);
        visit("Result", result, true, &mut call);
        call += "end";
    }
    format!(
        "procedure Run_{} is\ntype Bounds is array (1 .. 16) of Wide;\nB : Bounds;\nW : Wide;\nDone : Boolean;\n\
         begin\n{bounds}declare\n{objects}begin\n{inputs}{outputs}{call};\n{outputs}end;\nend;\n",
        subprogram.name
    )
}

fn observed<'a>(package: &'a Package, subprogram: &'a Subprogram) -> impl Iterator<Item = &'a Variable> {
    subprogram.parameters.iter().chain(&package.globals)
}

fn call(subprogram: &Subprogram) -> String {
    let names: Vec<_> = subprogram.parameters.iter().map(|formal| formal.name.as_str()).collect();
    format!("{} ({})", subprogram.name, names.join(", "))
}

/// Statements that read each scalar of the object from the tape, or that show them and the bounds.
fn visit(name: &str, ty: &Type, show: bool, text: &mut String) {
    match &ty.kind {
        Kind::Scalar(_) if show => _ = writeln!(text, "Put ({}'Pos ({name}), Done);", ty.name),
        Kind::Scalar(range) => {
            _ = writeln!(text, "Get ({}, {}, W); {name} := {}'Val (W);", range.low, range.high, ty.name);
        }
        Kind::Record(fields) => fields.iter().for_each(|(field, ty)| visit(&format!("{name}.{field}"), ty, show, text)),
        Kind::Array { indexes, element, .. } => {
            let counters: Vec<_> =
                (1..=indexes.len()).map(|dimension| format!("J{}_{dimension}", name.len())).collect();
            for (index, dimension) in indexes.iter().zip(1..).filter(|_| show) {
                ["First", "Last"]
                    .iter()
                    .for_each(|end| visit(&format!("{name}'{end} ({dimension})"), index, true, text));
            }
            for (counter, dimension) in counters.iter().zip(1..) {
                _ = writeln!(text, "for {counter} in {name}'Range ({dimension}) loop");
            }
            visit(&format!("{name} ({})", counters.join(", ")), element, show, text);
            *text += &"end loop;\n".repeat(indexes.len());
        }
    }
}

/// Asserts, at the end of a procedure, that its first and last states are not those of a real run.
/// If a proof assumes anything that is false on that run's path, it may well prove this.
pub fn add_witness(package: &mut Package, subprogram: &Subprogram, shown: &[i128]) {
    const MOST_FACTS: usize = 150;
    let (mut facts, mut shown) = (Vec::new(), shown.iter().copied());
    for Variable { name, ty, mode } in observed(package, subprogram) {
        let kept = facts.len();
        describe(&format!("{name}_Old"), ty, &mut shown, &mut facts);
        if *mode != Mode::InOut {
            facts.truncate(kept);
        }
    }
    observed(package, subprogram).for_each(|variable| describe(&variable.name, &variable.ty, &mut shown, &mut facts));
    facts.truncate(MOST_FACTS);
    let assertion = format!("pragma Assert (not ({}));", facts.join(" and then "));
    package.body = package.body.replacen(&format!("{WITNESS} {}\n", subprogram.name), &(assertion + "\n"), 1);
}

/// Reads back what `visit` showed.
fn describe(name: &str, ty: &Type, shown: &mut dyn Iterator<Item = i128>, facts: &mut Vec<String>) {
    let mut next = |name: String, ty: &Type| {
        let position = shown.next().expect("each scalar was shown");
        facts.push(format!("{name} = {}", ty.literal(position)));
        position
    };
    match &ty.kind {
        Kind::Scalar(_) => _ = next(name.to_owned(), ty),
        Kind::Record(fields) => {
            fields.iter().for_each(|(field, ty)| describe(&format!("{name}.{field}"), ty, shown, facts))
        }
        Kind::Array { indexes, element, .. } => {
            let mut cells = vec![Vec::new()];
            for (index, dimension) in indexes.iter().zip(1..) {
                let [first, last] = ["First", "Last"].map(|end| next(format!("{name}'{end} ({dimension})"), index));
                let extend =
                    |cell: Vec<String>| (first..=last).map(move |at| [&cell[..], &[index.literal(at)]].concat());
                cells = cells.into_iter().flat_map(extend).collect();
            }
            cells.iter().for_each(|cell| describe(&format!("{name} ({})", cell.join(", ")), element, shown, facts));
        }
    }
}

/// A block that makes the counterexample's call. `None` if it starts in a nested subprogram.
pub fn replay(package: &Package, counterexample: &Counterexample) -> Option<String> {
    let (name, arguments) = counterexample.call.strip_suffix(')')?.split_once(" (")?;
    let subprogram = package.subprograms.iter().find(|each| name.rsplit('.').next() == Some(&each.name))?;
    let (mut text, mut rest) = ("declare\n".to_owned(), arguments);
    let mut values = Vec::new();
    for formal in subprogram.parameters.iter().rev() {
        let (before, value) = rest.rsplit_once(&format!("{} => ", formal.name)).expect("each formal has a value");
        rest = before.trim_end_matches(", ");
        values.push((formal, value));
    }
    for (formal, value) in values {
        let unset = formal.mode == Mode::Out && formal.ty.is_definite();
        text += &format!(
            "{} : {}{};\n",
            formal.name,
            formal.ty.name,
            if unset { String::new() } else { format!(" := {value}") }
        );
    }
    text += "begin\n";
    for global in
        counterexample.globals.iter().filter(|shown| package.globals.iter().any(|each| each.name == shown.name))
    {
        text += &format!("{} := {};\n", global.name, global.value);
    }
    Some(match &subprogram.result {
        Some(result) => {
            format!("{text}declare Result : constant {} := {}; begin null; end;\nend;", result.name, call(subprogram))
        }
        None => format!("{text}{};\nend;", call(subprogram)),
    })
}

/// The main program. It reads the number of an action, runs it, and prints how it ended, until the input ends.
pub fn main(actions: &[String]) -> String {
    let cases: String = actions.iter().enumerate().map(|(at, action)| format!("when {at} =>\n{action}\n")).collect();
    format!(
        "{CONTEXT}with Ada.Exceptions; use Ada.Exceptions;\nwith Ada.Text_IO; use Ada.Text_IO;\nwith Runs;\n\
         procedure Main is\nbegin\nwhile not End_Of_File loop\nbegin\ncase Integer'Value (Get_Line) is\n\
         {cases}when others => null;\nend case;\nexception\n\
         when E : others => Put_Line (\"raised \" & Exception_Name (E) & \" \" & Exception_Message (E));\n\
         end;\nPut_Line (\"end\");\nend loop;\nend Main;\n"
    )
}
