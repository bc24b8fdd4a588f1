//! What the studio's pages ask of the server. Only drafts are stored. The live board has no table:
//! its game is played again from the request each time.

mod drafts;
mod printing;
mod sharing;
mod studies;
mod trace;
mod trial;
mod work;

pub use drafts::{Draft, Drafts};
pub use printing::pdf;
pub use sharing::{contents, load, pack};
pub use studies::Studies;
pub use trial::Trial;
pub use work::Work;
