//! A learned bot's file: a line that names the format, a line of JSON, and then twelve bytes for each
//! weight that training has touched. Those are its number, its value and its sum of squared
//! gradients, little-endian, as one `u32` and two `f32`.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Judge, Learned, Model, Subject};

const MAGIC: &str = "henka bot ";
const VERSION: &str = "1";
/// The largest file, in bytes.
const MAX_BYTES: usize = 32 << 20;

/// What a file says of its model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Heading {
    /// What it was trained for.
    pub subject: Subject,
    /// What judges positions in its search.
    pub judge: Judge,
    /// For how long it has been trained.
    pub seconds: f64,
    /// How many games it has learned from.
    pub games: u64,
    /// In the trial of the two judges, the wins of the value and those of playouts.
    pub trial: [f64; 2],
}

impl Heading {
    pub(super) fn new(subject: Subject) -> Self {
        Self { subject, judge: Judge::Playout, seconds: 0.0, games: 0, trial: [0.0; 2] }
    }
}

impl Learned {
    /// Reads a file, or says what is wrong with it.
    pub fn open(path: &Path) -> Result<Self, String> {
        let bytes = henka_text::read_file(path, MAX_BYTES).map_err(|error| error.to_string())?;
        let (heading, model) = parse(&bytes).map_err(|why| format!("{} {why}", path.display()))?;
        Ok(Self { path: path.to_owned(), heading, model: Arc::new(model) })
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let entries: Vec<_> = self.model.entries().collect();
        let mut heading = serde_json::json!(self.heading);
        heading["weights"] = entries.len().into();
        let mut bytes = format!("{MAGIC}{VERSION}\n{heading}\n").into_bytes();
        for (number, weight, squares) in entries {
            bytes.extend(
                [number, weight.to_bits(), squares.to_bits()].map(u32::to_le_bytes).concat(),
            );
        }
        bytes
    }
}

fn parse(bytes: &[u8]) -> Result<(Heading, Model), &'static str> {
    const DAMAGED: &str = "is damaged or cut short";
    let mut lines = bytes.splitn(3, |byte| *byte == b'\n');
    match lines.next().and_then(|line| line.strip_prefix(MAGIC.as_bytes())) {
        None => return Err("is not a file of `henka train`"),
        Some(version) if version.trim_ascii() != VERSION.as_bytes() => {
            return Err("is from a later release of Henka");
        }
        Some(_) => {}
    }
    let (heading, body) = lines.next().zip(lines.next()).ok_or(DAMAGED)?;
    let heading: serde_json::Value = serde_json::from_slice(heading).map_err(|_| DAMAGED)?;
    let (words, _) = body.as_chunks::<4>();
    let (entries, _) = words.as_chunks::<3>();
    if heading["weights"] != entries.len() || body.len() != entries.len() * 12 {
        return Err(DAMAGED);
    }
    let entries = entries.iter().map(|[number, weight, squares]| {
        (u32::from_le_bytes(*number), f32::from_le_bytes(*weight), f32::from_le_bytes(*squares))
    });
    let model = Model::from_entries(entries).ok_or(DAMAGED)?;
    Ok((serde_json::from_value(heading).map_err(|_| DAMAGED)?, model))
}
