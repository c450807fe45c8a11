//! A progress bar on standard error. It draws nothing unless that is a terminal, and leaves nothing behind.

use indicatif::{ProgressBar, ProgressStyle};
use probus_workbench::Progress;

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("verifying [{bar:30}] {pos}/{len} {wide_msg}");
        Self(ProgressBar::new(0).with_style(style.expect("the template is well formed").progress_chars("=> ")))
    }
}

impl Progress for Bar {
    fn planned(&self, count: usize) {
        self.0.inc_length(count as u64);
    }

    fn verified(&self, name: &str) {
        self.0.set_message(name.to_owned());
        self.0.inc(1);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
