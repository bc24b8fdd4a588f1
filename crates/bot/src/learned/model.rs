//! The weights, and how they are fitted: logistic and softmax regression, by AdaGrad.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use henka_game::Action;

use super::Survey;
use super::features::{self, FEATURES, Feature, Term};

/// How far one example moves a weight of the value, and of the policy.
const VALUE_RATE: f32 = 0.02;
const POLICY_RATE: f32 = 0.05;
/// How much of a weight's past gradients is remembered, so that it can follow the play as that
/// improves.
const MEMORY: f32 = 0.9999;

/// A number that threads read and write without waiting. A lost update costs one example's worth.
#[derive(Default)]
struct Shared(AtomicU32);

impl Shared {
    #[inline]
    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    #[inline]
    fn set(&self, number: f32) {
        self.0.store(number.to_bits(), Relaxed);
    }
}

/// A weight for each feature. Many threads can use and train one at once.
pub struct Model {
    weights: Box<[Shared]>,
    /// For each weight, the sum of the squares of its gradients.
    squares: Box<[Shared]>,
}

impl Default for Model {
    fn default() -> Self {
        let zeros = || std::iter::repeat_with(Shared::default).take(FEATURES).collect();
        Self { weights: zeros(), squares: zeros() }
    }
}

impl Model {
    /// Each weight that has been trained: its number, its value and its sum of squares.
    pub(super) fn entries(&self) -> impl Iterator<Item = (u32, f32, f32)> {
        let all = (0..).zip(&self.weights).zip(&self.squares);
        all.map(|((number, weight), squares)| (number, weight.get(), squares.get()))
            .filter(|entry| entry.2 > 0.0)
    }

    pub(super) fn from_entries(entries: impl Iterator<Item = (u32, f32, f32)>) -> Option<Self> {
        let model = Self::default();
        for (number, weight, squares) in entries {
            let is_sound = weight.abs() < 1e6 && (0.0..1e12).contains(&squares);
            model.weights.get(number as usize).filter(|_| is_sound)?.set(weight);
            model.squares[number as usize].set(squares);
        }
        Some(model)
    }

    /// What a position is worth to the seat that it was surveyed for, from 0 to 1.
    pub(crate) fn value(&self, survey: &Survey) -> f32 {
        let mut odds = 0.0;
        features::of_position(survey, |(feature, amount)| odds += self.weight(feature) * amount);
        logistic(odds)
    }

    /// How likely each of the seat's actions is to be the best.
    pub(crate) fn policy(&self, survey: &Survey, actions: &[Action]) -> Vec<f32> {
        softmax(actions.iter().map(|action| self.logit(&features::of_action(survey, action))))
    }

    #[inline]
    fn weight(&self, feature: Feature) -> f32 {
        self.weights[feature.index()].get()
    }

    fn logit(&self, features: &[Feature]) -> f32 {
        features.iter().map(|feature| self.weight(*feature)).sum()
    }

    /// Moves the value of a position towards a target.
    pub(super) fn fit_value(&self, terms: &[Term], target: f32) {
        let odds = terms.iter().map(|(feature, amount)| self.weight(*feature) * amount).sum();
        let error = target - logistic(odds);
        terms.iter().for_each(|(feature, amount)| self.step(*feature, error * amount, VALUE_RATE));
    }

    /// Moves the policy towards a probability for each of some actions.
    pub(super) fn fit_policy(&self, actions: &[features::OfAction], targets: &[f32]) {
        let guesses = softmax(actions.iter().map(|features| self.logit(features)));
        for ((features, target), guess) in actions.iter().zip(targets).zip(guesses) {
            features.iter().for_each(|feature| self.step(*feature, target - guess, POLICY_RATE));
        }
    }

    #[inline]
    fn step(&self, feature: Feature, gradient: f32, rate: f32) {
        let (weight, squares) = (&self.weights[feature.index()], &self.squares[feature.index()]);
        let sum = squares.get() * MEMORY + gradient * gradient;
        squares.set(sum);
        weight.set(weight.get() + rate * gradient / (sum + 0.5).sqrt());
    }
}

fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-odds))
}

pub(super) fn softmax(logits: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut shares: Vec<f32> = logits.collect();
    let most = shares.iter().copied().fold(f32::MIN, f32::max);
    shares.iter_mut().for_each(|share| *share = libm::expf(*share - most));
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}
