//! The tests of crowds. They are one program, which builds faster than one for each file.

mod common;

mod arrivals;
mod bytes;
mod check;
mod evade;
mod guidance;
mod live;
mod plan;
mod progress;
mod state;
