//! Compares Probus with GNAT on generated programs. See the README beside this crate's manifest.

mod compare;
mod generate;
mod gnat;
mod harness;
mod interpret;

use std::ops::Range;
use std::path::Path;
use std::{fs, thread};

pub use compare::Tally;
use fastrand::Rng;
use probus_program::Property;

/// A file's name, and a line in it.
type Line = (String, u32);

#[derive(Debug)]
enum Ending {
    /// With the numbers that the harness showed.
    Finished(Vec<i128>),
    Failed {
        line: Option<Line>,
        message: String,
    },
}

impl Ending {
    fn agrees_with(&self, real: &Ending) -> bool {
        match (self, real) {
            (Ending::Finished(ours), Ending::Finished(theirs)) => ours == theirs,
            (Ending::Failed { line, message }, Ending::Failed { line: real_line, message: real }) => match real_line {
                // Two of GNAT's messages have no line of the program.
                None => real.contains("contract cases overlap") && *message == Property::CasesDisjoint.failure(""),
                Some((file, _)) if file.starts_with("s-exp") => message.starts_with("overflow"),
                Some(_) => line == real_line,
            },
            _ => false,
        }
    }
}

/// A number in a range. Most are small, and many are at an end.
fn interesting(rng: &mut Rng, low: i128, high: i128) -> i128 {
    let number = match rng.u8(..20) {
        0 => low,
        1 => high,
        2 => [low + 1, high - 1, high / 2, high / 2 + 1][rng.usize(..4)],
        3 => rng.i128(low..=high),
        _ if high - low < 30 => rng.i128(low..=high),
        4 => 1 << rng.u8(..8),
        _ => rng.i128(-2..8),
    };
    number.clamp(low, high)
}

/// Compares one package for each seed. Those that show a fault stay in `folder`, under the seed's number.
pub fn batch(seeds: Range<u64>, folder: &Path, with_gnat: bool) -> Tally {
    let work = || {
        let mut tally = Tally::default();
        for seed in seeds {
            let (own, known) = (folder.join(seed.to_string()), tally.faults.len());
            // GNAT tells a changed source by its time, which is too coarse, so each build starts afresh.
            _ = fs::remove_dir_all(&own);
            fs::create_dir_all(&own).unwrap();
            compare::compare(seed, &own, with_gnat, &mut tally);
            for ((_, place), fault) in tally.faults.iter().skip(known) {
                println!("{}: {place} {fault}", own.display());
            }
            if tally.faults.len() == known {
                fs::remove_dir_all(own).unwrap();
            }
        }
        tally
    };
    let deep = thread::Builder::new().stack_size(probus_base::limits::STACK_BYTES);
    thread::scope(|scope| deep.spawn_scoped(scope, work).unwrap().join().unwrap())
}
