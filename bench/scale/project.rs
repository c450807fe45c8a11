//! A project of many packages, each a random choice of components with its own types, constants and formulas.

use fastrand::Rng;

use crate::Files;
use crate::components::{COMMON, COMPONENTS};

pub fn project(lines: usize) -> Files {
    let (mut rng, mut files, mut written) = (Rng::with_seed(1), Files::new(), 0);
    while written < lines {
        let number = files.len() / 2;
        let texts = package(&mut rng, number);
        written += texts.iter().map(|text| text.lines().count()).sum::<usize>();
        files.extend(["ads", "adb"].map(|extension| format!("unit_{number}.{extension}")).into_iter().zip(texts));
    }
    files
}

fn package(rng: &mut Rng, number: usize) -> [String; 2] {
    let mut chosen = COMPONENTS.to_vec();
    rng.shuffle(&mut chosen);
    chosen.truncate(rng.usize(4..8));
    chosen.insert(0, COMMON);
    let (mut spec, mut body): (String, String) = chosen.into_iter().unzip();

    // Each package feeds two earlier ones, whose state it then affects.
    let mut used: Vec<_> = (0..number.min(2)).map(|_| format!("Unit_{}", rng.usize(..number))).collect();
    used.dedup();
    let context: String = used.iter().map(|unit| format!("with {unit};\n")).collect();
    let forward =
        |unit| format!("      if Value <= {unit}.Level'Last then\n         {unit}.Publish (Value);\n      end if;\n");
    body = body.replace("$FORWARD\n", &used.iter().map(forward).collect::<String>());

    let top = rng.i64(200..30_000);
    let holes = [
        ("$TOP", top.to_string()),
        ("$CAPACITY", rng.u32(24..4_000).to_string()),
        ("$LOW", rng.i64(1..top / 4).to_string()),
        ("$HIGH", rng.i64(top / 2..top).to_string()),
        ("$STEP", rng.u32(2..40).to_string()),
        ("$TEST", test(rng, top)),
        ("$FORMULA", formula(rng, 3, &["Input", "Previous", "Target"])),
        ("$MIX", (0..rng.u8(2..6)).map(|_| mix(rng)).collect::<Vec<_>>().join("\n         ")),
    ];
    for (hole, text) in holes {
        (spec, body) = (spec.replace(hole, &text), body.replace(hole, &text));
    }
    let name = format!("Unit_{number}");
    [
        format!("with Interfaces; use Interfaces;\npackage {name} with SPARK_Mode is{spec}end {name};\n"),
        format!("{context}package body {name} with SPARK_Mode is{body}end {name};\n"),
    ]
}

/// A condition on `Value`.
fn test(rng: &mut Rng, top: i64) -> String {
    let relation = |rng: &mut Rng| match rng.u8(..4) {
        0 => format!("Value > {}", rng.i64(1..top)),
        1 => format!("Value mod {} = 1", rng.u8(2..20)),
        2 => format!("Value in {} .. {}", rng.i64(0..top / 2), rng.i64(top / 2..top)),
        _ => format!("Value / {} /= {}", rng.u8(2..9), rng.u8(1..20)),
    };
    let relations: Vec<_> = (0..rng.u8(1..4)).map(|_| relation(rng)).collect();
    relations.join(if rng.bool() { " and then " } else { " or else " })
}

/// Each level multiplies the magnitude by at most ten, so that nothing overflows.
pub fn formula(rng: &mut Rng, depth: u32, variables: &[&str]) -> String {
    if depth == 0 {
        return variables[rng.usize(..variables.len())].to_owned();
    }
    let (left, right) = (formula(rng, depth - 1, variables), formula(rng, depth / 2, variables));
    match rng.u8(..6) {
        0 => format!("({left} + {right})"),
        1 => format!("({left} - {right})"),
        2 => format!("({} * {left} + {right})", rng.u8(2..10)),
        3 => format!("({left} / {})", rng.u8(2..50)),
        4 => format!("Integer'Max ({left}, {right})"),
        _ => format!("(abs {left})"),
    }
}

fn mix(rng: &mut Rng) -> String {
    match rng.u8(..4) {
        0 => format!("Hash := Hash xor Shift_Right (Hash, {});", rng.u8(1..31)),
        1 => format!("Hash := Hash * {};", rng.u32(..) | 1),
        2 => format!("Hash := Rotate_Left (Hash, {}) + {};", rng.u8(1..31), rng.u32(..)),
        _ => format!("Hash := (Hash and {}) or Shift_Left (Hash, {});", rng.u32(..), rng.u8(1..31)),
    }
}
