// Package storage keeps rooms in NATS JetStream: one record for each, changed by compare-and-set, and
// their files by hash. Ordering, storage and replication are all JetStream's.
package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats-server/v2/server"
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

// ErrNoRoom is the answer for a room that does not exist.
var ErrNoRoom = protocol.Refuse(protocol.NotFound, "there is no such room")

// Store is one relay's connection to JetStream.
type Store struct {
	conn    *Connection
	js      jetstream.JetStream
	records jetstream.Stream
	files   jetstream.ObjectStore
}

// errConflict is the client's error for a compare-and-set that lost.
var errConflict = jetstream.ErrKeyExists

// Open makes the streams if need be. Streams that exist are used as they are.
func Open(ctx context.Context, conn *Connection) (*Store, error) {
	js, err := jetstream.New(conn.Conn)
	if err != nil {
		return nil, err
	}
	s := &Store{conn: conn, js: js}
	err = s.retry(ctx, func(ctx context.Context) (err error) {
		if s.records, err = js.Stream(ctx, RecordStream); errors.Is(err, jetstream.ErrStreamNotFound) {
			s.records, err = replicated(func(replicas int) (jetstream.Stream, error) {
				return js.CreateStream(ctx, jetstream.StreamConfig{
					Name: RecordStream, Subjects: []string{recordPrefix + "*"}, MaxMsgsPerSubject: 1, Replicas: replicas,
					RePublish: &jetstream.RePublish{Source: recordPrefix + ">", Destination: storedPrefix + ">"},
				})
			})
		}
		if err != nil {
			return withoutJetStream(err)
		}
		if s.files, err = js.ObjectStore(ctx, FileBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
			s.files, err = replicated(func(replicas int) (jetstream.ObjectStore, error) {
				return js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: FileBucket, Replicas: replicas})
			})
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot open the rooms' streams: %w", err)
	}
	return s, nil
}

// replicated asks for three replicas, and for one if JetStream answers that it is not clustered. A server's
// cluster name does not tell: a lone leaf node has one, and its JetStream may be a hub's.
func replicated[T any](create func(replicas int) (T, error)) (T, error) {
	created, err := create(3)
	if api, ok := errors.AsType[*jetstream.APIError](err); ok && server.ErrorIdentifier(api.ErrorCode) == server.JSStreamReplicasNotSupportedErr {
		return create(1)
	}
	return created, err
}

func withoutJetStream(err error) error {
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) || errors.Is(err, nats.ErrNoResponders) {
		return protocol.Refuse(protocol.Invalid, "JetStream is not enabled for this NATS server or account")
	}
	return err
}

// retry repeats an attempt through elections and reconnections, until it succeeds or is refused.
func (s *Store) retry(ctx context.Context, attempt func(context.Context) error) error {
	for timeout := attemptTimeout; ; timeout += attemptTimeout / 4 {
		if e := s.conn.embedded; e != nil && e.stopped() {
			_ = e.diagnose()
			if err := e.recover(); err != nil {
				return err
			}
		}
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
	err = s.retry(ctx, func(ctx context.Context) error {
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

// Names lists the rooms, sorted.
func (s *Store) Names(ctx context.Context) (names []string, err error) {
	err = s.retry(ctx, func(ctx context.Context) error {
		// Info changes its handle, so the shared one is not used.
		stream, err := s.js.Stream(ctx, RecordStream)
		if err != nil {
			return err
		}
		info, err := stream.Info(ctx, jetstream.WithSubjectFilter(recordPrefix+"*"))
		if err == nil {
			for subject := range info.State.Subjects {
				names = append(names, strings.TrimPrefix(subject, recordPrefix))
			}
		}
		return err
	})
	slices.Sort(names)
	return names, err
}

// Ensure makes a room if it is new, and notes where it is served.
func (s *Store) Ensure(ctx context.Context, room string, endpoint Endpoint) error {
	_, err := s.Update(ctx, room, Record{}, func(r *Record) (bool, error) {
		if r.Version == 0 {
			*r = newRecord()
		}
		changed := r.Endpoint != endpoint
		r.Endpoint = endpoint
		return changed, nil
	})
	return err
}

// Change is Update for a room that must exist.
func (s *Store) Change(ctx context.Context, room string, change func(*Record)) (Record, error) {
	known, err := s.Load(ctx, room)
	if err != nil {
		return Record{}, err
	}
	return s.Update(ctx, room, known, func(r *Record) (bool, error) {
		change(r)
		return true, nil
	})
}

// Remove deletes a room and its files. It first empties the record and gives it new tokens, which ends
// the sessions, and leaves a valid room if the rest is interrupted.
func (s *Store) Remove(ctx context.Context, room string) error {
	if _, err := s.Change(ctx, room, func(r *Record) { *r = newRecord() }); err != nil {
		return err
	}
	if err := s.removeFiles(ctx, room); err != nil {
		return err
	}
	return s.retry(ctx, func(ctx context.Context) error {
		return s.conn.write(0, 0, func() error { return s.records.Purge(ctx, jetstream.WithPurgeSubject(recordPrefix+room)) })
	})
}

// Update changes a record, starting from the newest version that the caller knows. The function runs again
// on a fresh record after a conflict, and after a write that may or may not have been stored, so it must be
// idempotent. Update returns once JetStream has acknowledged the result.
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
			if err := waitToRetry(ctx, err); err != nil {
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

// waitToRetry returns an error if a failed write is not to be tried again.
func waitToRetry(ctx context.Context, cause error) error {
	if errors.Is(cause, errConflict) {
		return nil
	} else if !protocol.Temporary(cause) {
		return cause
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
	err = s.conn.write(int64(len(data)), recordMargin, func() error {
		ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
		defer cancel()
		ack, err := s.js.Publish(ctx, recordPrefix+room, data, jetstream.WithExpectLastSequencePerSubject(after))
		if err == nil {
			version = ack.Sequence
		}
		return err
	})
	return version, err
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
