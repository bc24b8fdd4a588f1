//! Charts for papers: estimates with their intervals, curves and histograms.
//!
//! Series differ in marker or dash as well as in colour, so a chart survives printing in grey.

mod scale;

use henka_text::clipped;

use crate::canvas::{Canvas, GREY, INK, Paint, Type, WHITE};
use crate::column::Block;
use crate::error::check_length;
use crate::path::{Path, Rect, Xy, xy};
use crate::{Document, PictureError};
use scale::Scale;

/// A chart's width, its frame's usual height and its type, in millimetres: 8.5 points.
const WIDTH: f32 = 140.0;
const HEIGHT: f32 = 62.0;
const EM: f32 = 3.0;
/// The least height of one histogram among several.
const LOWEST_PANEL: f32 = 15.0;
const GRID: &str = "#e6e3de";
/// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// All that a chart shows.
#[derive(Debug, Clone, Default)]
pub struct Chart {
    /// The file's title. It is not drawn, since a paper sets its own captions.
    pub title: String,
    /// The axis that runs to the right.
    pub across: Axis,
    /// The axis that runs upwards, or if it has names, downwards.
    pub up: Axis,
    /// How the series are drawn.
    pub look: Look,
    /// The data. Two or more series get a key.
    pub series: Vec<Series>,
}

/// One axis of a chart.
#[derive(Debug, Clone, Default)]
pub struct Axis {
    /// What it measures.
    pub label: String,
    /// What follows each number: `%`.
    pub unit: &'static str,
    /// If there are any, the names that the values 0, 1, 2 and so on stand for.
    pub names: Vec<String>,
    /// Values that it reaches, whatever the data.
    pub spans: Vec<f64>,
    /// Whether its ticks keep to whole numbers.
    pub whole: bool,
    /// A value to mark with a dashed line.
    pub guide: Option<f64>,
}

/// How a chart's data are drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Look {
    /// A marker for each datum, with a bar for its interval.
    #[default]
    Markers,
    /// The same, joined by lines.
    Lines,
    /// A histogram for each series, one under another. Each datum is a bin, whose interval across is its width.
    Bins,
}

/// Data that belong together.
#[derive(Debug, Clone, Default)]
pub struct Series {
    /// What the key calls it.
    pub name: String,
    /// What was measured.
    pub data: Vec<Datum>,
    /// Which colour, marker and dash it has, from 0.
    pub style: usize,
    /// A curve that was fitted to the data, as places across and up.
    pub curve: Vec<[f64; 2]>,
    /// A place on that curve, whose interval across is drawn as a band.
    pub estimate: Option<Datum>,
}

/// A place in a chart. Each coordinate is its interval's low end, its value and the high end.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub struct Datum {
    pub across: [f64; 3],
    pub up: [f64; 3],
}

/// Where a chart's values lie on its page.
struct Frame {
    bounds: Rect,
    across: Scale,
    up: Scale,
    downwards: bool,
}

impl Frame {
    fn place(&self, across: f64, up: f64) -> Xy {
        let (size, part) = (self.bounds.size(), self.up.part(up));
        let down = if self.downwards { part } else { 1.0 - part };
        self.bounds.from + xy(size.x * self.across.part(across), size.y * down)
    }

    fn upright(&self, across: f64) -> [Xy; 2] {
        [self.bounds.from.y, self.bounds.to.y].map(|y| xy(self.place(across, 0.0).x, y))
    }

    fn level(&self, up: f64) -> [Xy; 2] {
        [self.bounds.from.x, self.bounds.to.x].map(|x| xy(x, self.place(0.0, up).y))
    }
}

impl Document {
    /// A chart, 140 mm wide.
    pub fn chart(chart: &Chart) -> Result<Self, PictureError> {
        let Chart { title, across, up, series, .. } = chart;
        let names = series.iter().map(|it| &it.name).chain(&across.names).chain(&up.names);
        check_length(names.chain([title, &across.label, &up.label]))?;

        let mut page = Block::column(WIDTH - 2.0 * EM);
        if series.len() > 1 && chart.look != Look::Bins {
            let entries = series.iter().map(|it| chart.key(it.style, &it.name));
            page.push(Block::rows(entries, xy(EM * 1.4, EM * 0.2), page.size.x));
            page.skip(EM * 0.5);
        }
        page.write(&up.label, Type::new(EM).bold());
        let frame = match chart.look {
            Look::Bins => chart.draw_panels(&mut page),
            _ => chart.draw_together(&mut page),
        };
        chart.draw_ticks_across(&mut page.canvas, &frame);
        page.size.y = frame.bounds.to.y + EM * 2.1;
        let label =
            Block::text(&across.label, Type::new(EM).bold().centred(), frame.bounds.size().x);
        let (at, height) = (xy(frame.bounds.from.x, page.size.y), label.size.y);
        page.put(label, at);
        page.skip(height);
        Ok(Self::new(title, [page.padded(EM)]).for_a_paper())
    }
}

impl Chart {
    /// Draws all series in one frame.
    fn draw_together(&self, page: &mut Block) -> Frame {
        let height = match self.up.names.len() {
            0 => HEIGHT,
            rows => rows as f32 * EM * (1.6 + 0.8 * self.series.len() as f32),
        };
        let frame = self.frame(page.size, height);
        self.draw_axes(&mut page.canvas, &frame);
        (0..self.series.len()).for_each(|index| self.draw_markers(&mut page.canvas, &frame, index));
        frame
    }

    /// Draws each series in a frame of its own, all to one scale, and returns the lowest.
    fn draw_panels(&self, page: &mut Block) -> Frame {
        let height = (HEIGHT * 0.8 / self.series.len().max(1) as f32).max(LOWEST_PANEL);
        let mut frame = self.frame(page.size, height);
        for series in &self.series {
            if self.series.len() > 1 {
                page.skip(EM * 0.6);
                page.write(&clipped(&series.name), Type::new(EM).centred());
                page.skip(-EM * 0.5);
            }
            frame = self.frame(page.size, height);
            self.draw_axes(&mut page.canvas, &frame);
            draw_bins(&mut page.canvas, &frame, series.style, &series.data);
            page.size.y = frame.bounds.to.y;
        }
        frame
    }

    /// The frame, under what the page has so far and beside the upright axis's ticks.
    fn frame(&self, page: Xy, height: f32) -> Frame {
        let data =
            || self.series.iter().flat_map(|series| series.data.iter().chain(&series.estimate));
        let across = Scale::new(&self.across, data().flat_map(|it| it.across), 7.0);
        let up = Scale::new(&self.up, data().flat_map(|it| it.up), (height / 8.0).max(3.0));
        let widths = up.ticks.iter().map(|(_, name)| Type::new(EM).width(&clipped(name)));
        let left = widths.fold(0.0, f32::max).min(page.x * 0.42) + EM * 0.8;
        let bounds = Rect::new(xy(left, page.y + EM * 0.5), xy(page.x - left - EM, height));
        Frame { bounds, across, up, downwards: !self.up.names.is_empty() }
    }

    fn draw_axes(&self, canvas: &mut Canvas, frame: &Frame) {
        let Rect { from, to } = frame.bounds;
        let (grid, axis) = (Paint::line(GRID, 0.15), Paint::line(INK, 0.2));
        for (value, name) in &frame.up.ticks {
            let (line, name) = (frame.level(*value), clipped(name));
            let style = Type { anchor: 1.0, ..Type::new(EM) }.within(from.x - EM * 0.8, &name);
            canvas.write(&name, line[0] - xy(EM * 0.7, 0.0), style);
            canvas.draw(Path::line(line), grid.clone());
            canvas.draw(Path::line([line[0], line[0] - xy(1.0, 0.0)]), axis.clone());
        }
        for line in frame.across.ticks.iter().map(|(value, _)| frame.upright(*value)) {
            canvas.draw(Path::line(line), grid.clone());
            canvas.draw(Path::line([line[1], line[1] + xy(0.0, 1.0)]), axis.clone());
        }
        let guides = [
            self.across.guide.map(|it| frame.upright(it)),
            self.up.guide.map(|it| frame.level(it)),
        ];
        let guides = guides.into_iter().flatten().map(Path::line).collect();
        canvas.draw(guides, Paint::line(GREY, 0.25).dashed(1.2, 1.2));
        canvas.draw(Path::line([from, xy(from.x, to.y), to]), axis);
    }

    fn draw_ticks_across(&self, canvas: &mut Canvas, frame: &Frame) {
        let room = frame.bounds.size().x / frame.across.ticks.len().max(1) as f32 - 1.0;
        for (value, name) in &frame.across.ticks {
            let ([_, foot], name) = (frame.upright(*value), clipped(name));
            let style = Type::new(EM).centred().within(room.max(1.0), &name);
            canvas.write(&name, foot + xy(0.0, EM * 1.1), style);
        }
    }

    /// Whether another series has a marker in one of this one's rows.
    fn shares_a_row(&self, index: usize) -> bool {
        let rows = |series: usize| self.series[series].data.iter().map(|datum| datum.up[1]);
        let mut others = (0..self.series.len()).filter(|it| *it != index).flat_map(rows);
        others.any(|row| rows(index).any(|own| own == row))
    }

    fn draw_markers(&self, canvas: &mut Canvas, frame: &Frame, index: usize) {
        // Series step aside for each other, so that no interval hides another.
        let Series { data, style, curve, estimate, .. } = &self.series[index];
        let (count, colour) = (self.series.len() as f32, colour(*style));
        let aside = index as f32 - (count - 1.0) / 2.0;
        let aside = match frame.downwards {
            true if !self.shares_a_row(index) => xy(0.0, 0.0),
            true => xy(0.0, aside * EM * 0.8),
            false => xy(aside * (4.0 / count).min(0.9), 0.0),
        };
        let place = |across, up| frame.place(across, up) + aside;
        let middles = || data.iter().map(|it| place(it.across[1], it.up[1]));
        if let Some(Datum { across, .. }) = estimate {
            let ([top_left, bottom_left], [top_right, bottom_right]) =
                (frame.upright(across[0]), frame.upright(across[2]));
            let band = Path::polygon(vec![top_left, top_right, bottom_right, bottom_left]);
            canvas.draw(band, Paint::fill(colour).faint(0.12));
            canvas.draw(Path::line(frame.upright(across[1])), Paint::line(colour, 0.25));
        }
        if !curve.is_empty() {
            canvas.draw(
                Path::line(curve.iter().map(|[across, up]| frame.place(*across, *up))),
                stroke(*style),
            );
        } else if self.look == Look::Lines {
            canvas.draw(Path::line(middles()), stroke(*style));
        }
        for Datum { across, up } in data {
            let level = [0, 2].map(|end| place(across[end], up[1]));
            let upright = [0, 2].map(|end| place(across[1], up[end]));
            for ([from, to], cap) in [(level, xy(0.0, 0.6)), (upright, xy(0.6, 0.0))] {
                if from != to {
                    let lines = [[from, to], [from - cap, from + cap], [to - cap, to + cap]];
                    canvas.draw(
                        lines.map(Path::line).into_iter().collect(),
                        Paint::line(colour, 0.25),
                    );
                }
            }
        }
        middles().for_each(|at| draw_marker(canvas, at, *style));
    }

    /// A series' entry in the key.
    fn key(&self, index: usize, name: &str) -> Block {
        let (name, start) = (clipped(name), xy(EM * 2.8, EM * 0.7));
        let style = Type::new(EM).within(WIDTH * 0.85, &name);
        let mut entry = Block::blank(xy(start.x + style.width(&name), EM * 1.4));
        if self.look == Look::Lines {
            entry.canvas.draw(Path::line([xy(0.0, start.y), xy(EM * 2.2, start.y)]), stroke(index));
        }
        draw_marker(&mut entry.canvas, xy(EM * 1.1, start.y), index);
        entry.canvas.write(&name, start, style);
        entry
    }
}

fn draw_bins(canvas: &mut Canvas, frame: &Frame, index: usize, bins: &[Datum]) {
    let (Some(first), Some(last)) = (bins.first(), bins.last()) else { return };
    let tops =
        bins.iter().flat_map(|bin| [0, 2].map(|end| frame.place(bin.across[end], bin.up[1])));
    let [start, end] = [first.across[0], last.across[2]].map(|foot| frame.place(foot, 0.0));
    let outline: Vec<Xy> = [start].into_iter().chain(tops).chain([end]).collect();
    canvas.draw(Path::polygon(outline.clone()), Paint::fill(colour(index)).faint(0.35));
    canvas.draw(Path::line(outline), Paint::line(colour(index), 0.25));
}

fn draw_marker(canvas: &mut Canvas, at: Xy, index: usize) {
    let outline = match index % 4 {
        0 => Path::circle(at, 0.9),
        1 => Path::regular(at, 1.15, 4, 0.125),
        2 => Path::regular(at, 1.25, 3, 0.0),
        _ => Path::regular(at, 1.15, 4, 0.0),
    };
    let fill = if index % 8 < 4 { colour(index) } else { WHITE };
    canvas.draw(outline, Paint::fill(fill).edged(colour(index), 0.2));
}

fn colour(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

fn stroke(index: usize) -> Paint {
    let line = Paint::line(colour(index), 0.35);
    match index % 4 {
        0 => line,
        1 => line.dashed(1.6, 0.9),
        2 => line.dashed(0.2, 0.8),
        _ => line.dashed(3.0, 1.0),
    }
}
