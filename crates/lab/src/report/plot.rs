//! A plot, and the kinds that there are.

use std::collections::BTreeMap;

use henka_game::{Game, Viewer};
use henka_picture::{Axis, Chart, Datum, Document, Look, PictureError, Series};

use super::figures::Unit;
use crate::stats::{Estimate, Histogram};

/// The most series that one plot can show legibly, and the most rows and bins.
const MAX_SERIES: usize = 8;
const MAX_ROWS: usize = 48;
const MAX_BINS: u64 = 24;

#[derive(Clone)]
pub struct Plot {
    /// The name of its files.
    pub name: String,
    pub caption: String,
    drawing: Drawing,
}

#[derive(Clone)]
enum Drawing {
    Chart(Box<Chart>),
    /// A game's first board, with a share for some of its points and a line under it.
    Heat(Box<Game>, BTreeMap<String, f64>, String),
}

/// What a plot's estimates measure.
pub struct Measure {
    pub label: String,
    pub unit: Unit,
    /// The value that means "fair" or "no difference".
    pub guide: Option<f64>,
}

/// A curve that was fitted to a series, and where it crosses a level.
pub struct Fit {
    pub series: String,
    pub curve: Vec<[f64; 2]>,
    pub estimate: Option<Estimate>,
    pub level: f64,
}

impl Measure {
    fn scaled(&self, number: f64) -> f64 {
        if self.unit == Unit::Percent { number * 100.0 } else { number }
    }

    fn ends(&self, estimate: Estimate) -> [f64; 3] {
        [estimate.low, estimate.value, estimate.high].map(|number| self.scaled(number))
    }

    fn axis(&self) -> Axis {
        // Shares are shown whole, so that a small difference looks small.
        let is_share = self.unit == Unit::Percent && self.guide != Some(0.0);
        Axis {
            label: self.label.clone(),
            unit: if is_share { "%" } else { "" },
            spans: if is_share { vec![0.0, 100.0] } else { Vec::new() },
            guide: self.guide.map(|guide| self.scaled(guide)),
            ..Axis::default()
        }
    }
}

impl Plot {
    /// Estimates in rows, each given with the name of its series and of its row.
    pub fn rows(
        name: &str,
        caption: &str,
        measure: &Measure,
        data: impl IntoIterator<Item = (String, String, Estimate)>,
    ) -> Option<Self> {
        let (mut up, mut series) = (Axis::default(), Vec::new());
        for (name, row, estimate) in data {
            let datum =
                Datum { across: measure.ends(estimate), up: [place_of(row, &mut up.names); 3] };
            add(&mut series, name, datum);
        }
        let is_legible = up.names.len() <= MAX_ROWS;
        Self::chart(name, caption, Chart { across: measure.axis(), up, series, ..Chart::default() })
            .filter(|_| is_legible)
    }

    /// Estimates along an option, each given with the name of its series and the option's value.
    pub fn curves(
        name: &str,
        caption: &str,
        option: &str,
        measure: &Measure,
        data: Vec<(String, String, Estimate)>,
    ) -> Option<Self> {
        let number = |value: &str| value.parse().ok().filter(|it: &f64| it.is_finite());
        let Some(places) = data.iter().map(|it| number(&it.1)).collect::<Option<Vec<_>>>() else {
            let data =
                data.into_iter().map(|(name, value, it)| (name, format!("{option}={value}"), it));
            return Self::rows(name, caption, measure, data);
        };
        let whole = places.iter().all(|place| place.fract() == 0.0);
        let (across, mut series) =
            (Axis { label: option.to_owned(), whole, ..Axis::default() }, Vec::new());
        for ((name, _, estimate), place) in data.into_iter().zip(places) {
            add(&mut series, name, Datum { across: [place; 3], up: measure.ends(estimate) });
        }
        series
            .iter_mut()
            .for_each(|it| it.data.sort_by(|a, b| a.across[1].total_cmp(&b.across[1])));
        Self::chart(
            name,
            caption,
            Chart { across, up: measure.axis(), look: Look::Lines, series, ..Chart::default() },
        )
    }

    /// The same curves, with those that were fitted in place of the lines between their markers.
    pub fn with_fits(mut self, fits: impl Iterator<Item = Fit>, measure: &Measure) -> Self {
        let Drawing::Chart(chart) = &mut self.drawing else { return self };
        for Fit { series, curve, estimate, level } in fits {
            let Some(series) = chart.series.iter_mut().find(|it| it.name == series) else {
                continue;
            };
            series.curve =
                curve.into_iter().map(|[at, value]| [at, measure.scaled(value)]).collect();
            let up = [measure.scaled(level); 3];
            series.estimate = estimate.map(|it| Datum { across: [it.low, it.value, it.high], up });
        }
        if chart.series.iter().any(|series| !series.curve.is_empty()) {
            self.caption +=
                " The curve is the fitted one, and the band the interval of the fair value.";
        }
        self
    }

    /// Gives each name of a series one colour and marker in all the plots.
    pub fn share_colours(plots: &mut [Self]) {
        let mut names = Vec::new();
        for plot in plots {
            let Drawing::Chart(chart) = &mut plot.drawing else { continue };
            chart
                .series
                .iter_mut()
                .for_each(|it| it.style = place_of(it.name.clone(), &mut names) as usize);
        }
    }

    /// Named histograms over the same bins. The labels are those across and up.
    pub fn bins(
        name: &str,
        caption: &str,
        labels: [&str; 2],
        all: &[(String, Histogram)],
    ) -> Option<Self> {
        let ends = || all.iter().filter_map(|(_, histogram)| histogram.ends()).flatten();
        let (least, most) = (ends().min()?, ends().max()?);
        // Counts by area tend to differ by two, so that bins of odd widths would make a comb.
        let width = match (most.abs_diff(least) + 1).div_ceil(MAX_BINS) {
            1 => 1,
            width => width.next_multiple_of(2) as i64,
        };
        let mut series = Vec::new();
        for (name, histogram) in all.iter().filter(|(_, histogram)| histogram.total() > 0) {
            for from in (least.div_euclid(width)..=most.div_euclid(width)).map(|bin| bin * width) {
                let across = [from, from, from + width].map(|end| end as f64);
                let up = [histogram.share(from..from + width) * 100.0; 3];
                add(&mut series, name.clone(), Datum { across, up });
            }
        }
        let across = Axis { label: labels[0].to_owned(), whole: true, ..Axis::default() };
        let up =
            Axis { label: labels[1].to_owned(), unit: "%", spans: vec![0.0], ..Axis::default() };
        Self::chart(
            name,
            caption,
            Chart { across, up, look: Look::Bins, series, ..Chart::default() },
        )
    }

    /// Shares on the points, by name, of a game's board.
    pub fn heat(
        name: String,
        caption: String,
        game: &Game,
        shares: BTreeMap<String, f64>,
        legend: String,
    ) -> Self {
        Self { name, caption, drawing: Drawing::Heat(Box::new(game.clone()), shares, legend) }
    }

    fn chart(name: &str, caption: &str, mut chart: Chart) -> Option<Self> {
        let mut caption = caption.to_owned();
        if chart.series.len() > MAX_SERIES {
            caption +=
                &format!(" These are the first {MAX_SERIES} series of {}.", chart.series.len());
            chart.series.truncate(MAX_SERIES);
        }
        chart.title.clone_from(&caption);
        (!chart.series.is_empty()).then(|| Self {
            name: name.to_owned(),
            caption,
            drawing: Drawing::Chart(Box::new(chart)),
        })
    }

    pub fn draw(&self) -> Result<Document, PictureError> {
        match &self.drawing {
            Drawing::Chart(chart) => Document::chart(chart),
            Drawing::Heat(game, shares, legend) => {
                let points = shares
                    .iter()
                    .filter_map(|(name, it)| Some((game.board().point(name).ok()?, *it)));
                let mut diagram = game.view(Viewer::Referee).boards[0].diagram();
                diagram.zones.clear();
                Document::heat_map(&diagram, &points.collect(), legend)
            }
        }
    }
}

fn place_of(name: String, names: &mut Vec<String>) -> f64 {
    let place = names.iter().position(|known| *known == name).unwrap_or(names.len());
    names.extend((place == names.len()).then_some(name));
    place as f64
}

fn add(all: &mut Vec<Series>, name: String, datum: Datum) {
    match all.iter_mut().find(|series| series.name == name) {
        Some(series) => series.data.push(datum),
        None => all.push(Series { name, data: vec![datum], ..Series::default() }),
    }
}
