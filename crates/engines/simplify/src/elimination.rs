//! Fourier-Motzkin elimination, with each row rounded as integers allow.
//!
//! It only looks for a contradiction, so it may drop any row: one that overflows, or that the bounds imply.

pub(crate) const VARIABLES: usize = 12;
const MOST_ROWS: usize = 80;

/// Says that `factors · variables + constant <= 0`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    pub factors: [i64; VARIABLES],
    pub constant: i128,
}

#[derive(Debug, Default)]
pub(crate) struct System {
    /// The least and the greatest value of each variable.
    pub bounds: [[Option<i128>; 2]; VARIABLES],
    pub rows: Vec<Row>,
}

struct Contradiction;

impl Row {
    /// The sum of multiples of two rows in which a variable, positive here and negative there, cancels.
    fn cancel(&self, other: &Row, variable: usize) -> Option<Row> {
        let (mine, theirs) = (other.factors[variable].checked_neg()?, self.factors[variable]);
        let mut sum = Row::default();
        for at in 0..VARIABLES {
            sum.factors[at] =
                self.factors[at].checked_mul(mine)?.checked_add(other.factors[at].checked_mul(theirs)?)?;
        }
        sum.constant =
            self.constant.checked_mul(mine.into())?.checked_add(other.constant.checked_mul(theirs.into())?)?;
        Some(sum)
    }

    fn rounded(mut self) -> Row {
        let common = self.factors.iter().fold(0, |common, factor| gcd(common, factor.unsigned_abs()));
        if let Ok(common @ 2..) = i64::try_from(common) {
            self.factors = self.factors.map(|factor| factor / common);
            let (whole, rest) = (self.constant.div_euclid(common.into()), self.constant.rem_euclid(common.into()));
            self.constant = whole + i128::from(rest > 0);
        }
        self
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl System {
    pub fn refute(mut self) -> bool {
        self.eliminate().is_err()
    }

    fn eliminate(&mut self) -> Result<(), Contradiction> {
        std::mem::take(&mut self.rows).into_iter().try_for_each(|row| self.add(row))?;
        while let Some(variable) = self.cheapest_variable() {
            let (mut upper, mut lower) = (Vec::new(), Vec::new());
            self.rows.retain(|row| {
                match row.factors[variable] {
                    0 => return true,
                    1.. => upper.push(*row),
                    _ => lower.push(*row),
                }
                false
            });
            let mut unit = Row::default();
            if let Some(low) = self.bounds[variable][0] {
                (unit.factors[variable], unit.constant) = (-1, low);
                lower.push(unit);
            }
            if let Some(high) = self.bounds[variable][1].and_then(i128::checked_neg) {
                (unit.factors[variable], unit.constant) = (1, high);
                upper.push(unit);
            }
            for above in &upper {
                lower.iter().filter_map(|below| above.cancel(below, variable)).try_for_each(|row| self.add(row))?;
            }
        }
        Ok(())
    }

    fn cheapest_variable(&self) -> Option<usize> {
        let cost = |variable: usize| {
            let count = |sign| self.rows.iter().filter(|row| row.factors[variable].signum() == sign).count();
            let (upper, lower) = (count(1), count(-1));
            (upper + lower > 0).then_some((upper * lower, variable))
        };
        (0..VARIABLES).filter_map(cost).min().map(|(_, variable)| variable)
    }

    /// The least or the greatest value that the bounds allow the row.
    fn extreme(&self, row: &Row, greatest: bool) -> Option<i128> {
        let mut used = row.factors.iter().zip(&self.bounds).filter(|(factor, _)| **factor != 0);
        used.try_fold(row.constant, |sum, (&factor, bounds)| {
            sum.checked_add(bounds[usize::from((factor > 0) == greatest)]?.checked_mul(factor.into())?)
        })
    }

    fn add(&mut self, row: Row) -> Result<(), Contradiction> {
        let row = row.rounded();
        if self.extreme(&row, false).is_some_and(|least| least > 0) {
            return Err(Contradiction);
        }
        if self.extreme(&row, true).is_some_and(|greatest| greatest <= 0) {
            return Ok(());
        }
        if let Some(twin) = self.rows.iter_mut().find(|known| known.factors == row.factors) {
            twin.constant = twin.constant.max(row.constant);
        } else if self.rows.len() < MOST_ROWS {
            self.rows.push(row);
        }
        Ok(())
    }
}
