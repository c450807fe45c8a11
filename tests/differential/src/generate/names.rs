//! Names of variables and their parts, and calls of functions.

use std::rc::Rc;

use super::{Generator, Kind, Mode, Type, Variable};

/// A name, and the subtype of what it names.
pub type Name = (String, Rc<Type>);

/// Whether the type or some part of it is wanted.
fn holds(ty: &Type, wanted: &dyn Fn(&Type) -> bool) -> bool {
    wanted(ty)
        || match &ty.kind {
            Kind::Scalar(_) => false,
            Kind::Record(fields) => fields.iter().any(|(_, field)| holds(field, wanted)),
            Kind::Array { element, .. } => holds(element, wanted),
        }
}

impl Generator {
    /// Prefers what was declared last.
    pub(super) fn variable(&mut self, wanted: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let found: Vec<_> = self.scope.variables.iter().filter(|variable| wanted(variable)).collect();
        let mut position = || self.rng.usize(..found.len().max(1));
        found.get(position().max(position())).copied().cloned()
    }

    /// A variable or a part of one. Indices have at most `depth` operators.
    pub(super) fn name(&mut self, depth: u32, wanted: &dyn Fn(&Type) -> bool) -> Option<Name> {
        let variable = self.variable(|variable| holds(&variable.ty, wanted))?;
        let mut name = variable.name;
        if let Some((attribute, variables)) = self.scope.earlier.clone()
            && variables.iter().any(|earlier| earlier.name == name)
            && self.chance(40)
        {
            name = format!("{name}'{attribute}");
        }
        Some(self.part((name, variable.ty), depth, wanted))
    }

    /// A writable variable or a part of one, and the variable's name.
    pub(super) fn target(&mut self, wanted: &dyn Fn(&Type) -> bool) -> Option<(Name, String)> {
        let variable = self.variable(|variable| variable.mode != Mode::In && holds(&variable.ty, wanted))?;
        Some((self.part((variable.name.clone(), variable.ty), 1, wanted), variable.name))
    }

    pub(super) fn part(&mut self, (name, ty): Name, depth: u32, wanted: &dyn Fn(&Type) -> bool) -> Name {
        let stays = wanted(&ty) && self.chance(40);
        let inner = match &ty.kind {
            Kind::Record(fields) if !stays => {
                let fields: Vec<_> = fields.iter().filter(|(_, field)| holds(field, wanted)).collect();
                self.rng.choice(fields).map(|(field, ty)| (format!("{name}.{field}"), ty.clone()))
            }
            Kind::Array { indexes, element, .. } if !stays && holds(element, wanted) => {
                let indices: Vec<_> = (0..indexes.len()).map(|at| self.index(&name, &ty, at, depth)).collect();
                Some((format!("{name} ({})", indices.join(", ")), element.clone()))
            }
            _ => None,
        };
        inner.map_or((name, ty), |inner| self.part(inner, depth, wanted))
    }

    /// The array's attribute in one dimension. It is static only if the subtype is.
    pub(super) fn bound(array: &str, attribute: &str, dimension: usize) -> String {
        if dimension == 0 { format!("{array}'{attribute}") } else { format!("{array}'{attribute} ({})", dimension + 1) }
    }

    /// An index that is often within the array's bounds.
    pub(super) fn index(&mut self, array: &str, ty: &Type, dimension: usize, depth: u32) -> String {
        let Kind::Array { indexes, bounds, .. } = &ty.kind else { unreachable!("only arrays have indices") };
        let index = &indexes[dimension];
        // GNAT need not evaluate the prefix of a bound that it knows, so the prefix must have no check.
        let plain = !array.contains('(');
        match (self.rng.u8(..10), bounds.get(dimension)) {
            (0..5, Some(&(low, high))) => index.literal(self.rng.i128(low..=high)),
            (0..5, None) if plain => Self::bound(array, self.pick(&["First", "Last"]), dimension),
            (5, _) if depth > 0 => self.unordered(|this| this.scalar(index, depth - 1)),
            _ => self.atom(index),
        }
    }

    pub(super) fn function_call(&mut self, depth: u32, root: &str) -> Option<String> {
        let returns = |result: &Rc<Type>| result.root == root && !self.scope.no_calls;
        let functions = self.scope.subprograms.iter().filter(|function| function.result.as_ref().is_some_and(returns));
        let function = self.rng.choice(functions.collect::<Vec<_>>())?.clone();
        let arguments: Vec<_> =
            function.parameters.iter().map(|formal| self.unordered(|this| this.value(&formal.ty, depth))).collect();
        Some(format!("{} ({})", function.name, arguments.join(", ")))
    }
}
