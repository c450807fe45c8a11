//! Where the arrays in a value begin and end. Only the elements within their bounds matter.

use std::sync::Arc;

use probus_logic::Term;

#[derive(Clone, Debug, Default)]
pub enum Shape {
    /// It holds no array.
    #[default]
    Plain,
    Fields(Arc<[Shape]>),
    /// One dimension.
    Array(Arc<Dimension>),
}

/// The bounds are terms over constants, or over the variable itself where it carries its own.
#[derive(Debug)]
pub struct Dimension {
    pub first: Term,
    pub last: Term,
    pub element: Shape,
}

impl Shape {
    pub fn fields(fields: impl IntoIterator<Item = Shape>) -> Shape {
        let fields: Arc<[Shape]> = fields.into_iter().collect();
        if fields.iter().all(|field| matches!(field, Shape::Plain)) { Shape::Plain } else { Shape::Fields(fields) }
    }

    pub fn array(bounds: &[(Term, Term)], element: Shape) -> Shape {
        bounds
            .iter()
            .cloned()
            .rfold(element, |element, (first, last)| Shape::Array(Arc::new(Dimension { first, last, element })))
    }

    pub fn field(&self, index: u32) -> &Shape {
        if let Shape::Fields(fields) = self { &fields[index as usize] } else { &Shape::Plain }
    }

    pub fn dimension(&self) -> Option<&Dimension> {
        if let Shape::Array(dimension) = self { Some(dimension) } else { None }
    }

    pub fn element(&self) -> &Shape {
        self.dimension().map_or(&Shape::Plain, |dimension| &dimension.element)
    }

    /// The dimensions of an array, and of the arrays that are its elements.
    pub fn dimensions(&self) -> impl Iterator<Item = &Dimension> {
        std::iter::successors(self.dimension(), |dimension| dimension.element.dimension())
    }

    /// The bounds that are not numbers, at any depth.
    pub fn dynamic_bounds<'a>(&'a self, found: &mut Vec<&'a Term>) {
        match self {
            Shape::Plain => {}
            Shape::Fields(fields) => fields.iter().for_each(|field| field.dynamic_bounds(found)),
            Shape::Array(dimension) => {
                found.extend([&dimension.first, &dimension.last].into_iter().filter(|bound| bound.has_symbols()));
                dimension.element.dynamic_bounds(found);
            }
        }
    }
}
