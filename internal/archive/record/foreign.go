package record

import (
	"bytes"
	"regexp"
	"strings"
)

const sendText = "send the moves as plain text, such as d5-e5 n10-m10"

// binaryFormats are known by their first bytes.
var binaryFormats = []struct{ magic, name string }{
	{"PK\x03\x04", "a ZIP archive, or an Excel, Word or OpenDocument file"},
	{"\xd0\xcf\x11\xe0", "an Excel or Word file"},
	{"\x1f\x8b", "a gzip file"},
	{"%PDF-", "a PDF file"},
	{"\x89PNG", "a picture"},
	{"\xff\xd8\xff", "a picture"},
}

func checkBinary(data []byte) error {
	for _, f := range binaryFormats {
		if bytes.HasPrefix(data, []byte(f.magic)) {
			return invalid(1, "this is not plain text, but %s; save the record as text or CSV in UTF-8", f.name)
		}
	}
	return nil
}

const coordinates = `\( ?-?\d{1,2}(?:, ?-?\d{1,2}){1,2} ?\)`

// textFormats are known by a pattern.
var textFormats = []struct {
	pattern *regexp.Regexp
	name    string
}{
	{regexp.MustCompile(`^\s*\{\\rtf`), "rich text (RTF)"},
	{regexp.MustCompile(`(?i)^\s*<(?:\?xml|!doctype|html|svg|table)\b`), "HTML or XML"},
	{regexp.MustCompile(`(?m)^\(;\s*[A-Z]{1,2}\[`), "SGF"},
	{regexp.MustCompile(`(?m)^Move=\[Move:`), "a Ludii trial"},
	{regexp.MustCompile(`(?m)^1\. ?(?:[a-h][34]|N[a-h]3) (?:[a-h][56]|N[a-h]6) 2\.`), "a game of chess"},
	{regexp.MustCompile(`(?m)^[\w .:]{0,40}` + coordinates + `(?:[ ,>→-]+|\s*to\s*)?` + coordinates), "moves in coordinates"},
}

// checkForeign refuses what another program wrote. It is asked only about a text that gave no moves.
func checkForeign(text string) error {
	const enough = 16 << 10
	for _, f := range textFormats {
		if at := f.pattern.FindStringIndex(head(text, enough)); at != nil {
			return invalid(lineAt(text, at[0]), "this is another program's format: %s; %s", f.name, sendText)
		}
	}
	return nil
}

const keepLineEnds = "send a file with --data-binary @FILE, because curl -d drops its line ends"

// joinedLines finds a move number or a move that is stuck to the end of the line before.
var joinedLines = regexp.MustCompile(`[a-z]\d+[.)] ?[a-q]\d|-[a-q]\d+[a-q]\d+-`)

// hintAtLineEnds adds to the refusal of a text that seems to have lost its line ends.
func hintAtLineEnds(text string, err error) error {
	if err == nil || strings.Contains(text, "\n") || strings.Contains(err.Error(), keepLineEnds) ||
		!joinedLines.MatchString(plain(head(text, maxTextBytes))) {
		return err
	}
	return withHint(err, "The line ends seem to have been dropped: "+keepLineEnds+".")
}
