//! Diary
//!
//! Nobody may play next to any of the last three stones.

fn start(game) {
    this.recent = [];
}

fn after_move(game) {
    this.recent.push(game.played);
    if this.recent.len > 3 {
        this.recent.remove(0);
    }
}

fn permit(game) {
    for stone in this.recent {
        game.forbid(stone.neighbours, "it is too near a recent stone");
    }
}
