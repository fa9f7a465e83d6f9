//! A tone is a CSS class that sets a colour.

const MILESTONE_TONES: [&str; 12] =
    ["m0", "m1", "m2", "m3", "m4", "m5", "m6", "m7", "m8", "m9", "m10", "m11"];

/// These are as many groups as can be told apart by colour.
pub const GROUP_TONES: [&str; 6] = ["g0", "g1", "g2", "g3", "g4", "g5"];
pub const ACCENT: &str = "tone-accent";
pub const NEUTRAL: &str = "tone-neutral";
pub const INK: &str = "tone-ink";

/// The colour of a milestone, of the lines waiting there, and of the step that leaves it.
pub fn milestone_tone(index: usize) -> &'static str {
    MILESTONE_TONES[index % MILESTONE_TONES.len()]
}
