package simulation

import (
	"bytes"
	"flag"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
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
	if p := s.play; len(p.Doors) == 0 || len(p.Inventory) == 0 || len(p.Contacts) == 0 || len(p.Events) < 3 {
		t.Fatalf("the play lacks something: %+v", p)
	}
	return s
}

var sealPattern = regexp.MustCompile(`,"sha256":"[0-9a-f]*"}$`)

// resealed gives edited bytes a true seal, so that the checks behind it are reached.
func resealed(data []byte) []byte {
	unsigned := sealPattern.ReplaceAllLiteral(data, []byte("}"))
	return append(slices.Clip(bytes.TrimSuffix(unsigned, []byte("}"))), `,"sha256":"`+checkpoint.Hash(unsigned)+`"}`...)
}

func wantRefusal(t *testing.T, content *Content, data []byte, want string) {
	t.Helper()
	if s, _, err := Restore(content, data); s != nil || err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a refusal that says %q", err, want)
	}
}

func TestAnInconsistentCheckpointIsRefused(t *testing.T) {
	type point = checkpoint.Checkpoint
	running := busy(t)
	before := sealed(t, running)
	for want, spoil := range map[string]func(*point){
		"another revision":           func(c *point) { c.Content.World = "0" },
		"compiled by":                func(c *point) { c.Content.Compiler = "other.1" },
		"other entities":             func(c *point) { c.Content.Entities = "0" },
		"a model has changed":        func(c *point) { c.Content.Assets = "0" },
		"the scheduler is at tick":   func(c *point) { c.Session.Completed = new(c.Play.Tick - 1) },
		"has not started":            func(c *point) { c.Session.Completed = nil },
		"not this profile's":         func(c *point) { c.Session.Motor.StepHeight = 2 },
		"the input is out of bounds": func(c *point) { c.Session.Input.Move[0] = 2 },
		"cursor is past":             func(c *point) { c.Session.EventCursor = 99 },
		"out of sequence":            func(c *point) { c.Play.Events[0].Sequence++ },
		"impossible tick":            func(c *point) { c.Play.Events[0].Tick = c.Play.Tick + 1 },
		"has expired":                func(c *point) { c.Play.Events[0].Tick = 1 },
		"unknown kind":               func(c *point) { c.Play.Events[0].Kind = "danced" },
		"too many events":            func(c *point) { c.Play.LastEvent = 1 },
		"the traveler's motion":      func(c *point) { c.Play.Traveler.Velocity[1] = 3 },
		"the traveler stands on":     func(c *point) { c.Play.Traveler.Support = "floor" },
		"held twice":                 func(c *point) { c.Play.Taken = c.Play.Inventory },
		"is not a pickup":            func(c *point) { c.Play.Inventory[0] = "gate" },
		"flags are out of order":     func(c *point) { c.Play.Flags = []string{"b", "a"} },
		"doors are out of order":     func(c *point) { c.Play.Doors = slices.Repeat(c.Play.Doors, 2) },
		"travelled out of bounds":    func(c *point) { c.Play.Doors[0].Travel = 99 },
		"is not a door":              func(c *point) { c.Play.Doors[0].Object = "key" },
		"no such line":               func(c *point) { c.Play.Talk = &checkpoint.Talk{Object: "keeper", Line: 2} },
		"has not been visited":       func(c *point) { c.Play.Place = "attic" },
		"has no place":               func(c *point) { c.Play.Place, c.Play.Visits[0].Place = "attic", "attic" },
		"places are out of order":    func(c *point) { c.Play.Visits = slices.Repeat(c.Play.Visits, 2) },
		"props are out of order":     func(c *point) { slices.Reverse(c.Play.Visits[0].Props) },
		"props are not the place's":  func(c *point) { c.Play.Visits[0].Props = c.Play.Visits[0].Props[:1] },
		"is not a dynamic body":      func(c *point) { c.Play.Visits[0].Props[1].ID = "floor" },
		"the motion of prop":         func(c *point) { c.Play.Visits[0].Props[0].Idle = checkpoint.SleepTicks },
		"rests on":                   func(c *point) { c.Play.Visits[0].Props[1].Support = "keeper" },
		"the contact between":        func(c *point) { c.Play.Contacts[0].Normal = -1 },
		"cannot be in contact":       func(c *point) { c.Play.Contacts[0].B = "nothing" },
	} {
		captured := must(running.Capture())(t)
		spoil(captured)
		wantRefusal(t, running.Content(), must(captured.Seal())(t), want)
	}
	wantSameCheckpoint(t, 0, before, sealed(t, running))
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
		{`format "2"`, edited(`"format":1`, `"format":2`)},
		{`profile "atelier.simulation.9"`, edited(checkpoint.Profile, "atelier.simulation.9")},
		{"has catalog", edited(`"catalog":"`, `"catalog":"0`)},
		{"unknown object member", resealed(edited(`"inGateway"`, `"extra":1,"inGateway"`))},
		{"lacks a field", resealed(edited(`"inGateway":false,`, ""))},
		{"canonical 64-bit counter", resealed(edited(`"tick":"`, `"tick":"0`))},
		{"malformed", resealed(edited(`"tick":"`+s.Tick().String()+`"`, `"tick":`+s.Tick().String()))},
		{"empty records", resealed(edited(`"contacts":[`, `"contacts":[`+strings.Repeat("{},", 5000)))},
	} {
		wantRefusal(t, s.Content(), c.data, c.want)
	}
}

func TestACheckpointNeedsTheSameModels(t *testing.T) {
	source := []byte(yard(`{"id": "posts", "model": "posts.glb", "position": [0, 0, -3]}`))
	data := sealed(t, must(New(must(Load(source, twoPosts{"old"}))(t), Start{}))(t))
	wantRefusal(t, must(Load(source, twoPosts{"new"}))(t), data, "a model has changed")
}

func TestACaptureIsLeftAloneByLaterTicks(t *testing.T) {
	g := game{busy(t), t}
	captured, want := must(g.Capture())(t), sealed(t, g.Simulation)
	g.hold(state.Input{Move: south.Move, Jump: true}, 100)
	wantSameCheckpoint(t, 0, want, must(captured.Seal())(t))
}

func TestATickThatFailsCannotBeCapturedOrContinued(t *testing.T) {
	s := busy(t)
	s.stage.byID["crate"].body.Spin = math.NaN()
	for range 2 {
		if err := s.Step(south); err == nil || !strings.Contains(err.Error(), "props") {
			t.Errorf("stepping gave %v, want the system that failed", err)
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

func TestCompareNamesTheFirstDifference(t *testing.T) {
	s := busy(t)
	other := must(s.Capture())(t)
	if difference := s.play.Compare(&other.Play); difference != nil {
		t.Errorf("equal plays differ: %v", difference)
	}
	other.Play.Visits[0].Props[0].Position[1], other.Play.Flags = 7, nil
	got := must(checkpoint.Compare(sealed(t, s), must(other.Seal())(t)))(t)
	if want := (checkpoint.Difference{Entity: "crate", Field: "position.y", A: "0", B: "7"}); got == nil || *got != want {
		t.Errorf("got %v, want %v", got, &want)
	}
}

func pinned(t *testing.T, name string, fresh []byte) []byte {
	t.Helper()
	if *update {
		if err := os.WriteFile("testdata/"+name, fresh, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return must(os.ReadFile("testdata/" + name))(t)
}

func TestThePinnedCheckpointOpensAndPlaysOn(t *testing.T) {
	content := load(t, string(pinned(t, "profile-1.world.json", []byte(busyWorld))))
	foreign := resealed(regexp.MustCompile(`"build":"[^"]*"`).ReplaceAll(sealed(t, busy(t)), []byte(`"build":"pinned"`)))
	s, warning, err := Restore(content, pinned(t, "profile-1.checkpoint.json", foreign))
	g := game{must(s, err)(t), t}
	g.want("a warning about the other build", strings.Contains(warning, "replay may differ"))
	g.want("the saved tick and story", g.Tick() == 1<<53+60 && len(g.Story().Inventory) == 1 && len(g.Story().OpenDoors) == 1)
	g.hold(south, 30)
	g.hold(jump, 10)
	// Another processor may round differently, but a change to the rules moves these by far more.
	g.wantNear("the traveler's height", g.feet()[1], 1.155556, 1e-5)
	g.wantNear("the traveler's z", g.feet()[2], 6.701389, 1e-5)
	g.wantNear("the load's z", g.prop("load").Position[2], 7.732658, 1e-5)
}

func TestThePinnedJourneyResumes(t *testing.T) {
	content := load(t, string(pinned(t, "profile-1.world.json", []byte(busyWorld))))
	save := pinned(t, "format-1.journey.json", must(busy(t).play.Journey())(t))
	s, warning, err := Resume(content, save)
	g := game{must(s, err)(t), t}
	story := g.Story()
	g.want("the story, with no warning", warning == "" && slices.Equal(story.Flags, []string{"found"}) && len(story.Inventory) == 1 && len(story.OpenDoors) == 1)
	g.want("the door at rest and the route where it was", !g.Holds(state.DoorMoving) && g.visit.Clock == 60)
	g.wantNear("z", g.feet()[2], must(checkpoint.ReadJourney(save))(t).Position[2], 0)

	s, warning, err = Resume(load(t, worldOf(placeOf("attic", floor))), save)
	g = game{must(s, err)(t), t}
	g.want("a changed world to start over, and say so", g.Place() == "attic" && strings.Contains(warning, `"yard" is no longer`))

	_, _, err = Resume(content, bytes.Replace(save, []byte(`"format": 1`), []byte(`"format": 2`), 1))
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
	})
}

func FuzzResume(f *testing.F) {
	s := busy(f)
	f.Add(must(s.play.Journey())(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if resumed, _, err := Resume(s.Content(), data); err == nil {
			game{resumed, t}.hold(south, 5)
			restored(t, s.Content(), sealed(t, resumed))
		}
	})
}
