//! What a check is about, and the words for it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Property {
    Overflow,
    Range,
    Index,
    Length,
    Division,
    Precondition,
    Postcondition,
    RefinedPostcondition,
    ContractCase,
    CasesComplete,
    CasesDisjoint,
    InitialCondition,
    Assertion,
    Assumption,
    InvariantInitially,
    InvariantPreserved,
    LoopVariant,
    RecursionVariant,
    Exception,
    NoReturn,
    Initialization,
    Global,
    Aliasing,
    Termination,
}

impl Property {
    /// The kind in reports, the name of the check, and the summary of a check that is open.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Property::Overflow => ("overflow", "overflow check", "overflow check might fail"),
            Property::Range => ("range", "range check", "range check might fail"),
            Property::Index => ("index", "index check", "array index check might fail"),
            Property::Length => ("length", "length check", "length check might fail"),
            Property::Division => ("division", "division check", "divide by zero might fail"),
            Property::Precondition => ("precondition", "precondition", "precondition might fail"),
            Property::Postcondition => ("postcondition", "postcondition", "postcondition might fail"),
            Property::RefinedPostcondition => ("postcondition", "refined post", "refined post might fail"),
            Property::ContractCase => ("contract_case", "contract case", "contract case might fail"),
            Property::CasesComplete => {
                ("contract_case", "complete contract cases", "contract cases might not be complete")
            }
            Property::CasesDisjoint => {
                ("contract_case", "disjoint contract cases", "contract cases might not be disjoint")
            }
            Property::InitialCondition => ("initial_condition", "initial condition", "initial condition might fail"),
            Property::Assertion => ("assertion", "assertion", "assertion might fail"),
            Property::Assumption => ("assumption", "assumption", "assumption might fail"),
            Property::InvariantInitially => {
                ("loop_invariant", "loop invariant initialization", "loop invariant might fail in first iteration")
            }
            Property::InvariantPreserved => (
                "loop_invariant",
                "loop invariant preservation",
                "loop invariant might not be preserved by an arbitrary iteration",
            ),
            Property::LoopVariant => ("variant", "loop variant", "loop variant might fail"),
            Property::RecursionVariant => ("variant", "subprogram variant", "subprogram variant might fail"),
            Property::Exception => ("exception", "absence of exceptions", "unexpected exception might be raised"),
            Property::NoReturn => ("postcondition", "absence of return", "No_Return procedure might return"),
            Property::Initialization => ("initialization", "initialization", "might not be initialized"),
            Property::Global => ("global", "data dependencies", "data dependencies might be incorrect"),
            Property::Aliasing => ("aliasing", "non-aliasing", "parameters might be aliased"),
            Property::Termination => ("termination", "termination", "subprogram might be nonterminating"),
        }
    }

    pub fn kind(self) -> &'static str {
        self.words().0
    }

    pub fn name(self) -> &'static str {
        self.words().1
    }

    pub fn summary(self, proved: bool) -> String {
        if proved { format!("{} proved", self.name()) } else { self.words().2.to_owned() }
    }

    /// What went wrong in a run that failed the check on `code`.
    pub fn failure(self, code: &str) -> String {
        match self {
            Property::Overflow => format!("overflow in `{code}`"),
            Property::Range => format!("`{code}` is out of range"),
            Property::Index => format!("index `{code}` is out of bounds"),
            Property::Length => format!("the lengths differ in `{code}`"),
            Property::Division => format!("division by zero in `{code}`"),
            Property::Precondition => format!("the precondition of `{code}` fails"),
            Property::CasesComplete => "no contract case applies".to_owned(),
            Property::CasesDisjoint => "several contract cases apply".to_owned(),
            Property::InvariantInitially => format!("loop invariant `{code}` fails in the first iteration"),
            Property::InvariantPreserved => format!("loop invariant `{code}` fails in a later iteration"),
            Property::LoopVariant | Property::RecursionVariant => format!("the variant makes no progress at `{code}`"),
            Property::Exception => format!("`{code}` raises an exception"),
            Property::NoReturn => format!("`{code}` returns"),
            Property::Aliasing => format!("arguments overlap in `{code}`"),
            _ => format!("{} `{code}` fails", self.name()),
        }
    }

    /// Whether the check stands on a procedure's exit, so that callers assume it.
    pub fn is_guarantee(self) -> bool {
        matches!(self, Property::Postcondition | Property::RefinedPostcondition | Property::ContractCase)
    }
}
