//! The author's loop: the club's folder, `henka new`, the manual, and what has been promised to stay.

mod folder;
mod starting;
