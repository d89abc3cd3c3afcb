package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/world"
)

const (
	// livePause lets a run of edits become one revision.
	livePause = 300 * time.Millisecond
	// retryAfter is how soon a revision that could not be taken in is tried again, with nothing else changed.
	retryAfter = 30 * time.Second
)

var errOtherWorld = errors.New("the room's world is no longer the open one")

// attempt is what the follower last acted on. It does nothing more until some of it has changed.
type attempt struct {
	revision uint64
	world    *world.World
	live     bool
}

// follow keeps the open world up with the room, and with live publishing, the room up with it.
func (m *Member) follow(ctx context.Context) {
	var last attempt
	var retry <-chan time.Time
	for {
		view, changed := m.client.Watch()
		document := m.engine.State().Document
		m.mu.Lock()
		now := attempt{view.State.Revision.Number, document.World, m.live}
		m.mu.Unlock()
		// A revision would end the gesture that is being previewed, so it waits.
		if now != last && document.Shown == document.World {
			if last, retry = now, nil; !m.synchronize(ctx, view.State.Revision, now.live) {
				retry = time.After(retryAfter)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-m.wake:
		case <-retry:
			last = attempt{}
		}
	}
}

// synchronize reports whether all went well.
func (m *Member) synchronize(ctx context.Context, newest protocol.Revision, live bool) bool {
	m.revisionMu.Lock()
	err := m.applyRevision(ctx, newest)
	m.revisionMu.Unlock()
	if err == nil && live && m.Status().Unpublished {
		select {
		case <-ctx.Done():
		case <-time.After(livePause):
			_, err = m.Publish(ctx)
		}
	}
	if ctx.Err() == nil {
		m.update(func() { m.syncErr = err })
	}
	return err == nil
}

// applyRevision brings the open world up to a revision, whole or not at all.
func (m *Member) applyRevision(ctx context.Context, revision protocol.Revision) error {
	base := m.current()
	if revision.Number <= base.revision.Number {
		return nil
	}
	next, err := m.staged(ctx, revision)
	switch {
	case err != nil:
	case m.engine.State().Document.Serial != m.serial:
		err = errOtherWorld
	case m.editing:
		err = m.merge(base, next)
	default:
		err = m.engine.Document.Adopt(ctx, next.world, next.folder)
	}
	if _, ok := errors.AsType[*Conflict](err); ok {
		return err
	} else if err != nil {
		return fmt.Errorf("revision %d cannot be used, so this is still revision %d: %w", revision.Number, base.revision.Number, err)
	}
	m.setBase(next)
	return nil
}

// staged is fetch, which a revision that waits for a conflict to be cleared needs only once.
func (m *Member) staged(ctx context.Context, revision protocol.Revision) (*snapshot, error) {
	if m.waiting == nil || m.waiting.revision != revision {
		next, err := m.fetch(ctx, revision)
		if err != nil {
			return nil, err
		}
		next.world = sharing(m.current().world, next.world)
		m.waiting = next
	}
	return m.waiting, nil
}

func (m *Member) setBase(base *snapshot) {
	m.update(func() { m.base, m.syncErr = base, nil })
}
