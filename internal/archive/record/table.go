package record

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

const cellBreak = `[ "]*[\t,;][\t,; "]*`

var (
	wholeNumber = regexp.MustCompile(`^(\d+)(?:\.0*)?$`)
	holeList    = regexp.MustCompile(`^[a-q]?\d+(?:[ ,;>-]+[a-q]?\d+)*$`)
	// holeRow has a hole in each cell: names, perhaps after a move number, or else two indexes.
	holeRow = regexp.MustCompile(`(?i)^[ "]*(?:(?:(\d{1,4})` + cellBreak + `)?(` + hole + `(?:` + cellBreak + hole + `)+)` +
		`|(\d{1,3}` + cellBreak + `\d{1,3}))[\s,;"]*$`)
)

// row is a table's row, with its cells trimmed.
type row struct {
	line  int
	cells []string
}

// rewriteTable turns a spreadsheet or a Markdown table into lines of moves, each on the line of its row.
// It reports false unless a row of headings stands above the moves, or the cells are single holes.
func rewriteTable(text string) (string, bool) {
	start, comma, roles := findHeadings(text)
	if roles == nil {
		return joinHoles(text)
	}
	rows := readRows(text[start:], comma, lineAt(text, start))
	if rows == nil || !settleRoles(roles, rows[1:]) {
		return "", false
	}
	var out strings.Builder
	out.WriteString(text[:start])
	out.WriteString("{" + squeeze(unbrace.Replace(strings.Join(rows[0].cells, ","))) + "}") // headings may name the players
	line := rows[0].line
	for _, r := range rows[1:] {
		out.WriteString(strings.Repeat("\n", r.line-line) + r.asText(roles))
		line = r.line
	}
	return out.String() + "\n", true
}

// joinHoles makes a move of each line that has only holes, such as "d5,e5", and reports whether there was one.
func joinHoles(text string) (string, bool) {
	lines, joined := strings.SplitN(text, "\n", maxLines), false
	for i, line := range lines {
		m := holeRow.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		if lines[i], joined = asPath(m[2]+m[3]), true; m[1] != "" {
			lines[i] = m[1] + ". " + lines[i]
		}
	}
	return strings.Join(lines, "\n"), joined
}

// asPath joins the holes in a text with dashes.
func asPath(holes string) string { return strings.Join(holeText.FindAllString(plain(holes), -1), "-") }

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

// readRows returns nil for a table that is broken or too large.
func readRows(text string, comma rune, firstLine int) (rows []row) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = comma, -1, true, comma != '\t'
	for len(rows) <= maxPieces {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows
		} else if err != nil || len(cells) > maxColumns {
			return nil
		}
		line, _ := r.FieldPos(0)
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		rows = append(rows, row{line: firstLine + line - 1, cells: cells})
	}
	return nil
}

var unbrace = strings.NewReplacer("{", "(", "}", ")")

// asText returns a row as a line of a record. What does not fit its column is left for the scanner to judge.
func (r row) asText(roles []role) string {
	var (
		number, mover, notes string
		moves, froms, tos    []string
	)
	for i, cell := range r.cells {
		kind := movesColumn
		if i < len(roles) && len(r.cells) > 1 {
			kind = roles[i]
		}
		whole := wholeNumber.FindStringSubmatch(cell)
		if whole != nil {
			cell = whole[1]
		}
		switch {
		case strings.Trim(cell, "-–—:") == "":
		case kind == notesColumn:
			// A quote that is never closed takes the rows below it into its cell, so each line is looked at alone.
			notes += " {" + strings.ReplaceAll(unbrace.Replace(cell), "\n", "} {") + "}"
		case kind == numberColumn && whole != nil:
			number = cell + ". "
		case kind == moverColumn && whole != nil:
			mover = "player " + cell + ": "
		case kind == moverColumn:
			mover = cell + ": "
		case kind == fromColumn:
			froms = append(froms, cell)
		case kind == viaColumn && froms != nil && holeList.MatchString(plain(cell)):
			froms[len(froms)-1] += "-" + asPath(cell)
		case kind == toColumn:
			tos = append(tos, cell)
		default:
			moves = append(moves, cell)
		}
	}
	if ends := joinEnds(froms, tos); len(ends) > len(moves) || !slices.ContainsFunc(moves, isPath) { // or else they repeat it
		moves = append(ends, moves...)
	}
	if len(moves) == 0 {
		return notes
	}
	return squeeze(number + mover + strings.Join(moves, " | ") + notes)
}

// joinEnds pairs the holes that moves go from and to. One that has no partner stays alone.
func joinEnds(froms, tos []string) []string {
	n := min(len(froms), len(tos))
	for i := range n {
		froms[i] += "-" + tos[i]
	}
	return append(froms, tos[n:]...)
}

func isPath(cell string) bool { return moveEntry.MatchString(plain(head(cell, maxMoveBytes))) }
