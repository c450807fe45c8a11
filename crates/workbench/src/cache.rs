//! Results that outlive a run: a map from digests to bytes, in SQLite.
//!
//! The cache only ever saves time. A damaged file is rebuilt, and a folder that cannot be used costs one warning.

use std::error::Error;
use std::fs::{self, DirBuilder};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior};
use rustc_hash::FxHashMap;

const FILE: &str = "results-1.sqlite";
/// A larger file is started afresh.
const FILE_BYTES: u64 = 1 << 30;
/// The most work that a crash can lose.
const WRITE_INTERVAL: Duration = Duration::from_secs(2);
const SEAL_BYTES: usize = 8;

pub type Key = [u8; 32];

pub struct Cache(Mutex<State>);

struct State {
    /// `None` when the cache is off, or has been given up.
    folder: Option<PathBuf>,
    connection: Option<Connection>,
    unwritten: FxHashMap<Key, Vec<u8>>,
    written: Instant,
    warning: Option<String>,
}

impl Cache {
    /// Touches nothing until the first use. With no folder, it keeps nothing.
    pub fn new(folder: Option<PathBuf>) -> Self {
        let unwritten = FxHashMap::default();
        Self(Mutex::new(State { folder, connection: None, unwritten, written: Instant::now(), warning: None }))
    }

    pub fn get(&self, key: &Key) -> Option<Vec<u8>> {
        let mut state = self.state();
        if let Some(value) = state.unwritten.get(key) {
            return Some(value.clone());
        }
        let mut value: Vec<u8> = state.with_database(|database| {
            database
                .prepare_cached("SELECT value FROM results WHERE key = ?1")?
                .query_row([key], |row| row.get(0))
                .optional()
        })??;
        let stored_seal = value.split_off(value.len().checked_sub(SEAL_BYTES)?);
        (stored_seal == seal(key, &value)).then_some(value)
    }

    pub fn put(&self, key: Key, value: Vec<u8>) {
        let mut state = self.state();
        if state.folder.is_some() {
            state.unwritten.insert(key, value);
            if state.written.elapsed() > WRITE_INTERVAL {
                state.write();
            }
        }
    }

    /// Saves what is not yet saved, and says why if the cache could not be used.
    pub fn flush(&self) -> Option<String> {
        let mut state = self.state();
        state.write();
        state.warning.take()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// SQLite does not notice a changed byte inside a value, and one must never turn into a proof.
fn seal(key: &Key, value: &[u8]) -> [u8; SEAL_BYTES] {
    std::array::from_fn({
        let hash = blake3::keyed_hash(key, value);
        move |at| hash.as_bytes()[at]
    })
}

impl State {
    fn write(&mut self) {
        self.written = Instant::now();
        let entries = std::mem::take(&mut self.unwritten);
        if entries.is_empty() {
            return;
        }
        self.with_database(|database| {
            let batch = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
            for (key, value) in &entries {
                let sealed = [value.as_slice(), &seal(key, value)].concat();
                batch.prepare_cached("INSERT OR REPLACE INTO results VALUES (?1, ?2)")?.execute((key, sealed))?;
            }
            batch.commit()
        });
    }

    fn with_database<T>(&mut self, work: impl Fn(&mut Connection) -> rusqlite::Result<T>) -> Option<T> {
        let folder = self.folder.clone()?;
        let file = folder.join(FILE);
        let mut attempt = |afresh: bool| -> Result<T, Box<dyn Error>> {
            if let Some(database) = self.connection.as_mut().filter(|_| !afresh) {
                return Ok(work(database)?);
            }
            self.connection = None;
            if afresh || file.metadata().is_ok_and(|file| file.len() > FILE_BYTES) {
                for suffix in ["", "-wal", "-shm"] {
                    // If one stays, opening fails and says why.
                    let _ = fs::remove_file(folder.join(format!("{FILE}{suffix}")));
                }
            }
            let mut folders = DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
            folders.recursive(true).create(&folder)?;
            Ok(work(self.connection.insert(open(&file)?))?)
        };
        let result = attempt(false).or_else(|error| if is_damage(&*error) { attempt(true) } else { Err(error) });
        result
            .inspect_err(|error| {
                self.warning = Some(format!("the cache in {} cannot be used: {error}", folder.display()));
                self.folder = None;
            })
            .ok()
    }
}

fn open(file: &std::path::Path) -> rusqlite::Result<Connection> {
    const SETUP: &str = "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;
        CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;";
    let database = Connection::open(file)?;
    // When two runs create the file at once, SQLite reports the change of journal as busy without waiting.
    for _ in 0..20 {
        match database.execute_batch(SETUP) {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return result.map(|()| database),
        }
    }
    database.execute_batch(SETUP).map(|()| database)
}

/// Whether the file's content is at fault, and not the folder, the disk or another run.
fn is_damage(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<rusqlite::Error>().is_some_and(|error| {
        matches!(
            error.sqlite_error_code(),
            None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(folder: &std::path::Path) -> Vec<u8> {
        let cache = Cache::new(Some(folder.into()));
        cache.put([1; 32], b"some answer".to_vec());
        assert_eq!(cache.flush(), None);
        drop(cache);
        assert_eq!(Cache::new(Some(folder.into())).get(&[1; 32]).unwrap(), b"some answer");
        fs::read(folder.join(FILE)).unwrap()
    }

    #[test]
    fn damage_is_a_miss_and_the_cache_works_again() {
        let folder = tempfile::tempdir().unwrap();
        let whole = filled(folder.path());
        let mut altered = whole.clone();
        altered[whole.windows(6).position(|bytes| bytes == b"answer").unwrap()] = b'x';
        for damaged in [altered, whole[..whole.len() / 2].to_vec(), vec![7; 9000]] {
            fs::write(folder.path().join(FILE), damaged).unwrap();
            assert_eq!(Cache::new(Some(folder.path().into())).get(&[1; 32]), None);
            filled(folder.path());
        }
    }

    #[test]
    fn an_unusable_folder_warns() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let cache = Cache::new(Some(file.path().join("below")));
        assert_eq!(cache.get(&[1; 32]), None);
        assert!(cache.flush().unwrap().contains("cannot be used"));
    }
}
