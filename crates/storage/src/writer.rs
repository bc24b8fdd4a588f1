//! The one thread that writes. Writes that wait together share a transaction, so a busy room pays
//! for one flush to disk and not for one a table.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use crate::{DiskError, Uptime};

/// A write is safe once it is in the write-ahead log. It reaches the database file itself within so
/// long, for whoever copies only that.
const CHECKPOINT_AFTER: Duration = Duration::from_secs(2);

type Write = Box<dyn Fn(&Connection) -> rusqlite::Result<()> + Send>;

struct Job {
    /// Nothing asks the writer to close.
    write: Option<Write>,
    done: Sender<rusqlite::Result<()>>,
}

pub struct Writer(Sender<Job>);

impl Writer {
    pub fn start(connection: Connection, uptime: Arc<Uptime>) -> std::io::Result<Self> {
        let (sender, jobs) = mpsc::channel();
        let thread = std::thread::Builder::new().name("writer".to_owned());
        thread.spawn(move || serve(connection, &jobs, &uptime))?;
        Ok(Self(sender))
    }

    /// Returns once all of the write is on disk, or none of it.
    pub fn write(
        &self,
        write: impl Fn(&Connection) -> rusqlite::Result<()> + Send + 'static,
    ) -> Result<(), DiskError> {
        self.send(Some(Box::new(write)))
    }

    /// Empties the log into the database file, and takes no more writes.
    pub fn close(&self) -> Result<(), DiskError> {
        self.send(None)
    }

    fn send(&self, write: Option<Write>) -> Result<(), DiskError> {
        let (done, outcome) = mpsc::channel();
        self.0.send(Job { write, done }).map_err(|_| DiskError::Closed)?;
        Ok(outcome.recv().map_err(|_| DiskError::Closed)??)
    }
}

fn serve(mut db: Connection, jobs: &Receiver<Job>, uptime: &Uptime) {
    while let Ok(first) = jobs.recv() {
        let due = Instant::now() + CHECKPOINT_AFTER;
        let later = || jobs.recv_timeout(due.checked_duration_since(Instant::now())?).ok();
        for job in [first].into_iter().chain(std::iter::from_fn(later)) {
            let waiting = [job].into_iter().chain(jobs.try_iter());
            let (writes, closings): (Vec<_>, Vec<_>) = waiting.partition(|job| job.write.is_some());
            commit_batch(&mut db, &writes, uptime);
            if let Some(closing) = closings.first() {
                let _ = closing.done.send(db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)"));
                return;
            }
        }
        // If this fails, the log keeps what it has.
        let _ = db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
    }
}

fn commit_batch(db: &mut Connection, batch: &[Job], uptime: &Uptime) {
    let together = commit(db, batch, uptime);
    for job in batch {
        // One write that does not fit must not take the others down with it.
        let outcome = match together {
            Ok(()) => Ok(()),
            Err(_) => commit(db, std::slice::from_ref(job), uptime),
        };
        let _ = job.done.send(outcome);
    }
}

fn commit(db: &mut Connection, jobs: &[Job], uptime: &Uptime) -> rusqlite::Result<()> {
    let transaction = db.transaction()?;
    jobs.iter().flat_map(|job| &job.write).try_for_each(|write| write(&transaction))?;
    transaction.prepare_cached("UPDATE club SET uptime = ?")?.execute([uptime.now()])?;
    transaction.commit()
}
