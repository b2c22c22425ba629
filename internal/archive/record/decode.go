package record

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// decode returns a file's text, with its lines ended by \n.
func decode(data []byte) (string, error) {
	if err := checkBinary(data); err != nil {
		return "", err
	}
	decoded, err := encodingOf(data).NewDecoder().Bytes(data)
	if err != nil {
		return "", invalid(1, "the text cannot be decoded; save it as UTF-8")
	}
	text := lineEnds.Replace(strings.TrimSuffix(string(decoded), "\x1a")) // DOS ends a file so
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", invalid(1+strings.Count(before, "\n"), "this is not plain text; save the record as a text file in UTF-8")
	}
	return text, nil
}

func encodingOf(data []byte) encoding.Encoding {
	// In UTF-16, each ASCII character has a zero for its high byte.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch many := len(data) / 8; {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), zeros[1] > max(many, zeros[0]):
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), zeros[0] > many:
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte("\uFEFF")), utf8.Valid(data):
		return utf.UTF8BOM
	default:
		return charmap.Windows1252
	}
}
