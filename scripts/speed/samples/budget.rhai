//! Budget
//!
//! Each player may play ten stones on the edge.

fn start(game) {
    this.left = #{ black: 10, white: 10 };
}

fn permit(game) {
    if this.left[game.to_move] == 0 {
        game.forbid(game.board.edge, "you have no edge stones left");
    }
}

fn after_move(game) {
    if game.played.meets(game.board.edge) {
        this.left[game.mover] -= 1;
    }
}
