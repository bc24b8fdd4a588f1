//! Super tic-tac-go
//!
//! The board is nine blocks, and where a move lies in its block names the block for the reply.
//!
//! A stone in the top left of any block sends the reply to the top left block, and so on. If that
//! block has no legal move, or after a pass, the reply may go anywhere. Passing is always allowed.
//!
//! Ruling: on a board that is not 9x9, the blocks and their parts are thirds, as nearly as can be.
//! Of several stones, the lowest names the block.

fn define(rule) {
    rule.prefer("size", 9);
    rule.needs("lattice");
    rule.needs("turns");
}

// The first and last lines of the third of the board that a line sends the reply to.
fn third(line, lines) {
    let part = (line - 1) * 9 / lines % 3;
    [(part * lines + 2) / 3 + 1, (part * lines + lines + 2) / 3]
}

// The block that the reply must go in, or `()` if it may go anywhere.
fn named_block(game) {
    let stone = game.played.first;
    if stone.is_empty { return; }
    let board = game.board;
    let columns = third(stone.column, board.width);
    let rows = third(stone.row, board.height);
    let block = board.block(columns[0], rows[0], columns[1], rows[1]);
    if game.any_legal(block) { block }
}

fn permit(game) {
    let block = named_block(game);
    if block != () { game.restrict(block, "the last move names another block"); }
}

// The blocks are shaded like a chessboard.
fn is_shaded(board, point) {
    ((point.column - 1) * 3 / board.width + (point.row - 1) * 3 / board.height) % 2 == 1
}

fn panels(game) {
    let block = named_block(game);
    let place = if block == () { "anywhere" } else { `${block.first} to ${block.last}` };
    game.panel("Next move", place);
    game.tint(game.board.points.filter(|point| is_shaded(game.board, point)), "brown");
    if block != () { game.tint(block, "green", "the block for the next move"); }
}
