//! The command line. It turns arguments into a request and a report into text, and decides nothing about either.

mod arguments;
mod progress;
mod report;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use probus_workbench::{Cancellation, Report, Request};

use crate::arguments::{Arguments, Command, Format};
use crate::progress::Bar;

const OPEN_CLAIMS: u8 = 1;
const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

/// How long an interrupted run gets to save its cache and reap its solvers.
const GRACE: Duration = Duration::from_secs(2);

fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Check { paths, analysis, format, report: listing } => {
            run(&analysis.request(paths, None), |report, out| match format {
                Format::Human => report::human::write(report, listing, out),
                Format::Oneline => report::oneline::write(report, listing, out),
                Format::Json => report::json::write(report, out),
            })
        }
        Command::Explain { place, paths, analysis } => {
            run(&analysis.request(paths, Some(place)), report::explain::write)
        }
    };
    ExitCode::from(status)
}

fn run(request: &Request, write: impl FnOnce(&Report, &mut dyn Write) -> io::Result<()>) -> u8 {
    let cancellation = Cancellation::default();
    let flag = cancellation.clone();
    // Without a handler the signal still ends the run, only less tidily.
    let _ = ctrlc::set_handler(move || {
        flag.cancel();
        std::thread::sleep(GRACE);
        std::process::exit(INTERRUPTED.into());
    });
    let report = probus_workbench::check(request, &cancellation, &Bar::new());
    if cancellation.is_cancelled() {
        complain("interrupted");
        return INTERRUPTED;
    }
    report.notes.iter().for_each(|note| complain(&format!("warning: {note}")));

    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&report, &mut out).and_then(|()| out.flush()) {
        // A reader that has seen enough, such as `head`, does not change the verdict.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            complain(&format!("error: the report could not be written: {error}"));
            BAD_INPUT
        }
        _ => status(request, &report),
    }
}

fn status(request: &Request, report: &Report) -> u8 {
    if report.has_errors() {
        return BAD_INPUT;
    }
    if request.focus.is_none() {
        return if report.is_settled() { 0 } else { OPEN_CLAIMS };
    }
    let explained = report.entries.iter().filter(|entry| entry.obligations.is_some());
    match explained.map(|entry| entry.claim.verdict).max() {
        Some(worst) if worst.is_settled() => 0,
        Some(_) => OPEN_CLAIMS,
        None => {
            complain("error: no claim is there; `probus check --report all` lists every claim");
            BAD_INPUT
        }
    }
}

fn complain(message: &str) {
    // If standard error is closed, there is nobody to tell.
    let _ = writeln!(io::stderr(), "{message}");
}
