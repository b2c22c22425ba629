package tournament

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sternhalma/sternhalma/internal/player"
)

// NamedAfter reports whether a tournament's name holds the whole of one of a player's names, and so must go when they do.
func NamedAfter(tournament string, names ...string) bool {
	// A name of this many bytes counts inside a word too. That takes in two Chinese characters, and leaves out the Al in Fall.
	const distinctive = 5
	words := func(text string) string {
		return strings.Join(strings.FieldsFunc(player.Fold(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }), " ")
	}
	own := " " + words(tournament) + " "
	return slices.ContainsFunc(names, func(name string) bool {
		name = words(name)
		return strings.Contains(own, " "+name+" ") || len(name) >= distinctive && strings.Contains(own, name)
	})
}
