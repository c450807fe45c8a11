//! Expressions of record and array types.

use std::rc::Rc;

use super::{Generator, Kind, Mode, Type};

impl Generator {
    /// An expression whose type is plain from its text. An array often has the subtype's length.
    pub(super) fn composite(&mut self, ty: &Rc<Type>, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        self.retry(|this| match this.rng.u8(..12) {
            0..3 => {
                Some(this.name(depth, &|part| part.name == ty.name || (part.root == ty.root && !ty.is_definite()))?.0)
            }
            3 if depth > 0 => this.function_call(inner, &ty.root),
            4 if depth > 0 => this.unordered(|this| this.updated(ty, inner)),
            5..8 if depth > 0 && (!ty.is_definite() || this.chance(30)) => this.unordered(|this| this.array(ty, inner)),
            8 if depth > 0 && ty.is_definite() => {
                // GNAT loses the length check on branches whose lengths differ.
                let mut branch = || this.name(inner, &|part| part.name == ty.name).map(|(name, _)| name);
                let (then, otherwise, test) = (branch()?, branch()?, this.condition(0));
                Some(format!("{}'(if {test} then {then} else {otherwise})", ty.root))
            }
            9 => Some(this.unordered(|this| this.aggregate(ty, inner))),
            _ => None,
        })
    }

    fn component(&mut self, ty: &Rc<Type>, depth: u32) -> String {
        if self.chance(40) { self.constant(ty) } else { self.value(ty, depth) }
    }

    fn aggregate(&mut self, ty: &Rc<Type>, depth: u32) -> String {
        let parts = match &ty.kind {
            Kind::Scalar(_) => unreachable!("a scalar has no aggregate"),
            Kind::Record(fields) => {
                let positional = fields.len() > 1 && self.chance(30);
                let field = |(name, ty): &(String, Rc<Type>)| match self.component(ty, depth) {
                    value if positional => value,
                    _ if self.chance(15) => format!("{name} => <>"),
                    value => format!("{name} => {value}"),
                };
                fields.iter().map(field).collect::<Vec<_>>().join(", ")
            }
            Kind::Array { indexes, element, bounds } => self.associations(indexes, element, bounds, depth),
        };
        format!("{}'({parts})", ty.name)
    }

    fn associations(
        &mut self,
        indexes: &[Rc<Type>],
        element: &Rc<Type>,
        bounds: &[(i128, i128)],
        depth: u32,
    ) -> String {
        let index = &indexes[0];
        let (low, high) = bounds.first().copied().unwrap_or_else(|| self.stretch(index));
        // The rows of a matrix must all have the same bounds.
        let row = match indexes.get(1) {
            Some(column) => vec![bounds.get(1).copied().unwrap_or_else(|| self.stretch(column))],
            None => Vec::new(),
        };
        let positional = self.chance(40);
        let part = |this: &mut Self| match row[..] {
            [(first, last)] if positional && first < last => {
                format!("({})", (first..=last).map(|_| this.component(element, depth)).collect::<Vec<_>>().join(", "))
            }
            [columns] => format!("({} => {})", indexes[1].span(columns), this.component(element, depth)),
            _ => this.component(element, depth),
        };
        self.retry(|this| {
            Some(match this.rng.u8(..7) {
                0 if low < high => (low..=high).map(|_| part(this)).collect::<Vec<_>>().join(", "),
                1 => (low..=high)
                    .rev()
                    .map(|at| format!("{} => {}", index.literal(at), part(this)))
                    .collect::<Vec<_>>()
                    .join(", "),
                2 if !bounds.is_empty() && low < high => format!("{}, others => {}", part(this), part(this)),
                3 if !bounds.is_empty() && low + 1 < high => {
                    format!(
                        "{} | {} => {}, others => {}",
                        index.literal(low),
                        index.literal(high),
                        part(this),
                        part(this)
                    )
                }
                4 => format!("{} => {}", index.span((low, high)), part(this)),
                5 if bounds.is_empty() && index.is_short() => {
                    format!(
                        "{} .. {} => {}",
                        this.operand(index),
                        this.atom(index),
                        this.constant_row(indexes, element, &row)
                    )
                }
                6 if row.is_empty() && element.scalar().is_some() => {
                    this.iterated(&index.span((low, high)), index, element, depth)
                }
                _ => return None,
            })
        })
    }

    /// GNAT may evaluate the component of a null aggregate once, so this one cannot fail.
    fn constant_row(&mut self, indexes: &[Rc<Type>], element: &Type, row: &[(i128, i128)]) -> String {
        row.iter().fold(self.constant(element), |value, &columns| format!("({} => {value})", indexes[1].span(columns)))
    }

    pub(super) fn iterated(&mut self, range: &str, index: &Rc<Type>, element: &Rc<Type>, depth: u32) -> String {
        let name = self.fresh("I");
        self.scoped(|this| {
            this.bind(&name, index, Mode::In);
            format!("for {name} in {range} => {}", this.value(element, depth))
        })
    }

    /// A delta aggregate, or the attribute `Update`.
    fn updated(&mut self, ty: &Rc<Type>, depth: u32) -> Option<String> {
        let base = self.variable(|variable| variable.ty.name == ty.name)?.name;
        let change = match &ty.kind {
            Kind::Record(fields) => {
                let (name, field) = self.pick(fields);
                format!("{name} => {}", self.value(&field, depth))
            }
            _ => {
                let (_, element) = ty.vector()?;
                let change = |_| format!("{} => {}", self.index(&base, ty, 0, 0), self.component(&element, depth));
                (0..2).map(change).collect::<Vec<_>>()[..self.rng.usize(1..=2)].join(", ")
            }
        };
        Some(if self.chance(70) {
            format!("{}'({base} with delta {change})", ty.root)
        } else {
            format!("{base}'Update ({change})")
        })
    }

    pub(super) fn slice(&mut self, array: &str, ty: &Type) -> String {
        format!("{array} ({} .. {})", self.index(array, ty, 0, 1), self.index(array, ty, 0, 0))
    }

    /// The forms that give an array bounds of its own.
    fn array(&mut self, ty: &Rc<Type>, depth: u32) -> Option<String> {
        let Kind::Array { indexes, element, .. } = &ty.kind else { return None };
        let root = self.named(&ty.root);
        Some(match self.rng.u8(..9) {
            0..3 if indexes.len() == 1 => {
                let (array, ty) = self.name(0, &|part| part.root == ty.root)?;
                self.slice(&array, &ty)
            }
            3..6 if indexes.len() == 1 => {
                let mut side =
                    || if self.chance(30) { self.value(element, depth) } else { self.composite(&root, depth) };
                format!("{}'({} & {})", ty.root, side(), side())
            }
            6 if ty.root == "String" => format!("String'(\"{}\")", self.pick(&["", "a", "ab", "abc", "ba"])),
            6 if indexes.len() == 1 && element.root == "Boolean" => {
                let (left, right) = (self.composite(&root, depth), self.composite(&root, depth));
                format!("({left} {} {right})", self.pick(&["and", "or", "xor", "and not"]))
            }
            7 | 8 => {
                let source = self.any_type(|other| converts(other, ty));
                format!("{} ({})", ty.name, self.composite(&source, depth))
            }
            _ => return None,
        })
    }
}

fn converts(from: &Type, to: &Type) -> bool {
    let (Kind::Array { indexes: these, element: this, .. }, Kind::Array { indexes: those, element: that, .. }) =
        (&from.kind, &to.kind)
    else {
        return false;
    };
    let alike = |(a, b): (&Rc<Type>, &Rc<Type>)| a.root == b.root || (a.is_integer() && b.is_integer());
    this.name == that.name && these.len() == those.len() && these.iter().zip(those).all(alike)
}
