//! The predefined environment, as GNAT has it on x86-64 Linux: `Standard` (RM A.1), `Interfaces` and `System`.

use probus_ada_syntax::ast::{Ident, Operator};
use probus_ada_syntax::{Names, Symbol};
use probus_base::{Int, Span};

use crate::analyzer::{Analyzer, cause};
use crate::model::*;
use crate::scopes::EntityKind;

pub const SHIFTS: [(&str, Shift); 5] = [
    ("shift_left", Shift::Left),
    ("shift_right", Shift::Right),
    ("shift_right_arithmetic", Shift::RightArithmetic),
    ("rotate_left", Shift::RotateLeft),
    ("rotate_right", Shift::RotateRight),
];

const INTEGERS: [(&str, usize); 6] = [
    ("Integer", 32),
    ("Short_Short_Integer", 8),
    ("Short_Integer", 16),
    ("Long_Integer", 64),
    ("Long_Long_Integer", 64),
    ("Long_Long_Long_Integer", 128),
];

/// Runs of the constants of package `ASCII` (RM J.5), each with its first code.
const ASCII: [(u8, &str); 6] = [
    (
        0,
        "nul soh stx etx eot enq ack bel bs ht lf vt ff cr so si dle dc1 dc2 dc3 dc4 nak syn etb can em sub esc fs gs rs us",
    ),
    (b'!', "exclam quotation sharp dollar percent ampersand"),
    (b':', "colon semicolon"),
    (b'?', "query at_sign"),
    (b'[', "l_bracket back_slash r_bracket circumflex underline grave"),
    (b'{', "l_brace bar r_brace tilde del"),
];

/// The file name and text of a predefined library unit.
pub fn unit(name: &str) -> Option<(&'static str, &'static str)> {
    match name.to_ascii_lowercase().as_str() {
        "interfaces" => Some(("<Interfaces>", include_str!("interfaces.ads"))),
        "system" => Some(("<System>", include_str!("system.ads"))),
        _ => None,
    }
}

/// [`intern`] gives the operators the first symbols.
pub fn operator_symbol(operator: Operator) -> Symbol {
    Symbol(operator as u32)
}

/// Starts a table with the names that the analysis may declare or look up although no source spells them.
pub fn intern(names: &mut Names) {
    for (_, operator) in Operator::ALL {
        names.operator(operator);
    }
    for name in SHIFTS.map(|(name, _)| name).into_iter().chain(["value", "amount", "false", "true"]) {
        names.intern(name);
    }
}

impl Analyzer<'_> {
    /// The name, if any source spells it. One that none does needs no declaration.
    pub fn predefined_name(&self, name: &str) -> Option<Ident> {
        Some(Ident { symbol: self.names.find(&name.to_ascii_lowercase())?, span: Span::default() })
    }

    fn predefine(&mut self, name: &str, kind: EntityKind) {
        if let Some(name) = self.predefined_name(name) {
            self.add_entity(name, Span::default(), kind);
        }
    }

    fn predefine_type(&mut self, name: &str, kind: TypeKind) -> SubtypeId {
        let ty = self.new_type(name, Span::default());
        self.model[ty].kind = kind;
        let first = self.model[ty].first;
        self.predefine(name, EntityKind::Subtype(first));
        first
    }

    fn predefine_integers(&mut self, name: &str, low: i32) -> SubtypeId {
        let constraint = Constraint::Static(low.into(), i32::MAX.into());
        let subtype = self.new_subtype(Span::default(), self.model.standard.integer, constraint);
        self.model[subtype].name = name.into();
        self.predefine(name, EntityKind::Subtype(subtype));
        subtype
    }

    pub fn standard(&mut self) {
        self.new_node(Span::default(), None, Subject::Other);
        let standard = self.open_new();
        self.predefine("Standard", EntityKind::Space(standard));
        self.model.standard.universal_integer = self.predefine_type("universal integer", TypeKind::Universal);
        self.unknown = self.predefine_type("an unknown type", TypeKind::Unsupported);
        self.alien = self.predefine_type("an anonymous type", TypeKind::Unsupported);

        let enumeration = |count, literals: &[&str]| {
            let is_boolean = !literals.is_empty();
            let literals = literals.iter().map(|&literal| literal.into()).collect();
            TypeKind::Enumeration(Enumeration { count, literals, is_boolean, is_character: !is_boolean, codes: None })
        };
        self.model.standard.boolean = self.predefine_type("Boolean", enumeration(2, &["False", "True"]));
        let literals = ["False", "True"].map(|literal| self.predefined_name(literal));
        self.declare_literals(self.boolean(), &literals.into_iter().flatten().collect::<Vec<_>>());

        let integers = INTEGERS.map(|(name, bits)| {
            let limit = Int::ONE << (bits - 1);
            self.predefine_type(name, TypeKind::Signed { low: -&limit, high: limit - 1 })
        });
        self.model.standard.integer = integers[0];
        self.model.standard.natural = self.predefine_integers("Natural", 0);
        self.model.standard.positive = self.predefine_integers("Positive", 1);

        for (prefix, count) in [("Wide_Wide_", 1 << 31), ("Wide_", 1 << 16), ("", 1 << 8)] {
            let component = self.predefine_type(&format!("{prefix}Character"), enumeration(count, &[]));
            let array = Array { indexes: vec![self.model.standard.positive], component, is_constrained: false };
            self.model.standard.character = component;
            self.model.standard.string = self.predefine_type(&format!("{prefix}String"), TypeKind::Array(array));
            self.layouts.entry(component).or_default().size = Some(count.ilog2().next_power_of_two().into());
        }
        for name in ["Constraint_Error", "Program_Error", "Storage_Error", "Tasking_Error", "Numeric_Error"] {
            self.predefine(name, EntityKind::Exception);
        }
        for name in ["Short_Float", "Float", "Long_Float", "Long_Long_Float", "Duration"] {
            self.nested(|this| {
                this.cx.node = this.new_node(Span::default(), None, Subject::Other);
                this.nodes[this.cx.node].is_silent = true;
                let construct = if name == "Duration" { "a fixed-point type" } else { "a floating-point type" };
                this.poison(this.cx.node, &cause(Span::default(), construct));
                this.predefine_type(name, TypeKind::Unsupported);
            });
        }
        if self.predefined_name("ASCII").is_some() {
            let space = self.nested(Self::ascii);
            self.predefine("ASCII", EntityKind::Space(space));
        }
    }

    fn ascii(&mut self) -> crate::scopes::SpaceId {
        let space = self.open_new();
        let character = self.model.standard.character;
        let runs = ASCII.iter().flat_map(|&(first, names)| names.split(' ').map(String::from).zip(first..));
        for (name, code) in runs.chain((b'a'..=b'z').map(|code| (format!("lc_{}", code as char), code))) {
            self.predefine(&name, EntityKind::Value(code.into(), character));
        }
        space
    }
}
