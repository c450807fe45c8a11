//! Values as Ada literals and aggregates. A part that is not set is `<>`.

use probus_ada_semantics::model::{Array, Enumeration, SubtypeId, TypeKind};
use probus_base::Int;
use probus_logic::{Evaluator, Interpretation, Value};
use probus_program::{Dimension, Shape, Variable};

use super::{AdaNotation, integer};

/// The most elements of one array that are computed, and the most associations that are printed.
const MOST_ELEMENTS: usize = 1_024;
const MOST_ASSOCIATIONS: usize = 64;

const UNSET: &str = "<>";

struct Printer<'a> {
    notation: &'a AdaNotation,
    state: &'a dyn Interpretation,
    evaluator: Evaluator,
}

pub fn variable(
    notation: &AdaNotation,
    variable: &Variable,
    subtype: SubtypeId,
    state: &dyn Interpretation,
) -> Option<String> {
    let mut printer = Printer { notation, state, evaluator: Evaluator::new(1_000_000) };
    let value = state.value(variable.symbol())?;
    let text = match (notation.model.kind(subtype), &value) {
        // A function's result may be a tuple of the elements and the bounds.
        (TypeKind::Array(_), Value::Tuple(packed)) => printer.value(subtype, &packed[0], variable.shape.field(0)),
        _ => printer.value(subtype, &value, &variable.shape),
    };
    (text != UNSET).then_some(text)
}

impl Printer<'_> {
    fn bounds(&mut self, Dimension { first, last, .. }: &Dimension) -> Option<(Int, Int)> {
        let mut number = |term| self.evaluator.evaluate(term, self.state).ok()?.as_int().ok().cloned();
        number(first).zip(number(last))
    }

    fn value(&mut self, subtype: SubtypeId, value: &Value, shape: &Shape) -> String {
        let model = &self.notation.model;
        match (model.kind(subtype), value) {
            (_, Value::Bool(value)) => self.scalar(subtype, &u8::from(*value).into()),
            (_, Value::Int(position)) => self.scalar(subtype, position),
            (TypeKind::Record(fields), Value::Tuple(_)) if fields.is_empty() => "(null record)".to_owned(),
            (TypeKind::Record(fields), Value::Tuple(values)) => {
                let named = (0..).zip(fields).zip(values.iter());
                let fields = named.map(|((at, field), value)| {
                    format!("{} => {}", field.name, self.value(field.subtype, value, shape.field(at)))
                });
                format!("({})", fields.collect::<Vec<_>>().join(", "))
            }
            (TypeKind::Array(array), Value::Function(_)) => self.array(array, 0, value, shape),
            _ => UNSET.to_owned(),
        }
    }

    fn scalar(&self, subtype: SubtypeId, position: &Int) -> String {
        let model = &self.notation.model;
        let TypeKind::Enumeration(enumeration) = model.kind(subtype) else { return integer(position) };
        let literal = usize::try_from(position).ok().and_then(|position| enumeration.literals.get(position));
        let character = || Some(format!("'{}'", printable(enumeration, position)?));
        literal
            .cloned()
            .or_else(character)
            .unwrap_or_else(|| format!("{}'Val ({position})", model[model[subtype].ty].name))
    }

    fn array(&mut self, array: &Array, dimension: usize, value: &Value, shape: &Shape) -> String {
        let Some(&index) = array.indexes.get(dimension) else { return self.value(array.component, value, shape) };
        let Some((first, last)) = &shape.dimension().and_then(|own| self.bounds(own)) else { return UNSET.to_owned() };
        if let Some(text) = self.string(array, value, first, last) {
            return text;
        }
        let mut runs: Vec<(Int, Int, String)> = Vec::new();
        let mut starts = starts(value, first, last).into_iter().peekable();
        while let Some(start) = starts.next() {
            let end = starts.peek().map_or_else(|| last.clone(), |next| next - 1);
            let known = start >= end || value.as_mapping().is_ok_and(|mapping| mapping.elsewhere().is_some());
            let element = self.evaluator.apply(value, &Value::Int(start.clone())).unwrap_or(Value::Undefined);
            let text =
                if known { self.array(array, dimension + 1, &element, shape.element()) } else { "...".to_owned() };
            match runs.last_mut() {
                Some(run) if run.2 == text => run.1 = end,
                _ => runs.push((start, end, text)),
            }
        }
        let association = |(low, high, text): &(Int, Int, String)| {
            let (from, to) = (self.scalar(index, low), self.scalar(index, high));
            if low == high { format!("{from} => {text}") } else { format!("{from} .. {to} => {text}") }
        };
        let more = if runs.len() > MOST_ASSOCIATIONS { ", ..." } else { "" };
        format!("({}{more})", runs.iter().take(MOST_ASSOCIATIONS).map(association).collect::<Vec<_>>().join(", "))
    }

    /// A string literal, if one has the same bounds and characters.
    fn string(&mut self, array: &Array, value: &Value, first: &Int, last: &Int) -> Option<String> {
        let model = &self.notation.model;
        let TypeKind::Enumeration(characters) = model.kind(array.component) else {
            return None;
        };
        let length = usize::try_from(last - first + 1).ok().filter(|&length| length <= MOST_ASSOCIATIONS)?;
        if !characters.is_character || array.indexes.len() > 1 || model.static_bounds(array.indexes[0])?.0 != *first {
            return None;
        }
        let character =
            |at| printable(characters, self.evaluator.apply(value, &Value::Int(first + at)).ok()?.as_int().ok()?);
        Some(format!("\"{}\"", (0..length).map(character).collect::<Option<String>>()?.replace('"', "\"\"")))
    }
}

fn printable(enumeration: &Enumeration, position: &Int) -> Option<char> {
    let code = u8::try_from(position).ok().filter(|_| enumeration.literals.is_empty())?;
    (b' '..=b'~').contains(&code).then_some(code.into())
}

/// The indices at which the elements of an array may change.
fn starts(array: &Value, first: &Int, last: &Int) -> Vec<Int> {
    let mut starts = vec![first.clone()];
    match array.as_mapping() {
        Ok(mapping) if mapping.elsewhere().is_some() => {
            starts.extend(mapping.entries().flat_map(|(at, _)| [at.clone(), at + 1]))
        }
        _ => starts.extend((1..=MOST_ELEMENTS).map(|offset| first + offset).take_while(|index| index <= last)),
    }
    let mut first_seen = false;
    starts.retain(|start| !std::mem::replace(&mut first_seen, true) || (first < start && start <= last));
    starts.dedup();
    starts
}
