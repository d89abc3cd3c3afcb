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

// Slots are in the record, so that the limit holds across relays. They need no leases: when the room is
// full, each slot's relay is asked whether its session still exists.
const queryTimeout = 5 * time.Second

func sessionsSubject(relay string) string { return "atelier.sessions." + relay }

// slotHolders lists the sessions that have asked this relay for a slot in a room, and have not ended.
func (r *Relay) slotHolders(name string) []uint64 {
	room := r.served(name)
	if room == nil {
		return nil
	}
	room.mu.Lock()
	defer room.mu.Unlock()
	return slices.Clone(room.holders)
}

func (r *Relay) answerSessionQueries() error {
	_, err := r.conn.Subscribe(sessionsSubject(r.id), func(call *nats.Msg) {
		_ = call.Respond(encode(r.slotHolders(string(call.Data)))) // The caller then keeps the slots as they are.
	})
	return err
}

// querySessions asks a relay which of a room's sessions it has. One that is gone has none, and for one that
// does not answer in time, known is false.
func (a *Admin) querySessions(ctx context.Context, relay, room string) (sessions []uint64, known bool) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	reply, err := a.conn.RequestWithContext(ctx, sessionsSubject(relay), []byte(room))
	if err != nil {
		return nil, errors.Is(err, nats.ErrNoResponders)
	}
	known = json.Unmarshal(reply.Data, &sessions) == nil
	return sessions, known
}

func (r *room) reclaimSlots(ctx context.Context, record *storage.Record) {
	releaseStaleSlots(record, func(relay string) ([]uint64, bool) {
		if relay == r.relay.id {
			return r.relay.slotHolders(r.name), true
		}
		return r.relay.querySessions(ctx, relay, r.name)
	})
}

// releaseStaleSlots frees the slots whose sessions have ended.
func releaseStaleSlots(record *storage.Record, sessionsAt func(relay string) (sessions []uint64, known bool)) {
	asked := map[string]bool{}
	for _, slot := range record.Slots {
		if asked[slot.Relay] {
			continue
		}
		asked[slot.Relay] = true
		if sessions, known := sessionsAt(slot.Relay); known {
			record.Release(func(s storage.Slot) bool { return s.Relay == slot.Relay && !slices.Contains(sessions, s.Session) })
		}
	}
}

// admit gives a session a slot and sends it the baseline. Call removeSession afterwards, whether or not it succeeds.
func (r *room) admit(ctx context.Context, s *session) error {
	r.mu.Lock()
	r.holders = append(r.holders, s.id)
	r.mu.Unlock()
	slot := storage.Slot{Traveler: s.peer.ID, Relay: r.relay.id, Session: s.id}
	record, err := r.update(ctx, s.token, func(ctx context.Context, record *storage.Record) (bool, error) {
		if record.Assign(slot) {
			return true, nil
		}
		if r.reclaimSlots(ctx, record); record.Assign(slot) {
			return true, nil
		}
		return false, protocol.Refuse(protocol.Full, "the room is full: it holds %d travelers", protocol.MaxTravelers)
	})
	if err != nil {
		return err
	}
	slot, _ = record.SlotOf(s.peer.ID)
	s.peer.Slot = slot.Number

	r.mu.Lock()
	defer r.mu.Unlock()
	if err := s.check(r.record); err != nil {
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

func (r *room) removeSession(s *session) {
	r.mu.Lock()
	delete(r.sessions, s)
	r.holders = slices.DeleteFunc(r.holders, func(id uint64) bool { return id == s.id })
	r.announce()
	r.updateRoster()
	r.mu.Unlock()
	// If this fails, reclaimSlots frees the slot when it is needed.
	_, _ = r.update(r.relay.ctx, r.relay.hostToken, func(_ context.Context, record *storage.Record) (bool, error) {
		return record.Release(func(slot storage.Slot) bool { return slot.Session == s.id }), nil
	})
}

// check says why a session has to end, if a record no longer admits it.
func (s *session) check(record storage.Record) error {
	if _, invited := s.room.relay.role(record, s.token); !invited {
		if record.Endpoint.Address == "" {
			return errClosed // Only a room that is being removed has no endpoint.
		}
		return errRevoked
	}
	switch slot, assigned := record.SlotOf(s.peer.ID); {
	case !assigned:
		return protocol.Refuse(protocol.Unavailable, "the traveler's place was freed while the relay was unreachable")
	case slot.Session != s.id:
		return protocol.Refuse(protocol.Replaced, "this traveler has joined the room from another window")
	}
	return nil
}
