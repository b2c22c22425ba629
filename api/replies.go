package api

import (
	"encoding/json"
	"net/http"
)

// The reply types here stand in for generated ones, where those would encode or copy too much.

const jsonType = "application/json"

// bytesReply is a 200 whose body is rendered already. Many replies can share one body, and a slow reader keeps
// nothing else in memory.
type bytesReply struct {
	contentType string
	etag        string // optional
	body        []byte
}

func (r bytesReply) write(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", r.contentType)
	if r.etag != "" {
		w.Header().Set("ETag", r.etag)
	}
	_, err := w.Write(r.body)
	return err
}

func (r bytesReply) VisitGetInboxResponse(w http.ResponseWriter) error  { return r.write(w) }
func (r bytesReply) VisitGetRecordResponse(w http.ResponseWriter) error { return r.write(w) }
func (r bytesReply) VisitGetReplayResponse(w http.ResponseWriter) error { return r.write(w) }
func (r bytesReply) VisitSyncResponse(w http.ResponseWriter) error      { return r.write(w) }

// writerReply is a reply that its handler writes itself. An error before the first byte becomes a problem.
type writerReply func(http.ResponseWriter) error

func (r writerReply) VisitExportGamesResponse(w http.ResponseWriter) error    { return r(w) }
func (r writerReply) VisitExportGamesCSVResponse(w http.ResponseWriter) error { return r(w) }
func (r writerReply) VisitExportMovesCSVResponse(w http.ResponseWriter) error { return r(w) }
func (r writerReply) VisitListEventsResponse(w http.ResponseWriter) error     { return r(w) }
func (r writerReply) VisitPlayMoveResponse(w http.ResponseWriter) error       { return r(w) }
func (r writerReply) VisitStreamEventsResponse(w http.ResponseWriter) error   { return r(w) }

// writeJSON is for the busiest routes. It writes what their generated replies would, without a second copy of the body.
func writeJSON(w http.ResponseWriter, status int, body any) error {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(body)
}

// mustMarshal is for the API's own types, which always have a JSON form.
func mustMarshal(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
