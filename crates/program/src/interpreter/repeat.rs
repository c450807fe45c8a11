//! Loops and comprehensions.

use probus_base::Int;
use probus_logic::{Term, Value};

use super::{Duty, Interpreter, Stop, Task};
use crate::{Comprehension, Gather, Loop, Scheme};

#[derive(Debug)]
pub(super) struct Looping<'a> {
    repeated: &'a Loop,
    /// The counter's values that remain.
    low: Int,
    high: Int,
    stage: Stage,
    /// The amounts of all variants in the last iteration. `None` in the first.
    amounts: Option<Vec<Term>>,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// The steps of the scheme's test have run.
    Test,
    /// The invariants hold, and the amounts of the variants are on the stack.
    Measured,
}

#[derive(Debug)]
pub(super) struct Gathering<'a> {
    comprehension: &'a Comprehension,
    /// The index whose steps have run.
    index: Int,
    high: Int,
    elements: Vec<(Int, Value)>,
}

impl<'a> Interpreter<'a> {
    pub(super) fn start_loop(&mut self, repeated: &'a Loop) -> Result<(), Stop> {
        let (low, high) = match &repeated.scheme {
            Scheme::Count { low, high, .. } => (self.number(low)?, self.number(high)?),
            Scheme::While(_) => (Int::ZERO, Int::ZERO),
        };
        self.next_iteration(Box::new(Looping { repeated, low, high, stage: Stage::Test, amounts: None }));
        Ok(())
    }

    fn next_iteration(&mut self, mut looping: Box<Looping<'a>>) {
        let steps = if let Scheme::While(test) = &looping.repeated.scheme { &test.steps[..] } else { &[] };
        looping.stage = Stage::Test;
        self.then([Task::Run(steps), Task::Loop(looping)]);
    }

    pub(super) fn iterate(&mut self, mut looping: Box<Looping<'a>>) -> Result<(), Stop> {
        let (repeated, stage) = (looping.repeated, looping.stage);
        match stage {
            Stage::Test if self.continues(&mut looping)? => {
                let first = looping.amounts.is_none();
                looping.stage = Stage::Measured;
                self.then([Task::Loop(looping)]);
                repeated.variants.iter().rev().for_each(|variant| self.measure(&variant.measures));
                self.then(repeated.invariants.iter().map(|invariant| {
                    let site = if first { invariant.initially } else { invariant.preserved };
                    Task::Clauses(&invariant.condition, Duty::Check(Some(site)))
                }));
                self.then([Task::Run(if first { &repeated.entry } else { &[] }), Task::Run(&repeated.before)]);
            }
            Stage::Test => {}
            Stage::Measured => {
                let count: usize = repeated.variants.iter().map(|variant| variant.measures.len()).sum();
                let amounts = self.amounts.split_off(self.amounts.len() - count);
                if let Some(earlier) = &looping.amounts {
                    let mut at = 0;
                    for variant in &repeated.variants {
                        self.check_progress(variant.site, &variant.measures, &earlier[at..], &amounts[at..])?;
                        at += variant.measures.len();
                    }
                }
                looping.amounts = Some(amounts);
                self.next_iteration(looping);
                self.then([Task::Run(&repeated.after)]);
            }
        }
        Ok(())
    }

    fn continues(&mut self, looping: &mut Looping) -> Result<bool, Stop> {
        match &looping.repeated.scheme {
            Scheme::While(test) => return Ok(self.holds(&test.value)?),
            Scheme::Count { .. } if looping.low > looping.high => return Ok(false),
            Scheme::Count { counter, reverse: false, .. } => {
                self.set(*counter, Value::Int(looping.low.clone()));
                looping.low += 1;
            }
            Scheme::Count { counter, reverse: true, .. } => {
                self.set(*counter, Value::Int(looping.high.clone()));
                looping.high -= 1;
            }
        }
        Ok(true)
    }

    pub(super) fn number(&mut self, term: &Term) -> Result<Int, Stop> {
        Ok(self.evaluate(term)?.as_int()?.clone())
    }

    pub(super) fn start_gathering(&mut self, comprehension: &'a Comprehension) -> Result<(), Stop> {
        let (index, high) = (self.number(&comprehension.low)?, self.number(&comprehension.high)?);
        self.next_element(Box::new(Gathering { comprehension, index, high, elements: Vec::new() }));
        Ok(())
    }

    fn next_element(&mut self, gathering: Box<Gathering<'a>>) {
        let comprehension = gathering.comprehension;
        if gathering.index <= gathering.high {
            self.set(comprehension.variable, Value::Int(gathering.index.clone()));
            return self.then([Task::Run(&comprehension.element.steps), Task::Gather(gathering)]);
        }
        let result = match comprehension.gather {
            Gather::All => Value::Bool(true),
            Gather::Any => Value::Bool(false),
            Gather::Array => Value::array(Value::plainest(comprehension.element.value.sort()), gathering.elements),
        };
        self.set(comprehension.result, result);
    }

    pub(super) fn gather(&mut self, mut gathering: Box<Gathering<'a>>) -> Result<(), Stop> {
        let comprehension = gathering.comprehension;
        let element = self.evaluate(&comprehension.element.value)?;
        if comprehension.gather == Gather::Array {
            gathering.elements.push((gathering.index.clone(), element));
        } else if element.as_bool()? == (comprehension.gather == Gather::Any) {
            self.set(comprehension.result, element);
            return Ok(());
        }
        gathering.index += 1;
        self.next_element(gathering);
        Ok(())
    }
}
