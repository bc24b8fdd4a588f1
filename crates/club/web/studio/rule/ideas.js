// Sentences to start from. Each can be changed once it is in the form.

/** @type {[string, string][]} */
export const IDEAS = [
  ["Keep away from the last stone", "Before each move: bar the neighbours of the last stone " +
    "played, because “give the last stone some room”."],
  ["Close some points",
    "Before each move: bar the picked points (none), because “it is closed”."],
  ["A capture earns another move", "When a move captures: let the player move again."],
  ["The first capture wins", "When a move captures: give the win to the player."],
  ["New stones convert their neighbours", "When a stone is played: turn the neighbours of the " +
    "last stone played to the colour of the player."],
  ["A bomb for each player", "When the special move “bomb” is used by either player on a stone " +
    "(at most 1 each): remove the points no further than 1 from the chosen point."],
  ["An earthquake now and then",
    "After every 20 moves: remove one by lot of all the stones; announce “Earthquake!”."],
  ["Points that are worth more", "At the count, for each player: award the player a bonus of 5 " +
    "for each of those of the area of the player that are among the picked points (none)."],
];
