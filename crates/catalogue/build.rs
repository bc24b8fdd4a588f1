//! Rebuilds the crate when a file that it embeds is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=../../variants");
    println!("cargo::rerun-if-changed=../../scripts");
}
