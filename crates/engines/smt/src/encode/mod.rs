//! Writes a problem as SMT-LIB. This file has formulas and reads; `integer` and `bits` have the two kinds of number.
//!
//! Names are numbered in order of use, so no text of the user's reaches the solver, and equal problems give equal
//! scripts. What is not modelled becomes an uninterpreted function, which only weakens the formulas.

mod bits;
mod integer;

use std::fmt::Write;
use std::rc::Rc;

use probus_base::Int;
use probus_logic::{Op, Sort, Term, TermMap};
use probus_simplify::{Inquiry, Interval, Knowledge, Simplifier};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ground::Problem;
use crate::path::{self, Path, Slot, is_read};

/// Longer text gets a name.
const LONGEST_INLINE: usize = 40;
/// Unless tables are asked for, a longer one is known only by its least and greatest value.
const SHORT_TABLE: usize = 40;

type Text = Rc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// Integers, with bit operators and long tables left vague.
    Rough,
    Integers,
    /// Bit-vectors for the numbers that have bounds, and integers for the rest.
    Bits,
    /// As `Rough`, but with the quantifiers in place of their instances.
    Quantified,
}

/// How a scalar is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Format {
    Bool,
    Int,
    Bits { width: usize, signed: bool },
}

impl Format {
    fn sort(self) -> String {
        match self {
            Format::Bool => "Bool".into(),
            Format::Int => "Int".into(),
            Format::Bits { width, .. } => format!("(_ BitVec {width})"),
        }
    }
}

/// A read whose value the model will give, after those of its scalar arguments.
pub(crate) struct Probe {
    pub read: Term,
    pub formats: Vec<Format>,
}

#[derive(Default)]
pub(crate) struct Script {
    pub text: String,
    /// The terms for `get-value`.
    pub values: String,
    pub probes: Vec<Probe>,
    /// Whether some operator was left vague, so that a model may be no model of the formulas.
    pub is_vague: bool,
    pub has_integers: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Function {
    Read(Path),
    /// A term that is not looked into, as a function of the bound variables.
    Opaque(Term),
    /// What is not known of an operator.
    Operator(&'static str),
}

/// The terms that are written under one binder, or under none.
#[derive(Default)]
struct Scope {
    texts: FxHashMap<(Term, Format), Text>,
    bindings: Vec<String>,
}

struct Encoder<'a> {
    encoding: Encoding,
    simplifier: &'a mut Simplifier,
    arguments: &'a FxHashMap<Slot, Vec<Term>>,
    inquiry: Inquiry<'a>,
    script: Script,
    scopes: Vec<Scope>,
    names: usize,
    functions: FxHashMap<(Function, Vec<Format>, Format), Text>,
    axioms: FxHashSet<Path>,
    /// The base, the exponent and the value of each power so far.
    powers: Vec<[Text; 3]>,
    spans: TermMap<Interval>,
    slots: FxHashMap<Slot, Format>,
}

/// Asserts the first `count` formulas, and the `extra` ones. `knowledge` must follow from the problem.
pub(crate) fn encode(
    problem: &mut Problem,
    count: usize,
    knowledge: &Knowledge,
    extra: &[Term],
    encoding: Encoding,
) -> Script {
    let mut encoder = Encoder {
        encoding,
        simplifier: &mut problem.simplifier,
        arguments: &problem.arguments,
        inquiry: Inquiry::new(knowledge, u32::MAX),
        script: Script::default(),
        scopes: vec![Scope::default()],
        names: 0,
        functions: FxHashMap::default(),
        axioms: FxHashSet::default(),
        powers: Vec::new(),
        spans: TermMap::default(),
        slots: FxHashMap::default(),
    };
    for formula in problem.formulas[..count].iter().chain(extra) {
        let text = encoder.formula(formula);
        encoder.assert(&text);
    }
    encoder.script
}

fn numeral(value: &Int) -> String {
    if *value < Int::ZERO { format!("(- {})", -value) } else { value.to_string() }
}

impl Encoder<'_> {
    fn command(&mut self, command: std::fmt::Arguments) {
        writeln!(self.script.text, "({command})").expect("a string accepts any text");
    }

    fn assert(&mut self, text: &str) {
        self.command(format_args!("assert {text}"));
    }

    /// Asserts something true of a term, unless the term is under a binder.
    fn lemma(&mut self, about: &Term, text: &str) {
        if about.is_closed() {
            self.assert(text);
        }
    }

    fn fresh_name(&mut self, prefix: char) -> Text {
        self.names += 1;
        format!("{prefix}{}", self.names).into()
    }

    fn scope(&mut self, term: &Term) -> &mut Scope {
        let at = if term.is_closed() { 0 } else { self.scopes.len() - 1 };
        &mut self.scopes[at]
    }

    /// Short text for a value that is computed for this term.
    fn name(&mut self, term: &Term, format: Format, text: String) -> Text {
        if text.len() <= LONGEST_INLINE {
            return text.into();
        }
        let name = self.fresh_name('t');
        if term.is_closed() {
            self.command(format_args!("define-fun {name} () {} {text}", format.sort()));
        } else {
            self.scope(term).bindings.push(format!("(let (({name} {text})) "));
        }
        name
    }

    /// Writes a term once for each format.
    fn shared(&mut self, term: &Term, format: Format, write: impl FnOnce(&mut Self) -> String) -> Text {
        let key = (term.clone(), format);
        if let Some(text) = self.scope(term).texts.get(&key) {
            return text.clone();
        }
        let text = write(self);
        let text = self.name(term, format, text);
        self.scope(term).texts.insert(key, text.clone());
        text
    }

    fn call(&mut self, function: Function, arguments: &[(Text, Format)], result: Format) -> String {
        let key = (function, arguments.iter().map(|(_, format)| *format).collect::<Vec<_>>(), result);
        let name = self.functions.get(&key).cloned().unwrap_or_else(|| {
            let name = self.fresh_name('f');
            let sorts: Vec<_> = key.1.iter().map(|format| format.sort()).collect();
            self.command(format_args!("declare-fun {name} ({}) {}", sorts.join(" "), result.sort()));
            self.functions.insert(key, name.clone());
            name
        });
        application(&name, arguments.iter().map(|(text, _)| text.clone()))
    }

    fn variable(&self, index: u32) -> Text {
        format!("x{}", self.scopes.len() - 1 - index as usize).into()
    }

    fn opaque(&mut self, term: &Term, format: Format) -> String {
        let variables: Vec<_> = (0..term.loose()).map(|index| (self.variable(index), Format::Int)).collect();
        self.call(Function::Opaque(term.clone()), &variables, format)
    }

    /// The values that an integer term has in every model.
    fn range(&mut self, term: &Term) -> Interval {
        if term.is_closed() { self.inquiry.interval(self.simplifier, term) } else { self.simplifier.interval(term) }
    }

    fn is_nonzero(&mut self, term: &Term) -> bool {
        !self.range(term).contains(&Int::ZERO) || (term.is_closed() && self.inquiry.is_nonzero(self.simplifier, term))
    }

    fn formula(&mut self, term: &Term) -> Text {
        self.shared(term, Format::Bool, |this| match (term.op(), term.operands()) {
            (Op::Bool(value), _) => value.to_string(),
            (Op::Not, parts) => this.connective("not", parts),
            (Op::And, parts @ [_, ..]) => this.connective("and", parts),
            (Op::Or, parts @ [_, ..]) => this.connective("or", parts),
            (Op::Ite, parts) => this.connective("ite", parts),
            (Op::Equal, parts @ [a, _]) if a.sort().is_bool() => this.connective("=", parts),
            (Op::Equal | Op::LessEqual, [a, b]) if a.sort().is_int() => this.comparison(term.op(), a, b),
            (Op::Equal, [a, b]) if a.sort().signature().is_some() => {
                format!("(= {} {})", this.identity(a), this.identity(b))
            }
            (Op::ForAll(Sort::Int) | Op::ForAllIn, parts) if this.encoding == Encoding::Quantified => {
                this.for_all(parts)
            }
            _ if is_read(term) => this.read(term, Format::Bool),
            _ => this.opaque(term, Format::Bool),
        })
    }

    fn connective(&mut self, name: &str, parts: &[Term]) -> String {
        application(name, parts.iter().map(|part| self.formula(part)))
    }

    fn comparison(&mut self, op: &Op, a: &Term, b: &Term) -> String {
        self.compare_bits(op, a, b).unwrap_or_else(|| {
            format!("({} {} {})", if *op == Op::Equal { "=" } else { "<=" }, self.integer(a), self.integer(b))
        })
    }

    fn for_all(&mut self, parts: &[Term]) -> String {
        let (body, range) = parts.split_last().expect("a quantifier has a body");
        let range: Vec<_> = range.iter().map(|end| self.integer(end)).collect();
        self.scopes.push(Scope::default());
        let (variable, mut body) = (self.variable(0), self.formula(body).to_string());
        if let [low, high] = &range[..] {
            body = format!("(=> (and (<= {low} {variable}) (<= {variable} {high})) {body})");
        }
        let bindings = self.scopes.pop().unwrap_or_default().bindings;
        format!("(forall (({variable} Int)) {}{body}{})", bindings.concat(), ")".repeat(bindings.len()))
    }

    /// A number that stands for a function where it is an argument. Equal functions have the same one.
    fn identity(&mut self, function: &Term) -> Text {
        self.script.has_integers = true;
        self.shared(function, Format::Int, |this| match (function.op(), function.operands()) {
            (Op::Ite, [condition, a, b]) => {
                format!("(ite {} {} {})", this.formula(condition), this.identity(a), this.identity(b))
            }
            _ if is_read(function) => this.read(function, Format::Int),
            _ => this.opaque(function, Format::Int),
        })
    }

    fn value(&mut self, term: &Term, format: Format) -> Text {
        match format {
            Format::Bool => self.formula(term),
            Format::Bits { width, .. } => self.bits(term, width),
            Format::Int if term.sort().is_int() => self.integer(term),
            Format::Int => self.identity(term),
        }
    }

    /// A read from a table as a conditional, unless it is to be left vague.
    fn table_read(&mut self, read: &Term) -> Option<Term> {
        let (Op::Apply, [table, index]) = (read.op(), read.operands()) else { return None };
        let (Op::Table(first), [elsewhere, values @ ..]) = (table.op(), table.operands()) else { return None };
        let spelled = values.len() <= SHORT_TABLE || matches!(self.encoding, Encoding::Integers | Encoding::Bits);
        spelled.then(|| self.simplifier.table_as_conditional(first, elsewhere, values, index))
    }

    fn read(&mut self, term: &Term, format: Format) -> String {
        if let Some(conditional) = self.table_read(term) {
            return self.value(&conditional, format).to_string();
        }
        let path = Path::of(term);
        let is_table = path.root.as_symbol().is_none();
        self.script.is_vague |= is_table;
        if !path.root.is_closed() {
            return self.opaque(term, format);
        }
        let leaves = path::arguments(self.simplifier, term);
        let mut arguments = Vec::new();
        for (slot, leaf) in &leaves {
            let format = if leaf.sort().is_bool() { Format::Bool } else { self.argument_format(slot, leaf) };
            arguments.push((self.value(leaf, format), format));
        }
        let text = self.call(Function::Read(path.clone()), &arguments, format);
        if !term.is_closed() {
            self.range_axiom(path, &arguments, term.sort());
            return text;
        }
        let text = self.name(term, format, text);
        if term.sort().is_int() {
            let range = if is_table { self.range(term) } else { self.span(term) };
            self.assert_range(&text, format, &range);
        }
        if term.sort().is_scalar() && !is_table {
            let scalars = arguments.into_iter().zip(&leaves).filter(|(_, (_, leaf))| leaf.sort().is_scalar());
            let (texts, formats): (Vec<_>, _) = scalars.map(|(asked, _)| asked).chain([(text.clone(), format)]).unzip();
            self.script.values.extend(texts.iter().flat_map(|text| [text, " "]));
            self.script.probes.push(Probe { read: term.clone(), formats });
        }
        text.to_string()
    }

    fn assert_range(&mut self, text: &str, format: Format, range: &Interval) {
        if let Format::Bits { width, signed } = format {
            return self.assert_bits_range(text, width, signed, range);
        }
        range.low.iter().for_each(|low| self.assert(&format!("(<= {} {text})", numeral(low))));
        range.high.iter().for_each(|high| self.assert(&format!("(<= {text} {})", numeral(high))));
    }

    /// Says that every value of a function that is read under a binder lies in its sort.
    fn range_axiom(&mut self, path: Path, arguments: &[(Text, Format)], sort: &Sort) {
        let Some((low, high)) = sort.bounds().filter(|_| self.axioms.insert(path.clone())) else { return };
        let variables: Vec<(Text, _)> =
            arguments.iter().enumerate().map(|(at, (_, format))| (format!("y{at}").into(), *format)).collect();
        let read = self.call(Function::Read(path), &variables, Format::Int);
        let declared: String = variables.iter().map(|(name, format)| format!("({name} {})", format.sort())).collect();
        let (low, high) = (numeral(low), numeral(high));
        self.assert(&format!("(forall ({declared}) (! (and (<= {low} {read}) (<= {read} {high})) :pattern ({read})))"));
    }
}

fn application(name: &str, arguments: impl IntoIterator<Item = Text>) -> String {
    let mut text = format!("({name}");
    for argument in arguments {
        text.extend([" ", &argument]);
    }
    if text.len() == name.len() + 1 { name.into() } else { text + ")" }
}
