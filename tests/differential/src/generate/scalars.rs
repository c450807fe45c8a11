//! Scalar expressions. Each is a primary, and none is static.

use std::rc::Rc;

use super::{Class, Generator, Kind, Mode, Scalar, Type};

impl Generator {
    /// An expression of any type, with at most `depth` operators in a chain.
    pub(super) fn value(&mut self, ty: &Rc<Type>, depth: u32) -> String {
        if ty.scalar().is_some() { self.scalar(ty, depth) } else { self.composite(ty, depth) }
    }

    /// An expression that cannot fail.
    pub(super) fn atom(&mut self, ty: &Type) -> String {
        let exact = if self.chance(60) { self.variable(|variable| variable.ty.name == ty.name) } else { None };
        if let Some(variable) = exact.or_else(|| self.variable(|variable| variable.ty.root == ty.root)) {
            return variable.name;
        }
        let Scalar { low, high, .. } = ty.range();
        let first = 0.clamp(low, high).min(i128::from(i32::MAX) - 9).max(low);
        // Every subprogram has a parameter N of type Integer.
        format!("{}'Val (N mod {} + ({first}))", ty.root, (high - first + 1).min(9))
    }

    /// As `atom`, but it may be static.
    pub(super) fn operand(&mut self, ty: &Type) -> String {
        match self.rng.u8(..10) {
            0..4 => self.literal(ty),
            4 => format!("{}'{}", ty.name, self.pick(&["First", "Last"])),
            _ => self.atom(ty),
        }
    }

    pub(super) fn operands(&mut self, ty: &Rc<Type>, depth: u32) -> (String, String) {
        match self.rng.u8(..10) {
            0..5 => (self.scalar(ty, depth), self.operand(ty)),
            5..8 => (self.operand(ty), self.scalar(ty, depth)),
            _ => self.unordered(|this| (this.scalar(ty, depth), this.scalar(ty, depth))),
        }
    }

    pub(super) fn scalar(&mut self, ty: &Rc<Type>, depth: u32) -> String {
        if depth == 0 || self.chance(15) {
            let name = if self.chance(40) { self.name(0, &|part| part.root == ty.root) } else { None };
            return name.map_or_else(|| self.atom(ty), |(name, _)| name);
        }
        self.retry(|this| match this.rng.u8(..10) {
            0..6 if ty.is_integer() => this.arithmetic(ty, depth - 1),
            0..6 if ty.root == "Boolean" => Some(this.condition(depth - 1)),
            _ => this.discrete(ty, depth - 1),
        })
    }

    /// A count for a shift or a power.
    fn count(&mut self, most: u32) -> String {
        match self.rng.u8(..4) {
            0 => format!("(N mod {})", most + 1),
            1 => format!("(N rem {})", most + 1),
            _ => self.rng.u32(1..=most).to_string(),
        }
    }

    fn arithmetic(&mut self, ty: &Rc<Type>, depth: u32) -> Option<String> {
        let modular = ty.range().class == Class::Modular;
        Some(match self.rng.u8(..16) {
            0..6 => {
                let (left, right) = self.operands(ty, depth);
                format!("({left} {} {right})", self.pick(&["+", "+", "-", "-", "*"]))
            }
            6..9 => {
                let (left, right) = self.unordered(|this| (this.scalar(ty, depth), this.atom(ty)));
                let literal = Some(self.literal(ty))
                    .filter(|literal| !["0", "1", "(-1)"].contains(&literal.as_str()) && self.chance(60));
                format!("({left} {} {})", self.pick(&["/", "mod", "rem"]), literal.unwrap_or(right))
            }
            9 => {
                format!("({} {})", self.pick(&["-", "abs", if modular { "not" } else { "-" }]), self.scalar(ty, depth))
            }
            10 => self.unordered(|this| format!("({} ** {})", this.scalar(ty, depth), this.count(3))),
            11 if self.chance(40) && ty.range().high > 2 && ty.range().low <= 2 => {
                format!("({}'(2) ** (N mod {}))", ty.root, self.rng.u8(2..70))
            }
            12 | 13 if modular => {
                let (left, right) = self.operands(ty, depth);
                format!("({left} {} {right})", self.pick(&["and", "or", "xor"]))
            }
            14 if ty.root.starts_with("Unsigned") => {
                let shift =
                    self.pick(&["Shift_Left", "Shift_Right", "Shift_Right_Arithmetic", "Rotate_Left", "Rotate_Right"]);
                let most = self.pick(&[7, 7, 70]);
                self.unordered(|this| format!("{shift} ({}, {})", this.scalar(ty, depth), this.count(most)))
            }
            15 => {
                let source = self.variable(|variable| variable.ty.scalar().is_some())?.ty;
                let target = if source.overlaps(ty) { &ty.name } else { &ty.root };
                match self.scalar(&source, depth) {
                    number if source.is_integer() && modular && self.chance(50) => {
                        format!("{}'Mod ({number})", ty.root)
                    }
                    number if source.is_integer() => format!("{target} ({number})"),
                    other => format!("{target} ({}'Pos ({other}))", source.name),
                }
            }
            _ => return None,
        })
    }

    /// The forms that every discrete type has.
    fn discrete(&mut self, ty: &Rc<Type>, depth: u32) -> Option<String> {
        Some(match self.rng.u8(..14) {
            0 => format!("{}'{} ({})", ty.name, self.pick(&["Succ", "Pred"]), self.scalar(ty, depth)),
            // GNAT 12 takes characters for signed bytes in `Min`, `Max`, `Val` and dynamic ranges.
            1 | 4 if ty.root == "Character" => return None,
            1 => {
                let (left, right) = self.operands(ty, depth);
                format!("{}'{} ({left}, {right})", ty.name, self.pick(&["Min", "Max"]))
            }
            // GNAT 12 loses the range check on a static branch.
            2 => format!("(if {} then {} else {})", self.condition(depth), self.scalar(ty, depth), self.atom(ty)),
            3 => {
                let (selector, choices) = self.choices(depth);
                let arms: Vec<_> =
                    choices.iter().map(|choice| format!("when {choice} => {}", self.scalar(ty, depth))).collect();
                format!("(case {selector} is {})", arms.join(", "))
            }
            4 => {
                let source = self.variable(|variable| variable.ty.is_integer())?.ty;
                format!("{}'Val ({})", ty.name, self.scalar(&source, depth))
            }
            5 => {
                let subtype = self.any_type(|other| other.root == ty.root && other.overlaps(ty));
                format!("{}{}({})", subtype.name, self.pick(&["'", " "]), self.scalar(ty, depth))
            }
            6 | 7 => self.name(depth + 1, &|part| part.root == ty.root)?.0,
            8 | 9 => {
                let array = self.variable(|variable| !variable.ty.is_definite())?;
                let Kind::Array { indexes, .. } = &array.ty.kind else { return None };
                let dimension = self.rng.usize(..indexes.len());
                match self.pick(&["First", "Last", "Length"]) {
                    "Length" if ty.is_integer() => {
                        format!("{} ({})", ty.root, Self::bound(&array.name, "Length", dimension))
                    }
                    "Length" => return None,
                    end => (indexes[dimension].root == ty.root).then(|| Self::bound(&array.name, end, dimension))?,
                }
            }
            // GNAT 12 loses the range check on a declare expression, so it is only ever a Boolean.
            10 if self.scope.earlier.is_none() && ty.root == "Boolean" => {
                let local = self.variable(|variable| variable.ty.scalar().is_some())?.ty;
                let (name, value) = (self.fresh("D"), self.scalar(&local, depth));
                let result = self.scoped(|this| {
                    this.bind(&name, &local, Mode::In);
                    this.scalar(ty, depth)
                });
                format!("Boolean'(declare {name} : constant {} := {value}; begin {result})", local.name)
            }
            _ => self.function_call(depth, &ty.root)?,
        })
    }

    /// A selector, and choices that cover it.
    pub(super) fn choices(&mut self, depth: u32) -> (String, Vec<String>) {
        let ty = self.variable(|variable| variable.ty.scalar().is_some()).expect("N is scalar").ty;
        let Scalar { low, high, .. } = ty.range();
        let first = 0.clamp(low, high);
        let mut choices = vec![ty.literal(first)];
        if high - first > 3 {
            choices.push(format!("{} | {}", ty.span((first + 1, first + 2)), ty.literal(high)));
        }
        choices.push("others".to_owned());
        (format!("{}'Base'({})", ty.root, self.scalar(&ty, depth)), choices)
    }
}
