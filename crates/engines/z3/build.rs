//! Fetches the Z3 wheel through pip, which checks its hash, and takes the solver out of it, still compressed.

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

const HELP: &str = "Probus embeds Z3, which it fetches with `python3 -m pip download`. \
    Install Python 3 and pip, or set PROBUS_Z3 to the path of a Z3 binary";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=requirements.txt");
    println!("cargo::rerun-if-env-changed=PROBUS_Z3");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut packed = File::create(out.join("z3.deflate"))?;
    if let Some(path) = env::var_os("PROBUS_Z3") {
        let path = fs::canonicalize(path).map_err(|error| format!("PROBUS_Z3: {error}"))?;
        println!("cargo::rustc-env=Z3_INSTALLED={}", path.display());
        println!("cargo::rustc-env=Z3_NAME=");
        return Ok(fs::write(out.join("z3.size"), "0")?);
    }

    let folder = out.join("wheel");
    let wheel = download(&folder).map_err(|error| format!("{error}. {HELP}"))?;
    let mut archive = zip::ZipArchive::new(File::open(&wheel)?)?;
    let index = (0..archive.len()).find(|&at| archive.name_for_index(at).is_some_and(|name| name.ends_with("/bin/z3")));
    let mut entry = archive.by_index_raw(index.ok_or("the wheel holds no bin/z3")?)?;
    if entry.compression() != zip::CompressionMethod::DEFLATE {
        return Err("the wheel's bin/z3 is not deflated".into());
    }
    io::copy(&mut entry, &mut packed)?;
    fs::write(out.join("z3.size"), format!("{}_u64", entry.size()))?;
    println!("cargo::rustc-env=Z3_NAME={}", wheel.file_stem().unwrap_or_default().display());
    Ok(fs::remove_dir_all(folder)?)
}

fn download(folder: &Path) -> io::Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let status = Command::new("python3")
        .args(["-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", "--require-hashes"])
        .args(["--requirement", "requirements.txt", "--dest"])
        .arg(folder)
        .stdout(io::stderr())
        .status()?;
    if !status.success() {
        return Err(io::Error::other(format!("pip failed ({status})")));
    }
    Ok(fs::read_dir(folder)?.next().ok_or_else(|| io::Error::other("pip saved no wheel"))??.path())
}
