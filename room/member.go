// Package room takes an engine into a shared room: its Play runs happen there, and its world follows the
// room's revisions. The relay, the client and what they say to each other are in the packages below.
package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"sync"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/world/edit"
)

// Options says how to join.
type Options struct {
	Invitation protocol.Invitation
	Name       string
	// Edit opens the room's world for editing, if the invitation is an editor's. Otherwise it is read-only.
	Edit bool
	// StateDir keeps identities and received files; empty is the user's own.
	StateDir string
	// Nearby is a folder whose files, where they have the right hashes, need not be downloaded.
	Nearby string
	// Progress, which may be nil, is told how many bytes of the world have arrived while joining.
	Progress func(done, total int64)
	// OwnClock keeps the routes off the room's clock, for a run that is faster than real time.
	OwnClock bool
}

// Status is all that can be seen of a membership at one moment.
type Status struct {
	client.View
	Editing bool
	// Revision is the newest of the room's that the open world includes.
	Revision uint64
	// Unpublished means that an editor's world differs from that revision, and Live that edits publish themselves.
	Unpublished, Live bool
	// SyncErr says why the world is behind the room's, or why a live edit was not published.
	SyncErr error
}

// Member is one engine in one room. Its methods are safe from any goroutine.
type Member struct {
	options Options
	engine  *engine.Engine
	client  *client.Client
	link    *link
	profile *profile
	editing bool
	// serial is that of the engine's document which belongs to the room.
	serial uint64
	stop   context.CancelFunc
	tasks  sync.WaitGroup
	// wake tells the follower that the document or the wish to publish has changed.
	wake chan struct{}

	// revisionMu is held while a revision is applied or published. It guards profile and waiting.
	revisionMu sync.Mutex
	waiting    *snapshot

	mu       sync.Mutex
	base     *snapshot
	live     bool
	syncErr  error
	watchers []func()
}

// Join enters a room, and opens its world in the engine, in place of the open one unless the two are the
// same. An editor who finds the room empty publishes the open world instead. ctx bounds the joining alone.
func Join(ctx context.Context, e *engine.Engine, options Options) (*Member, error) {
	if options.Progress == nil {
		options.Progress = noProgress
	}
	profile, err := openProfile(cmp.Or(options.StateDir, filepath.Join(xdg.StateHome, "atelier", "rooms")), options.Invitation)
	if err != nil {
		return nil, err
	}
	m := &Member{options: options, engine: e, profile: profile, base: new(snapshot), wake: make(chan struct{}, 1)}
	m.link = &link{member: m, moved: make(chan struct{}, 1)}
	m.client, err = client.Join(ctx, client.Options{
		Invitation: options.Invitation, Name: options.Name, Key: profile.key,
		OnMotion: func([]protocol.Motion) { signal(m.link.moved) },
	})
	if err != nil {
		profile.close()
		return nil, err
	}
	if err := m.openWorld(ctx); err != nil {
		m.client.Close()
		profile.close()
		return nil, err
	}
	ctx, m.stop = context.WithCancel(context.Background())
	m.link.ctx, m.options.Progress = ctx, noProgress
	e.Play.SetRoom(m.link)
	context.AfterFunc(ctx, e.Subscribe(func(_ *engine.State, change shared.Change) {
		if change.Has(shared.WorldChanged) {
			signal(m.wake)
		}
	}))
	m.tasks.Go(func() { m.follow(ctx) })
	m.tasks.Go(func() { m.notifyWatchers(ctx) })
	return m, nil
}

func noProgress(int64, int64) {}

func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

func (m *Member) openWorld(ctx context.Context) (err error) {
	view, open := m.client.View(), m.engine.State().Document
	m.editing, m.serial = m.options.Edit && view.Self.Role == protocol.Editor, open.Serial
	mayOffer := m.editing && open.World != nil
	if view.State.Revision.Number == 0 {
		if !mayOffer {
			return errors.New("the room has no world yet: an editor has to join it first")
		}
		_, err := m.Publish(ctx)
		return err
	}
	if mayOffer {
		if own, err := pack(open.World, m.engine.State().Library); err == nil && own.is(view.State.Revision) {
			own.revision, m.base = view.State.Revision, own
			return nil
		}
	}
	if m.base, err = m.fetch(ctx, view.State.Revision); err != nil {
		return fmt.Errorf("the room's world cannot be opened: %w", err)
	}
	if m.editing {
		err = m.engine.Document.Create(m.base.world, os.DirFS(m.base.folder))
	} else {
		err = m.engine.Document.OpenWorld(ctx, m.base.world, m.base.folder)
	}
	m.serial = m.engine.State().Document.Serial
	return err
}

// Leave stops any Play run that is in the room, and hangs up. The world stays open.
func (m *Member) Leave() {
	m.engine.Play.SetRoom(nil)
	m.stop()
	m.client.Close()
	m.tasks.Wait()
	m.revisionMu.Lock()
	defer m.revisionMu.Unlock()
	m.profile.close(m.engine.State().Document.Folder)
}

// Status returns the membership as it is now.
func (m *Member) Status() Status {
	m.mu.Lock()
	base, status := m.base, Status{Editing: m.editing, Live: m.live, SyncErr: m.syncErr}
	m.mu.Unlock()
	status.View, status.Revision = m.client.View(), base.revision.Number
	status.Unpublished = m.editing && !edit.Equal(base.world, m.engine.State().Document.World)
	return status
}

// Watch has a function called, from any goroutine, whenever the status may have changed for a reason other
// than an edit. It must not block.
func (m *Member) Watch(changed func()) { m.update(func() { m.watchers = append(m.watchers, changed) }) }

func (m *Member) update(change func()) {
	m.mu.Lock()
	change()
	watchers := m.watchers
	m.mu.Unlock()
	for _, watcher := range watchers {
		watcher()
	}
}

func (m *Member) notifyWatchers(ctx context.Context) {
	for {
		_, changed := m.client.Watch()
		m.update(func() {})
		select {
		case <-ctx.Done():
			return
		case <-changed:
		}
	}
}

func (m *Member) current() *snapshot {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.base
}

// Link is what the engine was given as its connection to the room.
func (m *Member) Link() play.RoomLink { return m.link }

// Say sends a line of chat.
func (m *Member) Say(text string) error { return m.client.Say(text) }

// StartOver has the room's doors, flags and pickups go back to how they were authored, for everyone.
func (m *Member) StartOver() error { return m.client.StartOver() }

// SetLive has each edit published as it is made, or only on request.
func (m *Member) SetLive(live bool) {
	m.update(func() { m.live = live })
	signal(m.wake)
}

// DefaultName is the name of the user's account, where that will do.
func DefaultName() string {
	if account, err := user.Current(); err == nil && protocol.CheckName(account.Username) == nil {
		return account.Username
	}
	return "Traveler"
}
