//! Steps in a column, with an arrow for each move. A move to the next step goes straight down. Any
//! other leaves by a port of its own, where its label is, so that no two labels can overlap.

use milepost_model::Arrange;

use crate::{
    marks::{Drawing, Path, Rect},
    text,
};

const LEAST_HEIGHT: f64 = 40.0;
const GAP: f64 = 28.0;
const PORT_PITCH: f64 = 18.0;
const WEIGHTS: [&str; 3] = ["arrow", "arrow medium", "arrow heavy"];

pub struct Map {
    pub steps: Vec<MapStep>,
    pub moves: Vec<MapMove>,
}

impl Map {
    /// The series of the marks that are steps, and of those that are moves.
    pub const STEPS: usize = 0;
    pub const MOVES: usize = 1;
}

pub struct MapStep {
    pub name: String,
    pub figure: String,
    pub tone: &'static str,
}

pub struct MapMove {
    pub from: usize,
    pub to: usize,
    /// From 0 to 1.
    pub share: f64,
    pub label: String,
}

impl MapMove {
    pub fn is_direct(&self) -> bool {
        self.to == self.from + 1
    }
}

/// One end of a move that isn't direct.
struct Port {
    step: usize,
    /// The step at the other end.
    other: usize,
    item: usize,
    is_exit: bool,
}

impl Map {
    pub(super) fn draw(&self, drawing: &mut Drawing) {
        drawing.items_run_down = true;
        let detours = || self.moves.iter().enumerate().filter(|(_, it)| !it.is_direct());
        let lanes = lanes(&self.moves);
        let lane_count = lanes.iter().max().map_or(0.0, |&last| last as f64 + 1.0);
        let label_room = text::widest(detours().map(|(_, it)| &*it.label)) + 24.0;
        let names = self.steps.iter().flat_map(|it| [&*it.name, &*it.figure]);
        let width = (text::widest(names) + 24.0).max(150.0).min(drawing.width * 0.44).round();
        let lane_pitch = ((drawing.width - width - label_room) / lane_count.max(1.0)).min(22.0);
        let used = width
            + if detours().next().is_some() { label_room + lane_pitch * lane_count } else { 0.0 };
        let left = ((drawing.width - used) / 2.0).max(0.0).floor() + 0.5;

        let (boxes, ends) = self.place(Rect { x: left, y: 0.5, width, height: 0.0 });
        drawing.height = boxes.last().map_or(0.0, |last| last.bottom() + 1.0);
        for (item, (step, &area)) in self.steps.iter().zip(&boxes).enumerate() {
            let (x, y) = area.middle();
            drawing.shape("tag", step.tone, Path::of_rect(area));
            drawing.label("middle strong", (x, y - 8.0), &text::fit(&step.name, width - 12.0));
            drawing.label("middle", (x, y + 8.0), &step.figure);
            drawing.target(item, Map::STEPS, area, None);
        }
        for (item, it) in self.moves.iter().enumerate() {
            let (from, to) = (boxes[it.from], boxes[it.to]);
            let [mut line, mut head]: [Path; 2] = Default::default();
            let label = if it.is_direct() {
                let x = left + 24.0;
                line.start((x, from.bottom())).line((x, to.y - 2.0));
                head.arrowhead((x, to.y - 2.0), (0.0, 1.0));
                (x + 10.0, from.bottom() + GAP / 2.0)
            } else {
                let [entry, exit] = ends[item];
                let lane = from.right() + label_room + (lane_pitch * lanes[item] as f64).round();
                let resumes = from.right() + text::width(&it.label) + 16.0;
                line.start((from.right(), exit)).line((from.right() + 7.0, exit));
                line.start((resumes, exit)).line((lane, exit)).line((lane, entry));
                line.line((to.right() + 2.0, entry));
                head.arrowhead((to.right() + 2.0, entry), (-1.0, 0.0));
                (from.right() + 12.0, exit)
            };
            let weight = WEIGHTS[usize::from(it.share >= 0.1) + usize::from(it.share >= 0.5)];
            drawing.shape(weight, if it.to <= it.from { "back" } else { "" }, line);
            drawing.shape(weight, "", head);
            drawing.label("", label, &it.label);
            let corner = (label.0 + text::width(&it.label) + 4.0, label.1 + 9.0);
            drawing.target(
                item,
                Map::MOVES,
                Rect::between((label.0 - 4.0, label.1 - 9.0), corner),
                None,
            );
        }
    }

    /// Each step's box, as tall as its ports need, and the heights at which each move enters and leaves.
    fn place(&self, mut area: Rect) -> (Vec<Rect>, Vec<[f64; 2]>) {
        let mut ports = Vec::new();
        for (item, it) in self.moves.iter().enumerate().filter(|(_, it)| !it.is_direct()) {
            ports.push(Port { step: it.from, other: it.to, item, is_exit: true });
            ports.push(Port { step: it.to, other: it.from, item, is_exit: false });
        }
        // Those that lead up come first, and the nearest are outermost, so that few arrows cross.
        ports.arrange_by_key(|it| (it.other.cmp(&it.step), usize::MAX - it.other));
        let (mut boxes, mut ends) = (Vec::new(), vec![[0.0; 2]; self.moves.len()]);
        for step in 0..self.steps.len() {
            let own = || ports.iter().filter(|port| port.step == step);
            let room = PORT_PITCH * own().count() as f64;
            area.height = room.max(LEAST_HEIGHT);
            for (nth, port) in own().enumerate() {
                let y = area.middle().1 - room / 2.0 + PORT_PITCH * (nth as f64 + 0.5);
                ends[port.item][usize::from(port.is_exit)] = y;
            }
            boxes.push(area);
            area.y = area.bottom() + GAP;
        }
        (boxes, ends)
    }
}

/// For each move, the innermost lane that is free along its way. Short moves choose first.
fn lanes(moves: &[MapMove]) -> Vec<usize> {
    let mut turns: Vec<usize> = (0..moves.len()).filter(|&it| !moves[it].is_direct()).collect();
    turns.arrange_by_key(|&it| moves[it].from.abs_diff(moves[it].to));
    let span = |it: usize| (moves[it].from.min(moves[it].to), moves[it].from.max(moves[it].to));
    let mut lanes = vec![0; moves.len()];
    for (turn, &item) in turns.iter().enumerate() {
        let meets = |other: usize| span(other).0 <= span(item).1 && span(item).0 <= span(other).1;
        while turns[..turn].iter().any(|&other| lanes[other] == lanes[item] && meets(other)) {
            lanes[item] += 1;
        }
    }
    lanes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_share_a_lane_only_where_they_never_meet() {
        let moves = [(0, 5), (0, 2), (0, 1), (4, 3), (2, 2)];
        let moves = moves.map(|(from, to)| MapMove { from, to, share: 0.0, label: String::new() });
        assert_eq!(lanes(&moves), [2, 1, 0, 0, 0]);
    }
}
