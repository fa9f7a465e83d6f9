//! The pack's colours. They are those of the page's light theme, since paper has no dark one.

pub const INK: u32 = 0x191e28;
pub const MUTED: u32 = 0x5a6373;
pub const LINE: u32 = 0xe2e5ea;
pub const ACCENT: u32 = 0x2f55c8;
pub const GOOD: u32 = 0x0b7050;
pub const WARN: u32 = 0x875200;
pub const BAD: u32 = 0xb3261e;
const NEUTRAL: u32 = 0x98a1b0;
/// For the bars of months outside the period.
pub const FADED: u32 = 0xb4c3ef;
pub const FADED_TONE: &str = "tone-faded";

/// By the names that the style sheet knows them by.
pub const NAMED: [(&str, u32); 8] = [
    ("ink", INK),
    ("muted", MUTED),
    ("line", LINE),
    ("accent", ACCENT),
    ("good", GOOD),
    ("warn", WARN),
    ("bad", BAD),
    ("neutral", NEUTRAL),
];

const MILESTONES: [u32; 12] = [
    0x56b4e9, 0x009e73, 0xe69f00, 0xcc79a7, 0x0072b2, 0xd55e00, 0xcfc22a, 0x882255, 0x44bb99,
    0x999933, 0xaa4499, 0x77aadd,
];

/// Every tone that a pack draws in, with its colour.
pub fn tones() -> impl Iterator<Item = (&'static str, u32)> {
    use milepost_charts::tones;
    let of_milestones = (0..).map(tones::milestone_tone).zip(MILESTONES);
    [(tones::ACCENT, ACCENT), (tones::NEUTRAL, NEUTRAL), (tones::INK, INK), (FADED_TONE, FADED)]
        .into_iter()
        .chain(of_milestones)
}

pub fn of_tone(tone: &str) -> u32 {
    tones().find(|(own, _)| *own == tone).map_or(ACCENT, |(_, colour)| colour)
}
