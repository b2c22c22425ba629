package player_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/player"
)

// timesFound counts the terms by which a query finds a player, as the database does.
func timesFound(name, username, query string) (n int) {
	prefix := player.Fold(query)
	for _, term := range player.Terms(name, username) {
		if strings.HasPrefix(term.Text, prefix) && term.MinPrefix <= len([]rune(prefix)) {
			n++
		}
	}
	return n
}

func TestANameIsFoundAsPeopleTypeIt(t *testing.T) {
	for name, queries := range map[string][]string{
		"Łukasz Sørensen": {"lukasz", "soren", "SØR"},
		"Straße":          {"strasse", "STRAß"},
		"İpek Işık":       {"ipek", "isik", "IŞIK"},
		"Nguyễn Đức":      {"nguyen", "duc"},
		"Οδυσσέας":        {"ΟΔΥΣΣΕΑΣ"},
		"Алёна":           {"алена"},
		"Jean-Luc O’Neil": {"luc", "o'neil", "neil"},
		"Ａｄａ 𝐋𝐞𝐞":         {"ada", "lee"},
		"مُحَمَّد":        {"محمد"},
		"山田たろう":           {"田", "たろう"},
		"ﾀﾛｳ":             {"タロ"},
		"김민수":             {"민수"},
		"สมชาย":           {"ชาย"},
		"小明Tom":           {"tom"},
		"🐱Cat ❤\ufe0f":    {"🐱", "cat", "❤"},
		"A\u200dda":       {"ada"},
		"´":               {"´"},
	} {
		for _, query := range queries {
			assert.Equal(t, 1, timesFound(name, "", query), "%s by %s", name, query)
		}
	}
	for name, query := range map[string]string{"Lovelace": "lace", "José": "´", "कुमार": "कमर", "किरण": "रण", "김민수": "기"} {
		assert.Zero(t, timesFound(name, "", query), "%s by %s", name, query)
	}
}

func TestAQueryFindsAPlayerOnceIfItStartsAWordAndOtherwiseNever(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := func(most int) (list []string) {
		for range 1 + random.IntN(most) {
			list = append(list, []string{"a", "b", "aa", "ab", "aba"}[random.IntN(5)])
		}
		return list
	}
	for range 5000 {
		name, username, query := words(5), words(1), strings.Join(words(2), " ")
		want := 0
		for _, text := range [][]string{name, username} {
			for i := range text {
				if strings.HasPrefix(strings.Join(text[i:], " "), query) {
					want = 1
				}
			}
		}
		require.Equal(t, want, timesFound(strings.Join(name, " "), username[0], query), "%q, %q by %q", name, username, query)
		require.Equal(t, 1, timesFound(strings.Join(name, " "), username[0], ""))
	}
}
