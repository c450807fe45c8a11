//! Terms as Ada expressions. The logic has no names for fields or literals, so both show as positions.

use probus_logic::{Op, Term};

use super::integer;

/// Terms share their parts, so one may be far too long to print whole.
const LONGEST: usize = 2_000;

/// How tightly an operator binds, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Whole,
    Logical,
    Relation,
    Sum,
    Product,
    Factor,
    Primary,
}

#[derive(Default)]
struct Printer {
    text: String,
    binders: u32,
}

pub fn print(term: &Term) -> String {
    let mut printer = Printer::default();
    printer.term(term, Level::Whole);
    printer.text
}

fn infix(op: &Op) -> Option<(&'static str, Level, Level)> {
    Some(match op {
        Op::And => (" and ", Level::Logical, Level::Relation),
        Op::Or => (" or ", Level::Logical, Level::Relation),
        Op::BitAnd => (" and ", Level::Logical, Level::Sum),
        Op::BitOr => (" or ", Level::Logical, Level::Sum),
        Op::BitXor => (" xor ", Level::Logical, Level::Sum),
        Op::Equal => (" = ", Level::Relation, Level::Sum),
        Op::Less => (" < ", Level::Relation, Level::Sum),
        Op::LessEqual => (" <= ", Level::Relation, Level::Sum),
        Op::Add => (" + ", Level::Sum, Level::Product),
        Op::Subtract => (" - ", Level::Sum, Level::Product),
        Op::Multiply => (" * ", Level::Product, Level::Factor),
        Op::TruncatingDivide => (" / ", Level::Product, Level::Factor),
        Op::TruncatingRemainder => (" rem ", Level::Product, Level::Factor),
        Op::FlooringModulo => (" mod ", Level::Product, Level::Factor),
        Op::Power => (" ** ", Level::Factor, Level::Primary),
        _ => return None,
    })
}

/// The positive term of which this one is the negation, if it is written as one.
fn negated(term: &Term) -> Option<Term> {
    match (term.op(), term.operands()) {
        (Op::Int(number), _) if *number < 0.into() => Some(Term::int(-number)),
        (Op::Negate, [operand]) => Some(operand.clone()),
        (Op::Multiply, [factor, operand]) => match factor.as_int().and(negated(factor))? {
            factor if factor == Term::int(1) => Some(operand.clone()),
            factor => Some(factor.times(operand)),
        },
        _ => None,
    }
}

impl Printer {
    fn write(&mut self, text: &str) {
        if self.text.len() < LONGEST {
            self.text += text;
            self.text += if self.text.len() < LONGEST { "" } else { " ..." };
        }
    }

    /// Prints `template`, with each `$` replaced by the next operand.
    fn fill(&mut self, template: &str, operands: &[Term], level: Level) {
        let mut operands = operands.iter();
        for piece in template.split('$') {
            self.write(piece);
            operands.next().into_iter().for_each(|operand| self.term(operand, level));
        }
    }

    fn list(&mut self, before: &str, operands: &[Term]) {
        self.fill(&format!("{before}({})", vec!["$"; operands.len()].join(", ")), operands, Level::Whole);
    }

    fn enclosed(&mut self, needed: bool, work: impl FnOnce(&mut Self)) {
        self.write(if needed { "(" } else { "" });
        work(self);
        self.write(if needed { ")" } else { "" });
    }

    fn term(&mut self, term: &Term, context: Level) {
        if self.text.len() >= LONGEST {
            return;
        }
        if let Some(positive) = negated(term) {
            return self.enclosed(context > Level::Sum, |this| this.fill("-$", &[positive], Level::Product));
        }
        let operands = term.operands();
        if let Some((text, own, inner)) = infix(term.op()) {
            return self.enclosed(context > own, |this| {
                for (at, operand) in operands.iter().enumerate() {
                    let subtracted = negated(operand).filter(|_| at > 0 && *term.op() == Op::Add);
                    this.write(if subtracted.is_some() {
                        " - "
                    } else if at > 0 {
                        text
                    } else {
                        ""
                    });
                    this.term(subtracted.as_ref().unwrap_or(operand), inner);
                }
            });
        }
        match term.op() {
            Op::Bool(value) => self.write(if *value { "True" } else { "False" }),
            Op::Int(number) => self.write(&integer(number)),
            Op::Symbol(symbol) => self.write(symbol.name()),
            Op::Bound(index, _) => self.write(&format!("K{}", self.binders - index)),
            Op::Not if *operands[0].op() == Op::Equal => {
                self.enclosed(context > Level::Relation, |this| {
                    this.fill("$ /= $", operands[0].operands(), Level::Sum)
                });
            }
            Op::Not => self.enclosed(context > Level::Factor, |this| this.fill("not $", operands, Level::Primary)),
            Op::Abs => self.enclosed(context > Level::Factor, |this| this.fill("abs $", operands, Level::Primary)),
            Op::Implies => self.fill("(if $ then $)", operands, Level::Whole),
            Op::Ite => self.fill("(if $ then $ else $)", operands, Level::Whole),
            Op::Min => self.list("Min ", operands),
            Op::Max => self.list("Max ", operands),
            Op::FlooringDivide => self.list("Floor_Divide ", operands),
            Op::ShiftLeft => self.list("Shift_Left ", operands),
            Op::ShiftRight => self.list("Shift_Right ", operands),
            Op::Tuple => self.list("", operands),
            Op::Field(index) => self.fill(&format!("$.{}", index + 1), operands, Level::Primary),
            Op::Apply => {
                self.term(&operands[0], Level::Primary);
                self.list(" ", if *operands[1].op() == Op::Tuple { operands[1].operands() } else { &operands[1..] });
            }
            Op::Store => self.fill("($ with delta $ => $)", operands, Level::Whole),
            Op::Table(_) => self.list("", &operands[1..]),
            _ => self.binder(term),
        }
    }

    fn binder(&mut self, term: &Term) {
        let (body, range) = term.operands().split_last().expect("a binder has a body");
        let opening = match term.op() {
            Op::ForAll(_) | Op::ForAllIn => "(for all",
            Op::Exists(_) | Op::ExistsIn => "(for some",
            _ => "(for",
        };
        let over = if range.is_empty() { "" } else { " in $ .. $" };
        self.fill(&format!("{opening} K{}{over} => ", self.binders + 1), range, Level::Sum);
        self.binders += 1;
        self.fill("$)", std::slice::from_ref(body), Level::Whole);
        self.binders -= 1;
    }
}

#[test]
fn parentheses_follow_precedence() {
    let x = Term::symbol(&probus_logic::Symbol::new("test", 0, "X", probus_logic::Sort::Int));
    let sum = x.plus(&Term::int(-1));
    assert_eq!(print(&sum.times(&x).equals(&sum).not()), "(X - 1) * X /= X - 1");
}
