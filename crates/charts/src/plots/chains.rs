//! A row for each sequence: a bar for its share, and its steps as a chain of tags.

use crate::{
    marks::{Drawing, Path, Rect},
    text,
    tones::ACCENT,
};

const TAG_HEIGHT: f64 = 20.0;
const TAG_PADDING: f64 = 6.0;
/// Between two tags, with room for an arrowhead.
const LINK: f64 = 14.0;
const LINE_PITCH: f64 = 24.0;
const ROW_PADDING: f64 = 8.0;

pub struct Chain {
    /// Each one's name and tone.
    pub steps: Vec<(String, &'static str)>,
    /// From 0 to 1.
    pub share: f64,
    pub share_label: String,
    pub figures: String,
}

pub(super) fn draw(chains: &[Chain], drawing: &mut Drawing) {
    drawing.items_run_down = true;
    let width = drawing.width;
    // The shares are bold, which is wider than the ruler measures.
    let share_room = text::widest(chains.iter().map(|it| &*it.share_label)) * 1.15;
    let figure_room = text::widest(chains.iter().map(|it| &*it.figures));
    let bar_room = (width - share_room - figure_room - 20.0).max(16.0);
    let longest = chains.iter().fold(0.0, |most, it| it.share.max(most));
    let [mut bars, mut rules, mut links]: [Path; 3] = Default::default();
    let mut top = 0.0;
    for (row, chain) in chains.iter().enumerate() {
        rules.start((0.0, top + 0.5)).line((width, top + 0.5));
        let y = top + ROW_PADDING + 8.0;
        drawing.label("end strong", (share_room, y), &chain.share_label);
        let length = (bar_room * chain.share / longest).max(1.0);
        bars.rect(Rect { x: share_room + 8.0, y: y - 4.0, width: length, height: 8.0 });
        let room = width - share_room - bar_room - 12.0;
        drawing.label("end", (width - 2.0, y), &text::fit(&chain.figures, room));
        let bottom = tags(drawing, &mut links, &chain.steps, y + 12.0) + ROW_PADDING + 2.0;
        drawing.target(row, 0, Rect::between((0.0, top), (width, bottom)), None);
        top = bottom;
    }
    drawing.height = top;
    drawing.shape("grid", "", rules);
    drawing.shape("bar", ACCENT, bars);
    drawing.shape("arrow", "", links);
}

/// Wraps the tags from `top` down, and gives where they end.
fn tags(drawing: &mut Drawing, links: &mut Path, steps: &[(String, &str)], top: f64) -> f64 {
    let mut tag = Rect { x: 0.5, y: top + 0.5, width: 0.0, height: TAG_HEIGHT };
    for (at, (name, tone)) in steps.iter().enumerate() {
        let name = text::fit(name, drawing.width / 2.0);
        let width = (text::width(&name) + 2.0 * TAG_PADDING).round();
        if at > 0 {
            tag.x = tag.right() + LINK;
            if tag.x + width > drawing.width {
                (tag.x, tag.y) = (LINK + 0.5, tag.y + LINE_PITCH);
            }
            links.arrowhead((tag.x - 5.0, tag.middle().1), (1.0, 0.0));
        }
        tag.width = width;
        drawing.shape("tag", tone, Path::of_rect(tag));
        drawing.label("middle", tag.middle(), &name);
    }
    tag.bottom() - 0.5
}
