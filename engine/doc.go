// Package engine holds the rules of Chinese Checkers (Sternhalma) for two to six players. It uses
// only the standard library, and has no I/O, clock or randomness: the same calls give the same game.
//
// # Playing a game
//
// Pick a [Layout], take its [DefaultRules], change any options, and call [NewGame]. [Game.Play] takes a
// [Move], two holes, and finds the route between them. [Game.PlayPath] takes the route as a [Path].
// Either refuses an illegal move with an [*IllegalMoveError], whose [Refusal] is for programs and
// whose message is for people. [Game.Leave] records a resignation or a timeout. Once [Game.Over] is
// true, [Game.State] has the [Ending] and each seat's rank.
//
// # Saving and resuming
//
// A game is its [Rules] and its [State]. Store both, with the [Position] as its string, and give them
// to [ResumeGame].
//
// # Analysing a position
//
// [ParsePosition] reads a position and [Rules.ValidatePosition] checks it. [Rules.LegalPaths] lists a
// seat's moves, and [Rules.Distance] says how far the seat has to go. None of them needs a game.
//
// # Searching
//
// A [Game] is a plain value, so there is no undo: copy it, and play on the copy. [Game.AppendMoves]
// lists moves into your slice, and [Game.PlayUnchecked] plays one of them, without allocating.
// [GameAt] starts from any position, and [Rules.Perft] counts the move tree.
//
// # Drawing the board
//
// [Board.Holes] lists the holes, [Hole.Axial] places them, [Hole.Triangle] says which belong to a
// [Corner], and [Position.At] says what is in them. [Path.Over] gives the marbles that a move jumps.
//
// # Words
//
// A set is the 10 marbles that start in one corner's triangle, and its target is the triangle
// opposite. A seat plays one or more sets. A side is a seat, or the two seats of a team. A ply is one
// move by one seat. A hop is one step or jump of a path.
package engine
