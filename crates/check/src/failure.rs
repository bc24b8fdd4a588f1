//! A test that failed, and where.

use std::fmt;
use std::path::PathBuf;

/// What went wrong at a line of a scenario file or a snapshot.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Failure {
    /// The file.
    pub file: PathBuf,
    /// The line, from 1, or 0 if the whole file is at fault.
    pub line: usize,
    /// The name of the scenario, if it has one.
    pub scenario: String,
    /// What was expected and what was found. It may hold boards, on further lines.
    pub message: String,
}

impl Failure {
    pub(crate) fn new(file: impl Into<PathBuf>, line: usize, message: impl ToString) -> Self {
        Self { file: file.into(), line, scenario: String::new(), message: message.to_string() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut text = self.file.display().to_string();
        if self.line > 0 {
            text += &format!(":{}", self.line);
        }
        text += &format!(": {}\n{}", self.scenario, indented(&self.message));
        let printable = |it: char| if it.is_control() && it != '\n' { ' ' } else { it };
        let text: String = text.replacen(" \n", "\n", 1).chars().map(printable).collect();
        out.write_str(text.trim_end())
    }
}

/// Every line that is not blank, moved right by four spaces.
pub(crate) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}
