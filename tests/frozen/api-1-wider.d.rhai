/// Henka's script API, version 1.
module static;

/// A type of argument, for `rule.verb`.
const POINT: String;

/// A type of argument, for `rule.verb`.
const STONE: String;

/// A type of argument, for `rule.verb`.
const ANY_POINT: String;

/// A type of argument, for `rule.verb`.
const WHOLE: String;

/// A type of argument, for `rule.verb`.
const NUMBER: String;

/// A type of argument, for `rule.verb`.
const DIRECTION: String;

/// A type of argument, for `rule.verb`.
const WORD: String;

/// A type of argument, for `rule.verb`.
const POINTS: String;

/// A type of argument, for `rule.verb`.
const PATH: String;

/// A type of argument, for `rule.verb`.
const SHAPE: String;

/// A type of argument, for `rule.verb`.
const TEXT: String;

/// Brings in another rule, by name or by its path from this script, to run before this one.
fn builds_on(rule: Rule, other: String) -> ();

/// Claims what only one rule can own: `"board"`, `"seats"`, `"turns"`, `"captures"`, `"winner"`, `"sight"`, or anything else in words of your own.
fn claims(rule: Rule, slot: String) -> ();

/// Fixes an option. Setting it to anything else is an error that names this rule.
fn fix(rule: Rule, name: String, value: ?) -> ();

/// The colours that play, in order.
fn get colours(rule: Rule) -> Array;

/// Gives options the values that follow from what the players set, as a preset does. These beat every default, and yield to a value that the players set themselves.
fn imply(rule: Rule, values: Map) -> ();

/// Names what the rule cannot do without: a `"lattice"`, `"sides"`, an `"edge"`, a `"centre"`, `"two colours"`, `"one board"`, `"turns"` and not sealed moves, or anything that another rule `takes_away`.
fn needs(rule: Rule, what: String) -> ();

/// Adds a seat that holds no colour and is never waited for. It may use whatever this rule offers it, at any moment of play.
fn official(rule: Rule, name: String) -> ();

/// The value of an option, whichever rule declares it.
fn option(rule: Rule, name: String) -> ?;

/// Declares an option. Its type is that of its default. An array of words lists the choices, of which the first is the default, and an array of numbers makes a list, set as `3,2,1`. Whole numbers run from 0 unless given a `range`.
fn option(rule: Rule, name: String, default_: ?, about: String) -> NewOption;

/// Gives an option another default.
fn prefer(rule: Rule, name: String, value: ?) -> ();

/// Refuses the options as they are set, and tells the players why.
fn reject(rule: Rule, why: String) -> ();

/// Declares a seat. A rule that declares any replaces the usual seat for each colour. Seats that share a colour make its moves in turn.
fn seat(rule: Rule, name: String) -> NewSeat;

/// Lays boards of these sizes side by side under one turn order, in place of the option `size`. They are the `parts` of one board, with points such as `3:C3`, and each has its komi.
fn side_by_side(rule: Rule, sizes: Array) -> ();

/// Names what a game lacks under this rule, so that it conflicts with any that `needs` it.
fn takes_away(rule: Rule, what: String) -> ();

/// Lets a colour win when its score is the highest but not the only one.
fn ties_go_to(rule: Rule, colour: String) -> ();

/// Says how many boards there are. This rule then keeps one `this` for all of them; every other rule works on each board apart. A board with no seats has no turns, and only rules change its stones.
fn use_boards(rule: Rule, count: int) -> ();

/// Says how many colours play: black, white, red, blue, green and yellow, in that order.
fn use_colours(rule: Rule, count: int) -> ();

/// Declares a verb, for `offer` to offer and `on_VERB` to carry out. Each argument is `POINT` (empty), `STONE`, `ANY_POINT`, `WHOLE`, `NUMBER`, `DIRECTION`, `WORD` or an array of words; the last may also be `POINTS`, `PATH`, `SHAPE` or `TEXT`.
fn verb(rule: Rule, name: String, arguments: Array, about: String) -> ();

/// Does away with an option that means nothing under this rule, such as `"size"` or `"ko"`.
fn without(rule: Rule, name: String) -> ();

/// Makes an option the name of a file in a format, such as `"sgf"` or `"graph"`. Its value is then what the file holds, or `()` if none is named.
fn file(option: NewOption, format: String) -> NewOption;

/// Makes an option, or each item of a list, a `"size"` like 13x9; or makes it `"points"` like D4,E5.
fn holds(option: NewOption, what: String) -> NewOption;

/// Makes an option a list of any of these words, or with `[]` of any text. Its default is then the whole array that it was declared with.
fn list_of(option: NewOption, words: Array) -> NewOption;

/// Makes a number, whose default is written with a point, a multiple of `step`.
fn multiple_of(option: NewOption, step: float) -> NewOption;

/// Lets an option be this word too, such as `"unlimited"` in place of a number.
fn or_word(option: NewOption, word: String) -> NewOption;

/// Keeps a number, or each of a list, between two ends, both included.
fn range(option: NewOption, least: ?, most: ?) -> NewOption;

/// Puts the seat at a board, counted from 1.
fn at_board(seat: NewSeat, board: int) -> NewSeat;

/// Gives the seat a colour from the start. Without one it waits for `game.give`.
fn holding(seat: NewSeat, colour: String) -> NewSeat;

/// Makes the seat win or lose with a named side, whose score is that of its seats' colours.
fn on_side(seat: NewSeat, side: String) -> NewSeat;

/// Gives stones a further colour. That is not a move, and captures nothing.
fn add_colour(game: Game, stones: ?, colour: String) -> ();

/// Adds a point with no edges, to be drawn at `x` to the right and `y` up, where A1 of a lattice is at 0, 0. A board that gains a point no longer has rows and columns.
fn add_point(game: Game, name: String, x: ?, y: ?) -> Points;

/// Adds to the number that each of some points has under a name. None counts as 0.
fn add_point_value(game: Game, at: ?, name: String, amount: ?) -> ();

/// Adds to the prisoners that a colour holds, or with a negative number spends some.
fn add_prisoners(game: Game, colour: String, count: int) -> ();

/// Adds to the prisoners that a colour holds from one of `board.parts`, or spends some.
fn add_prisoners(game: Game, colour: String, count: int, part: Points) -> ();

/// Adds to the number that each of some stones has under a name. None counts as 0.
fn add_stone_value(game: Game, stones: ?, name: String, amount: ?) -> ();

/// Whether any of some points is `legal`. It stops at the first, so the set may be large.
fn any_legal(game: Game, points: Points) -> bool;

/// A colour's stones, and the empty regions that touch that colour alone. In `score` and `outcome` the dead stones are already off the board.
fn area_of(game: Game, colour: String) -> Points;

/// In `panels`, draws an arrow in a tint from each of some points to each of some others.
fn arrow(game: Game, from: ?, to: ?, tint: String) -> ();

/// In `panels`, draws arrows for just some seats, colours or sides.
fn arrow_for(game: Game, whom: ?, from: ?, to: ?, tint: String) -> ();

/// Waits for one action from a seat or a colour before the next move. Meanwhile the game is in this phase, and only this rule's `offer` is heard.
fn ask(game: Game, whom: ?, phase: String) -> ();

/// Waits for a secret action from each of some seats or colours, and then calls `unseal` with them all. In the phase `"play"` they choose among ordinary moves.
fn ask_sealed(game: Game, whom: ?, phase: String) -> ();

/// Adds points to a colour's score, or with a negative number takes them away.
fn award(game: Game, colour: String, points: ?) -> ();

/// The points that rules have awarded to a colour.
fn awarded_to(game: Game, colour: String) -> float;

/// In `panels`, covers the board with the picture that an option names, if it names one.
fn backdrop(game: Game, option: String) -> ();

/// In `panels`, puts a picture behind the board, fitted to the pixels under some points: `#{ A1: [40, 560], J9: [560, 40] }`.
fn backdrop(game: Game, option: String, pins: Map) -> ();

/// In `panels`, covers the board with a picture for just some seats, colours or sides.
fn backdrop_for(game: Game, whom: ?, option: String) -> ();

/// In `panels`, puts a fitted picture behind the board for just some viewers.
fn backdrop_for(game: Game, whom: ?, option: String, pins: Map) -> ();

/// Takes stones off as the mover's prisoners, and the mover's own as the opponent's. Neutral stones and chains that cannot die stay.
fn capture(game: Game, stones: ?) -> ();

/// The points from which the move under way, or else the last, captured stones of one colour.
fn captured_from(game: Game, colour: String) -> Points;

/// Draws by lot, and is true so many times in a hundred.
fn chance(game: Game, percent: int) -> bool;

/// Refuses the action if playing there would be refused, and otherwise does nothing.
fn check(game: Game, at: ?) -> ();

/// In `unseal`, the points that more than one seat chose.
fn clashes(game: Game, choices: Array) -> Points;

/// Ends play, and counts with every stone alive.
fn count_now(game: Game) -> ();

/// Takes away the edge between two points.
fn cut(game: Game, a: ?, b: ?) -> ();

/// Moves every stone in a direction, over any hole, and from each side round to the opposite.
fn cycle_all(game: Game, direction: ?) -> ();

/// Brings a rule into force: `"atom for=10"`. If it cannot be, the action is refused.
fn decree(game: Game, text: String) -> ();

/// Uses up the move as `skip` does, but does not call it lost: for a verb that has changed the board with `put`, `shift` or `remove`.
fn end_move(game: Game) -> ();

/// Ends play as two passes would.
fn end_play(game: Game) -> ();

/// Hands the turn to the next colour without a move.
fn end_turn(game: Game) -> ();

/// The empty points whose neighbours are all stones of a colour.
fn eyes_of(game: Game, colour: String) -> Points;

/// A number that stands for the stones on some points.
fn fingerprint_of(game: Game, points: Points) -> int;

/// In `panels`, lays fog over some points for all but the referee. It hides no stone: `tell` does that.
fn fog(game: Game, at: ?) -> ();

/// In `panels`, lays fog for just some seats, colours or sides.
fn fog_for(game: Game, whom: ?, at: ?) -> ();

/// In `permit`, bars points for this turn. `why` is shown to a player who tries one.
fn forbid(game: Game, barred: ?, why: String) -> ();

/// In `tell` or `remark`, takes some points' stones off an audience's board.
fn forget(game: Game, whom: ?, at: ?) -> ();

/// Keeps the passes so far from helping to end play. That includes one that is under way, or that this hook has just made.
fn forget_passes(game: Game) -> ();

/// The graph, with its rows, sides and centre.
fn get board(game: Game) -> Board;

/// Which of several boards this is, from 1.
fn get board_number(game: Game) -> int;

/// The points from which the move under way, or else the last, captured stones.
fn get captured(game: Game) -> Points;

/// In `panels`, the point that the viewer has chosen but not yet played. There may be none.
fn get chosen(game: Game) -> Points;

/// The colours that are still in the game, in their order of play.
fn get colours(game: Game) -> Array;

/// In `score` and `outcome`, the points from which dead stones have been taken.
fn get dead(game: Game) -> Points;

/// The empty points.
fn get empty(game: Game) -> Points;

/// A number that stands for the stones on all boards.
fn get fingerprint(game: Game) -> int;

/// The stones of chains that have one liberty.
fn get in_atari(game: Game) -> Points;

/// What White is given.
fn get komi(game: Game) -> float;

/// Which leg of the match this is, from 1.
fn get leg(game: Game) -> int;

/// The points from which another colour's last move captured stones of the colour to move.
fn get lost(game: Game) -> Points;

/// The colour as whose move the one under way, or else the last, is judged.
fn get mover(game: Game) -> String;

/// The moves made since this rule came into force, passes included. In `after_move` and `next_colour`, the move under way counts.
fn get moves(game: Game) -> int;

/// How many moves the previous turn of the colour to move had.
fn get moves_last_turn(game: Game) -> int;

/// The moves made so far in this turn, not counting extra ones.
fn get moves_this_turn(game: Game) -> int;

/// The colour that comes after the one to move.
fn get opponent(game: Game) -> String;

/// Whether the move under way, or else the last, is a pass.
fn get passed(game: Game) -> bool;

/// How many passes in a row the latest moves were.
fn get passes(game: Game) -> int;

/// `"play"`, or the phase of the question that is being asked.
fn get phase(game: Game) -> String;

/// Where the move under way, or else the last, put new stones: nowhere, if it only moved some.
fn get placed(game: Game) -> Points;

/// The empty points that no rule's `permit` bars to the colour to move.
fn get playable(game: Game) -> Points;

/// Where the move under way, or else the last move, put stones.
fn get played(game: Game) -> Points;

/// The other colours' stones that touch the move under way, or else the last, and are in atari.
fn get put_in_atari(game: Game) -> Points;

/// The seats that play, in order.
fn get seats(game: Game) -> Array;

/// The stones of the chains that touch two opposite sides. Sides that are joined do not count.
fn get side_to_side(game: Game) -> Points;

/// Every stone.
fn get stones(game: Game) -> Points;

/// The colour to move. It changes after `after_move`.
fn get to_move(game: Game) -> String;

/// How often the turn has gone to another colour since this rule came into force.
fn get turns(game: Game) -> int;

/// The stones that were in atari before the move under way.
fn get was_in_atari(game: Game) -> Points;

/// The stones of chains that have no liberty and can die.
fn get without_liberty(game: Game) -> Points;

/// Makes a seat the only one to hold a colour.
fn give(game: Game, colour: String, seat: Seat) -> ();

/// How many groups a colour has: its chains, joined through its own territory.
fn groups_of(game: Game, colour: String) -> int;

/// Whether this rule has called `remember` with such a value since the ko history began.
fn has_seen(game: Game, value: ?) -> bool;

/// The seat that makes a colour's next move, or `()`.
fn holder_of(game: Game, colour: String) -> ?;

/// Makes two points neighbours. Like every change of the board in play, that starts the ko history afresh, and takes off as nobody's prisoners the chains that it leaves no liberty.
fn join(game: Game, a: ?, b: ?) -> ();

/// Joins two points by a kind of edge, as `board.join` does before the game.
fn join(game: Game, a: ?, b: ?, kind: String) -> ();

/// In `panels`, points out some points on the board with a word, whether they are empty or not.
fn label(game: Game, at: ?, word: String) -> ();

/// In `panels`, points out some points to just some seats, colours or sides.
fn label_for(game: Game, whom: ?, at: ?, word: String) -> ();

/// Those of some points where a stone of the colour to move is not suicide, vetoed or ko. Where a rule has a say in moves, each is tried and taken back, so keep the set small.
fn legal(game: Game, points: Points) -> Points;

/// In `panels`, draws a line in a tint from each of some points to each of some others.
fn line(game: Game, from: ?, to: ?, tint: String) -> ();

/// In `panels`, draws lines for just some seats, colours or sides.
fn line_for(game: Game, whom: ?, from: ?, to: ?, tint: String) -> ();

/// Takes a colour, a seat or a side out of the game, which goes on if two sides are left.
fn lose(game: Game, who: ?, reason: String) -> ();

/// Draws by lot a whole number from 0 up to but not including `count`.
fn lot(game: Game, count: int) -> int;

/// Draws one item of an array by lot, or `()` from an empty one.
fn lot(game: Game, items: Array) -> ?;

/// Draws one of some points by lot.
fn lot(game: Game, points: Points) -> Points;

/// Draws so many of some points by lot, or all of them if there are fewer.
fn lot(game: Game, points: Points, count: int) -> Points;

/// Draws by lot a whole number in a range: `game.lot(1..=6)` rolls a die.
fn lot(game: Game, range: Range) -> int;

/// Puts a mark on stones, which stays with them for as long as this rule lasts.
fn mark(game: Game, stones: ?, mark: String) -> ();

/// The stones that carry a mark.
fn marked(game: Game, mark: String) -> Points;

/// Gives the mover one extra move after this one.
fn move_again(game: Game) -> ();

/// The moves that a colour has made in the whole game.
fn moves_by(game: Game, colour: String) -> int;

/// The game at another board, counted from 1.
fn on_board(game: Game, number: int) -> Game;

/// The colour that comes after this one.
fn opponent_of(game: Game, colour: String) -> String;

/// The value of an option, whichever rule declares it.
fn option(game: Game, name: String) -> ?;

/// In `panels`, shows a number, some text, a map of those, points or shapes beside the board.
fn panel(game: Game, label: String, value: ?) -> ();

/// In `panels`, shows something to just some seats, colours or sides.
fn panel_for(game: Game, whom: ?, label: String, value: ?) -> ();

/// In `panels`, shows something to all, or if a sight rule hides the moves that it depends on, only to its owner.
fn panel_of(game: Game, owner: ?, label: String, value: ?) -> ();

/// Passes for the colour to move.
fn pass(game: Game) -> ();

/// A map from each colour to this value: `this.left = game.per_colour(3)`.
fn per_colour(game: Game, value: ?) -> Map;

/// Plays stones for the colour to move, as one move. The result can be refined, as in `game.play(to).lifting(from)`.
fn play(game: Game, at: ?) -> Move;

/// In `outcome`, carries each side's score forward and plays again from the start.
fn play_another_leg(game: Game) -> ();

/// In `unseal`, makes the sealed stones and passes as one move, which nothing can refuse.
fn play_together(game: Game, choices: Array) -> ();

/// How many stones a colour has taken since this rule came into force.
fn prisoners_of(game: Game, colour: String) -> int;

/// Whether the game now has something that a rule could name in `needs`, such as `"turns"`.
fn provides(game: Game, what: String) -> bool;

/// Puts stones down. That is not a move, and captures nothing. A stone in the way refuses the action, unless you write `at & game.empty`.
fn put(game: Game, colour: String, at: ?) -> ();

/// Turns stones to a colour. That is not a move, and captures nothing.
fn recolour(game: Game, stones: ?, colour: String) -> ();

/// Refuses the action with a reason for programs, such as `"ko"` or `"suicide"`.
fn refuse(game: Game, reason: String, why: String) -> ();

/// Refuses the action, which then has changed nothing.
fn refuse(game: Game, why: String) -> ();

/// Adds a value to the ko history, for `has_seen`.
fn remember(game: Game, value: ?) -> ();

/// Takes stones off, as nobody's prisoners.
fn remove(game: Game, stones: ?) -> ();

/// Takes points off the board, and their stones as nobody's prisoners. One point must be left.
fn remove_points(game: Game, at: ?) -> ();

/// Takes a decreed rule out of force.
fn repeal(game: Game, name: String) -> ();

/// In `setup`, replays the `steps` of an SGF file up to a number of moves, with their prisoners and their ko.
fn replay(game: Game, steps: Array, moves: int) -> ();

/// Brings `missing` points back, empty and with the edges that they had.
fn restore_points(game: Game, points: Points) -> ();

/// In `permit`, bars all points but these.
fn restrict(game: Game, allowed: ?, why: String) -> ();

/// Takes this rule out of force when the action is done, as a rule that works once does.
fn retire(game: Game) -> ();

/// Announces an event with a `kind`, which is a word for programs.
fn say(game: Game, kind: String, sentence: String) -> ();

/// Announces an event with a `kind` and some fields, which the sentence names in braces. The field `points` is kept from those whom a sight rule does not let see it.
fn say(game: Game, kind: String, sentence: String, fields: Map) -> ();

/// Announces something. In the sentence, `{who}` is the seat that acts.
fn say(game: Game, sentence: String) -> ();

/// Announces something, with fields that the sentence names in braces.
fn say(game: Game, sentence: String, fields: Map) -> ();

/// Tells the whole of an event to just some seats, colours or sides, whatever a sight rule would say. `"spectators"` and `"everyone"` are audiences too.
fn say_to(game: Game, whom: ?, kind: String, sentence: String, fields: Map) -> ();

/// Says something to just some seats, colours or sides.
fn say_to(game: Game, whom: ?, sentence: String) -> ();

/// A colour's score, with komi and the awards so far. During play every stone counts as alive; in `outcome` it is the final score.
fn score_of(game: Game, colour: String) -> float;

/// A colour's score on one of `board.parts` alone, with that board's komi and without awards.
fn score_of(game: Game, colour: String, part: Points) -> float;

/// The seat of this name.
fn seat(game: Game, name: String) -> Seat;

/// In `tell`, `remark` or `panels`, the points on which all of an audience see a stone.
fn seen_by(game: Game, whom: ?) -> Points;

/// Sets what White is given.
fn set komi(game: Game, komi: ?) -> ();

/// Makes it a colour's move.
fn set to_move(game: Game, colour: String) -> ();

/// Keeps a value on points under a name, whatever stones come and go; `()` takes it off.
fn set_point_value(game: Game, at: ?, name: String, value: ?) -> ();

/// Says which numbers a verb can take at all: `1..=6`, or `numbers(0, 9, 0.5)`. `seat.may` then offers them all, and any other is bad input whoever is to act.
fn set_range(game: Game, verb: String, numbers: ?) -> ();

/// Keeps a number, some text or a flag on stones under a name; `()` takes it off. It travels with its stone, and goes when that does.
fn set_stone_value(game: Game, stones: ?, name: String, value: ?) -> ();

/// Moves one stone to an empty point.
fn shift(game: Game, stone: Points, to: Points) -> ();

/// Moves every stone in a direction. Those with no point to go to are taken off.
fn shift_all(game: Game, direction: ?) -> ();

/// Moves stones all at once, each to the point that a function gives for it, or off the board if that is none: `game.shift_each(game.board.row(3), |stone| stone.step("right"))`.
fn shift_each(game: Game, stones: Points, to: FnPtr) -> ();

/// In `tell` or `remark`, lets an audience see what is truly on some points.
fn show(game: Game, whom: ?, at: ?) -> ();

/// An array in an order drawn by lot. Do not keep a secret order: draw as you reveal.
fn shuffled(game: Game, items: Array) -> Array;

/// Uses up the move of the colour to move. It is not a pass, and does not help to end play.
fn skip(game: Game) -> ();

/// The same, and tells everybody why the move is lost.
fn skip(game: Game, why: String) -> ();

/// Slides one stone in a direction until it meets a stone or an edge, and returns where it is.
fn slide(game: Game, stone: Points, direction: ?) -> Points;

/// Looks up, right, down and left from a point, and slides the nearest stone each way if it is one of the `loose`: away if it is also one of the `repelled`, and else towards the point. None slides twice. Returns the points where those stones were and now are.
fn slide_nearest(game: Game, point: Points, loose: Points, repelled: Points) -> Points;

/// The stones of a colour.
fn stones_of(game: Game, colour: String) -> Points;

/// The stones that have a colour, as their first or as a further one.
fn stones_with(game: Game, colour: String) -> Points;

/// Ends the game with no winner. The reason `"draw"` makes it a draw.
fn stop(game: Game, reason: String) -> ();

/// The empty regions that touch one colour alone.
fn territory_of(game: Game, colour: String) -> Points;

/// In `panels`, tints some points: `"green"`, `"orange"` or any `"#20a0ff"`.
fn tint(game: Game, at: ?, tint: String) -> ();

/// In `panels`, tints some points, and says under the board what that means.
fn tint(game: Game, at: ?, tint: String, caption: String) -> ();

/// In `panels`, tints some points for just some seats, colours or sides.
fn tint_for(game: Game, whom: ?, at: ?, tint: String) -> ();

/// In `panels`, tints some points for just some viewers, with a caption.
fn tint_for(game: Game, whom: ?, at: ?, tint: String, caption: String) -> ();

/// Brings a rule into force. If it cannot be, that is announced and the game goes on.
fn try_decree(game: Game, text: String) -> ();

/// Takes a mark from stones.
fn unmark(game: Game, stones: ?, mark: String) -> ();

/// Ends the game with a win for a colour, a seat or a side. `reason` is a word or two.
fn win(game: Game, who: ?, reason: String) -> ();

/// The stones or points on which this rule keeps a value under a name.
fn with_value(game: Game, name: String) -> Points;

/// The stones or points that have this value under a name, or one in a range such as `1..=3`.
fn with_value(game: Game, name: String, value: ?) -> Points;

/// The stones of those chains without a liberty that have no stone on some points. A stone of several colours is among them if any of its chains is.
fn without_liberty_apart_from(game: Game, points: Points) -> Points;

/// In `panels`, writes a number or some text on points, and on the stones there.
fn write(game: Game, at: ?, text: ?) -> ();

/// In `panels`, writes on points for just some seats, colours or sides.
fn write_for(game: Game, whom: ?, at: ?, text: ?) -> ();

/// In `panels`, writes this rule's values of a name on the stones or points that bear them.
fn write_values(game: Game, name: String) -> ();

/// In `panels`, writes the values of a name for just some seats, colours or sides.
fn write_values_for(game: Game, whom: ?, name: String) -> ();

/// Whether all of them pass a test.
fn all(points: Points, test: FnPtr) -> bool;

/// Whether there are some other points, and all are among these. Also `other in points`.
fn contains(points: Points, other: Points) -> bool;

/// The fewest steps from one of these points to one of some others, or `()` if none lead there.
fn distance_to(points: Points, other: Points) -> ?;

/// Those that pass a test: `game.empty.filter(|point| point.row == point.column)`.
fn filter(points: Points, test: FnPtr) -> Points;

/// The whole chain of every stone on these points, as one set.
fn get chain(points: Points) -> Points;

/// The chain of every stone on these points, as an array.
fn get chains(points: Points) -> Array;

/// The colour of the stone on the first of these points, or `()`.
fn get colour(points: Points) -> ?;

/// All the colours of the stone on the first of these points, as an array with its own first.
fn get colours(points: Points) -> Array;

/// A single point's column, from 1.
fn get column(point: Points) -> int;

/// The first of them in the board's order, which on a lattice starts at A1. There may be none.
fn get first(points: Points) -> Points;

/// The points in the four straight lines from each of these, as far as the first stone in each.
fn get in_sight(points: Points) -> Points;

/// Whether there are none.
fn get is_empty(points: Points) -> bool;

/// The last of them in the board's order. There may be none.
fn get last(points: Points) -> Points;

/// An array of these points, those one step from them, those two steps away, and so on.
fn get layers(points: Points) -> Array;

/// How many points there are.
fn get len(points: Points) -> int;

/// The empty points next to these.
fn get liberties(points: Points) -> Points;

/// Which line a single point is on, as players count: the outermost is 1.
fn get line(point: Points) -> int;

/// The points next to these, and not among them.
fn get neighbours(points: Points) -> Points;

/// The place in `board.parts`, from 0, of the board that the first of these points is on.
fn get part_index(points: Points) -> int;

/// The connected parts, as an array.
fn get parts(points: Points) -> Array;

/// A single point's row, from 1.
fn get row(point: Points) -> int;

/// How many stones each of their `runs` has, as in `5 in game.played.run_lengths`.
fn get run_lengths(stones: Points) -> Array;

/// The unbroken lines of one colour, straight or diagonal, through these stones, as an array.
fn get runs(stones: Points) -> Array;

/// The shape that the points make.
fn get shape(points: Points) -> Shape;

/// Whether there are none.
fn is_empty(points: Points) -> bool;

/// The points at any of these offsets, mirrored or turned: `[[2, 1]]` is a knight's move.
fn leaps(points: Points, offsets: Array) -> Points;

/// The points at any of these offsets, turned by a symmetry such as `"rotations"` or `"none"`.
fn leaps(points: Points, offsets: Array, symmetry: String) -> Points;

/// How many points there are.
fn len(points: Points) -> int;

/// Whether the two sets share a point.
fn meets(points: Points, other: Points) -> bool;

/// These points and their images when the board is turned by a symmetry such as `"half-turn"`.
fn mirrored(points: Points, symmetry: String) -> Points;

/// The first stone in a straight line from each of these points.
fn nearest(points: Points, direction: ?) -> Points;

/// The points in a straight line from each of these, up to an edge or a hole.
fn ray(points: Points, direction: ?) -> Points;

/// Whether any of them passes a test.
fn some(points: Points, test: FnPtr) -> bool;

/// These points, and all that can be reached from them by steps onto points of `through`.
fn spread(points: Points, through: Points) -> Points;

/// The points one step from these in a direction: `"up"`, or `[2, 1]` for two right and one up.
fn step(points: Points, direction: ?) -> Points;

/// Every way to choose `count` of these points, for `seat.may`: a number, or a range like `1..=3`.
fn subsets(points: Points, count: ?) -> Subsets;

/// The single points in the board's order, to sort, shuffle or pick by number.
fn to_array(points: Points) -> Array;

/// Their names, with spaces between.
fn to_string(points: Points) -> String;

/// The sum of the numbers that this rule keeps under a name on these points or their stones.
fn total(points: Points, name: String) -> ?;

/// The value that this rule keeps under a name on the first of these points or its stone, or `()`.
fn value(points: Points, name: String) -> ?;

/// The stones among these whose chains can die and have exactly so many liberties.
fn with_liberties(points: Points, count: int) -> Points;

/// These points, and all that are no more than so many steps from them.
fn within(points: Points, steps: int) -> Points;

/// Whether they differ.
op !=(Points, Points) -> bool;

/// The points in both.
op &(Points, Points) -> Points;

/// The points in either.
op +(Points, Points) -> Points;

/// The points in the first but not the second.
op -(Points, Points) -> Points;

/// Whether they are the same points.
op ==(Points, Points) -> bool;

/// The points in one but not in both.
op ^(Points, Points) -> Points;

/// The points in either.
op |(Points, Points) -> Points;

/// Adds a point, to be drawn at `x` to the right and `y` up.
fn add(board: Board, name: String, x: ?, y: ?) -> Points;

/// The point in a column and a row, counted from 1 at the bottom left. There may be none.
fn at(board: Board, column: int, row: int) -> Points;

/// The points of these names: `board.at("C3 D4")`.
fn at(board: Board, names: String) -> Points;

/// The points of a rectangle, from one corner's column and row to the other's.
fn block(board: Board, left: int, bottom: int, right: int, top: int) -> Points;

/// Adds a circle of points round the origin, not yet joined, and named by a letter (1 is A) and their number. They go clockwise, and the first is `turned` steps past the top.
fn circle(board: Board, letter: int, count: int, radius: ?, turned: ?) -> Points;

/// Starts again with no points at all.
fn clear(board: Board) -> ();

/// The whole of a column, counted from 1 at the left.
fn column(board: Board, column: int) -> Points;

/// The four points that are so many lines from two sides: 1 for the corners, 3 for the 3-3s.
fn corners(board: Board, line: int) -> Points;

/// Has every edge drawn as an arc round the origin.
fn curve_edges(board: Board) -> ();

/// Takes away the edge between two points.
fn cut(board: Board, a: ?, b: ?) -> ();

/// The centre point. There may be none.
fn get centre(board: Board) -> Points;

/// The four diagonal directions.
fn get diagonals(board: Board) -> Array;

/// Up, right, down and left.
fn get directions(board: Board) -> Array;

/// The points that lack a neighbour, on any board. The rim of a hole is an edge too.
fn get edge(board: Board) -> Points;

/// How many rows there are.
fn get height(board: Board) -> int;

/// The points that have been taken away in play, and can come back.
fn get missing(board: Board) -> Points;

/// The points of each of the boards that lie side by side, as an array. Otherwise there is one.
fn get parts(board: Board) -> Array;

/// Every point.
fn get points(board: Board) -> Points;

/// The points that are drawn with a dot.
fn get star_points(board: Board) -> Points;

/// How many columns there are.
fn get width(board: Board) -> int;

/// Joins two opposite sides: `"left"` and `"right"`, or `"top"` and `"bottom"`.
fn glue(board: Board, side: String, opposite: String) -> ();

/// Starts again from the graph in the file that an option names.
fn graph_from(board: Board, option: String) -> ();

/// The points of a fixed handicap of 2 to 9 stones.
fn handicap(board: Board, stones: int) -> Points;

/// Starts again from the corners of a hexagon of honeycomb cells, so many cells a side.
fn honeycomb(board: Board, cells: int) -> ();

/// The points further in than a line.
fn inside_line(board: Board, line: int) -> Points;

/// Joins two points. A name that is new adds a point, which is drawn wherever it fits.
fn join(board: Board, a: ?, b: ?) -> ();

/// Joins two points by a kind of edge: a `"line"` as in go, one that is `"undrawn"`, a `"link"` that makes stones one chain but gives no liberty, or a `"liberty"` that does the reverse.
fn join(board: Board, a: ?, b: ?, kind: String) -> ();

/// Joins every point to the one that is a step from it in a direction, by a kind of edge.
fn join_along(board: Board, direction: ?, kind: String) -> ();

/// Joins points in a loop, in the order in which they were added.
fn join_loop(board: Board, points: Points) -> ();

/// Joins each of some points to the `count` nearest of some others.
fn join_nearest(board: Board, from: Points, to: Points, count: int) -> ();

/// Joins two points with no line between them. Choosing either then shows the other.
fn join_undrawn(board: Board, a: ?, b: ?) -> ();

/// Joins every two points that are drawn no further apart than this.
fn join_within(board: Board, distance: ?) -> ();

/// Starts again from a square lattice.
fn lattice(board: Board, width: int, height: int) -> ();

/// The ring of points on a line as players count them: the first line is the edge.
fn line(board: Board, line: int) -> Points;

/// The `missing` points that would be neighbours of some points if they came back.
fn missing_beside(board: Board, points: Points) -> Points;

/// The value of an option.
fn option(board: Board, name: String) -> ?;

/// Starts again from a picture of part of a lattice: a dot or a space is a gap, and any other letter a point.
fn picture(board: Board, picture: String) -> ();

/// Starts again from regular polygons with sides of 1 and a corner at the top, round an array of `[x, y]`. Corners that meet are one point, named by its column and row.
fn polygons(board: Board, corners: int, centres: Array) -> ();

/// Refuses the options as they are set, and tells the players why.
fn reject(board: Board, why: String) -> ();

/// Takes points away. The others keep their names.
fn remove(board: Board, points: ?) -> ();

/// The whole of a row, counted from 1 at the bottom.
fn row(board: Board, row: int) -> Points;

/// Joins two equally long lines of points: the first to the first in the board's order, and on.
fn sew(board: Board, line: Points, other: Points) -> ();

/// Joins two equally long lines of points: the first of one to the last of the other, and on.
fn sew_reversed(board: Board, line: Points, other: Points) -> ();

/// The points on the `"left"`, `"right"`, `"top"` or `"bottom"` side.
fn side(board: Board, side: String) -> Points;

/// The whole row or column that is so many lines from a side, where the side itself is 1.
fn side(board: Board, side: String, line: int) -> Points;

/// Starts again from a hexagon cut into triangles, so many points a side.
fn triangles(board: Board, points: int) -> ();

/// Joins two opposite sides with a half twist.
fn twist(board: Board, side: String, opposite: String) -> ();

/// Keeps the stones on two neighbours from being one chain. The edge still gives a liberty.
fn unlink(board: Board, a: ?, b: ?) -> ();

/// Unlinks every point from the one that is a step from it in a direction.
fn unlink_along(board: Board, direction: ?) -> ();

/// The board at which it sits, from 1.
fn get board_number(seat: Seat) -> int;

/// The colour that it holds now, or `()`.
fn get colour(seat: Seat) -> ?;

/// What it is called.
fn get name(seat: Seat) -> String;

/// The side that it plays for now, or `()`.
fn get side(seat: Seat) -> ?;

/// In `offer`, lets the seat use a verb: on any playable point, any stone, or any of its words.
fn may(seat: Seat, verb: String) -> Offer;

/// In `offer`, lets the seat use a verb with some values for each of its first two arguments.
fn may(seat: Seat, verb: String, first: ?, second: ?) -> Offer;

/// The same for three arguments.
fn may(seat: Seat, verb: String, first: ?, second: ?, third: ?) -> Offer;

/// The same for four arguments. `narrow_VERB` gives the values of any after those.
fn may(seat: Seat, verb: String, first: ?, second: ?, third: ?, fourth: ?) -> Offer;

/// In `offer`, lets the seat use a verb with some values: points (for a path, its starts), a range or an array of numbers, words, `subsets`, or shapes as they are turned.
fn may(seat: Seat, verb: String, values: ?) -> Offer;

/// In `offer`, withdraws a verb, whichever rule offers it. A seat that is left with nothing legal may pass all the same, unless a `stuck` hook says otherwise.
fn may_not(seat: Seat, verb: String) -> ();

/// In `offer`, bars points to `play` alone. Unlike `game.forbid`, it leaves them to other verbs.
fn may_not_play(seat: Seat, barred: ?, why: String) -> ();

/// What it is called.
fn to_string(seat: Seat) -> String;

/// Whether they are different seats.
op !=(Seat, Seat) -> bool;

/// Whether they are the same seat.
op ==(Seat, Seat) -> bool;

/// Gives its stones a further colour. They are then in a chain of each of their colours, and count for the first, unless another is a player's too.
fn also_coloured(move: Move, colour: String) -> Move;

/// In `place`, refuses the action if the move would be refused as it now stands.
fn check(move: Move) -> Move;

/// Makes its stones another colour. Unless that is `"neutral"`, it is judged as that colour's move; the turn order is not affected.
fn coloured(move: Move, colour: String) -> Move;

/// The colour as whose move it will be judged.
fn get colour(move: Move) -> String;

/// The stones that it will pick up first.
fn get lifted(move: Move) -> Points;

/// Where it will put new stones: nowhere, if it only moves some.
fn get placed(move: Move) -> Points;

/// Where its stones will go.
fn get points(move: Move) -> Points;

/// Gives its marked stones two eyes of their own, so that their chains cannot die.
fn immortal(move: Move) -> Move;

/// First picks these stones up, so that they seem to move.
fn lifting(move: Move, stones: Points) -> Move;

/// Puts a mark on its stones, which stays with them for as long as this rule lasts.
fn marked(move: Move, mark: String) -> Move;

/// Sends its stones to other points.
fn onto(move: Move, at: Points) -> Move;

/// If it turns out to be illegal, the move is lost and not refused.
fn or_skip(move: Move) -> Move;

/// Also takes these stones as prisoners, whatever their liberties.
fn taking(move: Move, stones: Points) -> Move;

/// Lets an audience hear of it, but not where. Moves and passes are announced to all anyway.
fn announce(event: Event, whom: ?) -> ();

/// Lets an audience see it with the stones' colour unknown, and hear of it only until the next move.
fn disguise(event: Event, whom: ?) -> ();

/// The colour that did it, or `()`.
fn get colour(event: Event) -> ?;

/// What happened: `"moved"`, `"passed"`, `"skipped"`, `"captured"`, `"removed"`, `"shifted"`, `"placed"`, `"recoloured"`, `"refused"`, or a rule's own word. `"stones"` is a fresh look at the board: by all when the rule comes into force, or by its `seat` on taking up a colour.
fn get kind(event: Event) -> String;

/// The stone that a refused try ran into. There may be none.
fn get obstacle(event: Event) -> Points;

/// The colour of the stones that came, went or moved, or `()` if none did.
fn get owner(event: Event) -> ?;

/// Where it happened.
fn get points(event: Event) -> Points;

/// Why a try was refused: `"occupied"`, `"suicide"`, `"ko"` or `"forbidden"`.
fn get reason(event: Event) -> ?;

/// The seat that did it, or `()`.
fn get seat(event: Event) -> ?;

/// The audience on whose boards are the stones that it moves or takes away.
fn get witnesses(event: Event) -> Array;

/// Gives the reason for a refused try, which is otherwise just `"illegal"`.
fn reply(event: Event, reason: String) -> ();

/// Lets an audience hear all of it, and see on their board what it did.
fn show(event: Event, whom: ?) -> ();

/// The points that were sealed. A pass has none.
fn get points(choice: Choice) -> Points;

/// The seat that sealed it.
fn get seat(choice: Choice) -> Seat;

/// The verb's first argument, or `()`.
fn get value(choice: Choice) -> ?;

/// The verb that was sealed.
fn get verb(choice: Choice) -> String;

/// Whether it covers exactly these points when it is turned by one of a group.
fn covers(shape: Shape, points: Points, symmetry: String) -> bool;

/// Those of some points that form it, wherever it lies among them, turned by one of a group.
fn found_in(shape: Shape, points: Points, symmetry: String) -> Points;

/// How many cells it has.
fn get len(shape: Shape) -> int;

/// How many cells it has.
fn len(shape: Shape) -> int;

/// Its picture on one line.
fn to_string(shape: Shape) -> String;

/// The shapes that a group of symmetries turns it into: `"all"`, `"rotations"`, `"rectangle"`, `"diagonals"`, `"half-turn"`, `"mirror-left-right"`, `"mirror-top-bottom"`, `"diagonal"`, `"antidiagonal"` or `"none"`.
fn turned(shape: Shape, symmetry: String) -> Array;

/// Whether two shapes differ.
op !=(Shape, Shape) -> bool;

/// Whether two shapes are the same without turning.
op ==(Shape, Shape) -> bool;

/// The opposite direction.
op -(Direction) -> Direction;

/// Says why for just one of the arguments, counted from 1.
fn otherwise(offer: Offer, argument: int, why: String) -> Offer;

/// Says why, to a player who gives a value that is not on offer.
fn otherwise(offer: Offer, why: String) -> Offer;

/// The empty set.
fn no_points() -> Points;

/// The numbers from `least` to `most` in steps, for `seat.may`.
fn numbers(least: ?, most: ?, step: ?) -> Numbers;

/// The shape in a picture, such as `shape("XX/X.")`: a dot is a gap, and `/` ends a row.
fn shape(picture: String) -> Shape;
