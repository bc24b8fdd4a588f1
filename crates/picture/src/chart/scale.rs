//! An axis with its ticks.

use super::Axis;

/// The values at the two ends of an axis, and those that are named along it.
pub(super) struct Scale {
    from: f64,
    to: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    /// A scale that holds all these values, and the axis's own, in so many steps at most.
    pub fn new(axis: &Axis, values: impl Iterator<Item = f64>, steps: f32) -> Self {
        if !axis.names.is_empty() {
            let ticks = (0..).map(f64::from).zip(axis.names.iter().cloned()).collect();
            return Self { from: -0.5, to: axis.names.len() as f64 - 0.5, ticks };
        }
        let shown = values.chain(axis.guide).chain(axis.spans.iter().copied());
        let (least, most) = shown
            .filter(|value| value.is_finite())
            .fold((f64::MAX, f64::MIN), |(least, most), it| (least.min(it), most.max(it)));
        let (least, most) = match most - least {
            extent if extent > 1e-9 * most.abs().max(1.0) => (least, most),
            extent if extent >= 0.0 => (least - 1.0 - least.abs() / 1e6, most + 1.0),
            _ => (0.0, 1.0),
        };
        let step = round_step((most - least) / f64::from(steps));
        let step = if axis.whole { step.max(1.0) } else { step };
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let margin = (most - least) * 0.04;
        let (from, to) = (least - margin, most + margin);
        let tick = |index: i64| {
            let value = index as f64 * step;
            (value, format!("{value:.decimals$}{}", axis.unit).replace('-', "−"))
        };
        let ticks = ((from / step).ceil() as i64..=(to / step).floor() as i64).map(tick).collect();
        Self { from, to, ticks }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn part(&self, value: f64) -> f32 {
        ((value - self.from) / (self.to - self.from)).clamp(0.0, 1.0) as f32
    }
}

/// The least of 1, 2, 5, 10, 20 and so on, up or down, that is no less than a step.
fn round_step(step: f64) -> f64 {
    let power = 10f64.powf(step.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= step).unwrap_or(10.0) * power
}
