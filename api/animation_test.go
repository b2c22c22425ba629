package api_test

import (
	"bytes"
	"image/gif"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func framesOfGIF(t *testing.T, reply apitest.Reply) int {
	t.Helper()
	require.Equal(t, "image/gif", reply.Want(200).Header.Get("Content-Type"))
	animation, err := gif.DecodeAll(bytes.NewReader(reply.Body))
	require.NoError(t, err)
	return len(animation.Image)
}

func TestAnAnimationKeepsUpWithMovesAndNamesAndOnlyItsPlayersSeeAPrivateOne(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	id := ada.StartGame(`{"visibility": "private", "seats": [{"kind": "me"}, {"kind": "me"}]}`).ID
	path := gamePath(id, "/replay.gif")
	assert.Equal(t, 1, framesOfGIF(t, ada.Get(path)))
	ada.PlayAny(id)
	before := ada.Get(path)
	assert.Equal(t, 2, framesOfGIF(t, before))
	srv.Player("Bo").Get(path).Problem(404, "not_found")

	srv.DB.Exec(`UPDATE players SET name = 'Adele' WHERE id = $1`, ada.ID)
	waitUntil(t, "it has the new name", func() bool { return !bytes.Equal(before.Body, ada.Get(path).Want(200).Body) })
}
