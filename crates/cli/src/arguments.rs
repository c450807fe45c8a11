//! The commands and their options.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use probus_workbench::{Place, Request};

#[derive(Parser)]
#[command(name = "probus", version, about)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Prove the checks and contracts in source files, or find inputs that break them
    Check {
        /// Files, and folders to search [default: .]
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        analysis: Analysis,
        /// The form of the report
        #[arg(long, value_enum, default_value_t = Format::Human)]
        format: Format,
        /// Which claims the human and oneline reports list
        #[arg(long, value_enum, default_value_t = Listing::Fail)]
        report: Listing,
    },
    /// Show one claim in full: its goal, givens, counterexample and tools, and what it rests on
    Explain {
        /// FILE:LINE, FILE:LINE:COLUMN or the id of a claim
        place: Place,
        /// Files, and folders to search [default: the folder of FILE, or .]
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        analysis: Analysis,
    },
}

#[derive(Args)]
pub struct Analysis {
    /// How far to go
    #[arg(long, value_enum, default_value_t = Mode::All)]
    mode: Mode,
    /// How hard to try, from 0 to 4. Each level gives a hard goal five times the resources
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=4))]
    level: u8,
    /// Stop any one solver call after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The number of subprograms verified at once; 0 is one for each core
    #[arg(short, long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=1024))]
    jobs: u16,
    /// Neither read nor write results of other runs
    #[arg(long)]
    no_cache: bool,
    /// Keep results here [default: probus in the user's cache folder]
    #[arg(long, value_name = "FOLDER")]
    cache_dir: Option<PathBuf>,
    /// The language of the files named, whatever their extension
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    #[arg(short = 'P', value_name = "PROJECT", hide = true, value_parser = no_project)]
    project: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    /// Only parse
    Syntax,
    /// Also resolve names and types
    Check,
    /// Also check initialization, aliasing, effects and termination
    Flow,
    /// The same as all, since proofs rest on the flow checks
    Prove,
    /// Also prove
    All,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// Source excerpts and a summary
    Human,
    /// One line for each claim, as GNATprove prints it
    Oneline,
    /// Every claim, for programs to read
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Listing {
    /// Those that are neither proved nor assumed
    Fail,
    /// Every one
    All,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 1e6);
    seconds.map(Duration::from_secs_f64).ok_or("expected a number above 0 and up to 1000000")
}

fn no_project(_: &str) -> Result<PathBuf, &'static str> {
    Err("project files are not read yet; name the source folders instead, as in `probus check src`")
}

impl Analysis {
    pub fn request(self, mut paths: Vec<PathBuf>, focus: Option<Place>) -> Request {
        if paths.is_empty() {
            let folder = match &focus {
                Some(Place::Position { file, .. }) => file.parent().filter(|folder| folder.is_dir()),
                _ => None,
            };
            paths.push(folder.unwrap_or(Path::new(".")).into());
        }
        let own_folder = dirs::cache_dir().map(|folder| folder.join("probus"));
        Request {
            paths,
            language: self.language,
            mode: match self.mode {
                Mode::Syntax => probus_workbench::Mode::Syntax,
                Mode::Check => probus_workbench::Mode::Legality,
                Mode::Flow => probus_workbench::Mode::Flow,
                Mode::Prove | Mode::All => probus_workbench::Mode::Proof,
            },
            level: self.level,
            timeout: self.timeout,
            jobs: self.jobs.into(),
            cache: self.cache_dir.or_else(|| own_folder.clone()).filter(|_| !self.no_cache),
            solver: std::env::var_os("PROBUS_Z3").filter(|path| !path.is_empty()).map(PathBuf::from),
            solver_folder: own_folder,
            focus,
        }
    }
}
