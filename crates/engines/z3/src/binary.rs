//! Which solver runs: the embedded one, unpacked on first use, or one that the user names.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/z3.deflate"));
const SIZE: u64 = include!(concat!(env!("OUT_DIR"), "/z3.size"));
const NAME: &str = env!("Z3_NAME");

#[derive(Clone, Debug)]
pub enum Binary {
    /// Unpacked into this folder, or for one run into a temporary folder when this one cannot be used.
    Embedded(Option<PathBuf>),
    Installed(PathBuf),
}

/// A solver that can be started for as long as this value lives.
pub(crate) struct Executable {
    pub path: PathBuf,
    _temporary: Option<TempDir>,
}

impl Binary {
    /// The solver that this build came with. `folder` must be private to the user.
    pub fn bundled(folder: Option<PathBuf>) -> Self {
        option_env!("Z3_INSTALLED").map_or(Self::Embedded(folder), |path| Self::Installed(path.into()))
    }

    /// Text that changes whenever the solver does. Finding it starts no process.
    pub(crate) fn identity(&self) -> String {
        match self {
            Self::Embedded(_) => NAME.into(),
            Self::Installed(path) => {
                let stamp = path.metadata().map(|file| (file.len(), file.modified().ok())).ok();
                format!("{:?} {stamp:?}", path.canonicalize().ok())
            }
        }
    }

    pub(crate) fn executable(&self) -> io::Result<Executable> {
        match self {
            Self::Installed(path) => Ok(Executable { path: std::path::absolute(path)?, _temporary: None }),
            Self::Embedded(folder) => {
                if let Some(Ok(path)) = folder.as_deref().map(unpack) {
                    return Ok(Executable { path, _temporary: None });
                }
                let temporary = tempfile::tempdir()?;
                Ok(Executable { path: unpack(&temporary.path().join("solver"))?, _temporary: Some(temporary) })
            }
        }
    }
}

/// The file gets its name only when it is whole, so that runs which start together cannot see half of it.
fn unpack(folder: &Path) -> io::Result<PathBuf> {
    let path = folder.join(NAME);
    if fs::metadata(&path).is_ok_and(|file| file.len() == SIZE) {
        return Ok(path);
    }
    let (mut folders, mut file) = (DirBuilder::new(), tempfile::Builder::new());
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
        folders.mode(0o700);
        file.permissions(fs::Permissions::from_mode(0o700));
    }
    folders.recursive(true).create(folder)?;
    let mut file = file.tempfile_in(folder)?;
    let bytes = miniz_oxide::inflate::decompress_to_vec(PACKED).map_err(|error| io::Error::other(error.to_string()))?;
    file.write_all(&bytes)?;
    file.as_file().sync_all()?;
    file.into_temp_path().persist(&path)?;
    Ok(path)
}
