//! The studio's drafts. Saving one adds a version, and never changes an earlier one.

use rusqlite::{Row, params};

use crate::{DiskError, Store};

/// So many of a draft's latest versions are all kept. Of the older ones, the last of each
/// stretch of so many milliseconds is.
const ALL_KEPT: u64 = 200;
const STRETCH: u64 = 60_000;

/// A draft as it was saved once.
pub struct DraftVersion {
    /// The draft's id.
    pub id: String,
    /// The version's number, from 1.
    pub version: u64,
    /// When it was saved, in milliseconds since 1970.
    pub saved: u64,
    /// Its contents.
    pub text: String,
}

fn version(row: &Row) -> rusqlite::Result<DraftVersion> {
    Ok(DraftVersion {
        id: row.get(0)?,
        version: row.get(1)?,
        saved: row.get(2)?,
        text: row.get(3)?,
    })
}

impl Store {
    /// Adds a version to a draft, which may be a new one, unless its latest has this text.
    pub fn save_draft(&self, id: String, saved: u64, text: String) -> Result<(), DiskError> {
        let add = "WITH latest AS \
                       (SELECT version, text FROM drafts WHERE id = ?1 ORDER BY version DESC LIMIT 1) \
                   INSERT INTO drafts SELECT ?1, 1 + ifnull((SELECT version FROM latest), 0), ?2, ?3 \
                   WHERE ?3 IS NOT (SELECT text FROM latest)";
        let thin = "DELETE FROM drafts WHERE id = ?1 \
                    AND version <= (SELECT max(version) FROM drafts WHERE id = ?1) - ?2 \
                    AND version NOT IN (SELECT max(version) FROM drafts WHERE id = ?1 GROUP BY saved / ?3)";
        self.writer.write(move |db| {
            db.execute(add, params![id, saved, text])?;
            db.execute(thin, params![id, ALL_KEPT, STRETCH]).map(drop)
        })
    }

    /// The latest version of every draft, newest first.
    pub fn drafts(&self) -> Result<Vec<DraftVersion>, DiskError> {
        let query =
            "SELECT id, max(version), saved, text FROM drafts GROUP BY id ORDER BY saved DESC";
        self.rows(query, [], version)
    }

    /// A version of a draft, or without a number its latest.
    pub fn draft(&self, id: &str, number: Option<u64>) -> Result<Option<DraftVersion>, DiskError> {
        let query = "SELECT id, version, saved, text FROM drafts \
                     WHERE id = ?1 AND version = ifnull(?2, version) ORDER BY version DESC LIMIT 1";
        Ok(self.rows(query, params![id, number], version)?.pop())
    }

    /// The number and the time of each version of a draft, newest first.
    pub fn draft_history(&self, id: &str) -> Result<Vec<(u64, u64)>, DiskError> {
        let query = "SELECT version, saved FROM drafts WHERE id = ? ORDER BY version DESC";
        self.rows(query, [id], |row| row.try_into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_versions_thin_out_to_the_last_of_each_minute() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path(), "token").unwrap();
        for second in 0..150 + ALL_KEPT {
            store.save_draft("a".to_owned(), second * 1000, second.to_string()).unwrap();
        }
        let seconds = store.draft_history("a").unwrap().into_iter().map(|(_, saved)| saved / 1000);
        assert!(seconds.rev().eq([59, 119].into_iter().chain(150..150 + ALL_KEPT)));
    }
}
