//! Inputs that are large in one way. Every check in them holds.

use fastrand::Rng;

use crate::Files;
use crate::project::formula;

fn package(spec: &str, body: &str) -> Files {
    vec![
        ("large.ads".to_owned(), format!("package Large is\n{spec}end Large;\n")),
        ("large.adb".to_owned(), format!("package body Large is\n{body}end Large;\n")),
    ]
}

/// One procedure of about this many lines, like the step function of a generated controller.
pub fn long_subprogram(lines: usize) -> Files {
    const SIGNALS: usize = 40;
    let mut rng = Rng::with_seed(2);
    let signals: Vec<_> = (0..SIGNALS).map(|number| format!("S{number}")).collect();
    let names: Vec<_> = signals.iter().map(String::as_str).collect();
    let (mut statements, mut written) = (String::new(), 0);
    while written < lines {
        let [target, left, right] = [(); 3].map(|()| names[rng.usize(..SIGNALS)]);
        let (value, limit) = (formula(&mut rng, 2, &names), rng.u32(1..900));
        let statement = match rng.u8(..6) {
            0 => format!("{target} := Integer'Max (-1000, Integer'Min (1000, {value}));\n"),
            1 => format!(
                "if {left} < {limit} then\n{target} := {left} + {};\nelse\n{target} := {right} / 2;\nend if;\n",
                1000 - limit
            ),
            2 => format!("if {left} in History'Range then\nHistory ({left}) := {right};\nend if;\n"),
            3 => format!("{target} := History ({left} mod 64 + 1);\n"),
            4 => format!("if {left} >= 0 and then {right} >= {left} then\n{target} := {right} - {left};\nend if;\n"),
            _ => format!("if {right} /= 0 then\n{target} := {left} / {right};\nend if;\n"),
        };
        written += statement.lines().count();
        statements += &statement;
    }
    let spec = format!(
        "subtype Signal is Integer range -1000 .. 1000;\n{} : Signal := 0;\n\
         History : array (1 .. 64) of Signal := (others => 0);\nprocedure Step;\n",
        names.join(", ")
    );
    package(&spec, &format!("procedure Step is\nbegin\n{statements}end Step;\n"))
}

/// One package with this many declarations: subtypes, constants, variables, and subprograms, 50 to a name.
pub fn wide_package(declarations: usize) -> Files {
    let (mut rng, mut spec, mut body) = (Rng::with_seed(3), String::new(), String::new());
    for n in 0..declarations / 5 {
        let name = n / 50;
        spec += &format!(
            "type T{n} is range 0 .. {};\nLimit{n} : constant T{n} := T{n}'Last / {};\nV{n} : T{n} := Limit{n} - 1;\n\
             function Room{name} (X : T{n}) return T{n} is (T{n}'Last - X);\n\
             procedure Raise_By{name} (X : T{n}) with Pre => X <= Room{name} (V{n}), Post => V{n} >= X;\n",
            rng.u32(100..1_000_000),
            rng.u32(2..9)
        );
        body += &format!("procedure Raise_By{name} (X : T{n}) is\nbegin\nV{n} := V{n} + X;\nend Raise_By{name};\n");
    }
    package(&spec, &body)
}

/// A constant table with this many elements, and code whose checks depend on what it holds.
pub fn table(elements: usize) -> Files {
    let mut rng = Rng::with_seed(4);
    let values: Vec<_> = (0..elements).map(|_| rng.u32(1..30_000).to_string()).collect();
    let rows: Vec<_> = values.chunks(10).map(|row| row.join(", ")).collect();
    let spec = format!(
        "subtype Index is Integer range 1 .. {elements};\nTable : constant array (Index) of Integer := (\n{});\n\
         function Scaled (X : Integer; I : Index) return Integer is (X / Table (I));\n\
         function Between (I : Index) return Positive is ((Table (I) + Table (I + 1)) / 2) with Pre => I < Index'Last;\n\
         function Total return Natural;\npragma Assert (Table ({}) = {});\n",
        rows.join(",\n"),
        elements / 2,
        values[elements / 2 - 1]
    );
    let body = "function Total return Natural is\nSum : Natural := 0;\nbegin\nfor I in Index loop\n\
        Sum := Sum + Table (I);\npragma Loop_Invariant (Sum <= I * 30_000);\nend loop;\nreturn Sum;\nend Total;\n";
    package(&spec, body)
}

/// This many procedures, each of which calls the one before and changes one of a few variables, and as many functions.
pub fn call_chain(depth: usize) -> Files {
    const COUNTERS: usize = 10;
    let mut spec =
        "function F0 (X : Natural) return Natural is (X);\nprocedure P0 (X : in out Natural) with Post => X = X'Old;\n"
            .to_owned();
    let mut body = "procedure P0 (X : in out Natural) is null;\n".to_owned();
    spec.extend((0..COUNTERS).map(|counter| format!("Calls{counter} : Natural := 0;\n")));
    for (before, n) in (0..).zip(1..depth) {
        let (limit, counter) = (1_000_000 - n, n % COUNTERS);
        spec += &format!(
            "function F{n} (X : Natural) return Natural with Pre => X <= {limit}, Post => F{n}'Result = X + {n};\n\
             procedure P{n} (X : in out Natural) with Pre => X <= {limit}, Post => X = X'Old + {n};\n"
        );
        body += &format!(
            "function F{n} (X : Natural) return Natural is\nbegin\nreturn F{before} (X + 1);\nend F{n};\n\
             procedure P{n} (X : in out Natural) is\nbegin\nX := X + 1;\nP{before} (X);\nCalls{counter} := Calls{counter} mod 100 + 1;\nend P{n};\n"
        );
    }
    package(&spec, &body)
}
