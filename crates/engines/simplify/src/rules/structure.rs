//! Tuples and functions: each read is pushed down to the symbol or the table that it comes from.

use probus_base::Int;
use probus_logic::{Op, Term};

use crate::Simplifier;

/// A run of stores at numbers, indexed so that a read at a number need not walk it.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    values: imbl::OrdMap<Int, Term>,
    beneath: Term,
}

/// A table with no more values is read as a conditional.
const TINY_TABLE: usize = 4;

impl Simplifier {
    pub(crate) fn tuple_of_own_fields(fields: &[Term]) -> Option<Term> {
        let whole = fields.first()?.operands().first()?;
        let is_own = |(at, field): (usize, &Term)| *field.op() == Op::Field(at as u32) && field.operands()[0] == *whole;
        (whole.sort().fields()?.len() == fields.len() && fields.iter().enumerate().all(is_own)).then(|| whole.clone())
    }

    pub(crate) fn field(&mut self, index: u32, tuple: &Term) -> Option<Term> {
        match (tuple.op(), tuple.operands()) {
            (Op::Tuple, fields) => Some(fields[index as usize].clone()),
            (Op::Ite, [condition, a, b]) => Some(self.rewrite(&condition.ite(&a.field(index), &b.field(index)))),
            _ => None,
        }
    }

    pub(crate) fn eta(body: &Term) -> Option<Term> {
        let (Op::Apply, [function, argument]) = (body.op(), body.operands()) else { return None };
        (function.is_closed() && matches!(argument.op(), Op::Bound(0, _))).then(|| function.clone())
    }

    pub(crate) fn store(&mut self, function: &Term, argument: &Term, value: &Term) -> Option<Term> {
        match (function.op(), function.operands(), value.op(), value.operands()) {
            (Op::Store, [inner, at, _], ..) if at == argument => Some(self.make(Op::Store, [inner, argument, value])),
            (.., Op::Apply, [source, at]) if source == function && at == argument => Some(function.clone()),
            _ => None,
        }
    }

    pub(crate) fn read(&mut self, function: &Term, argument: &Term) -> Option<Term> {
        match (function.op(), function.operands()) {
            (Op::Lambda(_), [body]) => Some(self.rewrite(&body.instantiate(argument))),
            (Op::Ite, [condition, a, b]) => Some(self.rewrite(&condition.ite(&a.apply(argument), &b.apply(argument)))),
            (Op::Store, [inner, at, value]) => Some(
                self.read_cell(function, argument).unwrap_or_else(|| self.read_over_store(inner, at, value, argument)),
            ),
            (Op::Table(first), [elsewhere, values @ ..]) => self.read_table(first, elsewhere, values, argument),
            _ => None,
        }
    }

    fn read_over_store(&mut self, inner: &Term, at: &Term, value: &Term, argument: &Term) -> Term {
        let same = self.equality(argument, at);
        if same.is_true() {
            return value.clone();
        }
        let beneath = self.make(Op::Apply, [inner, argument]);
        self.make(Op::Ite, [&same, value, &beneath])
    }

    fn read_cell(&mut self, function: &Term, argument: &Term) -> Option<Term> {
        let index = argument.as_int()?;
        let cells = self.cells(function)?;
        Some(cells.values.get(index).cloned().unwrap_or_else(|| self.make(Op::Apply, [&cells.beneath, argument])))
    }

    fn cells(&mut self, function: &Term) -> Option<Cells> {
        let (mut run, mut beneath) = (Vec::new(), function);
        while let (Op::Store, [inner, at, value]) = (beneath.op(), beneath.operands())
            && let Some(index) = at.as_int()
            && !self.cells.contains_key(beneath)
        {
            run.push((index.clone(), value.clone()));
            beneath = inner;
        }
        let known = self.cells.get(beneath).cloned();
        if run.is_empty() {
            return known;
        }
        let mut cells = known.unwrap_or_else(|| Cells { values: imbl::OrdMap::new(), beneath: beneath.clone() });
        cells.values.extend(run.into_iter().rev());
        self.cells.insert(function.clone(), cells.clone());
        Some(cells)
    }

    fn read_table(&mut self, first: &Int, elsewhere: &Term, values: &[Term], index: &Term) -> Option<Term> {
        if let Some(index) = index.as_int() {
            return Some(
                usize::try_from(index - first).ok().and_then(|at| values.get(at)).unwrap_or(elsewhere).clone(),
            );
        }
        let stays = elsewhere.sort().is_scalar() && values.len() > TINY_TABLE;
        (!stays).then(|| self.table_as_conditional(first, elsewhere, values, index))
    }

    /// A table's value at an index, as a binary search.
    pub fn table_as_conditional(&mut self, first: &Int, elsewhere: &Term, values: &[Term], index: &Term) -> Term {
        if values.is_empty() {
            return elsewhere.clone();
        }
        let listed = index.within(&Term::int(first.clone()), &Term::int(first + values.len() - 1));
        self.rewrite(&listed.ite(&search(first, values, index), elsewhere))
    }
}

fn search(first: &Int, values: &[Term], index: &Term) -> Term {
    if values.iter().all(|value| *value == values[0]) {
        return values[0].clone();
    }
    let (below, above) = values.split_at(values.len() / 2);
    let middle = first + below.len();
    index.less(&Term::int(middle.clone())).ite(&search(first, below, index), &search(&middle, above, index))
}
