//! Programs, and the variables, procedures and checks that they declare.

use std::ops::{Index, IndexMut};

use probus_base::Span;
use probus_logic::{Sort, Symbol, Term};

use crate::{Block, Condition, Measure, Property, Shape};

#[derive(Debug, Default)]
pub struct Program {
    pub variables: Vec<Variable>,
    pub procedures: Vec<Procedure>,
    pub sites: Vec<Site>,
    /// The statements that give constants their values.
    pub definitions: Vec<Block>,
    pub gaps: Vec<Gap>,
    pub justifications: Vec<Justification>,
}

macro_rules! identifiers {
    ($($id:ident => $field:ident: $item:ty,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl Index<$id> for Program {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Program {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }
    )*};
}

identifiers! {
    VariableId => variables: Variable,
    ProcedureId => procedures: Procedure,
    SiteId => sites: Site,
    DefinitionId => definitions: Block,
}

const VARIABLES: &str = "variable";

impl VariableId {
    pub fn of(symbol: &Symbol) -> Option<VariableId> {
        (symbol.space() == VARIABLES).then(|| VariableId(symbol.index()))
    }

    pub fn symbol(self, name: &str, sort: Sort) -> Symbol {
        Symbol::new(VARIABLES, self.0, name, sort)
    }

    /// The variables that a term mentions, in order of first occurrence.
    pub fn all_in(term: &Term) -> impl Iterator<Item = VariableId> + use<> {
        term.symbols().into_iter().filter_map(|symbol| VariableId::of(&symbol))
    }
}

impl Program {
    pub fn add_variable(&mut self, name: &str, sort: Sort, span: Span, owner: ProcedureId, role: Role) -> VariableId {
        let id = VariableId(self.variables.len() as u32);
        let term = Term::symbol(&id.symbol(name, sort));
        let (constant, shape) = (role == Role::Temporary, Shape::Plain);
        self.variables.push(Variable {
            term,
            span,
            owner,
            role,
            constant,
            real: false,
            constraint: None,
            definition: None,
            shape,
        });
        id
    }

    /// A name is only for display, so terms that were built under the old one keep their meaning.
    pub fn rename(&mut self, id: VariableId, name: &str) {
        self[id].term = Term::symbol(&id.symbol(name, self[id].sort().clone()));
    }

    pub fn add_procedure(&mut self, procedure: Procedure) -> ProcedureId {
        self.procedures.push(procedure);
        ProcedureId(self.procedures.len() as u32 - 1)
    }

    pub fn add_site(&mut self, site: Site) -> SiteId {
        self.sites.push(site);
        SiteId(self.sites.len() as u32 - 1)
    }

    pub fn procedure_ids(&self) -> impl Iterator<Item = ProcedureId> + use<> {
        (0..self.procedures.len() as u32).map(ProcedureId)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Lives as long as the program. Its owner is the procedure that elaborates it.
    Global,
    Parameter,
    Local,
    /// Made by the front end, and set before each use.
    Temporary,
}

#[derive(Debug)]
pub struct Variable {
    /// The variable's symbol. Once the variable is set, its value lies within the symbol's sort.
    pub term: Term,
    pub span: Span,
    pub owner: ProcedureId,
    pub role: Role,
    /// Whether it keeps its first value for as long as it lives.
    pub constant: bool,
    /// Whether it is known to be a part of the real program, and not only there for proofs.
    pub real: bool,
    pub constraint: Option<Constraint>,
    /// How a constant got its value, for the procedures that see it from inside its scope.
    pub definition: Option<DefinitionId>,
    pub shape: Shape,
}

/// What a variable's type says beyond its sort, as terms over the variable and constants.
#[derive(Debug)]
pub struct Constraint {
    pub once_set: Term,
    /// Some value always meets this one, even if the type turns out to be empty.
    pub always: Term,
}

impl Variable {
    pub fn symbol(&self) -> &Symbol {
        self.term.as_symbol().expect("a variable's term is its symbol")
    }

    pub fn name(&self) -> &str {
        self.symbol().name()
    }

    pub fn sort(&self) -> &Sort {
        self.term.sort()
    }

    /// The constants on which its type depends.
    pub fn type_depends_on(&self) -> impl Iterator<Item = VariableId> {
        let mut bounds = Vec::new();
        self.shape.dynamic_bounds(&mut bounds);
        self.constraint.iter().map(|constraint| &constraint.once_set).chain(bounds).flat_map(VariableId::all_in)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    In,
    Out,
    InOut,
}

impl Mode {
    pub fn reads(self) -> bool {
        self != Mode::Out
    }

    pub fn writes(self) -> bool {
        self != Mode::In
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub variable: VariableId,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProcedureKind {
    #[default]
    Procedure,
    /// Its result depends only on its inputs and on what it reads.
    Function,
    /// Runs once, and sets up the globals that it owns. Nothing calls it.
    Elaboration,
}

/// A part of the source, such as a package body, from inside which more is known of a procedure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region(pub u32);

#[derive(Debug, Default)]
pub struct Procedure {
    pub name: String,
    /// The name, where it is declared.
    pub span: Span,
    pub kind: ProcedureKind,
    /// Whether its claims are wanted. Otherwise it is only there for its callers.
    pub verified: bool,
    /// Whether the environment may call it, just after every elaboration.
    pub is_main: bool,
    pub parameters: Vec<Parameter>,
    /// A function's result, which its body sets.
    pub result: Option<VariableId>,
    pub contract: Contract,
    pub body: Body,
    /// The regions that enclose the body.
    pub regions: Vec<Region>,
    /// The only region whose callers may use the refined postcondition and unfold the body. `None` for all callers.
    pub refined_in: Option<Region>,
    /// The body has no loop and no effect, and callers may use it as the definition of the function.
    pub transparent: bool,
    /// It has no contract and all its calls are known, so it may be verified in the context of each one.
    pub contextual: bool,
    /// Whether its termination is a claim.
    pub must_terminate: bool,
    /// Whether it is declared that it may not end.
    pub may_diverge: bool,
    /// Whether a person vouches for its termination.
    pub assumed_to_terminate: bool,
    /// It is only there for proofs, and a build may leave it out.
    pub ghost: bool,
    /// For an elaboration: others that own variables which it sees, and yet may finish after it.
    pub may_precede: Vec<ProcedureId>,
}

#[derive(Debug, Default)]
pub struct Contract {
    /// Assumed on entry. Each call checks it, at the call's own site.
    pub precondition: Condition,
    /// Runs after the precondition, and saves what the postconditions need of the first state.
    pub prologue: Block,
    pub postcondition: Condition,
    pub refined_postcondition: Condition,
    /// Progresses at each recursive call.
    pub variant: Vec<Measure>,
    pub globals: Option<DeclaredGlobals>,
}

/// The variables outside a procedure that it says it uses.
#[derive(Clone, Debug, Default)]
pub struct DeclaredGlobals {
    pub span: Span,
    pub items: Vec<DeclaredGlobal>,
    /// Whether what only assertions read must be listed too.
    pub lists_proof_inputs: bool,
}

#[derive(Clone, Debug)]
pub struct DeclaredGlobal {
    pub span: Span,
    pub variable: VariableId,
    pub mode: Mode,
    /// It is read only by assertions and contracts.
    pub proof_only: bool,
    /// It is named only as a part of some abstract state, so its mode is an upper bound.
    pub constituent: bool,
}

#[derive(Debug)]
pub enum Body {
    Code(Block),
    /// There is no body to verify, for the given reason. The contract is assumed, and stands for the body in a run.
    Assumed {
        reason: String,
        mentions: Mentions,
    },
    /// The body is not modelled, so no run gets past a call.
    Opaque {
        mentions: Mentions,
    },
}

impl Default for Body {
    fn default() -> Self {
        Body::Opaque { mentions: Mentions::default() }
    }
}

impl Body {
    pub fn code(&self) -> Option<&Block> {
        if let Body::Code(block) = self { Some(block) } else { None }
    }

    pub fn mentions(&self) -> Option<&Mentions> {
        match self {
            Body::Code(_) => None,
            Body::Assumed { mentions, .. } | Body::Opaque { mentions } => Some(mentions),
        }
    }
}

/// All that a body which is not analysed may read, write or call.
#[derive(Clone, Debug, Default)]
pub struct Mentions {
    pub variables: Vec<VariableId>,
    pub procedures: Vec<ProcedureId>,
}

/// One check in the source. It is one claim, however often it is reached.
#[derive(Clone, Debug)]
pub struct Site {
    pub span: Span,
    pub property: Property,
    pub owner: ProcedureId,
    /// It is a postcondition, or stands in one. Without a body to verify, it cannot be checked.
    pub in_guarantee: bool,
    /// Whether later proofs may assume it. Not if real code runs on after it fails, or may make the next check first.
    pub informs: bool,
    /// For a check on a number: the number, and the name of the range in which it must lie.
    pub number: Option<(Term, String)>,
}

/// A part of the source that is not modelled.
#[derive(Clone, Debug)]
pub struct Gap {
    pub span: Span,
    pub subject: String,
    /// Names the construct.
    pub reason: String,
    pub construct: Span,
    /// What the part may call.
    pub calls: Vec<ProcedureId>,
}

/// A person's word that the open claims in a span, whose summaries match a pattern, are acceptable.
#[derive(Clone, Debug)]
pub struct Justification {
    pub span: Span,
    pub covers: Vec<Span>,
    /// Matches a part of the summary, in any letter case. `*` stands for any text.
    pub pattern: String,
    pub reason: String,
}
