package room

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
	"github.com/atelier/atelier/world"
)

// sourcePoll is how often a served world's files are checked for changes.
const sourcePoll = 500 * time.Millisecond

// Source is a world file that a relay's rooms follow.
type Source struct {
	Path  string
	Relay *relay.Relay
	Rooms []string
	// Backups is the folder for a room's world that the file replaces because the two cannot be merged.
	Backups string
	Log     *slog.Logger

	// assets lists the paths that the world depended on when it was last read, and seen is their state before that.
	assets []string
	seen   string
}

// Publish reads the file, and brings each room up to date with it.
func (s *Source) Publish(ctx context.Context) error {
	s.seen = s.fingerprint()
	w, problems := world.Load(s.Path)
	if w == nil {
		return problems
	}
	assets := loader.New(realpath.Dir(s.Path))
	file, err := pack(w, assets)
	s.assets = nil
	for _, path := range assetPaths(w, assets.Dependencies) {
		s.assets = append(s.assets, filepath.Join(assets.Folder(), path))
	}
	if err != nil {
		return err
	}
	var failures []error
	for _, name := range s.Rooms {
		// A room that has been removed stays so.
		if err := s.publishTo(ctx, name, file); err != nil && !errors.Is(err, storage.ErrNoRoom) {
			failures = append(failures, fmt.Errorf("room %s: %w", name, err))
		}
	}
	return errors.Join(failures...)
}

// Follow publishes each change to the file or its assets, until ctx ends. While they are broken, the rooms
// stay as they are.
func (s *Source) Follow(ctx context.Context) {
	polls := time.NewTicker(sourcePoll)
	defer polls.Stop()
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-retry:
		case <-polls.C:
			if s.fingerprint() == s.seen {
				continue
			}
		}
		retry = nil
		if err := s.Publish(ctx); err != nil && ctx.Err() == nil {
			s.Log.Error("the changed world is not served yet", "file", s.Path, "cause", err)
			retry = time.After(retryAfter)
		}
	}
}

func (s *Source) fingerprint() string {
	var text strings.Builder
	for _, path := range append([]string{s.Path}, s.assets...) {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&text, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return text.String()
}

// publishTo starts again whenever an editor publishes first.
func (s *Source) publishTo(ctx context.Context, room string, file *snapshot) error {
	u := sourceUpdate{s, room, client.NewRevisions(s.Relay.HostInvitation(room)), file}
	defer u.revisions.Close()
	for {
		if err := u.run(ctx); !protocol.Is(err, protocol.Stale) {
			return err
		}
	}
}
