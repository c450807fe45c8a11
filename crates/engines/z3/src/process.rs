//! One solver process, and the thread that talks to it.
//!
//! The pipes block, so a thread of its own uses them while the caller watches the clock.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use probus_base::Cancellation;

use crate::Failure;

/// The solver echoes this after each batch of commands.
const END: &str = "@end";
const REPLY_BYTES: u64 = 256 << 20;
const MEMORY_MEGABYTES: u32 = 2048;

/// Most of a start is page faults in the first 20 MB of the heap. Huge pages and a heap that never shrinks take it
/// from 19 ms to 7 ms. Other C libraries ignore the variable.
const ALLOCATOR: &str = "glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=33554432:\
    glibc.malloc.trim_threshold=268435456:glibc.malloc.top_pad=8388608";

/// Dropping it kills and reaps the process.
pub(crate) struct Process {
    child: Child,
    commands: Sender<String>,
    replies: Receiver<String>,
}

impl Process {
    pub fn start(path: &Path) -> io::Result<Self> {
        let mut command = Command::new(path);
        command.args(["-in", &format!("-memory:{MEMORY_MEGABYTES}")]).env("GLIBC_TUNABLES", ALLOCATOR);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        die_with_this_thread(&mut command);

        let (commands, inbox) = mpsc::channel();
        let (outbox, replies) = mpsc::channel();
        let (announce, started) = mpsc::channel();
        thread::Builder::new().name("solver".into()).spawn(move || {
            let mut child = spawn(&mut command);
            let pipes = child.as_mut().ok().and_then(|child| child.stdin.take().zip(child.stdout.take()));
            if let (Ok(()), Some((input, output))) = (announce.send(child), pipes) {
                converse(input, output, &inbox, &outbox);
            }
        })?;
        Ok(Self { child: started.recv().map_err(io::Error::other)??, commands, replies })
    }

    /// What the solver prints for these commands. After a failure the process is of no more use.
    pub fn exchange(&self, commands: String, deadline: Instant, stop: &Cancellation) -> Result<String, Failure> {
        self.commands.send(commands).map_err(|_| Failure::Died)?;
        loop {
            match self.replies.recv_timeout(Duration::from_millis(20)) {
                Ok(reply) => return Ok(reply),
                Err(_) if stop.is_cancelled() => return Err(Failure::Cancelled),
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::Died),
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => return Err(Failure::Timeout),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only when the process is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A file that was just written is busy until every process forked meanwhile has closed its copy of the descriptor.
fn spawn(command: &mut Command) -> io::Result<Child> {
    for _ in 0..50 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => thread::sleep(Duration::from_millis(10)),
            result => return result,
        }
    }
    command.spawn()
}

fn converse(mut input: ChildStdin, output: ChildStdout, inbox: &Receiver<String>, outbox: &Sender<String>) {
    let mut output = BufReader::new(output);
    for mut commands in inbox {
        commands.push_str(&format!("\n(echo \"{END}\")\n"));
        // A solver that stops reading may still have said why.
        let _ = input.write_all(commands.as_bytes());
        let mut reply = String::new();
        let mut lines = output.by_ref().take(REPLY_BYTES).lines().map_while(Result::ok);
        let ended = lines.any(|line| {
            let last = line.trim_end() == END;
            if !last {
                reply.extend([&line, "\n"]);
            }
            last
        });
        if ended || reply.contains("(error") {
            // Nobody listens after a time-out.
            let _ = outbox.send(reply);
        }
        if !ended {
            return;
        }
    }
}

/// Has the kernel kill the solver when the thread that starts it ends, even if Probus is killed outright.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn die_with_this_thread(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    use std::os::unix::process::CommandExt;
    // SAFETY: between fork and exec the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

/// Elsewhere an orphaned solver ends its query, which is limited, and exits at the end of its input.
#[cfg(not(target_os = "linux"))]
fn die_with_this_thread(_: &mut Command) {}
