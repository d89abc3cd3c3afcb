// Package storage keeps rooms in NATS JetStream: one record for each, changed by compare-and-set, and
// their files by hash. Ordering, storage and replication are all JetStream's.
package storage

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/atelier/atelier/room/protocol"
)

const (
	// RecordStream and FileBucket are all that is made on a cluster.
	RecordStream = "ATELIER_ROOMS"
	FileBucket   = "ATELIER_FILES"

	recordPrefix = "atelier.record."
	storedPrefix = "atelier.stored."

	// attemptTimeout is short because a request to a leader that has just been lost is never answered.
	attemptTimeout = 2 * time.Second
	retryPause     = 50 * time.Millisecond
)

// ErrNoRoom is the answer for a room that has never been made.
var ErrNoRoom = protocol.Refuse(protocol.NotFound, "there is no such room")

// Store is one relay's connection to JetStream.
type Store struct {
	conn    *nats.Conn
	js      jetstream.JetStream
	records jetstream.Stream
	files   jetstream.ObjectStore
}

// Open makes the streams if need be, with three replicas on a cluster. Streams that exist are used as they are.
func Open(ctx context.Context, conn *nats.Conn) (*Store, error) {
	js, err := jetstream.New(conn)
	if err != nil {
		return nil, err
	}
	s := &Store{conn: conn, js: js}
	replicas := 1
	if conn.ConnectedClusterName() != "" {
		replicas = 3
	}
	err = retry(ctx, func(ctx context.Context) (err error) {
		if s.records, err = js.Stream(ctx, RecordStream); errors.Is(err, jetstream.ErrStreamNotFound) {
			s.records, err = js.CreateStream(ctx, jetstream.StreamConfig{
				Name: RecordStream, Subjects: []string{recordPrefix + "*"}, MaxMsgsPerSubject: 1, Replicas: replicas,
				RePublish: &jetstream.RePublish{Source: recordPrefix + ">", Destination: storedPrefix + ">"},
			})
		}
		if err != nil {
			return withoutJetStream(err)
		}
		if s.files, err = js.ObjectStore(ctx, FileBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
			s.files, err = js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: FileBucket, Replicas: replicas})
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot open the rooms' streams: %w", err)
	}
	return s, nil
}

func withoutJetStream(err error) error {
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) || errors.Is(err, nats.ErrNoResponders) {
		return protocol.Refuse(protocol.Invalid, "JetStream is not enabled for this NATS server or account")
	}
	return err
}

// retry repeats an attempt through elections and reconnections, until it succeeds or is refused.
func retry(ctx context.Context, attempt func(context.Context) error) error {
	for timeout := attemptTimeout; ; timeout += attemptTimeout / 4 {
		limited, cancel := context.WithTimeout(ctx, timeout)
		err := attempt(limited)
		cancel()
		if !protocol.Temporary(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("JetStream does not answer: %w", err)
		case <-time.After(retryPause):
		}
	}
}

// Load returns a room's newest record, as the stream's leader has it.
func (s *Store) Load(ctx context.Context, room string) (record Record, err error) {
	err = retry(ctx, func(ctx context.Context) error {
		stored, err := s.records.GetLastMsgForSubject(ctx, recordPrefix+room)
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return ErrNoRoom
		} else if err != nil {
			return err
		}
		record, err = ParseRecord(stored.Data, stored.Sequence)
		return err
	})
	return record, err
}

// Ensure returns a room's record, first making the room if it is new.
func (s *Store) Ensure(ctx context.Context, room string) (Record, error) {
	if err := protocol.CheckRoom(room); err != nil {
		return Record{}, err
	}
	return s.Update(ctx, room, Record{}, func(r *Record) (bool, error) {
		if r.Version != 0 {
			return false, nil
		}
		*r = Record{Format: recordFormat, Created: time.Now().UTC(), TravelerToken: newToken("t"), EditorToken: newToken("e")}
		return true, nil
	})
}

func newToken(prefix string) protocol.Token { return protocol.Token(prefix + "-" + rand.Text()) }

// Update changes a record, starting from the newest version that the caller knows. Change runs again on a
// fresh one when another writer came first, and when a write's fate is unknown: it must then see whether
// its work has been done. Update returns once JetStream has acknowledged the result.
func (s *Store) Update(ctx context.Context, room string, known Record, change func(*Record) (changed bool, err error)) (Record, error) {
	for fresh := false; ; fresh = true {
		next := known
		changed, err := change(&next)
		if fresh && (err != nil || !changed) {
			return known, err
		}
		// Only a write proves that the known version is the newest, so any other outcome is checked.
		if changed && err == nil {
			if next.Version, err = s.store(ctx, room, next, known.Version); err == nil {
				return next, nil
			}
			if err := pauseUnlessConflict(ctx, err); err != nil {
				return known, err
			}
		}
		newest, err := s.Load(ctx, room)
		if err != nil && (known.Version != 0 || !errors.Is(err, ErrNoRoom)) {
			return known, err
		}
		known = newest
	}
}

func pauseUnlessConflict(ctx context.Context, cause error) error {
	if errors.Is(cause, jetstream.ErrKeyExists) { // The client's name for a wrong last sequence.
		return nil
	}
	select {
	case <-ctx.Done():
		return fmt.Errorf("JetStream did not store the room: %w", cause)
	case <-time.After(retryPause):
		return nil
	}
}

func (s *Store) store(ctx context.Context, room string, record Record, after uint64) (version uint64, err error) {
	data, err := json.Marshal(record)
	if err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	ack, err := s.js.Publish(ctx, recordPrefix+room, data, jetstream.WithExpectLastSequencePerSubject(after))
	if err != nil {
		return 0, err
	}
	return ack.Sequence, nil
}

// Watch tells of each record that any relay stores for a room. One can be missed while the servers change
// leader, so the watcher also loads the record now and then.
func (s *Store) Watch(room string, stored func(Record)) (*nats.Subscription, error) {
	return s.conn.Subscribe(storedPrefix+room, func(message *nats.Msg) {
		var version uint64
		if _, err := fmt.Sscan(message.Header.Get(jetstream.SequenceHeader), &version); err != nil {
			return
		}
		if record, err := ParseRecord(message.Data, version); err == nil {
			stored(record)
		}
	})
}
