//! What is said about reading a file.
