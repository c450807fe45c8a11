//! Discrete choices, and whether they cover each value once (RM 3.8.1, 5.4).

use probus_ada_syntax::ast::{self, ExprKind};
use probus_base::{Int, Span};

use crate::analyzer::{Analyzer, Res, unsupported};
use crate::model::*;

/// A static choice that is not null.
pub struct Covered {
    pub low: Int,
    pub high: Int,
    pub span: Span,
}

pub fn is_others(choices: &[ast::Expr]) -> bool {
    matches!(choices, [ast::Expr { kind: ExprKind::Others, .. }])
}

impl<'a> Analyzer<'a> {
    pub fn choice(&mut self, choice: &'a ast::Expr, ty: TypeId) -> Res<Choice> {
        match self.is_range(choice)? {
            true => self.range(choice, Some(ty)).map(Choice::Range),
            false => self.operand(choice, ty).map(Choice::Value),
        }
    }

    pub fn static_choice(&self, choice: &Choice) -> Option<(Int, Int)> {
        match choice {
            Choice::Value(value) => self.model[*value].value.clone().map(|value| (value.clone(), value)),
            Choice::Range(range) => range.value.clone(),
            Choice::Subtype(_) => None,
        }
    }

    /// The bounds of a choice that has to be static.
    pub fn required_choice(&mut self, choice: &Choice, span: Span) -> Res<(Int, Int)> {
        if let Some(bounds) = self.static_choice(choice) {
            return Ok(bounds);
        }
        match *choice {
            Choice::Value(value) => self.static_value(value).map(|value| (value.clone(), value)),
            Choice::Range(Range { kind: RangeKind::Bounds(low, high), .. }) => {
                Ok((self.static_value(low)?, self.static_value(high)?))
            }
            _ => Err(unsupported(span, "a choice that is not known to be static")),
        }
    }

    /// A value of a discrete type, as Ada writes it.
    pub fn image(&self, ty: TypeId, value: &Int) -> String {
        let position = u32::try_from(value).ok();
        match (&self.model[ty].kind, position) {
            (TypeKind::Enumeration(enumeration), Some(position)) => match enumeration.literals.get(position as usize) {
                Some(literal) => literal.clone(),
                None if (32..127).contains(&position) => format!("'{}'", position as u8 as char),
                None => format!("{}'Val ({value})", self.model[ty].name),
            },
            _ => value.to_string(),
        }
    }

    /// Checks that no value is chosen twice, and that each of `whole` is chosen.
    pub fn check_coverage(
        &mut self,
        ty: TypeId,
        mut covered: Vec<Covered>,
        whole: Option<(Int, Int)>,
        span: Span,
    ) -> Res<()> {
        covered.sort_by(|left, right| left.low.cmp(&right.low));
        if let Some(pair) = covered.windows(2).find(|pair| pair[1].low <= pair[0].high) {
            return Err(self
                .illegal(pair[0].span.max(pair[1].span), format!("{} is chosen twice", self.image(ty, &pair[1].low))));
        }
        let Some((mut next, last)) = whole else { return Ok(()) };
        for choice in &covered {
            if choice.low > next {
                break;
            }
            next = &choice.high + 1;
        }
        if next <= last {
            return Err(self.illegal(span, format!("no choice covers {}", self.image(ty, &next))));
        }
        Ok(())
    }

    pub fn case_selector(&mut self, selector: &'a ast::Expr) -> Res<ExprId> {
        let value = self.expression_alone(selector)?;
        if !self.is_discrete(self.type_of(value)) {
            return Err(unsupported(selector.span, "a case on a value that is not discrete"));
        }
        Ok(value)
    }

    /// The choices of a case statement or expression.
    pub fn alternatives<T>(
        &mut self,
        selector: ExprId,
        written: &'a [(Vec<ast::Expr>, T)],
    ) -> Res<Vec<Alternative<&'a T>>> {
        let Expr { span, subtype, .. } = self.model[selector];
        let ty = self.ty(subtype);
        let whole = self.model.static_bounds(subtype).or_else(|| self.model.base_range(ty));
        let (mut alternatives, mut covered) = (Vec::new(), Vec::new());
        for (index, (choices, body)) in written.iter().enumerate() {
            let span = choices[0].span.to(choices[choices.len() - 1].span);
            if is_others(choices) && index + 1 == written.len() {
                alternatives.push(Alternative { span, choices: None, body });
                continue;
            }
            let mut ranges = Vec::new();
            for written in choices {
                // A universal selector takes choices of any integer type.
                let ty = if whole.is_none() { self.choice_type(written)?.unwrap_or(ty) } else { ty };
                let choice = self.choice(written, ty)?;
                let (low, high) = self.required_choice(&choice, written.span)?;
                if low > high {
                    continue;
                }
                if whole.as_ref().is_some_and(|(first, last)| low < *first || high > *last) {
                    return Err(self.illegal(written.span, "this choice lies outside the subtype of the selector"));
                }
                ranges.push((low.clone(), high.clone()));
                covered.push(Covered { low, high, span: written.span });
            }
            alternatives.push(Alternative { span, choices: Some(ranges), body });
        }
        let has_others = alternatives.last().is_some_and(|last| last.choices.is_none());
        if whole.is_none() && !has_others {
            return Err(self.illegal(span, "a case on a universal integer needs `others`"));
        }
        // An inherited function's result has a narrower subtype than the model gives it.
        let is_inherited = matches!(self.model[selector].kind, crate::model::ExprKind::Convert(inner) if self.model[inner].span == span);
        if is_inherited && !has_others {
            return Err(unsupported(span, "a case on the result of an inherited function"));
        }
        self.check_coverage(ty, covered, whole.filter(|_| !has_others), span)?;
        Ok(alternatives)
    }

    /// The type of a choice, if the choice alone decides it and it is not universal.
    pub fn choice_type(&mut self, choice: &'a ast::Expr) -> Res<Option<TypeId>> {
        let types = match &choice.kind {
            ExprKind::Range(low, high) => self.common_types(&[low, high])?,
            _ if !self.is_range(choice)? => self.types(choice)?,
            _ => match self.as_subtype(choice)? {
                Some(subtype) => return Ok(Some(self.ty(subtype))),
                None => return Ok(Some(self.range(choice, None)?.ty)),
            },
        };
        Ok(types.first().copied().filter(|&ty| types.len() == 1 && ty != self.universal()))
    }
}
