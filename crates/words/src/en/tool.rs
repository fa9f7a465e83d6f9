//! What the command-line tool says.
