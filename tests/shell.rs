//! What a shell expects of a command: a version, completions, man pages and quiet closed pipes.

use crate::harness::Folder;

#[test]
fn the_version_is_the_crates() {
    let run = Folder::new().run(&["--version"]);
    assert_eq!(run.out, format!("henka {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_know_the_variants_and_no_name_that_a_shell_would_run() {
    let folder = Folder::new();
    folder.write("club/tonight.rhai", "//! Tonight");
    folder.write("club/$(mischief).rhai", "//! Mischief");
    for shell in ["bash", "zsh"] {
        let script = folder.run(&["completions", shell, "--variants", "club"]).out;
        let has = |word| script.contains(word);
        assert!(has("--seat") && has("phantom-rengo") && has("tonight"), "{shell}");
        assert!(!has("mischief"), "{shell}");
    }
}

#[test]
fn each_command_has_a_man_page_with_examples() {
    let folder = Folder::new();
    assert!(folder.run(&["man"]).out.contains(".TH henka 1"));
    assert_eq!(folder.run(&["man", "--to", "man1"]).status, 0);
    assert!(folder.read("man1/henka-play.1").contains("henka play atom"));
}

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    let commands = [
        "--help",
        "list",
        "show go",
        "board go",
        "manual reference",
        "check atom --games 1",
        "play --no-record",
        "bench go --seconds 0.01",
        "solve go --set size=1",
        "completions bash",
        "man",
    ];
    for command in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let (folder, arguments) = (Folder::new(), Vec::from_iter(command.split(' ')));
        let output = folder.command(&arguments).stdout(writer).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        let is_quiet = complaint.lines().all(|line| line.starts_with("Still checking"));
        assert!(output.status.success() && is_quiet, "{command}: {complaint}");
    }
}
