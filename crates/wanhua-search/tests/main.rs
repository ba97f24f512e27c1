//! The tests of the general search. They are one program, which builds faster than one for each file.

mod common;

mod strategies;
mod textbooks;
mod theory;
mod vast;
