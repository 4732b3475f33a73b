//! A solver for yukicoder No.624.

mod codes;

pub use codes::CodeSet;
