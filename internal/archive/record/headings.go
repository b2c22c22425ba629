package record

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// headingKey starts a value, as in "White: Ada, Black: Bo".
	headingKey = regexp.MustCompile(`(?i)(?:^|[ ,;|/]+)(` + colorTags + `|player ?\d|date)(?: ?[:=]| - )`)
	// pairing is one side of "Ada (red) vs Bo (blue)".
	pairing     = regexp.MustCompile(`(?i)^(?:(` + someone + `) ?\((` + colorTags + `)\)|(` + colorTags + `) ?\((` + someone + `)\))`)
	versus      = regexp.MustCompile(`(?i) (?:vs?\.?|versus|against|and|-) |[,:;|]`)
	wholeName   = regexp.MustCompile(`^` + someone + `$`)
	cellDivider = regexp.MustCompile(`[\t,;|]`)
)

// readHeading takes the names and the date from a title or a comment above the moves, and reports whether it had any.
// They count as tags, after those in brackets, and none of them can cause a refusal.
func (s *scanner) readHeading(line string) bool {
	if s.line > maxProseLines+maxTags || len(line) > maxTextBytes {
		return false
	}
	if names := columnNames(line); names != nil {
		s.columns = names
	}
	had, inComment := len(s.headings), strings.IndexAny(line, "#/;{") == 0
	line = strings.Trim(squeeze(strings.ReplaceAll(tidy(line), "**", "")), " >#/;{}*-")
	if keys := headingKey.FindAllStringSubmatchIndex(line, -1); keys != nil && keys[0][0] == 0 {
		for i, at := range keys {
			value := line[at[1]:]
			if i+1 < len(keys) {
				value = line[at[1]:keys[i+1][0]]
			}
			value, _, _ = strings.Cut(value, "(")
			if value = strings.TrimSpace(value); !inComment || !startsSmall(value) { // as in "# Red: slow"
				s.addHeading(line[at[2]:at[3]], value)
			}
		}
	}
	for _, part := range versus.Split(line, -1) {
		if m := pairing.FindStringSubmatch(strings.Trim(part, ` "`)); m != nil {
			s.addHeading(m[2]+m[3], m[1]+m[4])
		}
	}
	return len(s.headings) > had
}

func (s *scanner) addHeading(name, value string) {
	if fold(name) == fold(tagDate) || looksLikeName(value) {
		s.headings = append(s.headings, tag{line: s.line, name: name, value: value})
	}
}

// looksLikeName tells "ada" and "Ada Byron" from "good luck".
func looksLikeName(text string) bool {
	space := strings.LastIndex(text, " ")
	return wholeName.MatchString(text) && !hasEntry(lower(text)) && (space < 0 || !startsSmall(text[space+1:]))
}

func startsSmall(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first)
}

// columnNames returns the names in a row such as "#,Ada,Bo": a heading for move numbers, and then unknown ones.
func columnNames(line string) (names []string) {
	cells := cellDivider.Split(strings.Trim(line, "{}| \n"), maxColumns)
	if first, _ := roleOf(cells[0]); first != numberColumn {
		return nil
	}
	for _, cell := range cells[1:] {
		name := strings.Trim(cell, ` "*`)
		_, known := roleOf(name)
		_, isPlace := places[lower(name)+" player"]
		if !known && !isPlace && looksLikeName(name) {
			names = append(names, name)
		}
	}
	return names
}
