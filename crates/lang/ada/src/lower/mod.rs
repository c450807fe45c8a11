//! Lowers the typed model to a program, spelling out Ada's checks, array bounds, sliding and equality.
//!
//! Discrete values are integers (positions, for enumerations), except that Booleans stay Booleans. A record is a tuple.
//! An array is a function of its indices, and its bounds are separate terms, so no assignment can change them.

mod aggregates;
mod arrays;
mod attributes;
mod calls;
mod contracts;
mod declarations;
mod defaults;
mod early_calls;
mod emit;
mod equality;
mod expressions;
mod globals;
mod images;
mod loops;
mod names;
mod old;
mod operators;
mod packages;
mod statements;
mod subprograms;
mod subtypes;
mod terms;
mod unseen;

use std::collections::VecDeque;

use probus_ada_semantics::model::{self, Model, ObjectId, PackageId, Scope, StateId, SubprogramId, SubtypeId, TypeId};
use probus_base::{Diagnostic, Sources, Span};
use probus_logic::{Sort, Term};
use probus_program::{
    Block, Gap, Justification, Label, Procedure, ProcedureId, ProcedureKind, Program, Shape, VariableId,
};
use rustc_hash::FxHashMap;

use crate::notation::AdaNotation;
use names::Operand;

/// The first and last value of a range.
type Bounds = (Term, Term);

struct Lowering<'a> {
    model: &'a Model,
    sources: &'a Sources,
    program: Program,
    warnings: Vec<Diagnostic>,
    frame: Frame,
    /// Owns the checks that are not claims, and the state that no unit declares.
    nobody: ProcedureId,
    /// Stands for all state that is declared in code which is not analysed.
    hidden_state: Option<VariableId>,
    objects: FxHashMap<ObjectId, Operand>,
    states: FxHashMap<StateId, VariableId>,
    dynamic_bounds: FxHashMap<SubtypeId, Bounds>,
    sorts: FxHashMap<SubtypeId, Sort>,
    shapes: FxHashMap<SubtypeId, Shape>,
    /// For an anonymous subtype in an array type's definition: the name of that type.
    array_of: FxHashMap<SubtypeId, Span>,
    subprograms: FxHashMap<SubprogramId, ProcedureId>,
    elaborations: FxHashMap<PackageId, ProcedureId>,
    images: FxHashMap<TypeId, ProcedureId>,
    /// Subprograms are lowered after the code around them, when all that they can see is declared.
    waiting: VecDeque<SubprogramId>,
    /// The subtypes of the variables that mean something to the user.
    shown: FxHashMap<VariableId, SubtypeId>,
    early: early_calls::EarlyCalls,
    labels: u32,
}

/// The procedure that is being lowered.
struct Frame {
    procedure: ProcedureId,
    /// The owner of new checks.
    claimant: ProcedureId,
    subprogram: Option<SubprogramId>,
    /// The statements so far.
    block: Block,
    /// Where `return` goes.
    exit: Label,
    /// The object of the enclosing extended return statement.
    returned: Option<ObjectId>,
    /// The target of the enclosing assignment.
    target: Option<Operand>,
    /// What saves the prefixes of `'Old`.
    prologue: Block,
    olds: FxHashMap<model::ExprId, Operand>,
    /// What decides whether the current part of an expression is evaluated.
    determinants: Vec<old::Determinant>,
    loops: Vec<loops::LoopFrame>,
    /// The statement labels that some `goto` names and that are still to come.
    gotos: FxHashMap<model::LabelId, statements::Goto>,
    /// Whether a procedure that never returns may leave by an exception.
    raises: bool,
    /// The defaults of fields that are being lowered.
    defaults: Vec<model::ExprId>,
    /// How many subprograms have been declared whose bodies are still to be elaborated.
    awaited_bodies: usize,
    in_assertion: bool,
    in_guarantee: bool,
    /// Whether new checks are made in an order that the language leaves open.
    unordered: bool,
    /// Whether new objects last as long as the program.
    at_library_level: bool,
    /// A construct that turned out not to be supported.
    gap: Option<(Span, &'static str)>,
}

impl Frame {
    fn new(procedure: ProcedureId, exit: Label) -> Frame {
        Frame {
            procedure,
            claimant: procedure,
            subprogram: None,
            block: Block::new(),
            exit,
            returned: None,
            target: None,
            prologue: Block::new(),
            olds: FxHashMap::default(),
            determinants: Vec::new(),
            unordered: false,
            loops: Vec::new(),
            gotos: FxHashMap::default(),
            raises: false,
            defaults: Vec::new(),
            awaited_bodies: 0,
            in_assertion: false,
            in_guarantee: false,
            at_library_level: false,
            gap: None,
        }
    }
}

pub fn lower(model: Model, sources: &Sources) -> (Program, AdaNotation, Vec<Diagnostic>) {
    let mut program = Program::default();
    let nobody = program.add_procedure(Procedure { kind: ProcedureKind::Elaboration, ..Procedure::default() });
    let mut lowering = Lowering {
        model: &model,
        sources,
        program,
        warnings: Vec::new(),
        frame: Frame::new(nobody, Label(0)),
        nobody,
        hidden_state: None,
        objects: FxHashMap::default(),
        states: FxHashMap::default(),
        dynamic_bounds: FxHashMap::default(),
        sorts: FxHashMap::default(),
        shapes: FxHashMap::default(),
        array_of: subtypes::anonymous_in_arrays(&model),
        subprograms: FxHashMap::default(),
        elaborations: FxHashMap::default(),
        images: FxHashMap::default(),
        waiting: VecDeque::new(),
        shown: FxHashMap::default(),
        early: early_calls::EarlyCalls::default(),
        labels: 0,
    };
    lowering.units();
    lowering.finish_waiting();
    lowering.gaps();
    lowering.finish_waiting();
    lowering.report_early_calls();
    lowering.justifications();
    let Lowering { program, warnings, shown, sorts, .. } = lowering;
    (program, AdaNotation { model, shown, sorts }, warnings)
}

impl Lowering<'_> {
    fn finish_waiting(&mut self) {
        while let Some(id) = self.waiting.pop_front() {
            self.subprogram(id);
        }
    }

    fn enter(&mut self, procedure: ProcedureId) {
        self.frame = Frame::new(procedure, self.label());
    }

    fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    /// The procedure that elaborates what a scope declares, and whether that is at library level.
    fn owner(&mut self, scope: Scope) -> (ProcedureId, bool) {
        match scope {
            Scope::Library => (self.nobody, true),
            Scope::Subprogram(id) => (self.procedure(id), false),
            Scope::Package(id) if self.model[id].is_library_unit => (self.elaboration(id), true),
            Scope::Package(id) => self.owner(self.model[id].scope),
        }
    }

    fn qualified(&self, scope: Scope, name: &str) -> String {
        let (outer, own) = match scope {
            Scope::Library => return name.to_owned(),
            Scope::Package(id) => (self.model[id].scope, &self.model[id].name),
            Scope::Subprogram(id) => (self.model[id].scope, &self.model[id].name),
        };
        self.qualified(outer, &if name.is_empty() { own.clone() } else { format!("{own}.{name}") })
    }

    fn gaps(&mut self) {
        for region in &self.model.unsupported {
            let calls = self.mentions(&region.mentions).procedures;
            if self.model.is_verified(region.unit, region.span) {
                let subject = self.qualified(region.scope, &region.name);
                let (reason, construct) = (region.reason.construct.clone(), region.reason.span);
                self.program.gaps.push(Gap { span: region.span, subject, reason, construct, calls });
            }
        }
    }

    fn justifications(&mut self) {
        for annotation in &self.model.justifications {
            let verified = self.model.units.iter().flat_map(|unit| &unit.verified);
            if verified.into_iter().any(|part| part.file == annotation.span.file) {
                let model::Justification { span, pattern, reason, covers, .. } = annotation.clone();
                self.program.justifications.push(Justification { span, covers, pattern, reason });
            }
        }
    }

    fn excerpt(&self, span: Span) -> String {
        self.sources.excerpt(span)
    }
}
