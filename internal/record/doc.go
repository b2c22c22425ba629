// Package record writes a game as text, and reads such text back. docs/records.md describes the format,
// and POST /v1/imports in openapi.yaml gives the grammar of all that is read.
//
// [Import] works in three stages:
//
//  1. A reader makes a draft of the text: its tags, and its entries, which are moves, leavings and results. Lines (lines.go),
//     a table's cells (table.go) and the moves in JSON (json.go) all go through lexer.go and grammar.go.
//  2. header.go turns the tags into rules and seats, and learns which seat each name stands for.
//  3. replay.go takes the entries through package game, and holds the game to any stated result.
//
// What the grammar does not cover is refused, with its line. Nothing inside a comment is ever played.
//
// Before all that, a [Charset] turns bytes into text, and [Split] cuts a file of many games into records.
package record
