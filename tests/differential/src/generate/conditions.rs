//! Boolean expressions, for tests and for assertions.

use super::{Generator, Kind, Mode, Type};

const RELATIONS: [&str; 6] = ["=", "/=", "<", "<=", ">", ">="];

impl Generator {
    pub(super) fn condition(&mut self, depth: u32) -> String {
        self.retry(|this| {
            let ty = this.variable(|_| true)?.ty;
            let inner = depth.saturating_sub(1);
            Some(match this.rng.u8(..16) {
                0..6 if ty.scalar().is_some() => {
                    let (left, right) = this.operands(&ty, depth);
                    format!("({left} {} {right})", this.pick(&RELATIONS))
                }
                0..3 => {
                    let ordered = ty.vector().is_some_and(|(_, element)| element.scalar().is_some());
                    let relation = this.pick(&RELATIONS[..if ordered { 6 } else { 2 }]);
                    let left = this.name(0, &|part| part.root == ty.root)?.0;
                    format!("({left} {relation} {})", this.unordered(|this| this.composite(&ty, depth)))
                }
                6 | 7 if ty.scalar().is_some() => {
                    let set = match this.rng.u8(..3) {
                        0 => this.any_type(|other| other.root == ty.root).name.clone(),
                        1 => format!("{} .. {}", this.operand(&ty), this.operand(&ty)),
                        _ => format!("{} | {} .. {}", this.operand(&ty), this.operand(&ty), this.operand(&ty)),
                    };
                    format!("({} {} {set})", this.scalar(&ty, inner), this.pick(&["in", "not in"]))
                }
                8 | 9 if depth > 0 => {
                    format!(
                        "({} {} {})",
                        this.condition(inner),
                        this.pick(&["and then", "or else"]),
                        this.condition(inner)
                    )
                }
                10 if depth > 0 => this.unordered(|this| {
                    format!(
                        "({} {} {})",
                        this.condition(inner),
                        this.pick(&["and", "or", "xor"]),
                        this.condition(inner)
                    )
                }),
                11 if depth > 0 => format!("(not {})", this.condition(inner)),
                12 if depth > 0 => this.quantified(inner)?,
                14 | 15 => {
                    let array =
                        this.variable(|variable| variable.ty.vector().is_some() && !variable.ty.is_definite())?;
                    match ty.is_integer() && this.chance(50) {
                        true => {
                            format!("({}'Length {} {})", array.name, this.pick(&RELATIONS), this.scalar(&ty, depth))
                        }
                        false => format!("({} in {}'Range)", this.scalar(&array.ty.vector()?.0, depth), array.name),
                    }
                }
                13 if depth > 0 => this.function_call(inner, "Boolean")?,
                _ => return None,
            })
        })
    }

    /// Declares a loop parameter, and gives what follows `for`.
    pub(super) fn iterator(&mut self, writable: bool) -> String {
        let name = self.fresh("I");
        let reverse = if self.chance(20) { "reverse " } else { "" };
        if let Some(array) = self.variable(|variable| matches!(variable.ty.kind, Kind::Array { .. }))
            && let Kind::Array { indexes, element, .. } = &array.ty.kind
            && self.chance(65)
        {
            if indexes.len() == 1 && self.chance(25) {
                self.bind(&name, element, if writable && array.mode != Mode::In { Mode::InOut } else { Mode::In });
                self.hide_procedures();
                return format!("{name} of {reverse}{}", array.name);
            }
            let dimension = self.rng.usize(..indexes.len());
            self.bind(&name, &indexes[dimension], Mode::In);
            return format!("{name} in {reverse}{}", Self::bound(&array.name, "Range", dimension));
        }
        let ty = self.any_type(Type::is_short);
        let range =
            if self.chance(60) { format!(" range {} .. {}", self.operand(&ty), self.atom(&ty)) } else { String::new() };
        self.bind(&name, &ty, Mode::In);
        format!("{name} in {reverse}{}{range}", ty.name)
    }

    fn quantified(&mut self, depth: u32) -> Option<String> {
        self.scoped(|this| {
            let iterator = this.iterator(false).replace("reverse ", "");
            Some(format!("(for {} {iterator} => {})", this.pick(&["all", "some"]), this.condition(depth)))
        })
    }

    /// That some part of the state is as it was: what a wrong frame condition would prove.
    fn unchanged(&mut self) -> Option<String> {
        let (attribute, variables) = self.scope.earlier.clone()?;
        let variable = self.rng.choice(variables)?;
        let (now, then) = (&variable.name, format!("{}'{attribute}", variable.name));
        if let Some((index, _)) = variable.ty.vector()
            && self.chance(50)
        {
            let (each, relation, other) = (self.fresh("I"), self.pick(&RELATIONS), self.atom(&index));
            let same = format!("{now} ({each}) = {then} ({each})");
            return Some(format!("(for all {each} in {now}'Range => (if {each} {relation} {other} then {same}))"));
        }
        let (part, ty) = self.part((now.clone(), variable.ty.clone()), 0, &|_| true);
        let relation = if ty.scalar().is_some() { self.pick(&["=", "<=", ">="]) } else { "=" };
        Some(format!("({part} {relation} {})", part.replacen(now, &then, 1)))
    }

    /// A condition that holds on most runs, so that the code after it is reached.
    pub(super) fn assertion(&mut self) -> String {
        self.retry(|this| {
            Some(match this.rng.u8(..10) {
                0..4 => this.unchanged()?,
                4 => format!("(if {} then {})", this.condition(0), this.unchanged()?),
                5 => format!("({} or else {} or else {})", this.condition(1), this.condition(1), this.condition(1)),
                6 => format!("(if {} then {})", this.condition(1), this.condition(2)),
                7 => {
                    let (name, ty) = this.name(0, &|part| part.scalar().is_some() && part.root != "Boolean")?;
                    format!("({name} /= {})", this.operand(&ty))
                }
                8 => {
                    let (name, ty) = this.name(0, &|part| part.scalar().is_some())?;
                    format!("({name} in {})", ty.name)
                }
                _ => format!("({} and then {})", this.unchanged()?, this.assertion()),
            })
        })
    }
}
