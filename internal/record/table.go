package record

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	name, words := key(heading), strings.Fields(strings.ReplaceAll(plain(heading), "_", " "))
	for _, end := range []string{"from", "to"} {
		if len(words) == 2 && slices.Contains(words, end) { // as in "Red from" or "To hole"
			name = end
		}
	}
	for role, names := range headings {
		if slices.Contains(names, name) {
			return role
		}
	}
	switch {
	case strings.TrimSpace(heading) == "#":
		return numberColumn
	case isColor(name), placeName.MatchString(name):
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

// tableUnder returns the table that a line is the headings of, or nil. One of them must be known.
func tableUnder(line string) *table {
	if len(line) > maxTagBytes || !strings.ContainsAny(line, "\t,;|") {
		return nil
	}
	if strings.ContainsAny(line, "[{") || moveLike.MatchString(tidy(line)) { // a tag, a comment or a row
		return nil
	}
	for _, comma := range "\t,;|" {
		t := &table{comma: comma}
		t.headings, _ = t.reader(line).Read()
		if len(t.headings) < 2 || len(t.headings) > maxColumns {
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
func (r *textReader) readTable(t *table, text string) error {
	if strings.Count(text, string(t.comma)) > maxCommas {
		return refuse(r.line, "a table has at most %d cells", maxCommas)
	}
	r.titles++
	rows, top := t.reader(text), r.line
	for {
		start := rows.InputOffset()
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return refuse(r.line, "the table is broken below this line: %v", err)
		}
		line, _ := rows.FieldPos(0)
		r.line = top + line
		// A quote that is never closed would take the rows below it into its cell.
		if slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
			strict := t.reader(text[start:rows.InputOffset()])
			strict.LazyQuotes = false
			if _, err := strict.Read(); err != nil {
				return refuse(r.line, "a quote in this row is never closed; close it, or remove it")
			}
		}
		if err := r.readRow(t, cells); err != nil {
			return err
		}
	}
}

func (r *textReader) readRow(t *table, cells []string) error {
	for i, cell := range cells {
		cells[i] = cleanCell(cell)
	}
	// A line of a record may stand among the rows, where a spreadsheet pads it with empty cells.
	isPadded := t.roles[0] != notesColumn && strings.Join(cells[1:], "") == "" && !isWhole(cells[0])
	isComment := t.roles[0] == numberColumn && strings.HasPrefix(cells[0], "# ")
	if len(cells) == 1 || isPadded || isComment || len(r.closers) > 0 {
		return r.readLine(strings.Join(cells, " "))
	}
	if result := t.cell(cells, resultColumn, 0); result != "" && !r.hasTag(tagResult) {
		r.tags = append(r.tags, tag{line: r.line, name: tagResult, value: result})
	}
	t.settle(cells)
	moves, err := r.movesIn(t, cells)
	if err != nil {
		return err
	}
	number, mover := r.scan(t.cell(cells, numberColumn, 0)).tokens, t.cell(cells, moverColumn, 0)
	if len(number) > 0 && !isFiller(number[0]) && (len(number) > 1 || number[0].kind != numberToken) {
		return refuse(r.line, "%s is no move number; correct it, or leave its cell empty", quote(t.cell(cells, numberColumn, 0)))
	} else if len(number) > 0 {
		number[0].marked = true
	}
	if moves == nil { // so a row that is shifted is refused, and not skipped
		moves, mover = r.scan(mover).tokens, ""
	}
	return r.readTokens(append(number, withMover(playerName(mover), moves)...))
}

// movesIn returns the tokens of a row's moves, in the order of play.
func (r *textReader) movesIn(t *table, cells []string) ([]token, error) {
	var groups [][]token
	seats := t.columns(seatColumn)
	for i, cell := range cells {
		switch i = min(i, len(t.roles)-1); { // a comma that is not in quotes continues the last column
		case t.roles[i] == seatColumn && len(seats) > 1:
			groups = append(groups, withMover(t.headings[i], r.scan(cell).tokens))
		case t.roles[i] == moveColumn && holeList.MatchString(cell):
			groups = append(groups, r.scan(asPath(cell)).tokens)
		case t.roles[i] == seatColumn, t.roles[i] == moveColumn:
			groups = append(groups, r.scan(cell).tokens)
		}
	}
	// A sheet with its numbers on the right may run from right to left. Only the usual first mover's heading can tell.
	if len(seats) > 1 && slices.Index(t.roles, numberColumn) > seats[0] && !movesFirst(t.headings[seats[0]]) {
		if !movesFirst(t.headings[seats[len(seats)-1]]) {
			return nil, refuse(r.line, "the order of play is unclear; put the move numbers first, and then the seats in their order")
		}
		slices.Reverse(groups)
	}
	moves, ends := slices.Concat(groups...), r.scan(t.joinEnds(cells)).tokens
	if len(moves) == 0 {
		return ends, nil
	}
	if len(moves) == 1 && len(ends) == 1 && pathOf(moves[0].text).Move() != pathOf(ends[0].text).Move() {
		return nil, refuse(r.line, "the move %s does not agree with its ends, %s", quote(moves[0].text), quote(ends[0].text))
	}
	return moves, nil
}

func movesFirst(heading string) bool {
	return slices.Contains([]string{"red", "white", "seat0", "player1", "first"}, key(heading))
}

// settle gives each unknown column a role, by the first of its cells that is not empty.
func (t *table) settle(cells []string) {
	for i, cell := range cells[:min(len(cells), len(t.roles))] {
		if t.roles[i] != unknownColumn || cell == "" {
			continue
		}
		switch isMove := isMoveHeading(t.headings[i]); {
		case isMove && isWhole(strings.TrimRight(cell, ".)")):
			t.roles[i] = numberColumn
		case t.hasEnds() && !isMove, !slices.ContainsFunc(new(scanner).scan(cell).tokens, token.resemblesMove):
			t.roles[i] = notesColumn
		case isMove:
			t.roles[i] = moveColumn
		case t.has(moverColumn) && t.has(moveColumn):
			t.roles[i] = notesColumn
		default:
			t.roles[i] = seatColumn
		}
	}
}

func (t *table) columns(r role) (indexes []int) {
	for i, role := range t.roles {
		if role == r {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// cell returns a row's cell in the nth column that has a role, or "".
func (t *table) cell(cells []string, r role, n int) string {
	if columns := t.columns(r); n < len(columns) && columns[n] < len(cells) {
		return cells[columns[n]]
	}
	return ""
}

// joinEnds returns the moves that a row gives by their ends, as a record has them.
func (t *table) joinEnds(cells []string) string {
	if !t.hasEnds() {
		return ""
	}
	var moves []string
	for n := range t.columns(fromColumn) {
		via := holePattern.FindAllString(tidy(t.cell(cells, viaColumn, n)), -1)
		holes := slices.Concat([]string{t.cell(cells, fromColumn, n)}, via, []string{t.cell(cells, toColumn, n)})
		moves = append(moves, strings.Trim(strings.Join(holes, "-"), "-"))
	}
	return strings.Join(moves, " ")
}

func withMover(name string, tokens []token) []token {
	if name = trimBlank(name); name == "" || len(tokens) == 0 || tokens[0].kind != moveToken && !isPhrase(tokens) {
		return tokens
	}
	return append([]token{{kind: nameToken, text: strings.Trim(name, "*`")}}, tokens...)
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

func isWhole(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

const cellBreak = `[ "]*[\t,;][\t,; "]*`

// holeRow is a row of a table without headings that has a hole in each cell.
var holeRow = regexp.MustCompile(`(?i)^[ "]*(?:` +
	`(?:(\d+)` + cellBreak + `)?([a-q]\d+(?:` + cellBreak + `[a-q]\d+)+)|` + // names, perhaps after a move number
	`(\d+` + cellBreak + `\d+)` + // two indexes
	`)[\s,;"]*$`)

// joinHoles makes a move of a line such as "d5,e5", and returns any other as it is.
func joinHoles(line string) string {
	m := holeRow.FindStringSubmatch(head(line, maxTokenBytes))
	if m == nil || len(line) > maxTokenBytes {
		return line
	}
	return m[1] + ". " + asPath(m[2]+m[3])
}

// holeList is a path as a program prints a list: "b5 d5 f5" or "[1, 6, 26]".
var holeList = regexp.MustCompile(`(?i)^[\["']*[a-q]?\d+(?:[ ,"']+[a-q]?\d+)+["'\]]*$`)

func asPath(holes string) string { return strings.Join(holePattern.FindAllString(holes, -1), "-") }
