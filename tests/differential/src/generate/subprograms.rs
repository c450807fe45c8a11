//! Subprograms: visible ones with contracts, and nested ones that are verified at each call.

use std::rc::Rc;

use super::{Generator, Kind, Mode, SPARE, Subprogram, Type, Variable, WITNESS};

impl Subprogram {
    fn heading(&self) -> String {
        let formal = |formal: &Variable| {
            let mode = match formal.mode {
                Mode::In => "",
                Mode::Out => "out ",
                Mode::InOut => "in out ",
            };
            format!("{} : {mode}{}", formal.name, formal.ty.name)
        };
        let formals = self.parameters.iter().map(formal).collect::<Vec<_>>().join("; ");
        match &self.result {
            Some(result) => format!("function {} ({formals}) return {}", self.name, result.name),
            None => format!("procedure {} ({formals})", self.name),
        }
    }
}

impl Generator {
    fn profile(&mut self, modes: &[Mode], function: bool) -> Subprogram {
        let mut parameters = vec![Variable { name: "N".to_owned(), ty: self.named("Integer"), mode: Mode::In }];
        for _ in 0..self.rng.u8(1..4) {
            // Types that are already in use make calls possible.
            let used: Vec<_> =
                self.scope.subprograms.iter().flat_map(|other| &other.parameters[1..]).cloned().collect();
            let reused = self.rng.choice(used).filter(|_| self.chance(60)).map(|formal| formal.ty);
            let ty = reused.unwrap_or_else(|| self.any_type(|_| true));
            if let Kind::Array { indexes, .. } = &ty.kind {
                parameters.push(Variable { name: self.fresh("X"), ty: self.pick(indexes), mode: Mode::In });
            }
            parameters.push(Variable { name: self.fresh("X"), ty, mode: self.pick(modes) });
        }
        let result = function.then(|| if self.chance(20) { self.named("Boolean") } else { self.pick(&parameters).ty });
        Subprogram { name: self.fresh(if function { "Fun" } else { "Proc" }), parameters, result }
    }

    /// Brings the formals that have a value into scope.
    fn enter(&mut self, subprogram: &Subprogram) {
        self.scope.variables.retain(|variable| variable.name != "N");
        if subprogram.result.is_some() {
            self.scope.variables.iter_mut().for_each(|variable| variable.mode = Mode::In);
            self.scope.subprograms.retain(|other| other.result.is_some());
        }
        self.scope.variables.extend(subprogram.parameters.iter().filter(|formal| formal.mode != Mode::Out).cloned());
        (self.scope.result, self.scope.loops, self.scope.labels) = (subprogram.result.clone(), Vec::new(), Vec::new());
    }

    pub(super) fn visible_subprogram(&mut self, spec: &mut Vec<String>) -> Subprogram {
        let function = self.chance(35);
        let subprogram = self
            .profile(if function { &[Mode::In] } else { &[Mode::In, Mode::Out, Mode::InOut, Mode::InOut] }, function);
        self.scoped(|this| {
            this.enter(&subprogram);
            let heading = subprogram.heading();
            let (contract, has_cases) = this.scoped(|this| this.contract(&subprogram));
            match subprogram.result.clone().filter(|_| this.chance(50)) {
                // GNAT blames the variant, and Probus the call, so they share a line.
                Some(result) if result.is_integer() && this.chance(30) => {
                    let expression = this.recursion(&subprogram, &result);
                    spec.push(format!(
                        "   {heading} with Subprogram_Variant => (Decreases => N); {heading} is {expression};"
                    ));
                }
                Some(result) => spec.push(format!("   {heading} is ({})\n{contract}", this.value(&result, 2))),
                None => {
                    spec.push(format!("   {heading}\n{contract}"));
                    // GNAT elaborates the declarations before it checks that exactly one case applies.
                    this.body(&subprogram, true, !has_cases);
                }
            }
        });
        self.scope.subprograms.push(subprogram.clone());
        subprogram
    }

    /// The expression of a function that calls itself. It ends, though its variant may fail.
    fn recursion(&mut self, function: &Subprogram, result: &Rc<Type>) -> String {
        let others: Vec<_> = function.parameters[1..].iter().map(|formal| formal.name.as_str()).collect();
        let next = self.pick(&["N - 1", "N / 2", "(if N = 3 then 7 else N - 1)"]);
        let call = format!("{} ({next}, {})", function.name, others.join(", "));
        format!("(if N not in 1 .. 6 then {} else {call} + {})", self.atom(result), self.operand(result))
    }

    /// What is checked on entry, and what is checked on return. GNAT orders the checks of each line as it likes.
    fn contract(&mut self, subprogram: &Subprogram) -> (String, bool) {
        let strings = subprogram.parameters.iter().filter(|formal| formal.ty.name == "String");
        let mut pre = vec!["True".to_owned()];
        pre.extend(strings.map(|formal| format!("{}'Length < 30", formal.name)));
        let needed = pre.join(" and then ");
        for formal in
            subprogram.parameters.iter().filter(|formal| formal.ty.vector().is_some() && !formal.ty.is_definite())
        {
            pre.extend(self.chance(40).then(|| format!("{}'Length > 0", formal.name)));
        }
        pre.extend(self.chance(40).then(|| "N in -100 .. 100".to_owned()));
        pre.extend(self.chance(30).then(|| self.assertion()));
        let guards = self.chance(20).then(|| self.unordered(|this| [this.guard(), this.guard()]));

        let changing = self.scope.variables.iter().filter(|variable| variable.mode == Mode::InOut).cloned().collect();
        self.scope.earlier = Some(("Old", changing));
        self.scope.variables.extend(subprogram.parameters.iter().filter(|formal| formal.mode == Mode::Out).cloned());
        if let Some(result) = &subprogram.result {
            self.bind(&format!("{}'Result", subprogram.name), result, Mode::In);
        }
        let has_cases = guards.is_some();
        self.scope.no_calls = has_cases;
        let mut post = Vec::from_iter(self.chance(50).then(|| format!("Post => {}", self.assertion())));
        if let Some([first, second]) = guards {
            let second = self.pick(&[format!("not {first}"), "others".to_owned(), second]);
            post.push(format!("Contract_Cases => ({first} => {}, {second} => {})", self.assertion(), self.assertion()));
        }
        let (pre, post) = (pre.join(" and then "), post.iter().map(|aspect| format!(", {aspect}")).collect::<String>());
        (format!("     with Pre => {pre}{SPARE}with Pre => {needed}\n     {post};{SPARE};"), has_cases)
    }

    /// A condition that cannot fail.
    fn guard(&mut self) -> String {
        let ty = self.variable(|variable| variable.ty.scalar().is_some()).expect("N is scalar").ty;
        format!("({} {} {})", self.atom(&ty), self.pick(&["<", "=", ">="]), self.operand(&ty))
    }

    fn body(&mut self, subprogram: &Subprogram, visible: bool, declares: bool) {
        self.line(format!("{} is", subprogram.heading()));
        let mut nested = None;
        self.indented(|this| {
            if visible && subprogram.result.is_none() {
                for Variable { name, ty, .. } in
                    this.scope.variables.clone().iter().filter(|variable| variable.mode == Mode::InOut)
                {
                    this.line(format!("{name}_Old : constant {} := {name};", ty.name));
                }
            }
            if declares && this.chance(50) {
                this.declarations();
            }
            nested = (visible && subprogram.result.is_none() && !this.scope.has_alias && this.chance(35))
                .then(|| this.nested_subprogram());
        });
        self.line("begin");
        for formal in subprogram.parameters.iter().filter(|formal| formal.mode == Mode::Out) {
            let value = match &formal.ty.kind {
                Kind::Array { indexes, element, .. } => {
                    indexes.iter().fold(self.constant(element), |inner, _| format!("(others => {inner})"))
                }
                _ => self.value(&formal.ty, 0),
            };
            self.line(format!("   {} := {value};", formal.name));
            self.bind(&formal.name, &formal.ty, Mode::InOut);
        }
        (0..if visible { 2 } else { 1 }).for_each(|_| self.statements(2, if visible { 2 } else { 1 }));
        if self.chance(40) {
            self.indented(|this| this.scoped(Self::sweep).into_iter().for_each(|end| this.line(end)));
        }
        if let Some(call) =
            nested.filter(|nested| nested.result.is_none()).and_then(|nested| self.procedure_call(&nested))
        {
            self.line(format!("   {call}"));
        }
        match &subprogram.result {
            Some(result) => {
                let value = self.value(result, 1);
                if self.chance(75) {
                    self.line(format!("   return {value};"));
                } else {
                    self.scoped(|this| this.extended_return(result, &value));
                }
            }
            None if visible => (0..2).for_each(|_| self.line(format!("   {WITNESS} {}", subprogram.name))),
            None => {}
        }
        self.line(format!("end {};", subprogram.name));
    }

    fn extended_return(&mut self, result: &Rc<Type>, value: &str) {
        let name = self.fresh("R");
        self.line(format!("   return {name} : {} := {value} do", result.name));
        self.bind(&name, result, Mode::InOut);
        self.scope.result = None;
        self.statements(2, 1);
        self.line("   end return;");
    }

    /// It either sees the enclosing variables or has formals that they could overlap.
    fn nested_subprogram(&mut self) -> Subprogram {
        let function = self.chance(30);
        let mut nested =
            self.profile(if function { &[Mode::In] } else { &[Mode::In, Mode::Out, Mode::InOut] }, function);
        let captures = function || self.chance(50);
        if captures && !function {
            nested.parameters.retain(|formal| formal.mode == Mode::In && formal.ty.scalar().is_some());
        }
        self.scoped(|this| {
            this.scope.variables.retain(|variable| captures || variable.mode == Mode::In);
            this.enter(&nested);
            let (contract, has_cases) = this.scoped(|this| this.contract(&nested));
            let modular = this.chance(30);
            if modular {
                this.line(nested.heading());
                this.lines.push(contract);
            }
            this.body(&nested, false, !(modular && has_cases));
        });
        self.scope.subprograms.push(nested.clone());
        nested
    }
}
