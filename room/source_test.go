package room

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
	"github.com/atelier/atelier/world"
)

// served is a world file, and a relay whose room follows it.
type served struct {
	t *testing.T
	*Source
	log bytes.Buffer
}

func serve(t *testing.T, text string) *served {
	t.Parallel()
	s := &served{t: t}
	s.Source = &Source{
		Path: filepath.Join(t.TempDir(), "w.world.json"), Relay: roomtest.Relay(t, relay.Options{}), Rooms: []string{"main"},
		Backups: filepath.Join(t.TempDir(), "replaced"), Log: slog.New(slog.NewTextHandler(&s.log, nil)),
	}
	s.write(tilePath, tile(t, 1))
	s.write("w.world.json", []byte(text))
	return s
}

func (s *served) write(name string, data []byte) {
	check(s.t, atomicfile.WriteAll(filepath.Dir(s.Path), []atomicfile.File{{Name: name, Data: data}}))
}

// publish takes in the file with a name given to one object.
func (s *served) publish(text, id, name string) {
	s.t.Helper()
	s.write("w.world.json", []byte(named(text, id, name)))
	check(s.t, s.Publish(roomtest.Context(s.t)))
}

func named(text, id, name string) string {
	return strings.Replace(text, fmt.Sprintf(`"id": %q,`, id), fmt.Sprintf(`"id": %q, "name": %q,`, id, name), 1)
}

func (s *served) editor() person {
	return enter(s.t, newEngine(s.t), Options{Invitation: roomtest.Invitations(s.t, s.Relay, "main").Editor, Name: "Ed", Edit: true})
}

func (s *served) expectRevision(p person, number uint64) {
	s.t.Helper()
	if newest, err := p.client.Newest(roomtest.Context(s.t)); err != nil || newest.Number != number {
		s.t.Fatalf("the room is at %+v, not %d: %v", newest, number, err)
	}
	p.reachRevision(number)
}

func TestARoomFollowsItsFileAndItsAssets(t *testing.T) {
	s := serve(t, tiled)
	s.publish(tiled, "floor", "First")
	ed := s.editor()
	s.write("w.world.json", []byte("{"))
	if err := s.Publish(t.Context()); err == nil {
		t.Error("a broken file was taken in")
	}
	s.write(tilePath, []byte("not a picture"))
	s.write("w.world.json", []byte(tiled))
	if err := s.Publish(t.Context()); err == nil || !slices.ContainsFunc(s.assets, func(path string) bool { return strings.HasSuffix(path, tilePath) }) {
		t.Errorf("a broken asset gave %v, and %q are watched", err, s.assets)
	}
	s.expectRevision(ed, 1)
	s.write("w.world.json", []byte(named(tiled, "floor", "First")))
	s.write(tilePath, tile(t, 1))

	ctx, stop := context.WithCancel(t.Context())
	var following sync.WaitGroup
	following.Go(func() { s.Follow(ctx) })
	defer following.Wait()
	defer stop()
	s.write("w.world.json", []byte(named(tiled, "floor", "Second")))
	ed.reachRevision(2)
	s.write(tilePath, tile(t, 2))
	ed.reachRevision(3)
	if ed.expectTile(2); ed.nameOf("floor") != "Second" {
		t.Errorf("the floor is called %q", ed.nameOf("floor"))
	}
}

func TestAChangedFileIsMergedWithWhatEditorsPublished(t *testing.T) {
	s := serve(t, tiled)
	s.publish(tiled, "floor", "First")
	ed := s.editor()
	ed.change("floor", func(o *world.Object) { o.Position[0] = 3 })
	ed.paintTile(5)
	ed.publish()
	s.publish(tiled, "floor", "First")
	s.expectRevision(ed, 2)

	for i, name := range []string{"Second", "Third"} {
		s.publish(tiled, "floor", name)
		s.expectRevision(ed, uint64(3+i))
		if floor := ed.engine.State().Document.World.Place("yard").Objects.Get("floor"); floor.Name != name || floor.Position[0] != 3 {
			t.Errorf("the floor is %+v", floor)
		}
		ed.expectTile(5)
	}
	if _, err := os.Stat(s.Backups); err == nil {
		t.Errorf("a merge made a copy:\n%s", &s.log)
	}
}

func TestAFileThatConflictsReplacesTheRoomsWorldAfterKeepingIt(t *testing.T) {
	s := serve(t, tiled)
	s.publish(tiled, "floor", "First")
	ed := s.editor()
	ed.rename("floor", "Ed's")
	ed.publish()
	s.publish(tiled, "floor", "Second")
	s.expectRevision(ed, 3)
	ed.paintTile(5)
	ed.publish()
	s.write(tilePath, tile(t, 6))
	s.publish(tiled, "floor", "Second")
	s.expectRevision(ed, 5)
	ed.expectTile(6)

	for revision, want := range map[int]struct {
		name  string
		shade uint8
	}{2: {"Ed's", 1}, 4: {"Second", 5}} {
		copies, _ := filepath.Glob(filepath.Join(s.Backups, fmt.Sprintf("main-revision-%d-*", revision), backupName))
		if len(copies) != 1 || !strings.Contains(s.log.String(), copies[0]) {
			t.Fatalf("revision %d has the copies %q, and the log says:\n%s", revision, copies, &s.log)
		}
		w, problems := world.Load(copies[0])
		check(t, problems.Err())
		image, err := os.ReadFile(filepath.Join(filepath.Dir(copies[0]), tilePath))
		if name := w.Place("yard").Objects.Get("floor").Name; name != want.name || !bytes.Equal(image, tile(t, want.shade)) {
			t.Errorf("the copy of revision %d has %q, or the wrong image: %v", revision, name, err)
		}
	}
}

func TestARoomThatNotedNoSourceKeepsItsRevisionsWhileTheFileIsTheSame(t *testing.T) {
	s := serve(t, tiled)
	s.publish(tiled, "floor", "First")
	ed := s.editor()
	ed.rename("floor", "Ed's")
	ed.publish()
	check(t, s.Relay.SetSource(t.Context(), "main", protocol.Blob{}))
	s.publish(tiled, "floor", "First")
	s.expectRevision(ed, 2)
}
