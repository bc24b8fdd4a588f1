//! Playouts follow a hook's recorded trails and the referee interprets it. They must agree.

use henka_game::{Dice, Reason};

use crate::{hook, start};

fn playouts_agree_with_the_referee(script: &str) {
    let opening = start(script, 7).unwrap();
    for seed in 0..12 {
        let (mut game, mut playout) = (opening.clone(), opening.simulation());
        let mut dice = Dice::new(seed);
        for _ in 0..150 {
            let Some((seat, action)) = playout.act_randomly(&mut dice).unwrap() else { break };
            game.act(&playout.line(seat, &action)).unwrap();
            assert_eq!(playout.hash(), game.simulation().hash(), "seed {seed}\n{script}");
        }
        assert_eq!(playout.outcome(), game.outcome());
    }
}

#[test]
fn what_was_done_before_a_new_fork_is_not_done_again() {
    playouts_agree_with_the_referee(&hook(
        "let gone = game.lot(game.stones - game.played);
         if game.chance(30) { game.remove(gone); }
         if game.stones.len % 5 == 0 { game.put(game.mover, game.lot(game.empty)); }",
    ));
}

#[test]
fn sets_are_followed_through_the_state_and_through_arrays() {
    playouts_agree_with_the_referee(
        "fn start(game) { this.ages = [no_points(), no_points(), no_points()]; this.odd = false; }
         fn after_move(game) {
             this.ages.push(game.played);
             this.oldest = #{ stone: this.ages.shift() };
             if this.odd { this.ages.reverse(); }
             this.odd = !this.odd;
             game.remove(this.oldest.stone.with_liberties(2));
         }
         fn permit(game) { game.forbid([this.ages[0].neighbours, this.ages[2]], \"too near\"); }",
    );
}

#[test]
fn loops_and_closures_see_each_games_own_points() {
    playouts_agree_with_the_referee(&hook(
        "let near = game.played.neighbours;
         let short = near.chains.filter(|chain| chain.liberties.len < 3 && chain.meets(near));
         for stone in near & game.stones { if stone.row == 3 { game.remove(stone); } }
         if short.len == 2 { game.remove(short[1].first); }",
    ));
}

#[test]
fn a_function_that_is_passed_to_the_api_runs_every_time() {
    playouts_agree_with_the_referee(&hook(
        "let seen = 0;
         let lonely = game.played.neighbours.filter(|point| { seen += 1; point.row % 2 == 0 });
         if seen == 3 { game.remove(lonely); }
         let near = game.played.neighbours.to_array();
         if near.len > 0 { game.remove(near[game.lot(0..near.len)].with_liberties(1)); }",
    ));
}

#[test]
fn a_loop_over_many_points_counts_them_all() {
    playouts_agree_with_the_referee(&hook(
        "let count = 0;
         for point in game.empty { count += 1; }
         this.even = count % 2 == 0;",
    ));
}

#[test]
fn a_hook_that_causes_itself_to_run_keeps_each_call_apart() {
    playouts_agree_with_the_referee(
        "fn effects(game) { game.remove(game.placed.step(\"up\") & game.in_atari); }
         fn veto(game) { if game.played.neighbours in game.stones { game.refuse(\"crowded\"); } }
         fn permit(game) { game.forbid(game.played.step(\"left\"), \"too close\"); }
         fn before_turn(game) { this.open = game.legal(game.played.neighbours & game.playable); }",
    );
}

#[test]
fn a_fault_on_a_known_trail_names_its_line() {
    let script = hook("game.played.step(\"up\").row;");
    let opening = start(&script, 7).unwrap();
    for seed in 0..5 {
        let fault = opening.simulation().play_out(&mut Dice::new(seed)).unwrap_err();
        assert_eq!(fault.reason, Reason::ScriptError);
        assert!(fault.message.contains("mine.rhai:2:"), "{fault}");
    }
}
