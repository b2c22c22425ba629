package record

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// role is what a table's column holds.
type role int

const (
	unknownColumn role = iota // until its first cell settles it
	numberColumn
	moverColumn
	fromColumn
	viaColumn // the holes between the ends
	toColumn
	moveColumn
	seatColumn // the moves of the seat that its heading names
	resultColumn
	notesColumn
)

// headings are the keys of the columns' names. "Move" is not among them, as it may hold moves or their numbers.
var headings = map[role][]string{
	numberColumn: {"n", "no", "nr", "number", "turn", "round", "ply", "moveno", "movenumber", "turnno", "turnnumber"},
	moverColumn:  {"player", "seat", "side", "color", "colour", "name", "mover", "who"},
	fromColumn:   {"from", "start", "origin"},
	viaColumn:    {"via", "through"},
	toColumn:     {"to", "end", "destination"},
	moveColumn:   {"moves", "path", "notation"},
	resultColumn: {"result"},
	notesColumn:  {"comment", "comments", "note", "notes", "remark", "remarks", "annotation", "best", "bestmove", "over", "date"},
}

func roleOf(heading string) role {
	name := key(strings.Replace(heading, "#", "no", 1))
	if first, _, _ := strings.Cut(plain(strings.ReplaceAll(heading, "_", " ")), " "); first == "from" || first == "to" {
		name = first // as in "From hole"
	}
	for role, names := range headings {
		if slices.Contains(names, name) {
			return role
		}
	}
	if isColor(name) || placeName.MatchString(name) {
		return seatColumn
	}
	return unknownColumn
}

// table is a spreadsheet that is saved as text, or a table in Markdown.
type table struct {
	comma    rune
	headings []string
	roles    []role
}

// tableUnder returns the table that a line above the moves is the headings of, or nil. One of them must be known.
func (r *textReader) tableUnder(line string) *table {
	if r.begun || len(r.closers) > 0 || len(line) > maxTagBytes || strings.ContainsAny(line, "[{") {
		return nil
	}
	for _, comma := range "\t,;|" {
		if !strings.ContainsRune(line, comma) || strings.Trim(line, "\t,;| ") == "" || moveLike.MatchString(tidy(line)) {
			continue
		}
		t := &table{comma: comma}
		if t.headings, _ = t.reader(line).Read(); len(t.headings) < 2 || len(t.headings) > maxColumns {
			continue
		}
		for _, heading := range t.headings {
			t.roles = append(t.roles, roleOf(heading))
		}
		isComment := strings.ContainsAny(line[:1], "#/") && t.roles[0] != numberColumn
		hasMoves := t.hasEnds() || t.has(moveColumn) || t.has(seatColumn) || slices.ContainsFunc(t.headings, isMoveHeading)
		if !isComment && (hasMoves || t.has(numberColumn)) {
			return t
		}
	}
	return nil
}

func (t *table) has(r role) bool { return slices.Contains(t.roles, r) }

func (t *table) hasEnds() bool { return t.has(fromColumn) && t.has(toColumn) }

func isMoveHeading(heading string) bool { return key(heading) == "move" }

func (t *table) reader(text string) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = t.comma, -1, true, t.comma != '\t'
	return r
}

// readTable reads the rows below a table's headings, to the end of the record.
func (r *textReader) readTable(t *table, text string) {
	if strings.Count(text, string(t.comma)) > maxCells {
		r.fail("a table has at most %d cells", maxCells)
	}
	r.skipped = true
	for rows, top := t.reader(text), r.line; r.err == nil; {
		start := rows.InputOffset()
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			r.fail("the table is broken below this line: %v", err)
			return
		}
		line, _ := rows.FieldPos(0)
		r.line = top + line
		// A quote that is never closed would take the rows below it into its cell.
		if slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
			strict := t.reader(text[start:rows.InputOffset()])
			strict.LazyQuotes = false
			if _, err := strict.Read(); err != nil {
				r.fail("a quote in this row is never closed; close it, or remove it")
			}
		}
		r.readRow(t, cells)
	}
}

func (r *textReader) readRow(t *table, cells []string) {
	for i, cell := range cells {
		cells[i] = cleanCell(cell)
	}
	// A line of a record may stand among the rows, where a spreadsheet pads it with empty cells.
	_, notNumber := strconv.Atoi(cells[0])
	isPadded := t.roles[0] != notesColumn && strings.Join(cells[1:], "") == "" && notNumber != nil
	isComment := t.roles[0] == numberColumn && strings.HasPrefix(cells[0], "# ")
	isWords := t.roles[0] == numberColumn && cells[0] != "" && strings.TrimFunc(cells[0], unicode.IsLetter) == "" // as in Winner,Ada
	if len(cells) == 1 || isPadded || isComment || isWords || len(r.closers) > 0 {
		r.readLine(strings.Join(cells, " "))
		return
	}
	if last := len(t.roles) - 1; len(cells) > last { // a comma that is not in quotes continues the last column
		cells = append(cells[:last], strings.TrimSpace(strings.Join(cells[last:], " ")))
	}
	var row [notesColumn + 1]string
	for i, cell := range cells {
		role := t.settle(i, cell)
		if row[role] != "" && cell != "" && role >= fromColumn && role <= toColumn {
			r.fail("two columns are headed %s; give each move a row, or write it in one cell as d5-e5", quote(t.headings[i]))
		}
		row[role] = cmp.Or(row[role], cell)
	}
	if row[resultColumn] != "" && r.tags[tagResult].name == "" {
		r.addTag(tagResult, row[resultColumn])
	}
	if row[numberColumn] != "" {
		r.readItems("", r.scan(row[numberColumn]+"."))
	}
	switch mover := playerName(strings.Trim(row[moverColumn], "*`")); {
	case t.hasEnds() && row[fromColumn] != "" && row[toColumn] != "":
		from := strings.TrimSuffix(row[fromColumn]+"-"+joinList(row[viaColumn]), "-")
		r.addMove(mover, row[moveColumn], from, row[toColumn])
		r.begun = true
	case row[seatColumn] != "", row[moveColumn] != "":
		r.readCells(t, mover, cells)
	default: // so a row that is shifted is refused, and not skipped
		text := strings.TrimSpace(strings.Join(row[fromColumn:toColumn+1], " "))
		if text == "" {
			mover, text = "", row[moverColumn]
		}
		r.readItems(mover, r.scan(text))
	}
}

// readCells reads the cells of a row that hold whole moves, in the order of play.
func (r *textReader) readCells(t *table, mover string, cells []string) {
	var columns []int
	for i, role := range t.roles {
		if role == seatColumn || role == moveColumn {
			columns = append(columns, i)
		}
	}
	// A sheet with its numbers on the right may run from right to left. Only the usual first mover's heading can tell.
	if len(columns) > 1 && slices.Index(t.roles, numberColumn) > columns[0] && !movesFirst(t.headings[columns[0]]) {
		if slices.Reverse(columns); !movesFirst(t.headings[columns[0]]) {
			r.fail("the order of play is unclear; put the move numbers first, and then the seats in their order")
		}
	}
	for _, i := range columns {
		if t.roles[i] == seatColumn && len(columns) > 1 {
			mover = strings.Trim(trimBlank(t.headings[i]), "*`")
		}
		if i < len(cells) {
			r.readItems(mover, r.scan(joinList(cells[i])))
		}
	}
}

func movesFirst(heading string) bool {
	return slices.Contains([]string{"red", "white", "seat0", "player1", "first"}, key(heading))
}

// settle returns a column's role. One with an unknown heading gets it from the first of its cells that is not empty.
func (t *table) settle(i int, cell string) role {
	_, notNumber := strconv.Atoi(strings.TrimRight(cell, ".)"))
	switch isMove := isMoveHeading(t.headings[i]); {
	case t.roles[i] != unknownColumn, cell == "":
	case isMove && notNumber == nil:
		t.roles[i] = numberColumn
	case !moveLike.MatchString(datePattern.ReplaceAllString(tidy(head(cell, maxTokenBytes)), "")):
		t.roles[i] = notesColumn
	case isMove:
		t.roles[i] = moveColumn
	case t.hasEnds(), t.has(moverColumn) && t.has(moveColumn):
		t.roles[i] = notesColumn
	default:
		t.roles[i] = seatColumn
	}
	return t.roles[i]
}

// cleanCell empties a cell that has only dashes, and spells a whole number such as 6.0 plainly.
func cleanCell(cell string) string {
	if cell = trimBlank(cell); strings.Trim(tidy(cell), "-:") == "" {
		return ""
	}
	if n, err := strconv.ParseFloat(cell, 64); err == nil && n == float64(int(n)) {
		return strconv.Itoa(int(n))
	}
	return cell
}

const cellBreak = `[ "]*[\t,;][\t,; "]*`

// tagRow is a row of two cells, which a spreadsheet may pad with empty ones.
var tagRow = regexp.MustCompile(`^"?([\w ]+)"?[\t,;] *"?([^\t,;"]+)"?[\t,; ]*$`)

// joinTagRow makes a tag of a line such as "White,Ada", and returns any other as it is.
func joinTagRow(line string) string {
	m := tagRow.FindStringSubmatch(head(line, maxTagBytes))
	if m == nil || len(line) > maxTagBytes || properNames[key(m[1])] == "" ||
		roleOf(m[2]) != unknownColumn || isMoveHeading(m[2]) || scoreOf(m[2]) == nil && moveLike.MatchString(datePattern.ReplaceAllString(tidy(m[2]), "")) {
		return line
	}
	return m[1] + ": " + m[2]
}

// holeRow is a row of a table without headings: two indexes, or names of holes, perhaps after a move number.
var holeRow = regexp.MustCompile(`(?i)^[ "]*(?:(\d+` + cellBreak + `\d+)|` +
	`(?:(\d+)` + cellBreak + `)?([a-q]\d+(?:` + cellBreak + `[a-q]\d+)+))[\s,;"]*$`)

// joinRow makes a move of a line such as "d5,e5", and returns any other as it is.
func joinRow(line string) string {
	m := holeRow.FindStringSubmatch(head(line, maxTokenBytes))
	if m == nil || len(line) > maxTokenBytes {
		return line
	}
	return m[2] + ". " + joinList(m[1]+m[3])
}
