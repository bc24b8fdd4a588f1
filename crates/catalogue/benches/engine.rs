//! `cargo bench`: playouts, the cost of a move early and late in a game, and a game's memory.
#![allow(missing_docs, reason = "criterion's macros write undocumented functions")]

use std::alloc::System;
use std::hint::black_box;
use std::time::Instant;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use henka_catalogue::Catalogue;
use henka_game::{Dice, Game, Setup};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn start(variant: &str, size: Option<usize>) -> Game {
    let options = size.map(|size| ("size".to_owned(), size.to_string())).into_iter().collect();
    let setup = Setup { variant: variant.to_owned(), options, seed: 1 };
    Game::new(Catalogue::new(), setup).expect("the variant is in the catalogue")
}

/// The first actions of a random game that lasts at least so long.
fn random_lines(game: &Game, count: usize) -> Vec<String> {
    let play = |seed| {
        let (mut rehearsal, mut dice) = (game.simulation(), Dice::new(seed));
        let next = || {
            let (seat, action) = rehearsal.act_randomly(&mut dice).expect("no script fails")?;
            Some(rehearsal.line(seat, &action))
        };
        std::iter::from_fn(next).take(count).collect::<Vec<_>>()
    };
    (0..100).map(play).find(|lines| lines.len() == count).expect("some game lasts that long")
}

fn act_all(game: &mut Game, lines: &[String]) {
    lines.iter().for_each(|line| game.act(line).expect("a playout's action is legal"));
}

/// The time is that of one move.
fn playouts(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("playout");
    group.throughput(Throughput::Elements(1));
    let sized = [("go", 9), ("go", 19), ("atom", 9)].map(|(name, size)| (name, Some(size)));
    let others = ["toroidal", "phantom", "twin-move", "dagger", "tibetan", "electric"];
    for (variant, size) in sized.into_iter().chain(others.map(|name| (name, None))) {
        let (opening, mut dice) = (start(variant, size).simulation(), Dice::new(1));
        let name = size.map_or(variant.to_owned(), |size| format!("{variant} {size}"));
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|wanted| {
                let (began, mut moves) = (Instant::now(), 0);
                while moves < wanted {
                    moves +=
                        black_box(opening.clone()).play_out(&mut dice).expect("it runs") as u64;
                }
                began.elapsed().mul_f64(wanted as f64 / moves as f64)
            });
        });
    }
}

/// Refereed moves, with their events and journal. Random atom games stay as crowded late as early.
fn long_games(criterion: &mut Criterion) {
    const TIMED: usize = 256;
    let mut group = criterion.benchmark_group("refereed moves");
    group.throughput(Throughput::Elements(TIMED as u64));
    let opening = start("atom", None);
    let lines = random_lines(&opening, 5000 + TIMED);
    for played in [500, 5000] {
        let mut game = opening.clone();
        act_all(&mut game, &lines[..played]);
        // A fresh clone's lists are full, so one move is made before the clock starts.
        let prepare = || {
            let mut game = game.clone();
            act_all(&mut game, &lines[played..=played]);
            game
        };
        group.bench_function(format!("after {played}"), |bencher| {
            let timed = |game: &mut Game| act_all(game, &lines[played + 1..played + TIMED]);
            bencher.iter_batched_ref(prepare, timed, BatchSize::PerIteration);
        });
    }
}

fn memory(_: &mut Criterion) {
    let lines = random_lines(&start("go", None), 300);
    let region = Region::new(ALLOCATOR);
    let mut game = start("go", None);
    act_all(&mut game, &lines);
    let held = region.change().bytes_allocated - region.change().bytes_deallocated;
    println!("a 19x19 game of {} moves holds {} kB", game.moves(), held / 1000);
}

criterion_group!(benches, memory, playouts, long_games);
criterion_main!(benches);
