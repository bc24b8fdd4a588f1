//! Running the `henka` command as its users do.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder in which `henka` runs, and which is also its home.
pub struct Folder(TempDir);

/// What a command did.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("."))).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_henka"));
        command.args(args).current_dir(self.0.path()).env("HOME", self.0.path());
        command.env_remove("XDG_DATA_HOME").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_with_input(args, "")
    }

    pub fn run_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // A command may stop reading early, and may write before it has read everything.
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn referee(&self) -> Referee {
        let mut child = self.command(&["referee"]).stderr(Stdio::null()).spawn().unwrap();
        Referee { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }
}

impl Run {
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }
}

/// A running `henka referee`.
pub struct Referee {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Referee {
    /// The reply to a line, as it was written.
    pub fn raw(&mut self, line: &str) -> String {
        self.child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        reply
    }

    pub fn ask(&mut self, line: &str) -> Value {
        serde_json::from_str(&self.raw(line)).unwrap()
    }

    /// Sends lines that must all be accepted, and returns the last reply.
    pub fn ok(&mut self, lines: &str) -> Value {
        let replies = lines.lines().map(|line| {
            let reply = self.ask(line);
            assert_eq!(reply["ok"], true, "{line}: {reply}");
            reply
        });
        replies.reduce(|_, last| last).unwrap()
    }

    /// Sends a line that must be refused for this reason, and returns the message.
    pub fn refused(&mut self, line: &str, reason: &str) -> String {
        let reply = self.ask(line);
        assert_eq!(reply["reason"], reason, "{line}: {reply}");
        reply["message"].as_str().unwrap().to_owned()
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.child.wait().unwrap();
    }
}
