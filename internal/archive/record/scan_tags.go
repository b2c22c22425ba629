package record

import (
	"regexp"
	"slices"
	"strings"
)

// tagPattern has the name, and then the value: in straight quotes, in other quotes, bare, or with bare quotes inside it.
var tagPattern = regexp.MustCompile(`^\[[\pZ\t]*([A-Za-z][\w-]{0,39}(?: \d\b)?)[\pZ\t:=]*` +
	`(?:"((?:[^"\\]|\\.)*)"|[“”„«‘']((?:[^"\\]|\\.)*?)[“”»’'"]|"([^"]*?)[“”]|([\pZ\t:=][^"“”„«\[\]]*)|"([^\[\]]*)")[\pZ\t]*\]`)

var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\“`, `“`, `\”`, `”`)

// scanTags takes the tags that a line starts with, and the comments around them. It returns the rest of the line.
func (s *scanner) scanTags(line string) (string, error) {
	for {
		line = strings.TrimLeftFunc(s.continueComment(line), isBlank)
		if rest, ok := strings.CutPrefix(line, "{"); ok {
			s.openComment('}')
			line = rest
			continue
		}
		if !strings.HasPrefix(line, "[") || moveLabel.MatchString(line) {
			return line, nil
		}
		m := tagPattern.FindStringSubmatch(head(line, maxTextBytes))
		switch {
		case m == nil || runsOn(m[6]):
			return "", invalid(s.line, `%s is not a tag; write [Name "value"] on one line, in at most %d bytes, `+
				`with \" for a quote inside the value`, quote(strings.TrimSpace(line)), maxTextBytes)
		case s.begun && fold(m[1]) != fold(tagResult):
			return "", invalid(s.line, "the tag %s comes after the moves; put tags first, and %s", m[1], oneGame)
		case s.tagCount == maxTags:
			return "", invalid(s.line, "a record has at most %d tags", maxTags)
		}
		s.tagCount++
		value := unescape.Replace(m[2]+m[3]+m[4]+m[6]) + strings.TrimLeft(m[5], ":=")
		t := tag{line: s.line, name: m[1], value: strings.TrimSpace(value)}
		if err := checkFormat(t); err != nil {
			return "", err
		}
		if !isRead(t.name) {
			s.addComment(t.value, false)
		}
		if s.begun {
			s.addEntry(entry{text: t.value})
		} else {
			s.tags = append(s.tags, t)
		}
		line = line[len(m[0]):]
	}
}

// runsOn reports whether a value with bare quotes in it has taken in another tag or a move, for want of a bracket.
func runsOn(value string) bool {
	return hasEntry(plain(value)) || slices.ContainsFunc(strings.Split(value, `"`), func(part string) bool {
		return isRead(strings.Trim(part, " ,:="))
	})
}
