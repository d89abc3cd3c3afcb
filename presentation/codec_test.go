package presentation

import (
	"bytes"
	"flag"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

var pin = flag.Bool("pin", false, "rewrite the pinned messages in testdata")

// history is one message of each kind, and the scene that they lead to.
func history(t testing.TB) ([]*Message, *Scene) {
	source := NewSource(2)
	baseline := source.Publish(fullScene(t))
	environment, guest := *fullScene(t).Environment(), source.Scene().Actors()[0]
	environment.Terrain.Heights[1][1], environment.Images = 40, nil
	delta := must(source.Patch(Patch{Environment: &environment, Objects: []*Object{box("crate", 4)}, Removed: []string{"ground"}}))(t)
	guest.Position[0], guest.Stamp = 1.25, &Stamp{Stream: "s1", Sequence: 1<<53 + 2, TimeMs: 1533.75}
	return []*Message{baseline, delta, must(source.Patch(Patch{Actors: cast(guest)}))(t)}, source.Scene()
}

var forms = map[string]struct {
	write func(*Message) ([]byte, error)
	read  func(*Message, []byte) error
}{
	"bin": {func(m *Message) ([]byte, error) { return m.AppendBinary(nil) }, (*Message).UnmarshalBinary},
	"json": {func(m *Message) ([]byte, error) {
		data, err := m.MarshalJSON()
		if err != nil {
			return nil, err
		}
		text := jsontext.Value(data)
		err = text.Indent()
		return append(text, '\n'), err
	}, (*Message).UnmarshalJSON},
}

func TestPinnedMessagesKeepTheirBytesAndMeaning(t *testing.T) {
	messages, want := history(t)
	for extension, form := range forms {
		l := &link{T: t}
		for _, message := range messages {
			path, written := filepath.Join("testdata", "format2-"+string(message.Kind)+"."+extension), must(form.write(message))(t)
			if *pin {
				must(0, os.WriteFile(path, written, 0o600))(t)
			}
			pinned := must(os.ReadFile(path))(t)
			if !bytes.Equal(written, pinned) {
				t.Errorf("%s is no longer what is written; a changed layout needs a new format", path)
			}
			var read Message
			must(0, form.read(&read, pinned))(t)
			clear(pinned)
			l.expect(&read, Applied)
		}
		got := l.receiver.Scene()
		for _, pair := range [][2]any{{want.Objects(), got.Objects()}, {want.Actors(), got.Actors()}, {want.Environment(), got.Environment()}} {
			if diff := cmp.Diff(pair[0], pair[1], cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("the %s form lost something:\n%s", extension, diff)
			}
		}
	}
}

func TestMessagesOfTheFirstFormatStillOpen(t *testing.T) {
	messages, scene := history(t)
	guest := scene.Actors()[0]
	guest.Height, guest.Width, guest.Seated = 0, 0, false
	environment := *scene.Environment()
	terrain, foliage := *environment.Terrain, *environment.Terrain.Foliage
	environment.Terrain, terrain.Foliage = &terrain, &foliage
	terrain.Materials, terrain.MoreFoliage, foliage.Distance = [4]PaintMaterial{}, nil, 0
	want := describe(must(scene.Apply(Patch{Environment: &environment, Actors: cast(guest)}))(t))
	for extension, form := range forms {
		l := &link{T: t}
		for _, message := range messages {
			var read Message
			must(0, form.read(&read, must(os.ReadFile(filepath.Join("testdata", "format1-"+string(message.Kind)+"."+extension)))(t)))(t)
			l.expect(&read, Applied)
		}
		if got := describe(l.receiver.Scene()); got != want {
			t.Errorf("the %s form holds\n%s\nand not\n%s", extension, got, want)
		}
	}
}

func TestTheJSONSchemaIsClosed(t *testing.T) {
	messages, _ := history(t)
	good := string(must(messages[0].MarshalJSON())(t))
	for _, c := range []struct{ old, new, fault string }{
		{`"format":2`, `"format":3,"novelty":1`, "format 3 is unknown"},
		{`"id":"sign"`, `"id":"sign","collider":"box"`, "collider"},
		{`"id":"guest"`, `"id":"guest","token":"secret"`, "token"},
		{`"stream":"s1"`, `"stream":"s1","room":"r"`, "room"},
		{`"kind":"baseline"`, `"kind":"baseline","flags":[]`, "flags"},
		{`"id":"sign"`, `"id":"sign","id":"other"`, "duplicate"},
		{`"generation":"2",`, ``, "lacks"},
		{`"generation":"2"`, `"generation":2`, "generation"},
		{`"generation":"2"`, `"generation":"02"`, "generation"},
		{`"generation":"2"`, `"generation":"+2"`, "generation"},
		{`"generation":"2"`, `"generation":"2e0"`, "generation"},
		{`"generation":"2"`, `"generation":"18446744073709551616"`, "generation"},
		{`"matrix":[1,`, `"matrix":[`, "matrix"},
	} {
		var read Message
		if err := read.UnmarshalJSON([]byte(strings.Replace(good, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%s gave %v, want a refusal about %q", c.new, err, c.fault)
		}
	}
}

func TestTheBinaryFormRefusesAnyOtherLength(t *testing.T) {
	messages, _ := history(t)
	good := must(messages[0].AppendBinary(nil))(t)
	var read Message
	for length := range good {
		if read.UnmarshalBinary(good[:length]) == nil {
			t.Fatalf("%d of %d bytes were taken for a message", length, len(good))
		}
	}
	if read.UnmarshalBinary(append(good, 0)) == nil {
		t.Error("a trailing byte was taken")
	}
	good[0] = 3
	if err := read.UnmarshalBinary(good); err == nil || !strings.Contains(err.Error(), "format 3 is unknown") {
		t.Errorf("a newer format gave %v", err)
	}
}

func TestAViewCrossesWhole(t *testing.T) {
	view := View{
		Camera: Camera{Eye: Vec3{1, 2, 3}, Target: Vec3{4, 5, 6}, FOV: 50, Orthographic: true},
		Width:  1280, Height: 720, Time: 86400.25, Samples: 4, Draft: true, Grid: true, Channel: NormalChannel,
		Selection: []string{"a", "b"}, Lines: []Line{{From: Vec3{1, 0, 0}, To: Vec3{0, 1, 0}, Color: RGB{1, 0.5, 0}}},
	}
	var read View
	must(0, read.UnmarshalBinary(must(view.MarshalBinary())(t)))(t)
	if diff := cmp.Diff(view, read); diff != "" {
		t.Error(diff)
	}
	view.Camera.Eye[0] = math.NaN()
	if _, err := view.MarshalBinary(); err == nil {
		t.Error("an eye at NaN was written")
	}
}

// fuzzForm checks that whatever a decoder takes, a receiver survives, and what it applies can be sent on.
func fuzzForm(f *testing.F, extension string) {
	form := forms[extension]
	messages, _ := history(f)
	for _, message := range messages {
		f.Add(must(form.write(message))(f))
	}
	var start Receiver
	must(start.Receive(messages[0]))(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		var message, again Message
		if form.read(&message, data) != nil {
			return
		}
		receiver := start
		if receipt, err := receiver.Receive(&message); err != nil || receipt.Outcome != Applied {
			if receiver.Scene() != start.Scene() {
				t.Fatal("a message that was not applied changed the scene")
			}
			return
		}
		must(0, form.read(&again, must(form.write(NewSource(1).Publish(receiver.Scene())))(t)))(t)
		var onward Receiver
		must(onward.Receive(&again))(t)
		if !Diff(receiver.Scene(), onward.Scene()).Empty() {
			t.Fatal("an accepted scene changed when it was sent on")
		}
	})
}

func FuzzBinary(f *testing.F) { fuzzForm(f, "bin") }

func FuzzJSON(f *testing.F) { fuzzForm(f, "json") }
