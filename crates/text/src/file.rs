//! Reading a file of bounded size.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Nothing has this path.
    #[error("cannot read {}: there is no such file", .0.display())]
    Missing(PathBuf),
    /// The path names a folder.
    #[error("cannot read {}: it is a folder, not a file", .0.display())]
    Folder(PathBuf),
    /// The file holds more than this many bytes.
    #[error("cannot read {}: it is larger than the limit of {}", .0.display(), size(*.1))]
    TooLarge(PathBuf, usize),
    /// The system gave another reason.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Other(PathBuf, io::Error),
}

/// The bytes of a file that holds at most `limit` of them. Reading stops at the first byte past
/// the limit, so an endless pipe or device is refused too.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    let failed = |cause: io::Error| match cause.kind() {
        io::ErrorKind::NotFound => ReadError::Missing(path.into()),
        _ => ReadError::Other(path.into(), cause),
    };
    let metadata = path.metadata().map_err(failed)?;
    if metadata.is_dir() {
        return Err(ReadError::Folder(path.into()));
    }
    if metadata.len() > limit as u64 {
        return Err(ReadError::TooLarge(path.into(), limit));
    }
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(failed)?;
    file.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() > limit {
        return Err(ReadError::TooLarge(path.into(), limit));
    }
    Ok(bytes)
}

/// A size in the largest unit that states it exactly.
fn size(bytes: usize) -> String {
    let units = [(1 << 20, "MiB"), (1_000_000, "MB"), (1 << 10, "KiB"), (1000, "kB")];
    let exact = units.into_iter().find(|&(unit, _)| bytes >= unit && bytes.is_multiple_of(unit));
    let (unit, name) = exact.unwrap_or((1, "bytes"));
    format!("{} {name}", bytes / unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(path: &str, limit: usize) -> String {
        read_file(Path::new(path), limit).unwrap_err().to_string()
    }

    #[test]
    fn a_file_may_be_as_large_as_the_limit_and_no_larger() {
        let bytes = include_bytes!("../Cargo.toml");
        assert_eq!(read_file(Path::new("Cargo.toml"), bytes.len()).unwrap(), bytes);
        assert!(refusal("Cargo.toml", bytes.len() - 1).contains("larger than the limit"));
    }

    #[test]
    fn a_refusal_names_the_path_and_the_cause() {
        assert_eq!(refusal("nothing.sgf", 9), "cannot read nothing.sgf: there is no such file");
        assert_eq!(refusal("src", 9), "cannot read src: it is a folder, not a file");
    }

    #[test]
    #[cfg(unix)]
    fn an_endless_device_is_refused() {
        assert!(refusal("/dev/zero", 2048).ends_with("larger than the limit of 2 KiB"));
    }
}
