package record

import (
	"regexp"
	"slices"
	"strings"
)

// role is what a table's column holds.
type role int

const (
	otherColumn role = iota // moves if it has any, and otherwise notes
	numberColumn
	moverColumn
	fromColumn
	viaColumn // the holes between the ends
	toColumn
	movesColumn
	notesColumn
)

const maxColumns = 64

// headings match the plain names of columns.
var headings = []struct {
	pattern *regexp.Regexp
	role    role
}{
	{regexp.MustCompile(`^(?:#|n|n[or]\.?|number|(?:move|turn|round|ply)(?:[ _]?(?:#|no\.?|number))?)$`), numberColumn},
	{regexp.MustCompile(`^(?:player|seat|side|colou?r|name|mover|who)$`), moverColumn},
	{regexp.MustCompile(`^(?:\w+[ _])?(?:from|start|origin)$`), fromColumn},
	{regexp.MustCompile(`^(?:via|through)(?:[ _]?\d)?$`), viaColumn},
	{regexp.MustCompile(`^(?:\w+[ _])?(?:to|end|destination)$`), toColumn},
	{regexp.MustCompile(`^(?:moves|path|notation|` + colorTags + `|(?:player|seat) ?\d)$`), movesColumn},
	{regexp.MustCompile(`^(?:(?:comment|note|remark|annotation)s?|best(?:[ _]move)?|over|(?:game_?)?id|hash)$`), notesColumn},
	{regexp.MustCompile(`^(?:time|clock|seconds|date)$`), otherColumn},
}

// roleOf returns the role that a heading gives its column, and whether the heading is known.
func roleOf(cell string) (role, bool) {
	name := strings.Trim(plain(cell), ` "*`)
	for _, h := range headings {
		if h.pattern.MatchString(name) {
			return h.role, true
		}
	}
	return otherColumn, false
}

func rolesOf(cells []string) []role {
	roles, known := make([]role, min(len(cells), maxColumns)), 0
	for i := range roles {
		var isKnown bool
		if roles[i], isKnown = roleOf(cells[i]); isKnown {
			known++
		}
	}
	if known < 2 {
		return nil
	}
	return roles
}

// settleRoles decides by their cells what the doubtful columns hold, and reports whether any column holds moves.
func settleRoles(roles []role, rows []row) bool {
	hasEnds := slices.Contains(roles, fromColumn) && slices.Contains(roles, toColumn)
	for i, was := range roles {
		holds := func(is func(string) bool) bool {
			return slices.ContainsFunc(rows, func(r row) bool {
				return len(r.cells) > max(i, 1) && is(plain(head(r.cells[i], maxMoveBytes)))
			})
		}
		isEnd := was == fromColumn || was == toColumn
		switch {
		case was == movesColumn, was == notesColumn, isEnd && hasEnds:
		case was == viaColumn && hasEnds && holds(holeList.MatchString):
		case was == moverColumn && !holds(moveEntry.MatchString):
		case holds(mentionsMove):
			roles[i] = movesColumn
		case was != numberColumn || slices.Index(roles, numberColumn) < i || !holds(wholeNumber.MatchString):
			roles[i] = notesColumn
		}
	}
	return hasEnds || slices.Contains(roles, movesColumn)
}

func mentionsMove(cell string) bool {
	return moveEntry.MatchString(cell) || hasEntry(dateTime.ReplaceAllString(cell, ""))
}
