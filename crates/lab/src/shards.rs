//! The games of several shards, read as those of one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use henka_text::listed;

use crate::Shard;
use crate::error::{Result, refuse};
use crate::folder::{JOURNAL, MANIFEST};
use crate::journal::{Heading, Journal};
use crate::manifest::Manifest;
use crate::schedule::Job;
use crate::setting::Setting;
use crate::supply::{Receiver, Supply};

/// Each shard's folder and journal, in order.
pub struct Shards(Vec<(PathBuf, Journal)>);

impl Shards {
    /// Opens folders that hold every shard of one experiment, once.
    pub fn open(folders: &[PathBuf]) -> Result<(Manifest, Self)> {
        let Some(first) = folders.first() else { refuse!("name the folders of the shards") };
        let (manifest, Shard { count, .. }) = read(first)?;
        let mut found = BTreeMap::new();
        for folder in folders {
            let (name, first, (other, shard)) = (folder.display(), first.display(), read(folder)?);
            if other != manifest {
                refuse!(
                    "{name} is from another experiment than {first}: {}",
                    manifest.differences(&other)
                );
            }
            if shard.count != count {
                refuse!("{name} is shard {shard}, but {first} is one of {count}");
            }
            if let Some(twin) = found.insert(shard.index, folder) {
                refuse!("shard {shard} is doubled: it is in {} and in {name}", twin.display());
            }
        }
        let mut missing = (1..=count).filter(|index| !found.contains_key(index));
        let mut names: Vec<_> =
            missing.by_ref().take(8).map(|it| format!("{it}/{count}")).collect();
        names.extend(Some(missing.count()).filter(|more| *more > 0).map(|it| format!("{it} more")));
        match &names[..] {
            [] => {}
            [only] => refuse!("shard {only} is missing"),
            _ => refuse!("shards {} are missing", listed(names, "and")),
        }
        let open = |folder: &PathBuf| (folder.clone(), Journal::of_shard(&folder.join(JOURNAL)));
        Ok((manifest, Self(found.into_values().map(open).collect())))
    }
}

fn read(folder: &Path) -> Result<(Manifest, Shard)> {
    if !folder.join(JOURNAL).is_file() {
        refuse!("{} is not the folder of a shard: it has no {JOURNAL}", folder.display());
    }
    let manifest = Manifest::read(&folder.join(MANIFEST))?;
    let heading = Heading::read(&folder.join(JOURNAL))?;
    if heading.experiment != manifest.id() {
        refuse!("the games in {} are from another experiment than its manifest", folder.display());
    }
    Ok((manifest, heading.shard))
}

impl Supply for Shards {
    fn deliver(
        &mut self,
        _: &[Setting],
        jobs: impl Iterator<Item = Job>,
        receive: Receiver,
    ) -> Result {
        for job in jobs {
            // Every shard scouts for itself. Unless a bot has chance of its own, they agree.
            let is_scouting = job.number < 0;
            let owner = Shard::of(job, self.0.len() as u64).index as usize - 1;
            let holders = if is_scouting { &mut self.0[..] } else { &mut self.0[owner..=owner] };
            let mut copies = Vec::new();
            for (folder, journal) in holders {
                let played = if journal.has(job.number)? { journal.take(job.number) } else { None };
                let Some(played) = played else {
                    refuse!(
                        "the shard in {} is not finished; run it again to resume it",
                        folder.display()
                    );
                };
                copies.push(played);
            }
            if copies.iter().any(|played| played.end != copies[0].end) {
                refuse!(
                    "the shards scouted differently, so a bot does not play the same game twice"
                );
            }
            receive(job, copies.swap_remove(0))?;
        }
        Ok(())
    }
}
