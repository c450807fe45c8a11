//! `'Old` (RM 6.1.1). Its prefix is evaluated on entry: always, unless all the conditions that decide whether the
//! postcondition reaches it are known on entry, and then only if they say that it will.

use probus_ada_semantics::model::{Attribute, BinaryOperator, ExprId, ExprKind, Mode, ObjectKind};
use probus_base::{Int, Span};
use probus_logic::Term;
use probus_program::{Block, StatementKind, VariableId, visit};

use super::names::Operand;
use super::{Lowering, terms};

/// What decides whether a part of an expression is evaluated.
#[derive(Clone)]
pub enum Determinant {
    /// A discrete expression lies in one of the ranges, or with `false`, in none.
    Among(ExprId, Vec<(Int, Int)>, bool),
    /// The guard of a contract case, which is saved on entry.
    Guard(Term),
    /// A quantifier, or anything else that is not known on entry.
    Later,
}

impl Determinant {
    pub fn test(test: ExprId, is_true: bool) -> Determinant {
        Determinant::Among(test, vec![(Int::ONE, Int::ONE)], is_true)
    }
}

impl Lowering<'_> {
    pub(super) fn determined_by<R>(&mut self, determinant: Determinant, work: impl FnOnce(&mut Self) -> R) -> R {
        self.frame.determinants.push(determinant);
        let result = work(self);
        self.frame.determinants.pop();
        result
    }

    pub(super) fn old(&mut self, span: Span, prefix: ExprId) -> Operand {
        if let Some(saved) = self.frame.olds.get(&prefix) {
            return saved.clone();
        }
        let outer = std::mem::take(&mut self.frame.determinants);
        // Before Ada 2022 the prefix is always evaluated, and a pragma must allow it where that matters.
        let is_2022 = !self.model.allows_unevaluated_old || self.model.ada_2022_files.contains(&span.file);
        let known = is_2022
            && outer.iter().all(|determinant| match determinant {
                Determinant::Among(id, ..) => self.is_known_on_entry(*id),
                Determinant::Guard(_) => true,
                Determinant::Later => false,
            });
        let (steps, saved) = self.collect(|this| {
            let (saving, saved) = this.collect(|this| this.snapshot(span, prefix));
            if saving.iter().all(|statement| matches!(statement.kind, StatementKind::Assign(..))) {
                this.frame.block = saving;
            } else {
                let deciding = outer.iter().filter(|determinant| known || matches!(determinant, Determinant::Guard(_)));
                let reached = deciding.fold(Term::bool(true), |earlier, determinant| {
                    this.short_circuit(span, false, earlier, |this| this.determine(determinant))
                });
                this.save_if(span, reached, saving);
            }
            saved
        });
        self.frame.prologue.extend(steps);
        self.frame.determinants = outer;
        self.frame.olds.insert(prefix, saved.clone());
        saved
    }

    /// The prefix's value now, under the attribute's own name.
    pub(super) fn snapshot(&mut self, span: Span, prefix: ExprId) -> Operand {
        let value = self.operand(prefix);
        let bounds = value.bounds.iter().map(|bounds| self.freeze_bounds(span, bounds)).collect();
        let saved = Operand::array(self.save(span, &value.term), bounds);
        let variable = VariableId::all_in(&saved.term).next().expect("it was saved in a variable");
        self.show(variable, self.model[prefix].subtype, &saved);
        saved
    }

    fn determine(&mut self, determinant: &Determinant) -> Term {
        match determinant {
            Determinant::Among(id, ranges, wanted) => {
                let chosen = Self::is_chosen(&self.position(*id), Some(ranges));
                if *wanted { chosen } else { terms::not(&chosen) }
            }
            Determinant::Guard(guard) => guard.clone(),
            Determinant::Later => Term::bool(true),
        }
    }

    fn save_if(&mut self, span: Span, test: Term, saving: Block) {
        if test.is_true() {
            return self.frame.block.extend(saving);
        }
        visit::assigned(&saving).into_iter().for_each(|variable| self.emit(span, StatementKind::Declare(variable)));
        self.emit(span, StatementKind::If(test, saving, Block::new()));
    }

    fn is_known_on_entry(&self, id: ExprId) -> bool {
        let known = |id: &ExprId| self.is_known_on_entry(*id);
        let expr = &self.model[id];
        expr.value.is_some()
            || match &expr.kind {
                ExprKind::Attribute(Attribute::Old(_)) => true,
                ExprKind::Object(object) => match self.model[*object].kind {
                    ObjectKind::Parameter(Mode::In) => self.is_scalar(expr.subtype),
                    kind => kind == ObjectKind::Constant,
                },
                ExprKind::Field(inner, _)
                | ExprKind::Unary(_, inner)
                | ExprKind::Convert(inner)
                | ExprKind::FromUniversal(inner)
                | ExprKind::Qualify(inner) => known(inner),
                ExprKind::Binary(BinaryOperator::AndThen | BinaryOperator::OrElse, ..) => false,
                ExprKind::Binary(_, left, right) => known(left) && known(right),
                ExprKind::Index(prefix, indexes) => known(prefix) && indexes.iter().all(known),
                ExprKind::If { branches, otherwise } => {
                    branches.iter().all(|(test, value)| known(test) && known(value)) && known(otherwise)
                }
                ExprKind::Call(call) => {
                    let global = self.model[call.callee].contract.global.as_ref();
                    global.is_some_and(|global| global.items.is_empty()) && call.arguments.iter().all(known)
                }
                _ => false,
            }
    }
}
