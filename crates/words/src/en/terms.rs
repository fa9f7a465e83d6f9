//! The names of the things that Milepost knows.

use milepost_model::{Kind, Role, query::Dimension, report::quality::Topic};

pub fn kind(kind: Kind) -> &'static str {
    kind.label()
}

pub fn role(role: &Role) -> String {
    role.label()
}

pub fn dimension(dimension: &Dimension) -> &str {
    dimension.label()
}

pub fn topic(topic: Topic) -> String {
    topic.title()
}
