//! A heat map on a board.

use std::collections::BTreeMap;

use henka_board::Point;
use henka_scene::Diagram;

use crate::board::{self, Key, Surface};
use crate::canvas::{Canvas, GREY, INK, Paint, Type, WHITE};
use crate::column::Block;
use crate::error::check_length;
use crate::path::{Path, Rect, Xy, xy};
use crate::{Document, PictureError};

/// The room for the board, and the size of the type, in millimetres.
const ROOM: f32 = 90.0;
const EM: f32 = 3.0;
/// The colours of the least and the most heat. They darken evenly, and so survive printing in grey.
const COLD: [f32; 3] = [238.0, 244.0, 252.0];
const HOT: [f32; 3] = [8.0, 48.0, 120.0];

impl Document {
    /// A board with a share from 0 to 1 on some of its points, each as a shade and a percentage.
    pub fn heat_map(
        diagram: &Diagram,
        shares: &BTreeMap<Point, f64>,
        caption: &str,
    ) -> Result<Self, PictureError> {
        check_length([caption])?;
        let most = shares.values().copied().fold(f64::MIN_POSITIVE, f64::max);
        let overlay = |canvas: &mut Canvas, point: Point, at: Xy| {
            let Some(share) = shares.get(&point) else { return };
            let heat = (share / most) as f32;
            let tile = Path::rounded_rect(Rect::square(at, 0.8), 0.12);
            canvas.draw(tile, Paint::fill(&shade(heat)).edged(&shade(1.0), 0.015));
            let figure = if *share < 0.005 { "<1".into() } else { format!("{:.0}", share * 100.0) };
            let ink = if heat > 0.5 { WHITE } else { INK };
            let style = Type::new(0.38).bold().coloured(ink).centred();
            canvas.write(&figure, at, style.within(0.68, &figure));
        };
        let board = board::draw_with(diagram, &Key::of([diagram]), Surface::Wood, overlay);
        let mut page = Block::column(ROOM);
        page.push(board.fitted(xy(ROOM, ROOM * 1.5), 14.0));
        page.skip(EM * 0.7);
        page.write(caption, Type::new(EM).coloured(GREY).centred());
        Ok(Self::new(caption, [page.padded(EM)]).for_a_paper())
    }
}

fn shade(heat: f32) -> String {
    let [red, green, blue] = [0, 1, 2].map(|at| (COLD[at] + (HOT[at] - COLD[at]) * heat) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
