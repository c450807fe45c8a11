//! Variables outside a subprogram: those that its `Global` declares, and those that unanalysed code mentions.

use probus_ada_semantics::model::{
    self, Global, GlobalMode, GlobalSource, ObjectKind, Part, Scope, StateId, StateName, Subprogram,
};
use probus_base::Span;
use probus_logic::Sort;
use probus_program::{DeclaredGlobal, DeclaredGlobals, Mentions, Mode, Role, VariableId};

use super::Lowering;

impl Lowering<'_> {
    pub(super) fn declared_globals(&mut self, global: &Global) -> DeclaredGlobals {
        let mut items = Vec::new();
        for item in &global.items {
            let mode = match item.mode {
                GlobalMode::Input | GlobalMode::ProofIn => Mode::In,
                GlobalMode::Output => Mode::Out,
                GlobalMode::InOut => Mode::InOut,
            };
            let (span, proof_only) = (item.span, item.mode == GlobalMode::ProofIn);
            let constituent = matches!(item.name, StateName::State(_));
            let variables = self.state_variables(item.name).into_iter();
            items.extend(variables.map(|variable| DeclaredGlobal { span, variable, mode, proof_only, constituent }));
        }
        DeclaredGlobals { span: global.span, items, lists_proof_inputs: global.source != GlobalSource::Depends }
    }

    /// An abstract state is its known constituents, and one more variable for any others.
    pub(super) fn state_variables(&mut self, name: StateName) -> Vec<VariableId> {
        match name {
            StateName::Object(object) => self.variable(object).into_iter().collect(),
            StateName::State(id) => {
                let state = &self.model[id];
                let mut variables: Vec<_> =
                    state.constituents.iter().flat_map(|&part| self.state_variables(part)).collect();
                variables.extend((!state.is_refined).then(|| self.hidden_constituents(id)));
                variables
            }
        }
    }

    fn hidden_constituents(&mut self, id: StateId) -> VariableId {
        if let Some(&variable) = self.states.get(&id) {
            return variable;
        }
        let state = &self.model[id];
        let (owner, role) = self.home(Scope::Package(state.package));
        let variable = self.program.add_variable(&state.name, Sort::Int, state.span, owner, role);
        self.states.insert(id, variable);
        variable
    }

    /// What a missing body is taken to use, unless it has a `Global` contract: the state of its package.
    pub(super) fn state_of_package(&mut self, subprogram: &Subprogram) -> Mentions {
        let (Scope::Package(id), None) = (subprogram.scope, &subprogram.contract.global) else {
            return Mentions::default();
        };
        // Ghost code changes nothing real.
        let sees_all = !subprogram.is_ghost || subprogram.result.is_some();
        let mut mentions = self.mentions(&model::Mentions { has_unknown_state: sees_all, ..Default::default() });
        let own = self.own_variables(&self.model[id]).into_iter();
        mentions.variables.extend(
            own.filter(|&variable| sees_all || (self.shown.contains_key(&variable) && !self.program[variable].real)),
        );
        mentions
    }

    pub(super) fn mentions(&mut self, mentions: &model::Mentions) -> Mentions {
        let objects = mentions.variables.iter().copied();
        let model = self.model;
        let objects = objects.filter(|&object| !matches!(model[object].kind, ObjectKind::Index));
        let mut variables: Vec<_> = objects.filter_map(|object| self.variable(object)).collect();
        // Without a refinement, any hidden variable of a package may be a constituent of any of its states.
        for object in mentions.variables.iter().map(|&object| &model[object]) {
            let (mut scope, mut is_hidden) = (object.scope, object.part != Part::Visible);
            while let Scope::Package(id) = scope {
                let states = model[id].states.iter().filter(|&&state| is_hidden && !model[state].is_refined);
                variables.extend(states.map(|&state| self.hidden_constituents(state)));
                (scope, is_hidden) = (model[id].scope, is_hidden || model[id].part != Part::Visible);
            }
        }
        if mentions.has_unknown_state {
            let (program, nobody) = (&mut self.program, self.nobody);
            let new = || {
                program.add_variable("the state of unanalysed code", Sort::Int, Span::default(), nobody, Role::Global)
            };
            variables.push(*self.hidden_state.get_or_insert_with(new));
        }
        Mentions { variables, procedures: mentions.subprograms.iter().map(|&id| self.procedure(id)).collect() }
    }
}
