//! Playing games on many threads, and handing them on in order.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, mpsc};
use std::thread;

use crate::LabError;
use crate::error::{Result, refuse};
use crate::journal::Journal;
use crate::play::Equipment;
use crate::played::{End, Played};
use crate::schedule::Job;
use crate::setting::Setting;
use crate::supply::{Receiver, Supply};
use crate::tally::FAILURES_KEPT;

/// How many games each thread may get ahead of the oldest that is still being played.
const LEAD: usize = 64;

/// How far a run has come.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The games that are over.
    pub done: u64,
    /// Those of them that an earlier run had played.
    pub resumed: u64,
    /// All the games.
    pub total: u64,
}

/// Plays whatever games its journal lacks.
pub struct Pool<'a> {
    pub equipment: Equipment,
    pub journal: Journal,
    pub threads: usize,
    /// Whether the journal's games are by other bots than today's, and so cannot be added to.
    pub is_closed: bool,
    pub progress: Progress,
    pub on_progress: &'a mut dyn FnMut(Progress),
}

/// A game to play, and whether its record is wanted if it fails.
type Order = (Job, bool);

impl Supply for Pool<'_> {
    fn expect(&mut self, games: u64) {
        self.progress.total = self.progress.done + games;
    }

    fn deliver(
        &mut self,
        settings: &[Setting],
        jobs: impl Iterator<Item = Job>,
        receive: Receiver,
    ) -> Result {
        let ((order, orders), (report, reports)) = (mpsc::channel::<Order>(), mpsc::channel());
        let (orders, equipment) = (Mutex::new(orders), self.equipment.clone());
        let work = |report: mpsc::Sender<_>| {
            let next = || orders.lock().ok()?.recv().ok();
            while let Some((job, keeps)) = next() {
                let play = || equipment.play(&settings[job.setting], job, keeps);
                let crash = |_| Err(LabError(format!("Henka crashed in game {}", job.number)));
                if report.send(catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(crash)).is_err()
                {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            // Both channels close when this ends, however it ends, and that stops the threads.
            let (order, reports) = (order, reports);
            for _ in 0..self.threads {
                let (thread, report) =
                    (thread::Builder::new().stack_size(henka_game::STACK_BYTES), report.clone());
                let started = thread.spawn_scoped(scope, || work(report));
                started.map_err(|cause| LabError::new(cause).within("cannot start a thread"))?;
            }
            self.direct(jobs, &order, &reports, receive)
        })
    }
}

impl Pool<'_> {
    fn direct(
        &mut self,
        mut jobs: impl Iterator<Item = Job>,
        order: &mpsc::Sender<Order>,
        reports: &mpsc::Receiver<Result<Played>>,
        receive: Receiver,
    ) -> Result {
        let (mut due, mut failures) = (VecDeque::new(), 0);
        loop {
            for job in jobs.by_ref().take(LEAD * self.threads - due.len()) {
                due.push_back(job);
                if self.journal.has(job.number)? {
                    self.progress.resumed += 1;
                    self.progress.done += 1;
                } else if self.is_closed {
                    refuse!(
                        "this run was begun by the bots of an earlier release, which played \
                         otherwise, so it cannot be continued. Choose another folder, or add \
                         --force to drop its games"
                    );
                } else {
                    order.send((job, failures < FAILURES_KEPT)).map_err(LabError::new)?;
                }
            }
            let Some(job) = due.pop_front() else { return Ok(()) };
            let played = loop {
                (self.on_progress)(self.progress);
                if let Some(played) = self.journal.take(job.number) {
                    break played;
                }
                self.journal.add(&reports.recv().map_err(LabError::new)??)?;
                self.progress.done += 1;
            };
            failures += usize::from(matches!(played.end, End::Failed(_)));
            receive(job, played)?;
        }
    }
}
