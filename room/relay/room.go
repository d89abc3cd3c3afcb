package relay

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"

	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
)

const (
	heartbeat = time.Second
	// reloadEvery is the number of heartbeats between reloads, which catch a record whose notice was lost.
	reloadEvery = 5
)

// room is one room, as far as this relay serves it.
type room struct {
	relay *Relay
	name  string
	log   *slog.Logger
	// users and lastUse are guarded by the relay's mutex.
	users   int
	lastUse time.Time

	joins, publications *rate.Limiter
	transfers           chan struct{}
	// writing keeps this relay's own changes from competing with each other.
	writing chan struct{}
	worlds  worldCache

	mu       sync.Mutex
	record   storage.Record
	sessions map[*session]struct{}
	// holders lists the IDs of those sessions, and of any that are being admitted.
	holders []uint64
	// otherRelays holds who is at each of the room's other relays.
	otherRelays map[string]presence
	roster      []protocol.Peer
	chat        []protocol.Line
	// motion is the stamped poses that wait for the next batch.
	motion   []byte
	batching *time.Timer
}

func openRoom(relay *Relay, name string, record storage.Record) (*room, error) {
	r := &room{
		relay: relay, name: name, log: relay.log.With("room", name), record: record,
		joins: protocol.JoinRate.Limiter(), publications: protocol.PublishRate.Limiter(),
		transfers: make(chan struct{}, protocol.MaxTransfers), writing: make(chan struct{}, 1),
		sessions: map[*session]struct{}{}, otherRelays: map[string]presence{},
	}
	r.batching = time.AfterFunc(time.Hour, r.sendBatch)
	r.batching.Stop()
	stored, err := relay.store.Watch(name, r.adopt)
	if err != nil {
		return nil, err
	}
	live, err := relay.conn.Subscribe(r.subject("*"), r.receiveLive)
	if err != nil {
		return nil, errors.Join(err, stored.Unsubscribe())
	}
	relay.tasks.Go(func() { r.run(stored, live) })
	return r, nil
}

func (r *room) run(subscriptions ...*nats.Subscription) {
	beats := time.NewTicker(heartbeat)
	defer beats.Stop()
	for beat := 1; r.relay.ctx.Err() == nil && !r.relay.evict(r); beat++ {
		select {
		case <-r.relay.ctx.Done():
		case <-beats.C:
			r.refreshPresence()
			if beat%reloadEvery == 0 {
				ctx, cancel := context.WithTimeout(r.relay.ctx, heartbeat)
				_, _ = r.reload(ctx) // The next reload tries again.
				cancel()
			}
		}
	}
	for _, subscription := range subscriptions {
		_ = subscription.Unsubscribe() // It fails only on a connection that is closed.
	}
}

// spend takes one from a rate's bucket, or refuses.
func (r *room) spend(bucket *rate.Limiter, limit protocol.Rate) error {
	if !bucket.AllowN(r.relay.options.RateClock.Now(), 1) {
		return limit.Exceeded()
	}
	return nil
}

func (r *room) known() storage.Record {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.record
}

func clockOf(record storage.Record) float64 { return max(milliseconds(time.Since(record.Created)), 0) }

func (r *room) reload(ctx context.Context) (storage.Record, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	record, err := r.relay.store.Load(ctx, r.name)
	if err == nil {
		r.adopt(record)
	} else if errors.Is(err, storage.ErrNoRoom) {
		r.endSessions(errClosed)
	}
	return record, err
}

func (r *room) endSessions(cause error) (ended []*session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for s := range r.sessions {
		s.end(cause)
		ended = append(ended, s)
	}
	return ended
}

// update changes the record for the holder of a token, and tells the sessions. The token is checked in the
// same compare-and-set, so nothing is stored for it once it has been revoked.
func (r *room) update(ctx context.Context, token protocol.Token, change func(context.Context, *storage.Record) (bool, error)) (storage.Record, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	select {
	case r.writing <- struct{}{}:
		defer func() { <-r.writing }()
	case <-ctx.Done():
		return storage.Record{}, ctx.Err()
	}
	record, err := r.relay.store.Update(ctx, r.name, r.known(), func(record *storage.Record) (bool, error) {
		if _, invited := r.relay.role(*record, token); !invited {
			return false, errRevoked
		}
		return change(ctx, record)
	})
	r.adopt(record)
	return record, err
}

// adopt takes a record that has been stored, and sends its state to each session for which that has changed.
func (r *room) adopt(record storage.Record) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.record
	if record.Version <= before.Version {
		return
	}
	r.record = record
	if !record.Created.Equal(before.Created) {
		r.chat = nil // The room was removed, and this is another of the same name.
	}
	forAll := record.Revision != before.Revision || !record.Progress.Equal(before.Progress)
	for s := range r.sessions {
		if err := s.check(record); err != nil {
			s.end(err)
		} else if forAll || record.Answered(s.peer.ID) != before.Answered(s.peer.ID) {
			s.sendState(record.State(s.peer.ID))
		}
	}
}

// settle stores the outcome of a traveler's intents. They are answered by the state that follows.
func (r *room) settle(ctx context.Context, token protocol.Token, traveler string, intents []protocol.Intent) error {
	var overflow error
	_, err := r.update(ctx, token, func(ctx context.Context, record *storage.Record) (bool, error) {
		w, err := r.worlds.at(ctx, r, record.Revision)
		if err != nil {
			return false, err
		}
		before := record.Answered(traveler)
		answered, progress := before, record.Progress
		for _, intent := range intents {
			if intent.ID > answered {
				answered, progress = intent.ID, progress.Settle(w, traveler, intent)
			}
		}
		if overflow = nil; len(encode(progress)) > protocol.MaxProgressBytes {
			overflow = protocol.Refuse(protocol.TooLarge, "the room's story has reached its limit of %d KiB; an editor can start it over", protocol.MaxProgressBytes>>10)
		} else {
			record.Progress = progress
		}
		record.Answer(traveler, answered)
		return answered != before, nil
	})
	return errors.Join(err, overflow)
}

func (r *room) startOver(ctx context.Context, token protocol.Token) error {
	_, err := r.update(ctx, token, func(_ context.Context, record *storage.Record) (bool, error) {
		begun := !record.Progress.Equal(protocol.Progress{})
		record.Progress = protocol.Progress{}
		return begun, nil
	})
	return err
}
