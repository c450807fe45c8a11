//! Statements and local declarations.

use std::rc::Rc;

use super::{Generator, Kind, Mode, SPARE, Subprogram, Type};

impl Generator {
    /// At least one statement, with at most `depth` levels of compound statements.
    pub(super) fn statements(&mut self, most: u32, depth: u32) {
        self.indented(|this| (0..this.rng.u32(1..=most)).for_each(|_| this.retry(|this| this.statement(depth))));
    }

    fn statement(&mut self, depth: u32) -> Option<()> {
        let form = self.rng.u8(..33);
        let text = match form {
            0..9 => self.assignment()?,
            9 | 10 => self.array_assignment()?,
            11..14 => {
                let procedures = self.scope.subprograms.iter().filter(|callee| callee.result.is_none());
                let callee = self.rng.choice(procedures.collect::<Vec<_>>())?.clone();
                self.procedure_call(&callee)?
            }
            14 => format!("pragma {} ({});", self.pick(&["Assert", "Assert", "Assert_And_Cut"]), self.assertion()),
            15 | 16 => format!("exit {} when {};", self.rng.choice(self.scope.loops.clone())?, self.condition(1)),
            17 => {
                let jump = match (self.rng.choice(self.scope.labels.clone()), self.scope.result.clone()) {
                    (Some(label), _) => format!("goto {label}"),
                    (None, Some(result)) => format!("return {}", self.value(&result, 1)),
                    (None, None) => self.pick(&["return", "return", "raise Program_Error"]).to_owned(),
                };
                format!("if {} then {jump}; end if;", self.condition(1))
            }
            _ if depth == 0 => return None,
            18..21 => self.conditional(depth - 1),
            21 => self.selection(depth - 1),
            22..25 => self.scoped(|this| this.repetition(depth - 1)),
            25 | 30..33 => self.scoped(Self::sweep)?,
            26 => self.scoped(|this| this.labelled(depth - 1)),
            _ => self.scoped(|this| this.block(depth - 1)),
        };
        self.line(if form < 18 { format!("{text}{SPARE}null;") } else { text });
        Some(())
    }

    fn assignment(&mut self) -> Option<String> {
        let ((target, ty), _) = self.target(&Type::is_definite)?;
        if ty.is_integer() && self.chance(15) {
            return Some(format!("{target} := @ {} {};", self.pick(&["+", "-", "*"]), self.operand(&ty)));
        }
        let depth = self.pick(&[1, 1, 2, 2, 3]);
        let value = match target.contains('(') {
            true => self.unordered(|this| this.value(&ty, depth)),
            false => self.value(&ty, depth),
        };
        Some(format!("{target} := {value};"))
    }

    fn array_assignment(&mut self) -> Option<String> {
        let array = self.variable(|variable| variable.mode != Mode::In && variable.ty.vector().is_some())?;
        let (name, (index, element), root) = (&array.name, array.ty.vector()?, self.named(&array.ty.root));
        self.unordered(|this| {
            Some(match this.rng.u8(..7) {
                0 => format!("{name} := (others => {});", this.constant(&element)),
                1 if element.scalar().is_some() && !this.scope.has_alias => {
                    // GNAT builds the aggregate in place, so it must not read the target.
                    let associations = this.scoped(|this| {
                        this.scope.variables.retain(|variable| variable.name != *name);
                        this.iterated(&format!("{name}'Range"), &index, &element, 1)
                    });
                    format!("{name} := ({associations});")
                }
                2 => format!("{} := (others => {});", this.slice(name, &array.ty), this.constant(&element)),
                3 => format!("{} := {};", this.slice(name, &array.ty), this.composite(&root, 1)),
                4 => format!("{name} := {};", this.composite(&root, 2)),
                form if !array.ty.is_definite() => {
                    let tail = format!("{name} ({}'Succ ({name}'First) .. {name}'Last)", index.root);
                    let front = format!("{name} ({name}'First .. {}'Pred ({name}'Last))", index.root);
                    match form {
                        5 => format!("{name} := {tail} & {name} ({name}'First);"),
                        _ if this.chance(50) => format!("{tail} := {front};"),
                        _ => format!("{front} := {tail};"),
                    }
                }
                _ => return None,
            })
        })
    }

    /// No argument overlaps one that is written, or a global.
    pub(super) fn procedure_call(&mut self, callee: &Subprogram) -> Option<String> {
        self.scoped(|this| {
            this.scope.no_calls = true;
            this.scope.variables.retain(|variable| this.globals.iter().all(|global| global.name != variable.name));
            let mut arguments = Vec::new();
            for formal in callee.parameters.iter().filter(|formal| formal.mode != Mode::In) {
                let converts = formal.ty.is_integer() && this.chance(25);
                let ((mut target, ty), variable) =
                    this.target(&|part| part.root == formal.ty.root || (converts && part.is_integer()))?;
                if converts {
                    target = format!("{} ({target})", formal.ty.name);
                }
                if ty.vector().is_some() && this.chance(30) {
                    target = this.slice(&target, &ty);
                }
                arguments.push(format!("{} => {target}", formal.name));
                this.scope.variables.retain(|other| other.name != variable);
            }
            for formal in callee.parameters.iter().filter(|formal| formal.mode == Mode::In) {
                let depth = this.pick(&[0, 0, 1]);
                arguments.push(format!("{} => {}", formal.name, this.value(&formal.ty, depth)));
            }
            Some(format!("{} ({});", callee.name, arguments.join(", ")))
        })
    }

    // Each compound statement writes all its lines but the last, which it returns.

    fn conditional(&mut self, depth: u32) -> String {
        for word in &["if", "elsif"][..self.pick(&[1, 1, 2])] {
            let test = self.condition(1);
            self.line(format!("{word} {test} then"));
            self.statements(2, depth);
        }
        if self.chance(50) {
            self.line("else");
            self.statements(2, depth);
        }
        "end if;".to_owned()
    }

    fn selection(&mut self, depth: u32) -> String {
        let (selector, choices) = self.choices(1);
        self.line(format!("case {selector} is"));
        for choice in choices {
            self.line(format!("when {choice} =>"));
            self.statements(1, depth);
        }
        "end case;".to_owned()
    }

    fn labelled(&mut self, depth: u32) -> String {
        let label = self.fresh("Skip");
        self.scope.labels.push(label.clone());
        let test = self.condition(1);
        self.line(format!("if {test} then goto {label}; end if;"));
        self.statements(3, depth);
        format!("<<{label}>> null;")
    }

    /// Every loop ends within a few dozen iterations.
    fn repetition(&mut self, depth: u32) -> String {
        let (name, counter, most) = (self.fresh("Again"), self.fresh("K"), self.rng.u8(1..6));
        let mut on_entry: Vec<_> =
            self.scope.variables.iter().filter(|variable| variable.mode != Mode::In).cloned().collect();
        let form = self.rng.u8(..5);
        // The body changes what the test reads.
        let tested = self
            .variable(|variable| variable.mode != Mode::In && variable.ty.scalar().is_some())
            .filter(|_| form == 0 && self.chance(60));
        let scheme = match form {
            0 if tested.is_some() => tested
                .iter()
                .map(|tested| format!("while {} /= {} ", tested.name, tested.ty.literal(tested.ty.range().high)))
                .collect(),
            0 => format!("while {counter} < {most} and then {} ", self.condition(1)),
            1 => String::new(),
            _ => format!("for {} ", self.iterator(true)),
        };
        if form < 2 {
            self.line(format!("declare {counter} : Natural := 0; begin"));
            self.bind(&counter, &self.named("Integer"), Mode::In);
        }
        self.line(format!("{name} : {scheme}loop"));
        self.scope.loops.push(name.clone());
        if let Some(tested) = &tested {
            // GNAT 12 would fold the number that is assigned here into `Loop_Entry`.
            on_entry.retain(|variable| variable.name != tested.name);
            let value =
                if self.chance(70) { tested.ty.literal(tested.ty.range().high) } else { self.operand(&tested.ty) };
            self.line(format!("   {} := {value};", tested.name));
        }
        let before = self.chance(50);
        if before {
            self.statements(2, depth);
        }
        self.indented(|this| this.scoped(|this| this.loop_pragmas(on_entry, (form < 2).then_some(&counter))));
        if !before || self.chance(50) {
            self.statements(2, depth);
        }
        if form >= 2 {
            return format!("end loop {name};");
        }
        self.line(format!("   {counter} := {counter} + 1;"));
        if form == 1 || tested.is_some() {
            self.line(format!("   exit when {counter} >= {most};"));
        }
        format!("end loop {name}; end;")
    }

    /// A loop that writes an array at or near its counter, for which a frame condition is inferred.
    pub(super) fn sweep(&mut self) -> Option<String> {
        let array = self.variable(|variable| variable.mode != Mode::In && variable.ty.vector().is_some())?;
        let (name, (index, element), counter) = (&array.name, array.ty.vector()?, self.fresh("I"));
        let on_entry: Vec<_> =
            self.scope.variables.iter().filter(|variable| variable.mode != Mode::In).cloned().collect();
        let range = match self.rng.u8(..3) {
            0 if index.is_integer() => {
                format!("{}'Max ({}, {name}'First) .. {name}'Last", index.root, self.atom(&index))
            }
            _ => format!("{name}'Range"),
        };
        let (reverse, label) = (self.pick(&["", "reverse "]), self.fresh("Again"));
        self.line(format!(
            "{label} : for {counter} in {reverse}{} range {} loop",
            index.root,
            range.replace("'Range", &format!("'First .. {name}'Last"))
        ));
        self.bind(&counter, &index, Mode::In);
        self.scope.loops.push(label.clone());
        // A second write often covers for a wrong frame around the first.
        let (pragmas, only_write) = (self.rng.u8(..4), self.chance(60).then(|| self.rng.u8(..3)));
        for step in 0..3 {
            if step == pragmas {
                self.scoped(|this| this.loop_pragmas(on_entry.clone(), None));
                self.line("pragma Loop_Invariant (True);");
            }
            let (at, guard) = match self.rng.u8(..7) {
                _ if only_write.is_some_and(|only| only != step) => continue,
                0 => (format!("{}'Succ ({counter})", index.name), format!("{counter} < {name}'Last")),
                1 => (format!("{}'Pred ({counter})", index.name), format!("{counter} > {name}'First")),
                2 | 3 => (counter.clone(), self.condition(0)),
                4 | 5 => (counter.clone(), "True".to_owned()),
                _ => {
                    self.statements(1, 0);
                    continue;
                }
            };
            let (target, ty) = self.part((format!("{name} ({at})"), element.clone()), 0, &|_| true);
            let value = if self.chance(50) { self.constant(&ty) } else { self.unordered(|this| this.value(&ty, 1)) };
            self.line(format!("if {guard} then"));
            self.line(format!("   {target} := {value};{SPARE}null;"));
            self.line("end if;");
        }
        Some(format!("null; end loop {label};"))
    }

    fn loop_pragmas(&mut self, on_entry: Vec<super::Variable>, counter: Option<&String>) {
        self.scope.earlier = Some(("Loop_Entry", on_entry));
        for _ in 0..self.pick(&[0, 0, 1, 1, 2]) {
            let invariant = self.assertion();
            self.line(format!("pragma Loop_Invariant ({invariant});{SPARE}"));
        }
        if let Some(counter) = counter {
            let other = self.variable(|variable| variable.ty.scalar().is_some()).expect("N is scalar").name;
            let first = format!("{} => {other}, ", self.pick(&["Increases", "Decreases"]));
            let first = if self.chance(40) { &first } else { "" };
            self.line(format!("pragma Loop_Variant ({first}Increases => {counter});"));
        }
    }

    fn block(&mut self, depth: u32) -> String {
        self.line("declare");
        let snapshot = self.variable(|variable| variable.mode != Mode::In).filter(|_| self.chance(40));
        let copy = self.fresh("Before");
        self.indented(|this| {
            snapshot.iter().for_each(|old| this.line(format!("{copy} : constant {} := {};", old.ty.name, old.name)));
            this.declarations();
        });
        self.line("begin");
        self.statements(3, depth);
        if let Some(old) = snapshot {
            let (part, _) = self.part((old.name.clone(), old.ty), 0, &|_| true);
            self.line(format!("   pragma Assert ({part} = {});{SPARE}", part.replacen(&old.name, &copy, 1)));
        }
        "end;".to_owned()
    }

    pub(super) fn declarations(&mut self) {
        for _ in 0..self.rng.u8(1..3) {
            if self.chance(12) && self.renaming().is_some() {
                continue;
            }
            let any = self.any_type(|_| true);
            let ty = self.variable(|_| true).filter(|_| self.chance(70)).map_or(any, |variable| variable.ty);
            let (name, depth) = (self.fresh("L"), self.rng.u32(..3));
            let (ty, rest) = match (&ty.kind, self.rng.u8(..4)) {
                (Kind::Scalar(_), 0) if ty.root != "Character" => {
                    (self.dynamic_subtype(&ty), format!(" := {}", self.scalar(&ty, 0)))
                }
                (Kind::Record(_), 0) => (ty, String::new()),
                (Kind::Array { indexes, element, .. }, 0)
                    if !ty.is_definite() && indexes.iter().all(|index| index.is_short()) =>
                {
                    let ranges: Vec<_> = indexes
                        .iter()
                        .map(|index| format!("{} .. {}", self.operand(index), self.atom(index)))
                        .collect();
                    let value = indexes.iter().fold(self.constant(element), |inner, _| format!("(others => {inner})"));
                    (ty.clone(), format!(" ({}) := {value}", ranges.join(", ")))
                }
                _ => (ty.clone(), format!(" := {}", self.value(&ty, depth))),
            };
            let constant = !rest.is_empty() && self.chance(25);
            self.line(format!("{name} : {}{}{rest};", if constant { "constant " } else { "" }, ty.name));
            self.bind(&name, &ty, if constant { Mode::In } else { Mode::InOut });
        }
    }

    fn renaming(&mut self) -> Option<()> {
        let variable = self.variable(|variable| variable.mode != Mode::In)?;
        let (object, ty) = self.scoped(|this| {
            // SPARK wants the indices to be constants.
            this.scope.variables.retain(|variable| variable.mode == Mode::In);
            this.part((variable.name, variable.ty), 0, &|_| true)
        });
        let name = self.fresh("Alias");
        self.line(format!("{name} : {} renames {object};", ty.name));
        self.bind(&name, &ty, Mode::InOut);
        self.hide_procedures();
        Some(())
    }

    /// Where one object has two names, a call could break the rules on aliasing.
    pub(super) fn hide_procedures(&mut self) {
        self.scope.subprograms.retain(|subprogram| subprogram.result.is_some());
        self.scope.has_alias = true;
    }

    /// SPARK wants the bounds to be constants.
    fn dynamic_subtype(&mut self, parent: &Rc<Type>) -> Rc<Type> {
        let (name, limit, value) = (self.fresh("Dynamic"), self.fresh("Limit"), self.atom(parent));
        self.line(format!("{limit} : constant {}'Base := {value};", parent.root));
        let range = if self.chance(50) {
            format!("{0}'First .. {limit}", parent.name)
        } else {
            format!("{limit} .. {0}'Last", parent.name)
        };
        self.line(format!("subtype {name} is {} range {range};", parent.name));
        self.add_type(&name, &parent.root, parent.kind.clone())
    }
}
