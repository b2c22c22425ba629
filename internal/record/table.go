package record

import (
	"encoding/csv"
	"errors"
	"io"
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
	{regexp.MustCompile(`^(?:\w+[ _])?(?:to|end|destination)$`), toColumn},
	{regexp.MustCompile(`^(?:moves|path|notation|white|black|red|yellow|green|blue|purple|orange|(?:player|seat) ?\d)$`), movesColumn},
	{regexp.MustCompile(`^(?:(?:comment|note|remark|annotation)s?|time|clock|date|played_at|eval|best(?:[ _]move)?|over)$`), notesColumn},
}

var wholeNumber = regexp.MustCompile(`^(\d+)(?:\.0*)?$`)

// row is a table's row, with its cells trimmed.
type row struct {
	line  int
	cells []string
}

// rewriteTable turns a spreadsheet or a Markdown table into lines of moves, each on the line of its row.
// A text that has no row of headings above its moves comes back as it is.
func rewriteTable(text string) (string, error) {
	start, comma, roles := findHeadings(text)
	if roles == nil {
		return text, nil
	}
	rows, err := readRows(text[start:], comma, lineAt(text, start))
	if err != nil {
		return "", err
	}
	if !settleRoles(roles, rows[1:]) {
		return text, nil
	}
	var out strings.Builder
	out.WriteString(text[:start])
	line := rows[0].line
	for _, r := range rows[1:] {
		out.WriteString(strings.Repeat("\n", r.line-line) + r.asText(roles))
		line = r.line
	}
	return out.String() + "\n", nil
}

// findHeadings returns where the first line that names two columns starts, what divides it, and the columns' roles.
func findHeadings(text string) (start int, comma rune, roles []role) {
	lines := 0
	for line := range strings.Lines(text) {
		if lines++; lines > maxProseLines+maxTags || len(line) > maxTextBytes {
			break
		}
		if !strings.HasPrefix(line, "[") {
			if hasEntry(dateTime.ReplaceAllString(strings.ReplaceAll(plain(line), "seat", "player"), "")) {
				break
			}
			for _, comma := range "\t,;|" {
				if roles := rolesOf(strings.Split(line, string(comma))); roles != nil {
					return start, comma, roles
				}
			}
		}
		start += len(line)
	}
	return 0, 0, nil
}

func rolesOf(cells []string) []role {
	roles, known := make([]role, min(len(cells), maxColumns)), 0
	for i := range roles {
		name := strings.Trim(plain(cells[i]), ` "*`)
		for _, h := range headings {
			if h.pattern.MatchString(name) {
				roles[i] = h.role
				known++
				break
			}
		}
	}
	if known < 2 {
		return nil
	}
	return roles
}

func readRows(text string, comma rune, firstLine int) (rows []row, err error) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = comma, -1, true, comma != '\t'
	for len(rows) <= maxLines {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, invalid(firstLine, "the table cannot be read: %v", err)
		}
		line, _ := r.FieldPos(0)
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		rows = append(rows, row{line: firstLine + line - 1, cells: cells})
	}
	return nil, errTooManyLines()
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
		case was == moverColumn && !holds(moveEntry.MatchString):
		case holds(func(cell string) bool {
			return moveEntry.MatchString(cell) || holesInPair.FindString(cell) == cell && cell != ""
		}):
			roles[i] = movesColumn
		case was != numberColumn || slices.Index(roles, numberColumn) < i || !holds(wholeNumber.MatchString):
			roles[i] = notesColumn
		}
	}
	return hasEnds || slices.Contains(roles, movesColumn)
}

var unbrace = strings.NewReplacer("{", "(", "}", ")")

// asText returns a row as a line of a record. What does not fit its column is left for the scanner to judge.
func (r row) asText(roles []role) string {
	var (
		number, mover, notes string
		moves, ends          []string
	)
	for i, cell := range r.cells {
		kind := movesColumn
		if i < len(roles) && len(r.cells) > 1 {
			kind = roles[i]
		}
		whole := wholeNumber.FindStringSubmatch(cell)
		switch {
		case strings.Trim(cell, "-–—:") == "":
		case kind == notesColumn:
			// A quote that is never closed takes the rows below it into its cell, so each line is looked at alone.
			notes += " {" + strings.ReplaceAll(unbrace.Replace(cell), "\n", "} {") + "}"
		case kind == numberColumn && whole != nil:
			number = whole[1] + ". "
		case kind == moverColumn && whole != nil:
			mover = "player " + whole[1] + ": "
		case kind == moverColumn:
			mover = cell + ": "
		case kind == fromColumn, kind == toColumn && len(ends) == 0:
			ends = append(ends, cell)
		case kind == toColumn:
			ends[len(ends)-1] += "-" + cell
		default:
			moves = append(moves, cell)
		}
	}
	if len(moves) == 0 || len(ends) > len(moves) { // otherwise the ends only repeat the path
		moves = append(ends, moves...)
	}
	if len(moves) == 0 {
		return notes
	}
	return squeeze(number + mover + strings.Join(moves, " | ") + notes)
}
