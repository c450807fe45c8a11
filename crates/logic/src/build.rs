//! Short names for `Term::new`.

use probus_base::Int;

use crate::{Op, Sort, Symbol, Term};

macro_rules! binary {
    ($($name:ident => $op:ident,)*) => {$(
        pub fn $name(&self, other: &Term) -> Term {
            Term::new(Op::$op, [self.clone(), other.clone()])
        }
    )*};
}

impl Term {
    binary! {
        and => And,
        or => Or,
        implies => Implies,
        equals => Equal,
        less => Less,
        at_most => LessEqual,
        plus => Add,
        minus => Subtract,
        times => Multiply,
        min => Min,
        max => Max,
        modulo => FlooringModulo,
        apply => Apply,
    }

    pub fn bool(value: bool) -> Term {
        Term::new(Op::Bool(value), [])
    }

    pub fn int(value: impl Into<Int>) -> Term {
        Term::new(Op::Int(value.into()), [])
    }

    pub fn symbol(symbol: &Symbol) -> Term {
        Term::new(Op::Symbol(symbol.clone()), [])
    }

    pub fn not(&self) -> Term {
        Term::new(Op::Not, [self.clone()])
    }

    pub fn all(operands: impl IntoIterator<Item = Term>) -> Term {
        Term::connect(Op::And, true, operands.into_iter().collect())
    }

    pub fn any(operands: impl IntoIterator<Item = Term>) -> Term {
        Term::connect(Op::Or, false, operands.into_iter().collect())
    }

    fn connect(op: Op, unit: bool, operands: Vec<Term>) -> Term {
        match &operands[..] {
            [] => Term::bool(unit),
            [only] => only.clone(),
            _ => Term::new(op, operands),
        }
    }

    pub fn ite(&self, then: &Term, otherwise: &Term) -> Term {
        Term::new(Op::Ite, [self.clone(), then.clone(), otherwise.clone()])
    }

    pub fn within(&self, low: &Term, high: &Term) -> Term {
        low.at_most(self).and(&self.at_most(high))
    }

    pub fn tuple(fields: impl IntoIterator<Item = Term>) -> Term {
        Term::new(Op::Tuple, fields)
    }

    pub fn field(&self, index: u32) -> Term {
        Term::new(Op::Field(index), [self.clone()])
    }

    /// The tuple with one field replaced.
    pub fn with_field(&self, index: u32, value: &Term) -> Term {
        let count = self.sort().fields().map_or(0, <[Sort]>::len) as u32;
        assert!(self.field(index).sort().matches(value.sort()), "field {index} does not take {:?}", value.sort());
        let kept =
            |at: u32| if *self.op() == Op::Tuple { self.operands()[at as usize].clone() } else { self.field(at) };
        Term::tuple((0..count).map(|at| if at == index { value.clone() } else { kept(at) }))
    }

    pub fn store(&self, argument: &Term, value: &Term) -> Term {
        Term::new(Op::Store, [self.clone(), argument.clone(), value.clone()])
    }

    /// The array that holds this closed term everywhere.
    pub fn everywhere(&self) -> Term {
        assert!(self.is_closed());
        Term::new(Op::Lambda(Sort::Int), [self.clone()])
    }

    pub fn lambda(variable: &Symbol, body: &Term) -> Term {
        Term::new(Op::Lambda(variable.sort().clone()), [body.bind(variable)])
    }

    pub fn for_all_in(variable: &Symbol, low: &Term, high: &Term, body: &Term) -> Term {
        assert_eq!(*variable.sort(), Sort::Int);
        Term::new(Op::ForAllIn, [low.clone(), high.clone(), body.bind(variable)])
    }

    pub fn exists_in(variable: &Symbol, low: &Term, high: &Term, body: &Term) -> Term {
        assert_eq!(*variable.sort(), Sort::Int);
        Term::new(Op::ExistsIn, [low.clone(), high.clone(), body.bind(variable)])
    }

    /// The array whose element at each index is `element(index)`. The terms that `element` uses must be closed.
    pub fn tabulate(element: impl FnOnce(&Term) -> Term) -> Term {
        let index = Symbol::new("tabulate", 0, "index", Sort::Int);
        Term::lambda(&index, &element(&Term::symbol(&index)))
    }
}
