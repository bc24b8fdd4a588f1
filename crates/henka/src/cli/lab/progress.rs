//! An experiment's progress, on standard error: a bar on a terminal, and else a line now and then.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

use henka_lab::Progress;

/// With the figures beside it, the bar fits 60 columns.
const WIDTH: usize = 20;
const REDRAW_EVERY: Duration = Duration::from_millis(100);
const LOG_EVERY: Duration = Duration::from_secs(30);

pub struct Bar {
    is_live: bool,
    began: Instant,
    next_due: Instant,
    latest: Progress,
    /// How long the line on the terminal is.
    drawn: usize,
}

impl Bar {
    pub fn new() -> Self {
        let (is_live, began) = (stderr().is_terminal(), Instant::now());
        let next_due = if is_live { began } else { began + LOG_EVERY };
        Self { is_live, began, next_due, latest: Progress::default(), drawn: 0 }
    }

    pub fn show(&mut self, progress: Progress) {
        let (now, Progress { done, resumed, total, .. }) = (Instant::now(), progress);
        self.latest = progress;
        if now < self.next_due {
            return;
        }
        self.next_due = now + if self.is_live { REDRAW_EVERY } else { LOG_EVERY };
        let mut line = format!("{done}/{total} games");
        if done > resumed {
            let pace = (now - self.began).as_secs_f64() / (done - resumed) as f64;
            let left = (pace * total.saturating_sub(done) as f64) as u64;
            line += &format!(", {}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
        }
        if self.is_live {
            let filled = "#".repeat((done * WIDTH as u64 / total.max(1)) as usize);
            self.draw(&format!("[{filled:-<WIDTH$}] {line}"));
        } else {
            let _ = writeln!(stderr(), "{line}");
        }
    }

    pub fn finish(mut self) {
        if self.drawn > 0 {
            self.draw("");
            let _ = write!(stderr(), "\r");
        }
        let Progress { resumed, total, .. } = self.latest;
        if resumed > 0 {
            let _ =
                writeln!(stderr(), "resumed: {resumed} of {total} games had been played before");
        }
    }

    fn draw(&mut self, line: &str) {
        let _ = write!(stderr(), "\r{line:0$}", std::mem::replace(&mut self.drawn, line.len()));
    }
}
