//! Secrets, and names that cannot be guessed.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::{Fault, Result};

/// Thirty-two letters that are hard to mistake for each other, so five bits each.
const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

/// So many letters from the system's source of randomness.
pub fn random_word(length: usize) -> Result<String> {
    let mut bytes = vec![0; length];
    getrandom::fill(&mut bytes).map_err(Fault::internal)?;
    Ok(bytes.iter().map(|byte| char::from(LETTERS[usize::from(byte % 32)])).collect())
}

/// A random number of 53 bits, which any reader of JSON keeps exactly.
pub fn random_seed() -> Result<u64> {
    Ok(getrandom::u64().map_err(Fault::internal)? >> 11)
}

/// A secret of 130 bits.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Token(pub String);

impl Token {
    pub fn new() -> Result<Self> {
        random_word(26).map(Self)
    }

    /// Takes the same time however many letters are right.
    pub fn is(&self, claim: &str) -> bool {
        let differences = self.0.bytes().zip(claim.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        !claim.is_empty() && self.0.len() == claim.len() && std::hint::black_box(differences) == 0
    }
}

impl fmt::Display for Token {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
