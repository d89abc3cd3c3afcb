package relay

import (
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/room/protocol"
)

// call is one request that has shown a valid token.
type call struct {
	room     *room
	token    protocol.Token
	role     protocol.Role
	response http.ResponseWriter
	request  *http.Request
}

func (r *Relay) routes() http.Handler {
	const root = "/" + protocol.Version + "/rooms/{room}"
	mux := http.NewServeMux()
	mux.Handle("GET "+root+"/session", r.invited(serveSession))
	mux.Handle("GET "+root+"/files/{hash}", r.invited(download))
	mux.Handle("PUT "+root+"/files/{hash}", r.invited(forEditors(upload)))
	mux.Handle("GET "+root+"/revision", r.invited(newestRevision))
	mux.Handle("POST "+root+"/revision", r.invited(forEditors(publish)))
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, protocol.Refuse(protocol.Invalid, "this relay speaks version %s of Atelier's room protocol; use the same build as the host", protocol.Version))
	})
	return mux
}

func (r *Relay) invited(serve func(call) error) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		if !r.track() {
			refuse(w, errClosing)
			return
		}
		defer r.tasks.Done()
		token := protocol.Token(strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer "))
		room, role, err := r.enter(request.Context(), request.PathValue("room"), token)
		if err != nil {
			r.log.Info("turned away", "from", request.RemoteAddr, "cause", err)
			refuse(w, err)
			return
		}
		defer r.release(room)
		if err := serve(call{room, token, role, w, request}); err != nil {
			if !protocol.Is(err, protocol.Stale) {
				room.log.Info("refused", "from", request.RemoteAddr, "cause", err)
			}
			refuse(w, err)
		}
	}
}

var errClosing = protocol.Refuse(protocol.Unavailable, "the relay is shutting down")

func forEditors(serve func(call) error) func(call) error {
	return func(v call) error {
		if v.role != protocol.Editor {
			return protocol.Refuse(protocol.Forbidden, "a traveler cannot publish: that takes the editors' invitation")
		}
		return serve(v)
	}
}

var statuses = map[protocol.Code]int{
	protocol.NotInvited:  http.StatusUnauthorized,
	protocol.Forbidden:   http.StatusForbidden,
	protocol.Invalid:     http.StatusBadRequest,
	protocol.TooLarge:    http.StatusRequestEntityTooLarge,
	protocol.TooFast:     http.StatusTooManyRequests,
	protocol.Stale:       http.StatusConflict,
	protocol.NotFound:    http.StatusNotFound,
	protocol.NoSpace:     http.StatusInsufficientStorage,
	protocol.Unavailable: http.StatusServiceUnavailable,
}

func refuse(w http.ResponseWriter, err error) {
	refusal := protocol.RefusalOf(err)
	answer(w, statuses[refusal.Code], refusal)
}

func answer[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(encode(value)) // A client that has gone needs no answer.
}

// encode writes one of the protocol's messages, none of which can fail to be written.
func encode[T any](message T) []byte {
	data, _ := json.Marshal(message, jsontext.AllowInvalidUTF8(true))
	return data
}
