//! The one thread that writes. Writes that wait together share a transaction, so a busy room pays
//! for one flush to disk and not for one a table.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use rusqlite::Connection;

use crate::error::{Fault, Result};
use crate::uptime::Uptime;

type Write = Box<dyn Fn(&Connection) -> rusqlite::Result<()> + Send>;
type Job = (Write, Sender<Result<()>>);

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
    ) -> Result<()> {
        let (done, outcome) = mpsc::channel();
        self.0.send((Box::new(write), done)).map_err(Fault::internal)?;
        outcome.recv().map_err(Fault::internal)?
    }
}

fn serve(mut connection: Connection, jobs: &Receiver<Job>, uptime: &Uptime) {
    while let Ok(first) = jobs.recv() {
        let batch: Vec<Job> = [first].into_iter().chain(jobs.try_iter()).collect();
        let together = commit(&mut connection, &batch, uptime);
        for job in &batch {
            // One write that does not fit must not take the others down with it.
            let outcome = match together {
                Ok(()) => Ok(()),
                Err(_) => commit(&mut connection, std::slice::from_ref(job), uptime),
            };
            let _ = job.1.send(outcome.map_err(Fault::from));
        }
    }
}

fn commit(connection: &mut Connection, jobs: &[Job], uptime: &Uptime) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    jobs.iter().try_for_each(|(write, _)| write(&transaction))?;
    transaction.prepare_cached("UPDATE club SET uptime = ?")?.execute([uptime.now()])?;
    transaction.commit()
}
