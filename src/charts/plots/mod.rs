//! The kinds of chart. Each turns its values and a width into a drawing.

mod columns;
mod curves;
mod heat;
mod rows;

pub use self::{
    columns::Columns,
    curves::Curves,
    heat::{Heat, HeatRow},
    rows::{Bars, Rows},
};
use super::marks::Drawing;

pub enum Plot {
    Columns(Columns),
    Rows(Rows),
    Heat(Heat),
    Curves(Curves),
    Table,
    Absent(String),
}

impl Plot {
    pub fn draw(&self, width: f64) -> Drawing {
        let mut drawing = Drawing::new(width);
        match self {
            Plot::Columns(columns) => columns.draw(&mut drawing),
            Plot::Rows(rows) => rows.draw(&mut drawing),
            Plot::Heat(heat) => heat.draw(&mut drawing),
            Plot::Curves(curves) => curves.draw(&mut drawing),
            Plot::Table | Plot::Absent(_) => {}
        }
        drawing
    }
}
