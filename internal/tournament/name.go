package tournament

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sternhalma/sternhalma/internal/player"
)

// NamedAfter reports whether a tournament's name holds a word of one of a player's names, and so must go when they do.
func NamedAfter(tournament string, names ...string) bool {
	// A word of this many bytes counts inside another too. That takes in two Chinese characters, and leaves out the Al in Fall.
	const distinctive = 5
	words := func(text string) []string {
		return strings.FieldsFunc(player.Fold(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
	}
	own := words(tournament)
	for _, name := range names {
		for _, word := range words(name) {
			if slices.ContainsFunc(own, func(w string) bool { return w == word || len(word) >= distinctive && strings.Contains(w, word) }) {
				return true
			}
		}
	}
	return false
}
