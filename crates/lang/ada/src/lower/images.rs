//! `'Image` of discrete values (RM 4.10).

use probus_ada_semantics::model::{ExprId, SubtypeId, TypeKind};
use probus_base::{Int, Span};
use probus_logic::{Op, Sort, Term};

use super::Lowering;
use super::names::Operand;

/// No image of a character is longer: the longest are the names of control characters.
const LONGEST_CHARACTER: usize = 32;

fn table(values: impl IntoIterator<Item = Int>) -> Term {
    let values: Vec<Term> = values.into_iter().map(Term::int).collect();
    Term::new(Op::Table(Int::ZERO), values.first().into_iter().chain(&values).cloned())
}

/// A sign or a space, and the digits of a number whose magnitude is at most `largest`. Returns the length too.
fn of_number(number: &Term, largest: &Int) -> (Term, Term) {
    let powers: Vec<Int> =
        std::iter::successors(Some(Int::ONE), |power| Some(power * 10)).take(largest.to_string().len()).collect();
    let magnitude = Term::new(Op::Abs, [number.clone()]);
    let shorter = |longer: Term, (digits, power): (usize, &Int)| {
        magnitude.less(&Term::int(power.clone())).ite(&Term::int(digits + 1), &longer)
    };
    let length = powers.iter().enumerate().skip(1).rev().fold(Term::int(powers.len() + 1), shorter);
    let sign = number.less(&Term::int(0)).ite(&Term::int(b'-'), &Term::int(b' '));
    let text = Term::tabulate(|index| {
        let shifted = |power: &Int| Term::new(Op::FlooringDivide, [magnitude.clone(), Term::int(power.clone())]);
        let place = length.minus(index);
        let pick = |rest: Term, (at, power): (usize, &Int)| place.equals(&Term::int(at)).ite(&shifted(power), &rest);
        let digit = powers.iter().enumerate().skip(1).fold(magnitude.clone(), pick).modulo(&Term::int(10));
        index.equals(&Term::int(1)).ite(&sign, &digit.plus(&Term::int(b'0')))
    });
    (text, length)
}

/// An identifier in upper case, or a character literal as it stands.
fn of_literal(position: &Term, literals: &[String]) -> (Term, Term) {
    let spelt =
        |literal: &String| if literal.starts_with('\'') { literal.clone() } else { literal.to_ascii_uppercase() };
    let starts =
        literals.iter().scan(0, |start, literal| Some(Int::from(std::mem::replace(start, *start + literal.len()))));
    let start = table(starts).apply(position);
    let characters = table(literals.iter().flat_map(|literal| spelt(literal).into_bytes()).map(Int::from));
    let length = table(literals.iter().map(|literal| literal.len().into())).apply(position);
    (Term::tabulate(|index| characters.apply(&start.plus(index).minus(&Term::int(1)))), length)
}

impl Lowering<'_> {
    pub(super) fn image(&mut self, span: Span, string: SubtypeId, value: ExprId) -> Operand {
        let (subtype, position) = (self.model[value].subtype, self.position(value));
        let ty = self.model[subtype].ty;
        let (text, length) = match self.model.kind(subtype) {
            TypeKind::Enumeration(values)
                if !values.literals.is_empty() && values.literals.iter().all(|literal| literal.is_ascii()) =>
            {
                of_literal(&position, &values.literals)
            }
            TypeKind::Enumeration(values) => {
                if !self.images.contains_key(&ty) {
                    let longest = values.literals.iter().map(String::len).fold(LONGEST_CHARACTER, usize::max);
                    let result = Sort::tuple([self.sort(string), Sort::range(Int::ONE, longest.into())]);
                    let function = self.opaque_function(span, Some(Sort::Int), result);
                    self.images.insert(ty, function);
                }
                let image = self.call_with_values(span, self.images[&ty], [None; 2], vec![position]);
                (image.field(0), image.field(1))
            }
            _ => {
                let (low, high) = self.base_range(ty);
                of_number(&position, &high.max(-low))
            }
        };
        Operand::array(text, vec![(Term::int(1), self.share(span, length))])
    }
}
