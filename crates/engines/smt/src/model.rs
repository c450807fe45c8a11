//! Turns the solver's values for single reads into whole values for the terms that the asker wants.

use std::collections::BTreeMap;

use probus_base::Int;
use probus_logic::{Evaluator, Op, Sort, Symbol, SymbolSupply, Term, TermMap, Value};
use probus_simplify::Simplifier;
use rustc_hash::FxHashMap;

use crate::encode::{Format, Probe};
use crate::path::{Path, Step};

/// How many elements of one array are filled in between those that the solver chose.
const FILLED: usize = 4096;
const FUEL: u64 = 100_000;

/// A scalar within a root, with the steps that lead to it and the arguments on the way. Booleans are zero or one.
struct Cell {
    steps: Vec<Step>,
    arguments: Vec<Int>,
    value: Int,
}

/// The known parts of each root: a symbol, or a call that takes a function, which no `Value` can be a key for.
#[derive(Default)]
pub(crate) struct Model {
    roots: TermMap<Root>,
}

#[derive(Default)]
struct Root {
    cells: Vec<Cell>,
    /// Whether a quantifier may speak of elements that the solver was not asked about.
    is_quantified: bool,
}

/// A cell, less the steps and arguments that are already taken.
#[derive(Clone, Copy)]
struct Rest<'a>(&'a [Step], &'a [Int], &'a Int);

fn has_function(sort: &Sort) -> bool {
    sort.fields().map_or(!sort.is_scalar(), |fields| fields.iter().any(has_function))
}

fn scalars(sort: &Sort) -> usize {
    sort.fields().map_or(usize::from(sort.is_scalar()), |fields| fields.iter().map(scalars).sum())
}

fn is_root(term: &Term) -> bool {
    match (term.op(), term.operands()) {
        (Op::Apply, [_, argument]) => has_function(argument.sort()),
        (op, _) => !matches!(op, Op::Field(_)),
    }
}

/// The second member of each pair in the output of `get-value`.
fn parse(text: &str) -> Option<Vec<Int>> {
    let spaced = text.replace('(', " ( ").replace(')', " ) ");
    let (mut values, mut depth, mut recent) = (Vec::new(), 0, [""; 3]);
    for token in spaced.split_whitespace() {
        depth += i32::from(token == "(") - i32::from(token == ")");
        if token == ")" && depth == 1 {
            values.push(match recent {
                ["-", digits, ")"] => -digits.parse::<Int>().ok()?,
                [.., truth @ ("true" | "false")] => Int::from(truth == "true"),
                [.., word] => match word.split_at_checked(2) {
                    Some(("#x", digits)) => Int::from_str_radix(digits, 16).ok()?,
                    Some(("#b", digits)) => Int::from_str_radix(digits, 2).ok()?,
                    _ => word.parse().ok()?,
                },
            });
        }
        recent = [recent[1], recent[2], token];
    }
    Some(values)
}

impl Model {
    pub fn read(probes: &[Probe], output: &str, is_quantified: bool) -> Option<Model> {
        let (mut model, mut values) = (Model::default(), parse(output)?.into_iter());
        for probe in probes {
            let numbers = probe.formats.iter().map(|format| match (format, values.next()?) {
                (Format::Bits { width, signed: true }, value) if value >= Int::ONE << (width - 1) => {
                    Some(value - (Int::ONE << *width))
                }
                (_, value) => Some(value),
            });
            let mut arguments = numbers.collect::<Option<Vec<_>>>()?;
            let value = arguments.pop()?;
            let (mut root, mut kept) = (&probe.read, 0);
            while !is_root(root) {
                kept += root.operands().get(1).map_or(0, |argument| scalars(argument.sort()));
                root = &root.operands()[0];
            }
            let steps = Path::of(&probe.read).steps[Path::of(root).steps.len()..].to_vec();
            let root = model.roots.entry(root.clone()).or_default();
            root.is_quantified = is_quantified;
            root.cells.push(Cell { steps, arguments: arguments.split_off(arguments.len() - kept), value });
        }
        Some(model)
    }

    /// Adds a model of other symbols.
    pub fn extend(&mut self, other: Model) {
        self.roots.extend(other.roots);
    }

    /// `simplifier` made the terms that the model speaks of.
    pub fn values(&self, simplifier: &mut Simplifier, wanted: &[Term]) -> Vec<Value> {
        let mut valuation = Valuation {
            model: self,
            symbols: FxHashMap::default(),
            done: TermMap::default(),
            supply: SymbolSupply::new("model"),
        };
        let value = |term: &Term| {
            let plain = valuation.with_symbols_for_roots(&simplifier.rewrite(term));
            Evaluator::new(FUEL).evaluate(&plain, &valuation.symbols).unwrap_or_else(|_| Value::plainest(term.sort()))
        };
        wanted.iter().map(value).collect()
    }
}

struct Valuation<'a> {
    model: &'a Model,
    symbols: FxHashMap<Symbol, Value>,
    done: TermMap<Term>,
    supply: SymbolSupply,
}

impl Valuation<'_> {
    fn with_symbols_for_roots(&mut self, term: &Term) -> Term {
        if let Some(done) = self.done.get(term) {
            return done.clone();
        }
        let result = if matches!(term.op(), Op::Symbol(_) | Op::Apply) && is_root(term) && term.is_closed() {
            let root = self.model.roots.get(term);
            let cells = root.into_iter().flat_map(|root| &root.cells);
            let cells: Vec<_> = cells.map(|cell| Rest(&cell.steps, &cell.arguments, &cell.value)).collect();
            let symbol = self.supply.fresh("root", term.sort().clone());
            self.symbols
                .insert(symbol.clone(), assemble(term.sort(), &cells, root.is_some_and(|root| root.is_quantified)));
            Term::symbol(&symbol)
        } else {
            term.map(|operand| self.with_symbols_for_roots(operand))
        };
        self.done.insert(term.clone(), result.clone());
        result
    }
}

fn scalar(sort: &Sort, number: &Int) -> Value {
    if sort.is_bool() { Value::Bool(!number.is_zero()) } else { Value::Int(number.clone()) }
}

fn assemble(sort: &Sort, cells: &[Rest], fill: bool) -> Value {
    let Some(first) = cells.first() else { return Value::plainest(sort) };
    if let Some(fields) = sort.fields() {
        return Value::tuple(fields.iter().zip(0..).map(|(field, index)| {
            let own = cells.iter().filter(|cell| cell.0[0] == Step::Field(index));
            assemble(field, &own.map(|cell| Rest(&cell.0[1..], cell.1, cell.2)).collect::<Vec<_>>(), fill)
        }));
    }
    let Some((domain, result)) = sort.signature() else { return scalar(sort, first.2) };
    let mut groups = BTreeMap::<&[Int], Vec<Rest>>::new();
    for cell in cells {
        let (key, rest) = cell.1.split_at(scalars(domain));
        groups.entry(key).or_default().push(Rest(&cell.0[1..], rest, cell.2));
    }
    let entries: Vec<_> = groups.iter().map(|(key, cells)| (*key, assemble(result, cells, fill))).collect();
    if domain.is_int() && fill {
        return filled(&entries);
    }
    entries.into_iter().fold(Value::plainest(sort), |function, (key, value)| {
        let mut key = key.iter();
        let argument = Value::filled(domain, &mut |sort| scalar(sort, key.next().unwrap_or(&Int::ZERO)));
        function.store(&argument, value).unwrap_or(function)
    })
}

/// An array in which each element that the solver did not choose repeats the one before it. That keeps an array
/// sorted, and keeps what holds of each element alone.
fn filled(entries: &[(&[Int], Value)]) -> Value {
    let mut cells: Vec<_> = entries.iter().map(|(key, value)| (key[0].clone(), value.clone())).collect();
    let gaps: Vec<_> = cells.windows(2).map(|pair| (&pair[1].0 - &pair[0].0 - 1, pair[0].clone())).collect();
    // The widest gap needs no cells: its value is the one that the array has elsewhere.
    let widest = gaps.iter().max_by_key(|(length, _)| length).map_or(&cells[0], |(_, before)| before).clone();
    let narrow = gaps.iter().filter(|(_, (index, _))| *index != widest.0);
    let repeats = narrow.flat_map(|(length, (index, value))| {
        (1..=usize::try_from(length).unwrap_or(FILLED)).map(move |step| (index + step, value.clone()))
    });
    cells.extend(repeats.take(FILLED));
    Value::array(widest.1, cells)
}
