//! A running `henka serve` on loopback, and a client for it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::harness::Folder;

pub const SERVE: [&str; 6] = ["serve", "--json", "--port", "0", "--data", "club"];
/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    child: Child,
    pub address: String,
    pub organiser: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub text: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!((self.status, &self.json()["ok"]), (200, &json!(true)), "{}", self.text);
        self.json()
    }

    /// The message of a refusal, which must have this status and reason.
    #[track_caller]
    pub fn refused(&self, status: u16, reason: &str) -> String {
        assert_eq!(
            (self.status, &self.json()["reason"]),
            (status, &json!(reason)),
            "{}",
            self.text
        );
        self.json()["message"].as_str().unwrap().to_owned()
    }
}

/// One HTTP exchange. `head` is the request line and any headers.
pub fn exchange(address: &str, head: &str, body: &[u8]) -> io::Result<Reply> {
    let mut stream = TcpStream::connect(address)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let host = if head.contains("Host:") { String::new() } else { format!("Host: {address}\r\n") };
    let head = format!("{head}{host}Connection: close\r\nContent-Length: {}\r\n\r\n", body.len());
    stream.write_all(&[head.as_bytes(), body].concat())?;
    let mut reply = Vec::new();
    // A server that refuses a body unread resets the connection after its reply.
    let read = stream.read_to_end(&mut reply);
    let reply = String::from_utf8_lossy(&reply);
    let cut = || read.err().unwrap_or(io::ErrorKind::UnexpectedEof.into());
    let (head, text) = reply.split_once("\r\n\r\n").ok_or_else(cut)?;
    Ok(Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), text: text.to_owned() })
}

pub fn head(method: &str, path: &str, token: Option<&str>) -> String {
    let token = token.map(|token| format!("Authorization: Bearer {token}\r\n"));
    format!("{method} {path} HTTP/1.1\r\n{}", token.unwrap_or_default())
}

impl Server {
    pub fn start(folder: &Folder) -> Self {
        Self::spawn(folder.command(&SERVE))
    }

    /// A limit on the size of its files, in blocks of 512 bytes, is to the server a full disk.
    #[cfg(unix)]
    pub fn start_with_files_up_to(folder: &Folder, blocks: u32) -> Self {
        let mut command = Command::new("sh");
        command.args(["-c", &format!(r#"trap "" XFSZ; ulimit -f {blocks}; exec "$@""#), "sh"]);
        command.arg(env!("CARGO_BIN_EXE_henka")).args(SERVE).current_dir(folder.path(""));
        Self::spawn(command)
    }

    /// Sends the server a signal, and waits for it to end.
    #[cfg(unix)]
    pub fn stop(mut self, signal: &str) -> std::process::ExitStatus {
        let kill = format!("kill -{signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.child.wait().unwrap()
    }

    pub fn spawn(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::inherit()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let first: Value = serde_json::from_str(&line).unwrap();
        let address = first["url"].as_str().unwrap().strip_prefix("http://").unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{address}");
        Self { child, address, organiser: first["organiser_token"].as_str().unwrap().to_owned() }
    }

    pub fn send(&self, method: &str, path: &str, token: Option<&str>, body: &[u8]) -> Reply {
        exchange(&self.address, &head(method, path, token), body).unwrap()
    }

    pub fn get(&self, path: &str, token: Option<&str>) -> Reply {
        self.send("GET", path, token, b"")
    }

    pub fn post(&self, path: &str, token: Option<&str>, body: Value) -> Reply {
        self.send("POST", path, token, body.to_string().as_bytes())
    }

    pub fn organise(&self, path: &str, body: Value) -> Reply {
        self.post(path, Some(&self.organiser), body)
    }

    /// What the organiser is shown at a route.
    #[track_caller]
    pub fn look(&self, path: &str) -> Value {
        self.get(path, Some(&self.organiser)).ok()
    }

    pub fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, Some(&self.organiser), b"")
    }

    pub fn upload(&self, path: &str, contents: impl AsRef<[u8]>) -> Reply {
        self.send("POST", &format!("/api/files/{path}"), Some(&self.organiser), contents.as_ref())
    }

    pub fn order(&self, order: Value) -> Table<'_> {
        self.table(self.organise("/api/games", order).ok())
    }

    pub fn game(&self, new: &str) -> Table<'_> {
        self.order(json!({ "new": new }))
    }

    pub fn table(&self, keys: Value) -> Table<'_> {
        Table { server: self, keys }
    }
}

/// A server that was not stopped is killed, as by `kill -9`.
impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Table<'a> {
    server: &'a Server,
    pub keys: Value,
}

impl Table<'_> {
    pub fn path(&self, route: &str) -> String {
        format!("/api/games/{}/{route}", self.keys["id"].as_str().unwrap())
    }

    pub fn token(&self, who: &str) -> Option<&str> {
        self.keys["tokens"][who].as_str()
    }

    pub fn get(&self, who: &str, route: &str) -> Reply {
        self.server.get(&self.path(route), self.token(who))
    }

    pub fn post(&self, who: &str, route: &str, body: Value) -> Reply {
        self.server.post(&self.path(route), self.token(who), body)
    }

    pub fn rule(&self, ruling: Value) -> Reply {
        self.server.organise(&self.path("ruling"), json!({ "ruling": ruling }))
    }

    pub fn view(&self, who: &str) -> Value {
        self.get(who, "view").ok()
    }

    pub fn stones(&self, colour: &str) -> Value {
        self.view("referee")["boards"][0]["stones"][colour].clone()
    }

    pub fn act(&self, line: &str) -> Reply {
        let (seat, action) = line.split_once(' ').unwrap();
        self.post(seat, "act", json!({ "action": action }))
    }

    /// Sends actions, separated by commas, that must all be accepted.
    #[track_caller]
    pub fn play(&self, lines: &str) {
        for line in lines.split(", ") {
            self.act(line).ok();
        }
    }

    pub fn watch(&self, who: &str) -> Watcher {
        let stream = TcpStream::connect(&self.server.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let url = format!("ws://{}{}", self.server.address, self.path("live"));
        let (mut socket, _) = tungstenite::client(url, stream).unwrap();
        socket.send(json!({ "token": self.token(who) }).to_string().into()).unwrap();
        let mut watcher = Watcher { socket, frame: json!({}) };
        watcher.push();
        watcher
    }
}

pub struct Watcher {
    socket: WebSocket<TcpStream>,
    /// All the pushes so far, merged.
    pub frame: Value,
}

impl Watcher {
    /// The next push that holds more than the time, without the time; or null once it is closed.
    pub fn push(&mut self) -> Value {
        for _ in 0..12 {
            let text = self.socket.read().and_then(|message| message.into_text());
            let Ok(text) = text else { return Value::Null };
            let mut push: serde_json::Map<_, _> = serde_json::from_str(&text).unwrap();
            self.frame.as_object_mut().unwrap().extend(push.clone());
            push.remove("now");
            if !push.is_empty() {
                return push.into();
            }
        }
        panic!("nothing was pushed after {}", self.frame);
    }

    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) -> &Value {
        while !holds(&self.frame) {
            assert!(!self.push().is_null(), "closed at {}", self.frame);
        }
        &self.frame
    }
}
