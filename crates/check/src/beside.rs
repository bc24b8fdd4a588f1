//! Paths as a file of tests means them: from its own folder.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use henka_game::{Library, Refusal, Rule, Source, Value};

/// A library that looks in one folder first. There a script also answers to its bare name, so a
/// scenario tests the script that lies beside it.
pub(crate) struct Beside {
    library: Arc<dyn Library>,
    folder: PathBuf,
}

impl Beside {
    pub fn file(file: &Path, library: &Arc<dyn Library>) -> Arc<dyn Library> {
        Arc::new(Self { library: library.clone(), folder: folder_of(file).to_owned() })
    }
}

impl Library for Beside {
    fn base(&self) -> &str {
        self.library.base()
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        let is_bare_rule = format == Source::RULE && !Source::is_path(name);
        let path = self.folder.join(format!("{name}{}", if is_bare_rule { ".rhai" } else { "" }));
        let is_here = match is_bare_rule {
            true => name != self.base() && path.is_file(),
            false => name.contains(['.', '/', '\\']) || path.is_file(),
        };
        if !is_here {
            return self.library.find(format, name);
        }
        let source = self.library.find(format, &path.to_string_lossy())?;
        Ok(Source { name: name.to_owned(), ..source })
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        self.library.compile(source)
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        self.library.parse(source)
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The way to an existing file from the folder of another file.
pub(crate) fn path_from(file: &Path, target: &Path) -> Option<String> {
    let target = target.canonicalize().ok().filter(|target| target.is_file())?;
    let folder = folder_of(file);
    let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder)).ok()?;
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(target.components().skip(shared)).collect();
    Some(way.to_string_lossy().into_owned())
}
