//! What is said in reports and exports.
