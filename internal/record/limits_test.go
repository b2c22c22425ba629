package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/record"
)

// floods fill a record with the text that costs each part of the reader most.
func floods(size int) map[string]string {
	texts := map[string]string{}
	for _, unit := range []string{
		"\n", "title\n", "title ", "[a \"b\"]", "[a “b”] “", "{}", "(", "()", "a;", ";d5", "d5-e5 ", "d5-", "1-\n", "1. ", "•  .\n", "\xff",
		"(()", "{1}", "# 1-2 3-4\n", "+ ", "a b c ", `{"a":1}`, "[[", `["d5-e5"]`, "from,to\n",
		"{a won}", "d5,e5\n", `{"move":"d5-e5","a":[[[[[["d5-e5"]]]]]]}`,
		strings.Repeat("1-\n", 280) + "1\n",
	} {
		texts[fmt.Sprintf("%.12q", unit)] = strings.Repeat(unit, size/len(unit))
	}
	return texts
}

func TestAFloodOfTextGetsAShortRefusal(t *testing.T) {
	t.Parallel()
	for name, text := range floods(record.MaxBytes / 16) {
		f := refusal(t, text)
		assert.Positive(t, f.Line, name)
		assert.Less(t, len(f.Detail), 500, name)
	}
}

func BenchmarkImportOfAFlood(b *testing.B) {
	for name, text := range floods(record.MaxBytes) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := read(text); err == nil {
					b.Fatal("the flood was accepted")
				}
			}
		})
	}
}
