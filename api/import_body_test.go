package api_test

import (
	"mime/multipart"
	"net/textproto"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

const (
	threeMoves = "1. d6-e6 n11-m11 # fine\n2. b6-d6\n"
	curlType   = "application/x-www-form-urlencoded"
)

// part is a field of a multipart form: the parameters of its Content-Disposition, its Content-Type, and its content.
type part struct{ disposition, contentType, content string }

func filePart(content string) part {
	return part{`name="file"; filename="game.txt"`, "text/plain", content}
}

// form returns a body with a new boundary, and its Content-Type.
func form(t *testing.T, parts ...part) (body, contentType string) {
	t.Helper()
	var b strings.Builder
	w := multipart.NewWriter(&b)
	for _, p := range parts {
		field, err := w.CreatePart(textproto.MIMEHeader{"Content-Disposition": {"form-data; " + p.disposition}, "Content-Type": {p.contentType}})
		require.NoError(t, err)
		_, err = field.Write([]byte(p.content))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return b.String(), w.FormDataContentType()
}

func encoded(t *testing.T, charset, text string) string {
	t.Helper()
	e, err := htmlindex.Get(charset)
	require.NoError(t, err)
	text, err = e.NewEncoder().String(text)
	require.NoError(t, err)
	return text
}

func importAs(p *apitest.Player, headers ...string) func(body, contentType string) apitest.Reply {
	return func(body, contentType string) apitest.Reply {
		return p.Post("/v1/imports", body, append(headers, "Content-Type", contentType)...)
	}
}

func TestARecordIsTakenOutOfItsForm(t *testing.T) {
	t.Parallel()
	send := importAs(apitest.Start(t).Player("Ada"))
	button := part{`name="submit"`, "text/plain", "Upload"}
	for i, reply := range []apitest.Reply{
		send(form(t, filePart(threeMoves))),
		send(form(t, button, filePart(threeMoves))),
		send(form(t, filePart(""), part{`name="record"`, "text/plain", threeMoves}, button)),
		send("d6=>e6,n11=>m11,b6=>d6", curlType),
		send("venue=club\n"+threeMoves, curlType),
	} {
		assert.Equal(t, 3, apitest.JSON[client.Game](reply, 201).Ply, i)
	}
}

func TestAFormThatIsNotOneWholeRecordIsRefused(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	send := importAs(srv.Player("Ada"))
	storesNothing(t, srv, func() {
		send(form(t)).Invalid("record")
		send(form(t, filePart(threeMoves), filePart(threeMoves))).Invalid("record")
		send(form(t, filePart(threeMoves), part{`name="more"`, "text/plain", "n10-m10"})).Invalid("record")
		send(form(t, filePart(threeMoves), part{`name="layout"`, "text/plain", "three"})).Invalid("record")
		send(form(t, append(slices.Repeat([]part{filePart("")}, 20), filePart(threeMoves))...)).Invalid("record")
		send("record=d6-e6+n11-m11%0Ab6-d6", curlType).Invalid("record")

		body, contentType := form(t, filePart(threeMoves))
		cut, _, _ := strings.Cut(body, "2. b6")
		send(cut, contentType).Problem(400, "malformed_request")
	})
}

func TestARetriedUploadGivesTheSameGame(t *testing.T) {
	t.Parallel()
	send := importAs(apitest.Start(t).Player("Ada"), "Idempotency-Key", "k")
	game := apitest.JSON[client.Game](send(form(t, filePart(threeMoves))), 201)
	assert.Equal(t, game, apitest.JSON[client.Game](send(form(t, filePart(threeMoves))), 201))
	send(form(t, filePart("d5-e5"))).Invalid("Idempotency-Key")
}

func TestARecordIsDecodedByItsDeclaredCharset(t *testing.T) {
	t.Parallel()
	send := importAs(apitest.Start(t).Player("Ada"))
	for _, c := range []struct{ declared, actual, name string }{
		{"GB2312", "gbk", "韩梅梅"},
		{"shift_jis", "shift_jis", "ソウタ"}, // the second byte of ソ is a backslash
		{"koi8-r", "koi8-r", "Маша"},
		{"iso-8859-1", "windows-1252", "Zoë"},
		{"utf-16le", "utf-16le", "Zoë"},
		{"UTF-8", "utf-8", "Zoë"},
	} {
		text, contentType := encoded(t, c.actual, `[Seat0 "`+c.name+`"]`+threeMoves), "text/plain; charset="+c.declared
		for _, reply := range []apitest.Reply{send(text, contentType), send(form(t, part{`name="f"`, contentType, text}))} {
			assert.Equal(t, &c.name, apitest.JSON[client.Game](reply, 201).Seats[0].Label, c)
		}
	}
}

func TestAByteOrderMarkOverridesTheDeclaredCharset(t *testing.T) {
	t.Parallel()
	send := importAs(apitest.Start(t).Player("Ada"))
	for _, actual := range []string{"utf-8", "utf-16le", "utf-16be"} {
		text := encoded(t, actual, "\uFEFF[Seat0 \"Zoë\"]"+threeMoves)
		for _, contentType := range []string{"text/plain", "text/plain; charset=gbk"} {
			assert.Equal(t, new("Zoë"), apitest.JSON[client.Game](send(text, contentType), 201).Seats[0].Label, actual)
		}
	}
}

func TestTextThatDoesNotDecodeIsRefusedByItsLineAndNeverGuessedAt(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	send := importAs(srv.Player("Ada"))
	const text = "[Layout \"two\"]\r[Seat0 \"Zoë\"]\r" + threeMoves
	storesNothing(t, srv, func() {
		assert.Equal(t, new(2), send(encoded(t, "windows-1252", text), "text/plain").Invalid("charset").Line)
		assert.Equal(t, new(2), send(encoded(t, "windows-1252", text), "text/plain; charset=gbk").Invalid("charset").Line)
		send("\uFEFF"+encoded(t, "windows-1252", text), "text/plain").Invalid("charset")
		send(encoded(t, "utf-16le", threeMoves), "text/plain").Invalid("charset")
		send(form(t, filePart(encoded(t, "windows-1252", text)))).Invalid("charset")
		send(threeMoves, "text/plain; charset=runic").Invalid("charset")
	})
}
