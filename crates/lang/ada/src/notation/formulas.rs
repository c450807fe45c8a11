//! Terms as Ada expressions. Enumeration values show as positions, and so do fields whose names are not known.

use probus_logic::{Op, Sort, Term};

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

type FieldNames<'a> = &'a dyn Fn(&Sort, u32) -> Option<String>;

struct Printer<'a> {
    fields: FieldNames<'a>,
    text: String,
    binders: u32,
}

pub fn print(term: &Term, fields: FieldNames) -> String {
    let mut printer = Printer { fields, text: String::new(), binders: 0 };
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

impl Printer<'_> {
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
        if let (Op::LessEqual, [sum, limit]) = (term.op(), operands)
            && let (Op::Add, [rest @ .., one]) = (sum.op(), sum.operands())
            && *one == Term::int(1)
            && !rest.is_empty()
        {
            let rest = if let [only] = rest { only.clone() } else { Term::new(Op::Add, rest.to_vec()) };
            return self.term(&rest.less(limit), context);
        }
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
            Op::Field(index) => {
                let name = (self.fields)(operands[0].sort(), *index).unwrap_or_else(|| (index + 1).to_string());
                self.fill(&format!("$.{name}"), operands, Level::Primary);
            }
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
    let x = Term::symbol(&probus_logic::Symbol::new("test", 0, "X", Sort::Int));
    let sum = x.plus(&Term::int(-1));
    assert_eq!(print(&sum.times(&x).equals(&sum).not(), &|_, _| None), "(X - 1) * X /= X - 1");
}
