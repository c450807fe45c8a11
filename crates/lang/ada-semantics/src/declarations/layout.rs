//! Sizes, where the language or GNAT on x86-64 fixes them (RM 13.3).

use probus_base::Int;

use super::properties::{Property, Value};
use crate::analyzer::Analyzer;
use crate::model::*;
use crate::scopes::EntityKind;

/// What has been specified for a subtype, in bits. The alignment is in bytes.
#[derive(Clone, Default)]
pub struct Layout {
    pub size: Option<Int>,
    object_size: Option<Int>,
    component_size: Option<Int>,
    alignment: Option<Int>,
}

/// The narrowest machine integer with this many bits.
fn machine_size(bits: &Int) -> Option<Int> {
    [8, 16, 32, 64, 128].into_iter().map(Int::from).find(|size| bits <= size)
}

impl<'a> Analyzer<'a> {
    /// Records a representation aspect. False if it is not one, or its value is not understood.
    pub(super) fn layout_property(&mut self, entity: &EntityKind, property: &Property<'a>) -> bool {
        let is_number = matches!(property.name, "size" | "value_size" | "object_size" | "component_size" | "alignment");
        let subtype = match *entity {
            EntityKind::Subtype(subtype) => subtype,
            // This makes the size of any object of the type unknown.
            EntityKind::Object(id) if is_number => self.model[id].subtype,
            _ => return false,
        };
        let ty = self.ty(subtype);
        if matches!(entity, EntityKind::Object(_)) {
            self.types[ty].has_sized_objects = true;
            return true;
        }
        if !is_number {
            let is_known = matches!(property.name, "pack" | "convention" | "bit_order" | "scalar_storage_order");
            self.types[ty].has_custom_layout |= is_known;
            return is_known;
        }
        let errors = self.errors.len();
        let value = match property.value {
            Value::Expr(value) => self.static_integer(value).ok(),
            _ => None,
        };
        self.errors.truncate(errors);
        self.types[ty].has_unknown_layout |= value.is_none();
        let layout = self.layouts.entry(subtype).or_default();
        *match property.name {
            "object_size" => &mut layout.object_size,
            "component_size" => &mut layout.component_size,
            "alignment" => &mut layout.alignment,
            _ => &mut layout.size,
        } = value;
        true
    }

    /// What a derived type inherits may be overridden in part, so little of it is certain.
    pub(super) fn inherit_layout(&mut self, ty: TypeId, parent: SubtypeId) {
        let parent_type = self.ty(parent);
        let is_specified =
            [parent, self.model[parent_type].first].iter().any(|subtype| self.layouts.contains_key(subtype));
        let info = &self.types[parent_type];
        let (is_custom, is_unknown) = (info.has_custom_layout, info.has_unknown_layout);
        let info = &mut self.types[ty];
        (info.has_custom_layout, info.has_unknown_layout) = (is_custom, is_unknown || is_specified);
    }

    fn specified(&self, subtype: SubtypeId, part: fn(&Layout) -> &Option<Int>) -> Option<Int> {
        part(self.layouts.get(&subtype)?).clone()
    }

    fn first_subtype(&self, subtype: SubtypeId) -> SubtypeId {
        self.model[self.ty(subtype)].first
    }

    /// The fewest bits that hold the codes of a static scalar subtype.
    fn minimum_size(&self, subtype: SubtypeId) -> Option<Int> {
        let (mut low, mut high) = self.model.static_bounds(subtype)?;
        if low > high {
            return Some(Int::ZERO);
        }
        if let TypeKind::Enumeration(Enumeration { codes: Some(codes), .. }) = self.model.kind(subtype) {
            let code = |position: &Int| codes.get(usize::try_from(position).ok()?).cloned();
            (low, high) = (code(&low)?, code(&high)?);
        }
        let holds = |&bits: &usize| match low < Int::ZERO {
            true => bits > 0 && -(Int::ONE << (bits - 1)) <= low && high < Int::ONE << (bits - 1),
            false => high < Int::ONE << bits,
        };
        (0..=128).find(holds).map(Int::from)
    }

    /// `'Size` and `'Value_Size` of a subtype.
    pub fn value_size(&self, subtype: SubtypeId) -> Option<Int> {
        let (first, info) = (self.first_subtype(subtype), &self.types[self.ty(subtype)]);
        if let Some(size) = self.specified(subtype, |layout| &layout.size) {
            return Some(size);
        }
        if info.has_unknown_layout {
            return None;
        }
        match self.model.kind(subtype) {
            TypeKind::Array(_) | TypeKind::Record(_) if subtype != first && self.layouts.contains_key(&first) => None,
            TypeKind::Array(_) | TypeKind::Record(_) => self.natural_size(subtype),
            TypeKind::Enumeration(_) if info.has_custom_layout => None,
            _ if self.layouts.contains_key(&first)
                && subtype != first
                && self.model.static_bounds(first) == self.model.static_bounds(subtype) =>
            {
                None
            }
            _ => self.minimum_size(subtype),
        }
    }

    /// The size of a composite subtype whose components leave no gaps.
    fn natural_size(&self, subtype: SubtypeId) -> Option<Int> {
        let is_aligned = self.specified(self.first_subtype(subtype), |layout| &layout.alignment).is_some();
        if self.types[self.ty(subtype)].has_custom_layout || is_aligned {
            return None;
        }
        match self.model.kind(subtype) {
            TypeKind::Record(fields) => {
                let is_scalar = |field: &&Field| self.model.base_range(self.ty(field.subtype)).is_some();
                let sizes = fields.iter().map(|field| self.object_size(Some(field).filter(is_scalar)?.subtype));
                let sizes: Vec<Int> = sizes.collect::<Option<_>>()?;
                sizes.iter().all(|size| *size == sizes[0]).then(|| sizes.iter().sum())
            }
            _ => {
                let component =
                    self.component_size(subtype).filter(|size| machine_size(size).as_ref() == Some(size))?;
                self.model.index_constraint(subtype)?.iter().try_fold(component, |size, &index| {
                    let (low, high) = self.model.static_bounds(index)?;
                    Some(size * (high - low + Int::ONE).max(Int::ZERO))
                })
            }
        }
    }

    /// `'Object_Size` of a subtype.
    pub fn object_size(&self, subtype: SubtypeId) -> Option<Int> {
        let (first, info) = (self.first_subtype(subtype), &self.types[self.ty(subtype)]);
        if let Some(size) = self.specified(subtype, |layout| &layout.object_size) {
            return Some(size);
        }
        let mut lineage = std::iter::successors(Some(subtype), |&subtype| self.model[subtype].parent).chain([first]);
        let is_specified = lineage.any(|subtype| self.layouts.contains_key(&subtype));
        if info.has_unknown_layout
            || info.has_custom_layout
            || self.specified(first, |layout| &layout.alignment).is_some()
        {
            return None;
        }
        let natural = match self.model.kind(subtype) {
            TypeKind::Array(_) | TypeKind::Record(_) => self.natural_size(subtype)?,
            _ => machine_size(&self.minimum_size(self.base(subtype))?)?,
        };
        (!is_specified || (subtype == first && self.value_size(first).as_ref() == Some(&natural))).then_some(natural)
    }

    /// `'Size` of a variable or constant that stands alone.
    pub fn size_of_object(&self, subtype: SubtypeId) -> Option<Int> {
        self.object_size(subtype).filter(|_| !self.types[self.ty(subtype)].has_sized_objects)
    }

    pub fn component_size(&self, subtype: SubtypeId) -> Option<Int> {
        let info = &self.types[self.ty(subtype)];
        self.specified(self.first_subtype(subtype), |layout| &layout.component_size).or_else(|| {
            match self.model.kind(subtype) {
                TypeKind::Array(array) if !info.has_custom_layout && !info.has_unknown_layout => {
                    self.object_size(array.component)
                }
                _ => None,
            }
        })
    }

    pub fn alignment(&self, subtype: SubtypeId) -> Option<Int> {
        self.specified(subtype, |layout| &layout.alignment)
    }
}
