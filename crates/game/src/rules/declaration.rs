//! What a rule says about itself before a game begins.

use henka_stones::{Colour, Colours};

use crate::{OptionSpec, Options, SeatSpec, Value, Verb};

/// A rule's options, verbs, seats and claims.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Declaration {
    /// The rules that it builds on, by name or path.
    pub builds_on: Vec<String>,
    /// The options that it adds.
    pub options: Vec<OptionSpec>,
    /// Defaults that it gives to options, its own or others'.
    pub preferred: Vec<(String, Value)>,
    /// Values that follow from what the players set. They beat any default.
    pub implied: Vec<(String, Value)>,
    /// Values that it cannot work without.
    pub fixed: Vec<(String, Value)>,
    /// Options that mean nothing under it.
    pub dropped: Vec<String>,
    /// The verbs that it adds.
    pub verbs: Vec<Verb>,
    /// Its seats. If any plays, they replace the default of one seat to a colour.
    pub seats: Vec<SeatSpec>,
    /// How many colours play, if it says.
    pub colours: Option<usize>,
    /// How many boards there are, if it says.
    pub boards: Option<usize>,
    /// The sizes of the boards that lie side by side under one turn order, if it says.
    pub sizes: Vec<String>,
    /// The slots that it owns besides those that its hooks imply.
    pub claims: Vec<String>,
    /// What it cannot do without.
    pub needs: Vec<String>,
    /// What a game no longer has under it.
    pub takes_away: Vec<String>,
    /// The colour that wins on equal scores.
    pub ties_go_to: Option<Colour>,
    /// What it printed for its author.
    pub printed: Vec<String>,
}

/// What is known of the game so far. Rules are asked again until no answer changes.
#[derive(Debug, Clone)]
pub struct Known {
    /// The options declared so far, with their values.
    pub options: Options,
    /// The colours that play.
    pub colours: Colours,
}
