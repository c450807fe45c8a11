//! Runs the binary in a folder of its own, with a cache that is not the user's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// One procedure that needs the solver to be proved, and one that needs it to be refuted.
pub const SAMPLE: &str = "\
procedure Sample is
   type Table is array (Positive range <>) of Integer;

   procedure Clear (T : in out Table) with Post => (for all I in T'Range => T (I) = 0) is
   begin
      for I in T'Range loop
         T (I) := 0;
         pragma Loop_Invariant (for all J in T'First .. I => T (J) = 0);
      end loop;
   end Clear;

   procedure Halve (Low, High : Natural; Middle : out Natural) with Pre => Low <= High is
   begin
      Middle := (Low + High) / 2;
   end Halve;
begin
   null;
end Sample;
";

pub fn probus(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_probus"));
    let home = env!("CARGO_TARGET_TMPDIR");
    command.args(arguments).current_dir(folder).env("HOME", home).env("XDG_CACHE_HOME", home);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), out, err }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        command.output().unwrap().into()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("exit {:?}: {}{}", self.status, self.out, self.err))
    }

    pub fn claims(&self) -> Vec<Value> {
        self.json()["claims"].as_array().unwrap().clone()
    }

    /// Checks the exit status, and that the output holds the text.
    #[track_caller]
    pub fn says(&self, status: i32, text: &str) {
        let output = format!("{}{}", self.out, self.err);
        assert!(self.status == Some(status) && output.contains(text), "exit {:?}: {output}", self.status);
    }
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with_sample() -> Self {
        let sandbox = Self::new();
        sandbox.write("sample.adb", SAMPLE);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = probus(self.0.path(), arguments);
        command.args(["--cache-dir", ".cache"]);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn check(&self, options: &[&str]) -> Run {
        self.run(&[&["check", "--format", "json"], options].concat())
    }
}
