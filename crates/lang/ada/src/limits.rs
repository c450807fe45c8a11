//! Refuses what would be too large to lower.

use probus_ada_semantics::model::{Model, TypeId, TypeKind};
use probus_base::Diagnostic;

/// The most components that a record may have, with those of the records in it. An array counts as one element.
const COMPONENTS: usize = 20_000;

pub fn check(model: &Model) -> Option<Diagnostic> {
    let mut sizes = vec![None; model.types.len()];
    let too_large = (0..model.types.len() as u32).map(TypeId).find(|&ty| size(model, ty, &mut sizes) > COMPONENTS)?;
    let message = format!("this type has more than {COMPONENTS} components, counting those of the records in it");
    Some(Diagnostic::error(model[too_large].span, message))
}

fn size(model: &Model, ty: TypeId, sizes: &mut [Option<usize>]) -> usize {
    if let Some(known) = sizes[ty.0 as usize] {
        return known;
    }
    sizes[ty.0 as usize] = Some(1);
    let total = match &model[ty].kind {
        TypeKind::Array(array) => size(model, model[array.component].ty, sizes),
        TypeKind::Record(fields) => {
            fields.iter().map(|field| size(model, model[field.subtype].ty, sizes)).fold(1, usize::saturating_add)
        }
        _ => 1,
    };
    sizes[ty.0 as usize] = Some(total);
    total
}
