//! The types of a generated package, and their constants.

use std::rc::Rc;

use super::Generator;

#[derive(Clone, Debug)]
pub struct Type {
    pub name: String,
    /// The type of which this is a subtype.
    pub root: String,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Scalar(Scalar),
    Record(Vec<(String, Rc<Type>)>),
    /// `bounds` is empty if the subtype is unconstrained.
    Array {
        indexes: Vec<Rc<Type>>,
        element: Rc<Type>,
        bounds: Vec<(i128, i128)>,
    },
}

/// A dynamic subtype has the bounds of its parent.
#[derive(Clone, Copy, Debug)]
pub struct Scalar {
    pub class: Class,
    pub low: i128,
    pub high: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Signed,
    Modular,
    Enumeration,
    Character,
    Boolean,
}

impl Scalar {
    pub fn is_integer(self) -> bool {
        matches!(self.class, Class::Signed | Class::Modular)
    }
}

impl Type {
    pub fn scalar(&self) -> Option<Scalar> {
        if let Kind::Scalar(scalar) = self.kind { Some(scalar) } else { None }
    }

    pub fn range(&self) -> Scalar {
        self.scalar().expect("the type is scalar")
    }

    pub fn is_integer(&self) -> bool {
        self.scalar().is_some_and(Scalar::is_integer)
    }

    /// GNAT 12 lifts a conversion that must fail out of the short circuit that guards it, so ranges should overlap.
    pub fn overlaps(&self, other: &Type) -> bool {
        self.range().low <= other.range().high && other.range().low <= self.range().high
    }

    /// Whether a loop or an array may span it.
    pub fn is_short(&self) -> bool {
        self.scalar().is_some_and(|scalar| scalar.high - scalar.low < 30)
    }

    pub fn is_definite(&self) -> bool {
        !matches!(&self.kind, Kind::Array { bounds, .. } if bounds.is_empty())
    }

    /// The index and the element of an array of one dimension.
    pub fn vector(&self) -> Option<(Rc<Type>, Rc<Type>)> {
        let Kind::Array { indexes, element, .. } = &self.kind else { return None };
        (indexes.len() == 1).then(|| (indexes[0].clone(), element.clone()))
    }

    pub fn literal(&self, position: i128) -> String {
        match self.range().class {
            Class::Signed | Class::Modular if position < 0 => format!("({position})"),
            Class::Signed | Class::Modular => position.to_string(),
            Class::Enumeration => format!("{}_{position}", self.root),
            Class::Character if (97..=122).contains(&position) => format!("'{}'", char::from(position as u8)),
            Class::Character => format!("Character'Val ({position})"),
            Class::Boolean => if position == 0 { "False" } else { "True" }.to_owned(),
        }
    }

    pub fn span(&self, (low, high): (i128, i128)) -> String {
        format!("{} .. {}", self.literal(low), self.literal(high))
    }
}

const INTEGER_LAST: i128 = i32::MAX as i128;

impl Generator {
    pub(super) fn any_type(&mut self, wanted: impl Fn(&Type) -> bool) -> Rc<Type> {
        self.rng.choice(self.scope.types.iter().filter(|ty| wanted(ty)).collect::<Vec<_>>()).expect("some type").clone()
    }

    pub(super) fn named(&self, name: &str) -> Rc<Type> {
        self.scope.types.iter().find(|ty| ty.name == name).expect("the type is declared").clone()
    }

    pub(super) fn add_type(&mut self, name: &str, root: &str, kind: Kind) -> Rc<Type> {
        let ty = Rc::new(Type { name: name.to_owned(), root: root.to_owned(), kind });
        self.scope.types.push(ty.clone());
        ty
    }

    fn add_scalar(&mut self, name: &str, root: &str, class: Class, (low, high): (i128, i128)) -> Rc<Type> {
        self.add_type(name, root, Kind::Scalar(Scalar { class, low, high }))
    }

    pub(super) fn declare_types(&mut self) {
        self.add_scalar("Integer", "Integer", Class::Signed, (-INTEGER_LAST - 1, INTEGER_LAST));
        let positive = self.add_scalar("Positive", "Integer", Class::Signed, (1, INTEGER_LAST));
        self.add_scalar("Boolean", "Boolean", Class::Boolean, (0, 1));
        // GNAT 12 takes characters for signed bytes in some comparisons.
        let character = self.add_scalar("Character", "Character", Class::Character, (0, 127));
        let bits = self.pick(&[8, 16, 32, 64]);
        let word = format!("Unsigned_{bits}");
        self.add_scalar(&word, &word, Class::Modular, (0, (1 << bits) - 1));

        let (name, limit) = (self.fresh("Signed"), 1 << self.pick(&[7, 7, 15, 31, 63]));
        let range = self.pick(&[(-limit, limit - 1), (0, limit - 1), (-100, 100), (1, 10), (0, 255), (-5, limit / 2)]);
        self.line(format!("type {name} is range {} .. {};", range.0, range.1));
        self.add_scalar(&name, &name, Class::Signed, range);

        let (name, modulus) =
            (self.fresh("Modular"), self.pick(&[7, 8, 10, 16, 255, 256, 1000, 65_537, 1 << 32, 1 << 64]));
        self.line(format!("type {name} is mod {modulus};"));
        self.add_scalar(&name, &name, Class::Modular, (0, modulus - 1));

        let (name, count) = (self.fresh("Enum"), self.rng.i128(2..6));
        let literals: Vec<_> = (0..count).map(|position| format!("{name}_{position}")).collect();
        self.line(format!("type {name} is ({});", literals.join(", ")));
        self.add_scalar(&name, &name, Class::Enumeration, (0, count - 1));

        self.declare_subtype(&positive);
        for _ in 0..4 {
            let parent = self.any_type(|ty| ty.root != "Boolean");
            self.declare_subtype(&parent);
        }
        if self.chance(40) {
            self.add_type(
                "String",
                "String",
                Kind::Array { indexes: vec![positive], element: character, bounds: vec![] },
            );
        }
        self.declare_array(1);
        self.declare_record();
        let dimensions = self.rng.usize(1..=2);
        self.declare_array(dimensions);
        if self.chance(50) {
            self.declare_record();
        }
    }

    fn declare_subtype(&mut self, parent: &Type) {
        let Scalar { class, low, high } = parent.range();
        let length = self.pick(&[1, 3, 4, 7, 9, 25]).min(high - low);
        let top = high.min(INTEGER_LAST) - length;
        let first =
            if class == Class::Character { 97 } else { self.pick(&[0, 0, 1, 1, -2, 3, top]) }.clamp(low, high - length);
        let (name, range) = (self.fresh("Sub"), (first, first + length));
        if class == Class::Signed && self.chance(20) {
            self.line(format!("type {name} is new {} range {};", parent.name, parent.span(range)));
            self.add_scalar(&name, &name, class, range);
        } else {
            self.line(format!("subtype {name} is {} range {};", parent.name, parent.span(range)));
            self.add_scalar(&name, &parent.root, class, range);
        }
    }

    /// A few values of a short type.
    pub(super) fn stretch(&mut self, index: &Type) -> (i128, i128) {
        let Scalar { low, high, .. } = index.range();
        let first = (low + self.pick(&[0, 0, 1, 2])).min(high);
        (first, (first + self.rng.i128(0..5)).min(high))
    }

    /// An unconstrained type and a subtype of it, and at times a type that they convert to.
    fn declare_array(&mut self, dimensions: usize) {
        let scalar = dimensions > 1 || self.chance(60);
        let element = self.any_type(|ty| ty.is_definite() && (!scalar || ty.scalar().is_some()));
        // GNAT 12 gets the length of a null range wrong if its bounds are unsigned 64-bit numbers, or Booleans.
        let huge: Vec<_> = self
            .scope
            .types
            .iter()
            .filter(|ty| ty.scalar().is_some_and(|range| range.high >> 63 > 0))
            .cloned()
            .collect();
        let fits = |ty: &Type| {
            ty.is_short() && huge.iter().all(|huge| huge.root != ty.root) && (dimensions > 1 || ty.root != "Boolean")
        };
        let mut indexes: Vec<_> = (0..dimensions).map(|_| self.any_type(fits)).collect();
        for _ in 0..self.pick(&[1, 1, 2]) {
            let (root, name) = (self.fresh("Vector"), self.fresh("Fixed"));
            let bounds: Vec<_> = indexes.iter().map(|index| self.stretch(index)).collect();
            let boxes: Vec<_> = indexes.iter().map(|index| format!("{} range <>", index.name)).collect();
            let spans: Vec<_> = indexes.iter().zip(&bounds).map(|(index, &range)| index.span(range)).collect();
            if self.chance(20) {
                self.line(format!(
                    "type {name} is array ({}) of {};",
                    spans
                        .iter()
                        .zip(&indexes)
                        .map(|(span, index)| format!("{} range {span}", index.name))
                        .collect::<Vec<_>>()
                        .join(", "),
                    element.name
                ));
                self.add_type(&name, &name, Kind::Array { indexes: indexes.clone(), element: element.clone(), bounds });
                continue;
            }
            self.line(format!("type {root} is array ({}) of {};", boxes.join(", "), element.name));
            self.line(format!("subtype {name} is {root} ({});", spans.join(", ")));
            for (name, bounds) in [(&root, Vec::new()), (&name, bounds)] {
                self.add_type(name, &root, Kind::Array { indexes: indexes.clone(), element: element.clone(), bounds });
            }
            let like = |index: &Type, ty: &Type| ty.root == index.root || (ty.is_integer() && index.is_integer());
            indexes = indexes.iter().map(|index| self.any_type(|ty| fits(ty) && like(index, ty))).collect();
        }
    }

    fn declare_record(&mut self) {
        let name = self.fresh("Rec");
        let fields: Vec<_> =
            (0..self.rng.u8(1..4)).map(|_| (self.fresh("F"), self.any_type(Type::is_definite))).collect();
        let mut text = String::new();
        for (field, ty) in &fields {
            text += &format!(" {field} : {} := {};", ty.name, self.constant(ty));
        }
        self.line(format!("type {name} is record{text} end record;"));
        if self.chance(25) {
            let (field, _) = &fields[0];
            self.line(format!(
                "function \"=\" (Left, Right : {name}) return Boolean is (Left.{field} = Right.{field});"
            ));
        }
        self.add_type(&name, &name, Kind::Record(fields));
    }

    pub(super) fn literal(&mut self, ty: &Type) -> String {
        let Scalar { low, high, .. } = ty.range();
        ty.literal(crate::interesting(&mut self.rng, low, high))
    }

    /// A value of a definite subtype that reads nothing and cannot fail.
    pub(super) fn constant(&mut self, ty: &Type) -> String {
        match &ty.kind {
            Kind::Scalar(_) => self.literal(ty),
            Kind::Record(fields) => {
                let fields: Vec<_> =
                    fields.iter().map(|(name, ty)| format!("{name} => {}", self.constant(ty))).collect();
                format!("({})", fields.join(", "))
            }
            Kind::Array { element, bounds, .. } => match bounds[..] {
                [(low, high)] if low < high => {
                    format!("({})", (low..=high).map(|_| self.constant(element)).collect::<Vec<_>>().join(", "))
                }
                _ => bounds.iter().fold(self.constant(element), |inner, _| format!("(others => {inner})")),
            },
        }
    }
}
