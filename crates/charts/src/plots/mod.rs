//! The kinds of chart. Each turns its values and a width into a drawing.

mod chains;
mod columns;
mod curves;
mod heat;
mod map;
mod rows;

pub use self::{
    chains::Chain,
    columns::Columns,
    curves::Curves,
    heat::{Heat, HeatRow},
    map::{Map, MapMove, MapStep},
    rows::{Bars, Rows},
};
use super::{axes::HEIGHT, marks::Drawing};

pub enum Plot {
    Columns(Columns),
    Rows(Rows),
    Heat(Heat),
    Curves(Curves),
    Chains(Vec<Chain>),
    Map(Map),
    Table,
    Absent(String),
}

impl Plot {
    pub fn draw(&self, width: f64) -> Drawing {
        let mut drawing = Drawing::new(width);
        match self {
            Plot::Columns(columns) => columns.draw(&mut drawing, HEIGHT),
            Plot::Rows(rows) => rows.draw(&mut drawing),
            Plot::Heat(heat) => heat.draw(&mut drawing),
            Plot::Curves(curves) => curves.draw(&mut drawing),
            Plot::Chains(chains) => chains::draw(chains, &mut drawing),
            Plot::Map(map) => map.draw(&mut drawing),
            Plot::Table | Plot::Absent(_) => {}
        }
        drawing
    }
}
