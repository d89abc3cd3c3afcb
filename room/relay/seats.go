package relay

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats.go"

	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
)

// Seats are in the record, so that the limit holds across relays. They need no leases: one that its relay
// left behind costs nothing until the room is full, and a roll call then finds it.
const rollCallTimeout = 5 * time.Second

func rollCallSubject(relay string) string { return "atelier.rollcall." + relay }

// seatHolders lists the sessions that have asked this relay for a seat in a room, and have not ended.
func (r *Relay) seatHolders(name string) []uint64 {
	room := r.served(name)
	if room == nil {
		return nil
	}
	room.mu.Lock()
	defer room.mu.Unlock()
	return slices.Clone(room.holders)
}

func (r *Relay) answerRollCalls() error {
	_, err := r.bus.Subscribe(rollCallSubject(r.id), func(call *nats.Msg) {
		_ = call.Respond(encode(r.seatHolders(string(call.Data)))) // The caller then keeps the seats as they are.
	})
	return err
}

// rollCall asks a relay which of a room's sessions it has. One that is gone has none; one that is slow is
// given the benefit of the doubt.
func (r *room) rollCall(ctx context.Context, relay string) (sessions []uint64, known bool) {
	if relay == r.relay.id {
		return r.relay.seatHolders(r.name), true
	}
	ctx, cancel := context.WithTimeout(ctx, rollCallTimeout)
	defer cancel()
	reply, err := r.relay.bus.RequestWithContext(ctx, rollCallSubject(relay), []byte(r.name))
	if err != nil {
		return nil, errors.Is(err, nats.ErrNoResponders)
	}
	known = json.Unmarshal(reply.Data, &sessions) == nil
	return sessions, known
}

func (r *room) reclaimSeats(ctx context.Context, record *storage.Record) {
	asked := map[string]bool{}
	for _, seat := range record.Seats {
		if asked[seat.Relay] {
			continue
		}
		asked[seat.Relay] = true
		if sessions, known := r.rollCall(ctx, seat.Relay); known {
			record.Vacate(func(s storage.Seat) bool { return s.Relay == seat.Relay && !slices.Contains(sessions, s.Session) })
		}
	}
}

// admit seats a session and sends it the baseline. Dismiss follows it, whether or not it succeeds.
func (r *room) admit(ctx context.Context, s *session) error {
	r.mu.Lock()
	r.holders = append(r.holders, s.id)
	r.mu.Unlock()
	seat := storage.Seat{Traveler: s.peer.ID, Relay: r.relay.id, Session: s.id}
	record, err := r.update(ctx, func(ctx context.Context, record *storage.Record) (bool, error) {
		if record.Sit(seat) {
			return true, nil
		}
		if r.reclaimSeats(ctx, record); record.Sit(seat) {
			return true, nil
		}
		return false, protocol.Refuse(protocol.Full, "the room is full: it holds %d travelers", protocol.MaxTravelers)
	})
	if err != nil {
		return err
	}
	seat, _ = record.SeatOf(s.peer.ID)
	s.peer.Seat = seat.Number

	r.mu.Lock()
	defer r.mu.Unlock()
	if err := s.unseated(r.record); err != nil {
		return err
	}
	r.updateRoster(s.peer)
	r.sessions[s] = struct{}{}
	s.send(protocol.Reply{Welcome: &protocol.Welcome{
		You: s.peer, State: r.record.State(s.peer.ID), Roster: r.roster, Chat: r.chat, ClockMs: clockOf(r.record),
	}})
	r.announce()
	return nil
}

func (r *room) dismiss(s *session) {
	r.mu.Lock()
	delete(r.sessions, s)
	r.holders = slices.DeleteFunc(r.holders, func(id uint64) bool { return id == s.id })
	r.announce()
	r.updateRoster()
	r.mu.Unlock()
	// If this fails, a roll call frees the seat when it is needed.
	_, _ = r.update(r.relay.ctx, func(_ context.Context, record *storage.Record) (bool, error) {
		return record.Vacate(func(seat storage.Seat) bool { return seat.Session == s.id }), nil
	})
}

// unseated says why a session has to end, if a record no longer gives it a seat.
func (s *session) unseated(record storage.Record) error {
	switch seat, seated := record.SeatOf(s.peer.ID); {
	case !seated:
		return protocol.Refuse(protocol.Unavailable, "the seat was given up while the relay was out of touch")
	case seat.Session != s.id:
		return protocol.Refuse(protocol.Replaced, "this traveler has joined the room from another window")
	}
	return nil
}
