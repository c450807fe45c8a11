//! Writes a small legal SPARK package from a seed.
//!
//! Three habits let a run under GNAT be compared with the interpreter's.
//! - Each statement and each contract has a line to itself, so the line of an exception names the check.
//! - Ada leaves the order of operands open. So a function is called only where no other operand can fail.
//! - A static expression that fails a check is illegal. So every operator has an operand that is not static.

mod composites;
mod conditions;
mod names;
mod scalars;
mod statements;
mod subprograms;
mod types;

use std::rc::Rc;

use fastrand::Rng;
pub use types::{Class, Kind, Scalar, Type};

/// Stands at the end of each visible procedure, where the harness may put assertions.
pub const WITNESS: &str = "null;  --  witness";

/// Starts a comment with what may stand in place of its line.
const SPARE: &str = "  --  or: ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    In,
    Out,
    InOut,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Rc<Type>,
    pub mode: Mode,
}

#[derive(Clone, Debug)]
pub struct Subprogram {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub result: Option<Rc<Type>>,
}

#[derive(Clone, Debug)]
pub struct Package {
    pub spec: String,
    pub body: String,
    pub globals: Vec<Variable>,
    /// The visible ones.
    pub subprograms: Vec<Subprogram>,
}

impl Package {
    /// Takes the checks off a line, if the program stays legal without them.
    pub fn disarm(&mut self, file: &str, line: u32) {
        let text = match file {
            "subject.ads" => &mut self.spec,
            "subject.adb" => &mut self.body,
            _ => return,
        };
        let lines = text
            .lines()
            .zip(1..)
            .map(|(old, at)| old.split_once(SPARE).filter(|_| at == line).map_or(old, |(_, spare)| spare));
        *text = lines.flat_map(|line| [line, "\n"]).collect();
    }
}

/// What is visible at a place in the program.
#[derive(Clone, Default)]
struct Scope {
    types: Vec<Rc<Type>>,
    variables: Vec<Variable>,
    subprograms: Vec<Subprogram>,
    /// The attribute that names an earlier state here, and the variables that had a value then.
    earlier: Option<(&'static str, Vec<Variable>)>,
    loops: Vec<String>,
    labels: Vec<String>,
    result: Option<Rc<Type>>,
    /// Set where a sibling operand can fail too.
    no_calls: bool,
    /// Some object has two names.
    has_alias: bool,
}

struct Generator {
    rng: Rng,
    scope: Scope,
    globals: Vec<Variable>,
    lines: Vec<String>,
    indent: usize,
    names: usize,
}

pub fn package(seed: u64) -> Package {
    let (rng, scope) = (Rng::with_seed(seed), Scope::default());
    let mut generator = Generator { rng, scope, globals: Vec::new(), lines: Vec::new(), indent: 1, names: 0 };
    generator.declare_types();
    generator.declare_state();
    let mut spec = std::mem::take(&mut generator.lines);
    let subprograms = (0..8).map(|_| generator.visible_subprogram(&mut spec)).collect();
    let (spec, body) = (spec.join("\n"), generator.lines.join("\n"));
    Package {
        spec: format!("with Interfaces; use Interfaces;\npackage Subject is\n{spec}\nend Subject;\n"),
        body: format!("package body Subject is\n{body}\nend Subject;\n"),
        globals: generator.globals,
        subprograms,
    }
}

impl Generator {
    fn line(&mut self, text: impl AsRef<str>) {
        self.lines.push(format!("{}{}", "   ".repeat(self.indent), text.as_ref()));
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    /// Tries a random production until one applies.
    fn retry<T>(&mut self, mut production: impl FnMut(&mut Self) -> Option<T>) -> T {
        loop {
            if let Some(result) = production(self) {
                return result;
            }
        }
    }

    /// What `work` declares or hides ends with it.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        let result = work(self);
        self.scope = outer;
        result
    }

    fn indented(&mut self, work: impl FnOnce(&mut Self)) {
        self.indent += 1;
        work(self);
        self.indent -= 1;
    }

    /// For operands that run in any order.
    fn unordered<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope.no_calls, true);
        let result = work(self);
        self.scope.no_calls = outer;
        result
    }

    fn bind(&mut self, name: &str, ty: &Rc<Type>, mode: Mode) {
        self.scope.variables.push(Variable { name: name.to_owned(), ty: ty.clone(), mode });
    }

    fn declare_state(&mut self) {
        for mode in [Mode::InOut, Mode::InOut, Mode::InOut, Mode::In] {
            let ty = self.any_type(|ty| ty.is_definite() && (mode != Mode::In || ty.scalar().is_none()));
            let (name, value) = (self.fresh("G"), self.constant(&ty));
            self.line(format!("{name} : {}{} := {value};", if mode == Mode::In { "constant " } else { "" }, ty.name));
            self.bind(&name, &ty, mode);
        }
        self.globals = self.scope.variables.iter().filter(|global| global.mode != Mode::In).cloned().collect();
    }
}
