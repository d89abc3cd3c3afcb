package protocol

import (
	"bytes"
	"fmt"
	"log/slog"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

var someHash = BlobOf(nil).Hash

func TestAnInvitationSurvivesBeingPasted(t *testing.T) {
	for _, want := range []Invitation{
		{Address: "relay.example:7000", Room: "main", Token: "t-SECRET"},
		{Address: "[::1]:7000", Room: "a_b-9", Token: "e-SECRET", TLS: true, Pin: someHash},
	} {
		for _, form := range []string{"%s", " %s\r\n", "<%s>", `"%s".`, "%s/"} {
			if got, err := ParseInvitation(fmt.Sprintf(form, want.Reveal())); got != want || err != nil {
				t.Errorf("as %q, %v became %v, %v", form, want, got, err)
			}
		}
	}
}

func TestADamagedInvitationIsRefusedWithoutBeingQuoted(t *testing.T) {
	for _, text := range []string{
		"", "SECRET", "https://host:1/main/SECRET", "atelier://host/main/SECRET", "atelier://:1/main/SECRET", "atelier://host:1/SECRET",
		"atelier://host:1/a.b/SECRET", "ateliers://host:1/main/SECRET/abc", "atelier://host:1/main/SECRET/" + someHash, "atelier://host:x/main/SECRET",
	} {
		if _, err := ParseInvitation(text); err == nil || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestATokenIsNeverPrintedOrLogged(t *testing.T) {
	invitation := Invitation{Address: "host:1", Room: "main", Token: "SECRET"}
	var out bytes.Buffer
	fmt.Fprintf(&out, "%v %+v %#v %s %q %v", invitation, &invitation, invitation, invitation.Token, invitation.Token, invitation.URL("session"))
	slog.New(slog.NewJSONHandler(&out, nil)).Info("joining", "invitation", invitation, "token", invitation.Token)
	if strings.Contains(out.String(), "SECRET") {
		t.Error(out.String())
	}
}

func TestMotionRoundTripsAndEveryCutIsRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		coordinate := rapid.Float64Range(-maxCoordinate, maxCoordinate)
		want := Motion{
			Traveler: TravelerID(rapid.String().Draw(t, "key")), Stream: rapid.Uint64().Draw(t, "stream"),
			Sequence: rapid.Uint64().Draw(t, "sequence"), TimeMs: rapid.Float64Range(0, 1e12).Draw(t, "time"),
			Pose: Pose{
				Place: rapid.StringMatching(`[a-z]{0,48}`).Draw(t, "place"), Yaw: rapid.Float32Range(-180, 180).Draw(t, "yaw"),
				Position: [3]float64(rapid.SliceOfN(coordinate, 3, 3).Draw(t, "position")), Grounded: rapid.Bool().Draw(t, "grounded"),
			},
		}
		one := want.Append(nil)
		if got, err := ParseMotions(nil, want.Append(one)); err != nil || !slices.Equal(got, []Motion{want, want}) {
			t.Fatalf("read %+v, %v", got, err)
		}
		for length := 1; length < len(one); length++ {
			if _, err := ParseMotions(nil, one[:length]); err == nil {
				t.Fatalf("%d bytes of %d were accepted", length, len(one))
			}
		}
	})
}

func TestAPoseThatCannotBeDrawnIsRefused(t *testing.T) {
	for _, pose := range []Pose{
		{Position: [3]float64{math.NaN()}}, {Position: [3]float64{0, 2e7}}, {Yaw: float32(math.Inf(1))}, {Place: strings.Repeat("p", 49)},
	} {
		if _, err := ParsePose(pose.Append(nil)); !Is(err, Invalid) {
			t.Errorf("%+v gave %v", pose, err)
		}
	}
}

func TestManifestFormat1IsPinned(t *testing.T) {
	pinned, err := os.ReadFile("../../testdata/formats/room-manifest-1.json")
	if err != nil {
		t.Fatal(err)
	}
	manifest, err := ParseManifest(pinned)
	if err != nil || len(manifest.Files) != 1 {
		t.Fatalf("read %+v, %v", manifest, err)
	}
	// A revision is known by the hash of these bytes.
	if written, _ := manifest.Marshal(); !bytes.Equal(written, bytes.TrimSpace(pinned)) {
		t.Errorf("it is now written as %s", written)
	}
}

func TestAManifestPastALimitOrOutsideTheFolderIsRefused(t *testing.T) {
	withFiles := func(size int64, paths ...string) Manifest {
		m := Manifest{Format: ManifestFormat, World: Blob{someHash, 1}}
		for _, path := range paths {
			m.Files = append(m.Files, File{path, Blob{someHash, size}})
		}
		return m
	}
	if err := withFiles(MaxFileBytes, "a b/é.PNG", "c:fox.gltf", "m/12:30.glbin").Check(); err != nil {
		t.Error(err)
	}
	for _, path := range []string{"../a.png", "/a.png", `a\b.png`, "c:/a.png", ".git/a.png", "a/.b.png", "run.sh", "a.world.json", ""} {
		if err := withFiles(1, path).Check(); !Is(err, Invalid) {
			t.Errorf("%q gave %v", path, err)
		}
	}
	for want, manifest := range map[string]Manifest{
		"limit is 256 MiB":  withFiles(MaxFileBytes+1, "a.png"),
		"limit is 1024 MiB": withFiles(MaxFileBytes, "a.png", "b.png", "c.png", "d.png"),
		"limit is 4096":     withFiles(1, make([]string, MaxFiles+1)...),
		"limit is 128 MiB":  {Format: ManifestFormat, World: Blob{someHash, MaxWorldBytes + 1}},
		"listed twice":      withFiles(1, "a.png", "a.png"),
		"lacks a SHA-256":   {Format: ManifestFormat, World: Blob{"../x", 1}},
		"has format 2":      {Format: 2},
	} {
		if err := manifest.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("wanted %q, got %v", want, err)
		}
	}
}

func storyWorld(t *testing.T, objects string) *world.World {
	t.Helper()
	w, problems := world.Parse("", []byte(`{"format": 1, "places": [{"id": "p", "objects": [`+objects+`]}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	return w
}

const (
	keyAndGate = `{"id": "key", "shape": "box", "pickup": {"sets": "found"}}, {"id": "gate", "shape": "box", "door": {"key": "key"}}`
	vault      = `{"id": "vault", "shape": "box", "door": {"flag": "found"}}`
)

func open(door string) Intent {
	return Intent{Door: &state.DoorState{Place: "p", Object: door, Open: true}}
}

func TestTheWorldsRulesDecideEachIntent(t *testing.T) {
	w := storyWorld(t, keyAndGate+","+vault)
	var story Progress
	for i, step := range []struct {
		traveler string
		intent   Intent
		granted  bool
	}{
		{"ann", open("gate"), false}, {"bob", open("vault"), false}, {"ann", Intent{Claim: "gate"}, false},
		{"ann", Intent{Flag: "made-up"}, false}, {"ann", open("key"), false}, {"ann", Intent{}, false},
		{"ann", Intent{Claim: "key"}, true}, {"bob", Intent{Claim: "key"}, false}, {"bob", open("gate"), false},
		{"bob", open("vault"), true}, {"ann", open("gate"), true}, {"ann", open("gate"), false},
		{"bob", Intent{Door: &state.DoorState{Place: "p", Object: "gate"}}, true},
	} {
		next := story.Settle(w, step.traveler, step.intent)
		if next.Equal(story) == step.granted {
			t.Errorf("step %d: %+v became %+v", i, story, next)
		}
		story = next
	}
	if bob := (State{Progress: story}).Authority("bob"); len(bob.Mine) != 0 || !slices.Equal(bob.Taken, []string{"key"}) || !slices.Equal(bob.Flags, []string{"found"}) {
		t.Errorf("the loser sees %+v", bob)
	}
}

func TestARevisionKeepsTheStoryThatStillFits(t *testing.T) {
	before := storyWorld(t, keyAndGate+","+vault)
	story := Progress{}.Settle(before, "ann", Intent{Claim: "key"}).Settle(before, "ann", open("gate")).Settle(before, "ann", open("vault"))
	if kept := story.Carry(before, before); !kept.Equal(story) {
		t.Errorf("kept %+v", kept)
	}
	after := storyWorld(t, `{"id": "gate", "shape": "box", "door": {"open": true}}, {"id": "vault", "shape": "sphere", "door": {}}`)
	if kept := story.Carry(before, after); !kept.Equal(Progress{Doors: story.Doors[1:], Flags: story.Flags}) {
		t.Errorf("kept %+v", kept)
	}
}

func TestARoomSettlesTheDoorsAndPickupsOfInstances(t *testing.T) {
	w, problems := world.Parse("", []byte(`{"format": 1, "prefabs": {"lock": {"objects": [{"id": "key", "pickup": {"sets": "rich"}}, {"id": "door", "door": {"key": "key"}}]}},
		"places": [{"id": "yard", "objects": [{"id": "a", "prefab": "lock"}, {"id": "b", "prefab": "lock"}]}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	story := Progress{}.Settle(w, "ann", Intent{Claim: "a/key"})
	for _, door := range []string{"a/door", "b/door"} {
		story = story.Settle(w, "ann", Intent{Door: &state.DoorState{Place: "yard", Object: door, Open: true}})
	}
	if story = story.Carry(w, w); len(story.Doors) != 1 || story.Doors[0].Object != "a/door" || story.Winner("a/key") != "ann" || len(story.Flags) != 1 {
		t.Errorf("got %+v", story)
	}
}
