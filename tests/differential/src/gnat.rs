//! Compiles and runs the harness.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::{Ending, Line};

/// Builds `main.adb` with every check on, and gives how each action ends. An action is its number and its input.
pub fn run(folder: &Path, actions: &[(usize, &[i128])]) -> Result<Vec<Ending>, String> {
    let built = Command::new("gnatmake")
        .args(["-q", "-gnata", "-gnato", "-gnat2022", "-gnatws", "main.adb"])
        .current_dir(folder)
        .output()
        .expect("gnatmake must be installed");
    if !built.status.success() {
        return Err(String::from_utf8_lossy(&built.stderr).into_owned());
    }
    let numbers = actions.iter().flat_map(|&(action, input)| [action as i128].into_iter().chain(input.iter().copied()));
    let input = folder.join("input");
    fs::write(&input, numbers.map(|number| format!("{number}\n")).collect::<String>()).unwrap();
    let output = Command::new(folder.join("main")).stdin(File::open(input).unwrap()).output().unwrap();
    let endings: Vec<_> = String::from_utf8_lossy(&output.stdout).split_terminator("end\n").map(ending).collect();
    if endings.len() == actions.len() { Ok(endings) } else { Err(format!("the program stopped: {}", output.status)) }
}

fn ending(text: &str) -> Ending {
    match text.split_once("raised ") {
        Some((_, message)) => {
            Ending::Failed { line: message.split_whitespace().find_map(line), message: message.trim().to_owned() }
        }
        None => Ending::Finished(text.lines().map(|number| number.trim().parse().expect("a number")).collect()),
    }
}

/// GNAT's messages hold `FILE:LINE`.
fn line(word: &str) -> Option<Line> {
    let mut parts = word.split(':');
    Some((parts.next()?.to_owned(), parts.next()?.parse().ok()?))
}

/// Whether the compiler's message is one that GNAT 12 gives for legal programs. It crashes on some, takes what it can
/// fold for static, cannot size some temporaries, resolves some expressions twice, and misreads a character literal after `delta`.
pub fn is_own_fault(message: &str) -> bool {
    let signs = [
        "GNAT BUG DETECTED",
        "raised STORAGE_ERROR",
        "cannot convert to a pointer type",
        "static expression fails Constraint_Check",
        "is too large",
        "missing operand",
        "expected an integer type",
        "expected type universal integer",
    ];
    signs.iter().any(|sign| message.contains(sign))
}
