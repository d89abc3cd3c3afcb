package room

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func (p person) tileFile() string { return filepath.Join(p.engine.State().Document.Folder, tilePath) }

func (p person) expectTile(shade uint8) {
	p.t.Helper()
	if data, err := os.ReadFile(p.tileFile()); err != nil || !bytes.Equal(data, tile(p.t, shade)) {
		p.t.Errorf("%s does not have the tile of shade %d: %v", p.options.Name, shade, err)
	}
}

func (p person) paintTile(shade uint8) {
	p.t.Helper()
	// By rename, so that the editor never reads half of it.
	check(p.t, os.WriteFile(p.tileFile()+".new", tile(p.t, shade), 0o600))
	check(p.t, os.Rename(p.tileFile()+".new", p.tileFile()))
}

func tiledRoom(t *testing.T) fixture {
	return newRoom(t, tiled, fstest.MapFS{tilePath: {Data: tile(t, 1)}})
}

func TestARoomTakesNoFileThatAModelOnlyNames(t *testing.T) {
	const thief = `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
 "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": "../.env"}],
 "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}]}`
	folder := t.TempDir()
	check(t, os.CopyFS(folder, fstest.MapFS{".env": {Data: []byte("TOKEN=1")}, "c:models/thief.gltf": {Data: []byte(thief)}}))
	w, problems := world.Parse("", []byte(`{"format": 1, "places": [{"id": "yard", "objects": [{"id": "a", "model": "c:models/thief.gltf"}]}]}`))
	check(t, problems.Err())
	packed, err := pack(w, loader.New(folder))
	check(t, err)
	if files := packed.manifest.Files; len(files) != 1 || files[0].Path != "c:models/thief.gltf" {
		t.Errorf("the revision holds %v", files)
	}
}

func TestAJoinerGetsTheAssetsAndEachRevisionWhole(t *testing.T) {
	f := tiledRoom(t)
	var shares []float64
	ann := enter(t, newEngine(t), Options{Invitation: f.Traveler, Name: "Ann", Progress: func(done, total int64) {
		shares = append(shares, float64(done)/float64(total))
	}})
	if len(shares) < 2 || shares[0] >= 1 || shares[len(shares)-1] != 1 {
		t.Errorf("the progress was %v", shares)
	}
	ann.expectTile(1)
	ann.playAt(world.Vec3{1, 0, 2})
	run := ann.engine.State().Play.PID

	f.host.paintTile(2)
	f.host.rename("floor", "Darker")
	f.host.publish()
	now := ann.await("the revision", func(s *engine.State) bool {
		return s.Document.World.Place("yard").Objects.Get("floor").Name == "Darker"
	})
	if picture, err := now.Library.Image(tilePath); err != nil || !bytes.Equal(picture.Encoded, tile(t, 2)) {
		t.Errorf("the world came without its image: %v", err)
	}
	now = ann.await("the simulation to adopt it", func(s *engine.State) bool {
		for _, event := range s.QA.Timeline {
			if event.Kind == shared.RevisionEvent {
				return true
			}
		}
		return false
	})
	if at := now.Play.State.Traveler.Position; now.Play.PID != run || at[0] != 1 || at[2] != 2 {
		t.Errorf("play did not carry on: %+v", now.Play.State)
	}
	if _, err := ann.Publish(roomtest.Context(t)); !protocol.Is(err, protocol.Forbidden) {
		t.Errorf("a traveler's publication gave %v", err)
	}
	if receipt := f.host.publish(); !receipt.Unchanged || receipt.Revision.Number != 2 {
		t.Errorf("publishing again gave %+v", receipt)
	}
}

func TestAClientThatCannotUseARevisionKeepsTheOldOneAndSaysSo(t *testing.T) {
	f := tiledRoom(t)
	ann, ctx := f.guest(f.Traveler, "Ann"), roomtest.Context(t)
	// No editor would send this, so it goes straight to the relay.
	broken, damaged := f.host.current().manifest, []byte("not a picture")
	broken.Files = []protocol.File{{Path: tilePath, Blob: protocol.BlobOf(damaged)}}
	_, err := f.host.client.Publish(ctx, protocol.Publication{Base: 1, Author: "Host", Manifest: broken}, func(string) ([]byte, error) { return damaged, nil })
	check(t, err)

	status := ann.reach("a sync error", func(s Status) bool { return s.SyncErr != nil })
	if said := status.SyncErr.Error(); status.Revision != 1 || !strings.Contains(said, "still revision 1") || !strings.Contains(said, tilePath) {
		t.Errorf("at revision %d it says %q", status.Revision, said)
	}
	ann.expectTile(1)
	if _, err := Join(ctx, newEngine(t), Options{Invitation: f.Traveler, Name: "Late", StateDir: t.TempDir()}); err == nil || !strings.Contains(err.Error(), tilePath) {
		t.Errorf("joining gave %v", err)
	}

	f.host.reachRevision(2)
	f.host.paintTile(3)
	roomtest.Eventually(t, func() error {
		_, err := f.host.Publish(ctx) // It is refused until the editor has read the mended file.
		return err
	})
	ann.reach("the mended revision", func(s Status) bool { return s.Revision == 3 && s.SyncErr == nil })
	ann.expectTile(3)
}

func TestIndependentEditsFromAStaleBaseAreMerged(t *testing.T) {
	f := newRoom(t, roomtest.Yard, nil)
	bob := f.guest(f.Editor, "Bob")
	bob.change("gate", func(o *world.Object) { o.Position[0] = 3 })
	// A gesture in progress holds the other's revision back, so this base is stale when it is published.
	check(t, bob.engine.Document.Preview(edit.New("Drag", edit.MoveBy("yard", world.Vec3{1}, "key"))))
	f.host.rename("gate", "Oak gate")
	f.host.publish()
	if status := bob.reach("news", func(s Status) bool { return s.State.Revision.Number == 2 }); status.Revision != 1 || !status.Unpublished {
		t.Errorf("before publishing: %+v", status)
	}
	if receipt := bob.publish(); receipt.Revision.Number != 3 || bob.Status().Unpublished {
		t.Errorf("the receipt is %+v", receipt)
	}
	f.host.reachRevision(3)
	for _, p := range []person{f.host, bob} {
		if gate := p.engine.State().Document.World.Place("yard").Objects.Get("gate"); gate.Name != "Oak gate" || gate.Position[0] != 3 {
			t.Errorf("%s has %+v", p.options.Name, gate)
		}
	}
}

func TestConflictingEditsAreRefusedWithNothingLost(t *testing.T) {
	f := newRoom(t, roomtest.Yard, nil)
	bob, ctx := f.guest(f.Editor, "Bob"), roomtest.Context(t)
	bob.rename("gate", "Iron gate")
	f.host.rename("gate", "Oak gate")
	f.host.publish()

	_, err := bob.Publish(ctx)
	if conflict, ok := errors.AsType[*Conflict](err); !ok || !strings.Contains(conflict.Error(), "objects.gate") || conflict.Revision.Author != "Host" {
		t.Fatalf("publishing gave %v", err)
	}
	if newest, _ := bob.client.Newest(ctx); newest.Number != 2 || bob.nameOf("gate") != "Iron gate" || f.host.nameOf("gate") != "Oak gate" {
		t.Errorf("the room is at %d, with %q and %q", newest.Number, bob.nameOf("gate"), f.host.nameOf("gate"))
	}

	check(t, bob.engine.Document.Undo())
	bob.reach("the merge that undoing allows", func(s Status) bool { return s.Revision == 2 && s.SyncErr == nil })

	bob.rename("gate", "Tin gate")
	f.host.rename("gate", "Ash gate")
	f.host.publish()
	bob.reach("a conflict", func(s Status) bool { return s.SyncErr != nil })
	check(t, bob.ResetToRoom(ctx))
	taken := bob.nameOf("gate")
	check(t, bob.engine.Document.Undo())
	if taken != "Ash gate" || bob.nameOf("gate") != "Tin gate" {
		t.Errorf("taking the room's gave %q, and undoing that %q", taken, bob.nameOf("gate"))
	}
}

func TestAnEditorsOwnFileIsNeverOverwritten(t *testing.T) {
	f := tiledRoom(t)
	bob := f.guest(f.Editor, "Bob")
	f.host.paintTile(2)
	f.host.publish()
	bob.reachRevision(2)
	bob.expectTile(2)

	bob.paintTile(7)
	f.host.paintTile(3)
	f.host.publish()
	if syncErr := bob.reach("a conflict", func(s Status) bool { return s.SyncErr != nil }).SyncErr; !strings.Contains(syncErr.Error(), tilePath) {
		t.Errorf("the error is %v", syncErr)
	}
	bob.expectTile(7)
	check(t, bob.ResetToRoom(roomtest.Context(t)))
	bob.expectTile(3)
	if kept, err := os.ReadFile(strings.Replace(bob.tileFile(), ".png", ".mine-1.png", 1)); err != nil || !bytes.Equal(kept, tile(t, 7)) {
		t.Errorf("the editor's own was not kept: %v", err)
	}
}

func TestLiveEditsPublishThemselves(t *testing.T) {
	f := newRoom(t, roomtest.Yard, nil)
	bob := f.guest(f.Editor, "Bob")
	bob.SetLive(true)
	f.host.SetLive(true)
	bob.rename("gate", "Oak gate")
	f.host.rename("key", "Brass key")
	for _, p := range []person{f.host, bob} {
		p.reach("both edits", func(s Status) bool { return s.Revision == 3 && !s.Unpublished })
		if p.nameOf("gate") != "Oak gate" || p.nameOf("key") != "Brass key" {
			t.Errorf("%s has %q and %q", p.options.Name, p.nameOf("gate"), p.nameOf("key"))
		}
	}
}

func TestAnEmptyRoomNeedsAnEditorWithAWholeWorld(t *testing.T) {
	t.Parallel()
	ctx, invitations, e := roomtest.Context(t), roomtest.Invitations(t, roomtest.Relay(t, relay.Options{}), "main"), newEngine(t)
	check(t, e.Document.Create(roomtest.World(t, tiled), nil))
	for words, invitation := range map[string]protocol.Invitation{"no world yet": invitations.Traveler, tilePath: invitations.Editor} {
		if _, err := Join(ctx, e, Options{Invitation: invitation, Name: "Ann", Edit: true, StateDir: t.TempDir()}); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("wanted %q, got %v", words, err)
		}
	}
}
