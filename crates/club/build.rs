//! Rebuilds a release when a file of the web client is added or changed. A development build reads
//! changed files from disk.

fn main() {
    let is_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rerun-if-changed={}", if is_release { "web" } else { "build.rs" });
}
