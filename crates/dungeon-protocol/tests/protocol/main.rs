//! The lines, the reader and the loop. They are one binary, so that a mutant is linked once.

mod blocking;
mod game;
mod lines;
mod reader;
