package kernel

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// recorder notes what is attached and detached. It mounts what has a route, and builds on the parts of a pickup.
type recorder struct {
	Base
	kernel *Kernel
	calls  []string
	wholes []*Entity
}

func (r *recorder) Attach(e *Entity) {
	r.calls = append(r.calls, "+"+e.ID)
	if e.Object.Route != nil {
		r.kernel.Mount(e)
	}
	if e.Object.Pickup != nil {
		r.wholes = append(r.wholes, e)
	}
}

func (r *recorder) Detach(e *Entity) { r.calls = append(r.calls, "-"+e.ID) }

func (r *recorder) Sync() {
	for _, e := range r.wholes {
		e.Parts()
	}
}

const source = `{"format": 1, "places": [{"id": "yard", "objects": [
	{"id": "rock", "shape": "box"}, {"id": "house"}, {"id": "wall", "parent": "house", "shape": "box"},
	{"id": "key", "pickup": {}}, {"id": "bit", "parent": "key", "shape": "box"},
	{"id": "barge", "route": {}}, {"id": "crane", "parent": "barge", "route": {}}, {"id": "hook", "parent": "crane", "shape": "box"}]}]}`

func begin(t *testing.T) (*Kernel, *recorder) {
	t.Helper()
	content, err := Load([]byte(source), nil)
	if err != nil {
		t.Fatal(err)
	}
	k := New(content)
	r := Add(k, &recorder{kernel: k})
	k.Travel(k.World().StartPlace(), world.Spawn{})
	r.calls = nil
	return k, r
}

func edit(t *testing.T, k *Kernel, id string, change func(*world.Object)) {
	t.Helper()
	w := k.Content().World
	o := fields.Clone(w.Places[0].Objects.Get(id))
	change(o)
	next, err := k.Content().Edited(w.WithPlace(w.Places[0].WithObject(o)), nil)
	if err == nil {
		err = k.Adopt(next)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnEditAttachesOnlyWhatItBearsOn(t *testing.T) {
	move := func(o *world.Object) { o.Position[0]++ }
	for _, c := range []struct {
		id     string
		change func(*world.Object)
		want   string
	}{
		{"rock", move, "-rock +rock"},
		{"wall", move, "-wall +wall"},
		{"house", move, "-wall -house +house +wall"},
		{"bit", move, "-bit -key +key +bit"},
		{"rock", func(o *world.Object) { o.Parent = "key" }, "-bit -key -rock +key +rock +bit"},
		{"house", func(o *world.Object) { o.Name, o.Material.Glow = "Manor", 2 }, ""},
	} {
		k, r := begin(t)
		edit(t, k, c.id, c.change)
		if got := strings.Join(r.calls, " "); got != c.want || k.Entity(c.id).Object != k.Place().Objects.Get(c.id) {
			t.Errorf("editing %s gave %q, want %q", c.id, got, c.want)
		}
	}
}

func TestContentIsKnownByWhatItHoldsHoweverItWasMade(t *testing.T) {
	k, _ := begin(t)
	first, _ := k.Content().Identity()
	edit(t, k, "rock", func(o *world.Object) { o.Name = "Boulder" })
	second, _ := k.Content().Identity()
	text, _ := world.Marshal(k.Content().World)
	reread, err := Load(text, nil)
	if err != nil || reread.Check(second) != nil || reread.Check(first) == nil {
		t.Errorf("the edited world, read from its file, gave %v, %v and %v", err, reread.Check(second), reread.Check(first))
	}
	if edit(t, k, "rock", func(o *world.Object) { o.Name = "" }); k.Content().Check(first) != nil {
		t.Error("undoing the edit did not bring its hash back")
	}
}

func TestCarriersMoveWhatIsMountedOnThemAndHidingIsInherited(t *testing.T) {
	k, r := begin(t)
	view := k.View()
	view.Objects()
	k.Drive(k.Entity("crane"), mgl64.Ident4(), mgl64.Vec3{0, 2, 0})
	k.Drive(k.Entity("barge"), mgl64.Ident4(), mgl64.Vec3{5, 0, 0})
	if travel, _ := k.Entity("hook").Motion(mgl64.Vec3{}); travel != (mgl64.Vec3{5, 2, 0}) || len(slices.Collect(k.Moved())) != 2 {
		t.Errorf("the hook moved by %v, with %d carriers", travel, len(slices.Collect(k.Moved())))
	}
	k.Hide(k.Entity("house"), r, true)
	k.Hide(k.Entity("house"), &k.Events, true)
	k.Hide(k.Entity("house"), r, false)
	var shown []string
	for _, o := range view.Objects() {
		shown = append(shown, fmt.Sprint(o.ID, " ", o.Offset[12], o.Absent))
	}
	if want := []string{"barge 5 false", "crane 5 false", "house 0 true"}; !slices.Equal(shown, want) || !k.Entity("wall").Absent() {
		t.Errorf("the view has %q, want %q and the wall absent", shown, want)
	}
}

func TestAHeldButtonIsPressedOnce(t *testing.T) {
	k, _ := begin(t)
	for _, action := range state.Actions {
		var in state.Input
		for i, c := range []struct{ down, pressed bool }{{true, true}, {true, false}, {false, false}, {true, true}} {
			action.Set(&in, c.down)
			if err := k.Step(in); err != nil || action.Held(&k.Pressed) != c.pressed {
				t.Errorf("%s, step %d: pressed is %+v (%v)", action.Name, i, k.Pressed, err)
			}
		}
	}
}
