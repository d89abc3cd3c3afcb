package simulation

import (
	"bytes"
	"errors"
	"flag"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

var update = flag.Bool("update", false, "rewrite the pinned fixtures, which is right only for a new profile")

// busyWorld gives a checkpoint some of everything, once busy has played it.
var busyWorld = yard(gate(""), key, keeper, crate("crate", 0, 0.5, 4), crate("load", 0, 1.5, 4),
	`{"id": "lift", "shape": "box", "position": [9, 0, 0], "route": {"waypoints": [[0, 3, 0]], "wait": 0}}`)

// busy returns a play past 2^53 in which a door is open, the key is held and a stack is being pushed.
func busy(t fataler) *Simulation {
	t.Helper()
	c := replayCase{start: 1 << 53, cues: slices.Concat(held(north, 12), held(use, 3), held(south, 45))}
	s := c.begin(t, load(t, busyWorld))
	for boundary := range c.cues {
		c.cross(t, s, boundary)
	}
	if story := s.Story(); len(story.OpenDoors) == 0 || len(story.Inventory) == 0 || !s.Holds(state.Pushing) || len(s.Events()) < 3 {
		t.Fatalf("the play lacks something: %s", sealed(t, s))
	}
	return s
}

var sealPattern = regexp.MustCompile(`,"sha256":"[0-9a-f]*"}$`)

// resealed gives edited bytes a true seal, so that the checks behind it are reached.
func resealed(data []byte) []byte {
	unsigned := sealPattern.ReplaceAllLiteral(data, []byte("}"))
	return append(slices.Clip(bytes.TrimSuffix(unsigned, []byte("}"))), `,"sha256":"`+checkpoint.Hash(unsigned)+`"}`...)
}

func wantRefusal(t *testing.T, content *kernel.Content, data []byte, want string) {
	t.Helper()
	if s, _, err := Restore(content, data); s != nil || err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a refusal that says %q", err, want)
	}
}

func TestAnInconsistentCheckpointIsRefused(t *testing.T) {
	running := busy(t)
	good := sealed(t, running)
	const door, events = `{"place":"yard","object":"gate","open":true,"reversed":false,"travel":15}`, `{"name":"events"`
	for _, c := range []struct{ want, pattern, replacement string }{
		{"another revision", `"world":"`, `"world":"0`},
		{"a model or a script has changed", `"assets":"`, `"assets":"0`},
		{"the scheduler is at tick", `"completed":"\d+"`, `"completed":"1"`},
		{"the input is out of bounds", `"age":\d+`, `"age":99`},
		{"cursor is past", `"eventCursor":"0"`, `"eventCursor":"99"`},
		{"out of sequence", `"sequence":"1",`, `"sequence":"2",`},
		{"impossible tick", `"sequence":"1","tick":"9`, `"sequence":"1","tick":"19`},
		{"has expired", `"sequence":"1","tick":"9`, `"sequence":"1","tick":"8`},
		{"has no kind", `"door-opened"`, `""`},
		{"too many events", `"last":"\d+"`, `"last":"1"`},
		{"the traveler's motion", `"yaw":-?\d+`, `"yaw":900`},
		{"traveler.support", `"support":""`, `"support":"floor"`},
		{"held twice", `"inventory":\["key"\]`, `"inventory":["key"],"taken":["key"]`},
		{"is not a pickup", `"inventory":\["key"\]`, `"inventory":["gate"]`},
		{"flags are out of order", `\["found"\]`, `["b","a"]`},
		{"doors are out of order", door, door + "," + door},
		{"travelled out of bounds", `"travel":15`, `"travel":99`},
		{"is not a door", `"object":"gate"`, `"object":"key"`},
		{"dialogue.line", events, `{"name":"dialogue","version":1,"data":{"object":"keeper","line":2}},` + events},
		{"has no place", `"data":\{"place":"yard"`, `"data":{"place":"attic"`},
		{"is not a dynamic body", `"id":"load"`, `"id":"lump"`},
		{"the motion of prop", `"id":"load","position":\[[^,]*`, `"id":"load","position":[1e300`},
		{"bodies.engine.native", `"native":"[^"]*"`, `"native":"AAAA"`},
		{`section "weather"`, `"name":"flags"`, `"name":"weather"`},
		{"flags section has version 9", `"flags","version":1`, `"flags","version":9`},
		{"two flags sections", events, `{"name":"flags","version":1,"data":[]},` + events},
		{"unknown object member", `"travel":15`, `"travel":15,"extra":1`},
		{"not the ID of a spawned object", events, `{"name":"spawns","version":1,"data":{"count":"1","added":[{"place":"yard","object":"key","fields":{"id":"key"}}]}},` + events},
	} {
		spoiled := regexp.MustCompile(c.pattern).ReplaceAllLiteral(good, []byte(c.replacement))
		wantRefusal(t, running.Content(), resealed(spoiled), c.want)
	}
	wantSameCheckpoint(t, 0, good, sealed(t, running))
}

func TestADamagedOrForeignCheckpointIsRefused(t *testing.T) {
	s := busy(t)
	good := sealed(t, s)
	edited := func(old, replacement string) []byte { return bytes.Replace(good, []byte(old), []byte(replacement), 1) }
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"not a checkpoint", nil},
		{"names no format", []byte(`{"nodes": []}`)},
		{"SHA-256 does not match", edited(`"grounded":true`, `"grounded":false`)},
		{"SHA-256 does not match", good[:len(good)/2]},
		{"limit of 16 MiB", make([]byte, checkpoint.MaxBytes+1)},
		{`format "3"`, edited(`"format":2`, `"format":3`)},
		{`profile "atelier.simulation.9"`, edited(checkpoint.Profile, "atelier.simulation.9")},
		{"unknown object member", resealed(edited(`"paused"`, `"extra":1,"paused"`))},
		{"lacks a field", resealed(edited(`"paused":false,`, ""))},
		{"canonical 64-bit counter", resealed(edited(`"tick":"`, `"tick":"0`))},
		{"malformed", resealed(edited(`"tick":"`+s.Tick().String()+`"`, `"tick":`+s.Tick().String()))},
		{"empty records", resealed(edited(`"sections":[`, `"sections":[`+strings.Repeat("{},", 5000)))},
	} {
		wantRefusal(t, s.Content(), c.data, c.want)
	}
}

func TestACheckpointNeedsTheSameModels(t *testing.T) {
	source := []byte(yard(`{"id": "posts", "model": "posts.glb", "position": [0, 0, -3]}`))
	data := sealed(t, must(New(must(kernel.Load(source, twoPosts{"old"}))(t), Start{}))(t))
	wantRefusal(t, must(kernel.Load(source, twoPosts{"new"}))(t), data, "a model or a script has changed")
}

func TestACaptureIsLeftAloneByLaterTicks(t *testing.T) {
	g := closing(t, busy(t))
	captured, want := must(g.Capture())(t), sealed(t, g.Simulation)
	g.hold(state.Input{Move: south.Move, Jump: true}, 100)
	wantSameCheckpoint(t, 0, want, must(must(captured.Checkpoint())(t).Seal())(t))
}

type failing struct {
	kernel.Base
	kernel *kernel.Kernel
}

func (f *failing) Step(kernel.Phase) { f.kernel.Fail(errors.New("it broke")) }

func TestATickThatFailsCannotBeCapturedOrContinued(t *testing.T) {
	s := busy(t)
	kernel.Add(s.kernel, &failing{kernel: s.kernel})
	for range 2 {
		if err := s.Step(south); err == nil || !strings.Contains(err.Error(), "broke") {
			t.Errorf("stepping gave %v, want the failure", err)
		}
	}
	if _, err := s.Capture(); err == nil {
		t.Error("half a tick was captured")
	}
}

func TestTheLastTickIsNotPassed(t *testing.T) {
	s := must(New(load(t, yard()), Start{Tick: math.MaxUint64 - 1}))(t)
	if first, second := s.Step(still), s.Step(still); first != nil || second == nil || s.Tick() != math.MaxUint64 {
		t.Errorf("the last two steps gave %v and %v, at tick %s", first, second, s.Tick())
	}
}

func pinned(t *testing.T, name string, fresh []byte) []byte {
	t.Helper()
	if *update {
		if err := os.WriteFile("testdata/"+name, fresh, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return fixture(t, name)
}

func fixture(t *testing.T, name string) []byte {
	t.Helper()
	return must(os.ReadFile("testdata/" + name))(t)
}

func TestThePinnedCheckpointOpensAndPlaysOn(t *testing.T) {
	content := load(t, string(fixture(t, "profile-1.world.json")))
	s, warning, err := Restore(content, fixture(t, "profile-1.checkpoint.json"))
	g := closing(t, must(s, err)(t))
	g.want("a warning about the other build", strings.Contains(warning, "replay may differ"))
	g.want("the saved tick and story", g.Tick() == 1<<53+60 && len(g.Story().Inventory) == 1 && len(g.Story().OpenDoors) == 1)
	g.wantAt("the traveler", g.feet(), mgl64.Vec3{0, 0, 3.6699}, 1e-4)
	g.wantAt("the crate", g.at("crate"), mgl64.Vec3{0, 0.5, 4.4699}, 1e-4)
	g.wantAt("the load", g.at("load"), mgl64.Vec3{0, 1.5, 4.4967}, 1e-4)
	g.hold(south, 30)
	g.hold(jump, 10)
	g.wantNear("the traveler's height", g.feet()[1], 1.1556, 1e-3)
	g.want("the stack to have been pushed on", g.feet()[2] > 5 && g.at("crate")[2] > g.feet()[2])
}

func TestThePinnedJourneyResumes(t *testing.T) {
	content := load(t, string(fixture(t, "profile-1.world.json")))
	save := fixture(t, "format-1.journey.json")
	s, warning, err := Resume(content, save)
	g := closing(t, must(s, err)(t))
	story := g.Story()
	g.want("the story, with no warning", warning == "" && slices.Equal(story.Flags, []string{"found"}) && len(story.Inventory) == 1 && len(story.OpenDoors) == 1)
	g.want("the door at rest and the route where it was", !g.Holds(state.DoorMoving) && g.routes.Clock() == 60)
	g.wantAt("the traveler, beside the crate that is back where it was authored", g.feet(), must(checkpoint.ReadJourney(save))(t).Position, 0.65)

	s, warning, err = Resume(load(t, worldOf(placeOf("attic", floor))), save)
	g = closing(t, must(s, err)(t))
	g.want("a changed world to start over, and say so", g.Place() == "attic" && strings.Contains(warning, `"yard" is no longer`))

	_, _, err = Resume(content, bytes.Replace(save, []byte(`"format": 1`), []byte(`"format": 3`), 1))
	g.want("a newer save to be refused", err != nil && strings.Contains(err.Error(), "format"))
}

// FuzzRestore seals whatever it is given. All that is accepted must play on and be captured again.
func FuzzRestore(f *testing.F) {
	s := busy(f)
	f.Add(sealed(f, s))
	f.Add(sealed(f, must(New(s.Content(), Start{}))(f)))
	f.Fuzz(func(t *testing.T, data []byte) {
		accepted, _, err := Restore(s.Content(), resealed(data))
		if err != nil {
			return
		}
		for range 20 {
			if accepted.Step(state.Input{Move: south.Move, Interact: true}) != nil {
				return
			}
			accepted.View().State()
		}
		sealed(t, accepted)
		accepted.Close()
	})
}

func FuzzResume(f *testing.F) {
	s := busy(f)
	f.Add(must(s.Journey())(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if resumed, _, err := Resume(s.Content(), data); err == nil {
			closing(t, resumed).hold(south, 5)
			restored(t, s.Content(), sealed(t, resumed)).Close()
		}
	})
}
