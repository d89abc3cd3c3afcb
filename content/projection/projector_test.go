package projection

import (
	"fmt"
	"io/fs"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// shelf is a library of models in memory that counts how often it is asked.
type shelf struct {
	noFiles

	models map[string]*mesh.Model
	asked  int
}

func (s *shelf) Model(path string) (*mesh.Model, string, error) {
	s.asked++
	if model := s.models[path]; model != nil {
		return model, "hash of " + path, nil
	}
	return nil, "", fs.ErrNotExist
}

// newShelf holds a statue: a body, a mirrored arm, and a skinned tail that the clip "wag" slides 2 m a second.
func newShelf() *shelf {
	cube, _ := mesh.Shape("box")
	node := func(scaleX float64) mesh.Node {
		return mesh.Node{Parent: -1, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{scaleX, 1, 1}}
	}
	stone := &mesh.Material{Roughness: 0.25, Metalness: 0.5}
	return &shelf{models: map[string]*mesh.Model{"statue.glb": {
		Nodes: []mesh.Node{node(1), node(-1), node(1)},
		Parts: []mesh.Part{
			{Name: "body", Mesh: cube, Material: stone},
			{Name: "arm", Mesh: cube, Material: stone, Node: 1},
			{Name: "tail", Mesh: cube, Material: stone, Joints: []mesh.Joint{{Node: 2, InverseBind: mgl64.Ident4()}}},
		},
		Clips: []mesh.Clip{{Name: "wag", Duration: 4, Tracks: []mesh.Track{
			{Node: 2, Times: []float64{0, 4}, Values: []mgl64.Vec4{{}, {8}}},
		}}},
	}}}
}

func object(id string, change func(*world.Object)) *world.Object {
	o := world.NewObject(id)
	o.Shape = world.Box
	if change != nil {
		change(o)
	}
	return o
}

func statue(id string, change func(*world.Object)) *world.Object {
	o := object(id, change)
	o.Shape, o.Model = "", "statue.glb"
	return o
}

func worldOf(objects ...*world.Object) *world.World {
	place := world.NewPlace("yard")
	place.SurfaceGraphs = map[string]*surface.Recipe{"moss": surface.Original(), "gilt": surface.Original()}
	place.Objects = world.NewObjects(objects...)
	return &world.World{Places: []*world.Place{place}}
}

func with(w *world.World, o *world.Object) *world.World {
	return w.WithPlace(w.Places[0].WithObject(o))
}

type fataler interface{ Fatal(...any) }

func project(t fataler, p *Projector, in Input) *presentation.Scene {
	scene, err := p.Project(in)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func expectAt(t *testing.T, scene *presentation.Scene, id string, want mgl64.Vec3) {
	t.Helper()
	if got := mgl64.Mat4(scene.Object(id).Matrix).Col(3).Vec3(); got.Sub(want).Len() > 1e-9 {
		t.Errorf("%s is at %v, want %v", id, got, want)
	}
}

func TestChildrenFollowTheirParentsAndMirrorsFlipTheMesh(t *testing.T) {
	scene := project(t, New(nil), Input{World: worldOf(
		object("knob", func(o *world.Object) { o.Parent, o.Position = "door", world.Vec3{1, 0, 0} }),
		object("door", func(o *world.Object) { o.Position[1], o.Rotation[1], o.Scale[0], o.Motion = 3, 90, -2, world.Spin }),
	)})
	expectAt(t, scene, "knob", mgl64.Vec3{0, 3, 2})
	if knob := scene.Object("knob"); !knob.Mesh.Mirrored || knob.Motion != presentation.Spin || knob.Pivot != (presentation.Vec3{0, 3, 0}) {
		t.Errorf("the knob is %+v", knob)
	}
}

func TestModelPartsTakeRecipesFactorsAndClips(t *testing.T) {
	w := worldOf(statue("s", func(o *world.Object) {
		o.Material.Graph, o.Material.Metalness, o.Scale[2] = "moss", 1, -1
		o.Parts = []world.Part{{Name: "arm", Graph: "gilt"}}
		o.Animation = &world.Animation{Clip: "wag", Speed: 0.5}
		o.Light = new(fields.Default[world.Light]())
	}), statue("still", func(o *world.Object) {
		o.Animation, o.Detail = &world.Animation{Clip: "unknown", Speed: 1}, world.TerrainDetail
	}))
	p := New(newShelf())
	start, scene := project(t, p, Input{World: w}), project(t, p, Input{World: w, Time: 3})
	body, arm, tail := scene.Object("s/#0"), scene.Object("s/#1"), scene.Object("s/#2")
	if body.Material.Recipe != "moss" || arm.Material.Recipe != "gilt" || body.Material.Roughness != 0.25 || body.Material.Metalness != 1 {
		t.Errorf("the body wears %+v and the arm %+v", body.Material, arm.Material)
	}
	if !body.Mesh.Mirrored || arm.Mesh.Mirrored || tail.Owner != "s" || scene.Usage().Lights != 1 {
		t.Errorf("the body is %+v and the arm %+v, in a scene with %+v", body.Mesh, arm.Mesh, scene.Usage())
	}
	if box, _ := Bounds(tail, p.assets); box.Center() != (mgl64.Vec3{3, 0, 0}) {
		t.Errorf("the tail is around %v", box.Center())
	}
	if changed := presentation.Diff(start, scene).Objects; len(changed) != 1 {
		t.Errorf("time changed %d records, want only the tail", len(changed))
	}
	if scene.Object("still/#0").Detail != presentation.TerrainDetail || scene.Object("still/#2").Detail != presentation.FullDetail {
		t.Error("terrain detail belongs on the rigid parts only")
	}
}

func TestPlayShowsTheLiveState(t *testing.T) {
	gold := fields.Default[world.Material]()
	gold.Metalness = 1
	w := worldOf(
		object("lift", func(o *world.Object) {
			o.Route = &world.Route{Waypoints: []world.Vec3{{0, 8, 0}}, Speed: 2, Mode: world.Return}
		}),
		object("rail", func(o *world.Object) { o.Parent, o.Position[0] = "lift", 1 }),
		object("key", nil), object("tag", func(o *world.Object) { o.Parent = "key" }),
		object("idol", func(o *world.Object) { o.Hidden, o.Variants = true, []world.Variant{{Flag: "won", Material: &gold}} }),
	)
	p := New(nil)
	editing := project(t, p, Input{World: w, Time: 1.5})
	expectAt(t, editing, "rail", mgl64.Vec3{1, 3, 0})
	if editing.Object("idol") != nil || len(editing.Actors()) != 0 {
		t.Error("editing shows a hidden object or a traveler")
	}

	playing := project(t, p, Input{World: w, Time: 1.5, State: &state.State{
		Place: "yard", Traveler: state.Traveler{Position: [3]float64{1, 2, 3}},
		Remotes: []state.Remote{{ID: LocalTraveler, Stream: "s", Sequence: 4}},
		Objects: []state.Object{{ID: "idol", Variant: 1}, {ID: "key", Absent: true}, {ID: "lift", Moved: true, Offset: mgl64.Translate3D(0, 5, 0)}},
	}})
	expectAt(t, playing, "rail", mgl64.Vec3{1, 5, 0})
	if playing.Object("tag") != nil || playing.Object("idol").Material.Metalness != 1 {
		t.Error("the taken key's tag is drawn, or the idol's variant is not")
	}
	if cast := playing.Actors(); len(cast) != 2 || cast[0].Position != (presentation.Vec3{1, 2, 3}) || cast[1].Stamp.Sequence != 4 {
		t.Errorf("the travelers are %+v", cast)
	}
}

func TestAMissingModelIsAPlaceholderAndOneProblemUntilItReturns(t *testing.T) {
	assets := &shelf{}
	p, w := New(assets), worldOf(statue("a", func(o *world.Object) { o.Scale = world.Vec3{0.01, 0.01, 0.01} }), statue("b", nil))
	scene := project(t, p, Input{World: w})
	if box, _ := Bounds(scene.Object("a/#missing"), nil); scene.Len() != 2 || box.Size() != (mgl64.Vec3{1, 1, 1}) {
		t.Errorf("%d placeholders, one of size %v", scene.Len(), box.Size())
	}
	if problems := p.Problems(); len(problems) != 1 || problems[0].Path != "places.yard.objects.a.model" || problems.Err() != nil {
		t.Errorf("the problems are %v", problems)
	}
	assets.asked, assets.models = 0, newShelf().models
	if project(t, p, Input{World: w, Time: 1}) != scene || assets.asked > 0 {
		t.Error("the file was retried unasked")
	}
	p.Forget("statue.glb")
	if scene = project(t, p, Input{World: w}); scene.Len() != 6 || len(p.Problems()) > 0 {
		t.Errorf("with the file back there are %d records and the problems %v", scene.Len(), p.Problems())
	}
}

func TestWhatCannotBeDrawnIsAWarning(t *testing.T) {
	list := []*world.Object{object("flat", func(o *world.Object) { o.Scale[1] = 1e-15 })}
	for i := range 1100 {
		list = append(list, statue(fmt.Sprintf("s%04d", i), nil))
	}
	p, w := New(newShelf()), worldOf(list...)
	if scene := project(t, p, Input{World: w}); scene.Len() != 3294 {
		t.Errorf("%d records are drawn", scene.Len())
	}
	if text := p.Problems().Error(); !strings.Contains(text, "flat is not drawn") || !strings.Contains(text, "s1098 and 1 more are not drawn") {
		t.Errorf("the problems are %s", text)
	}
	w = with(w, statue("s0000", func(o *world.Object) { o.Hidden = true }))
	if scene := project(t, p, Input{World: w}); scene.Object("s1098/#0") == nil {
		t.Error("freed room was not used")
	}
}

func randomObject(t *rapid.T, number int, place *world.Place) *world.Object {
	pick := func(label string, n int) int { return rapid.IntRange(0, n-1).Draw(t, label) }
	o := object(fmt.Sprint("o", number), nil)
	if old := place.Objects.Get(o.ID); old != nil {
		*o = *old
	}
	switch pick("field", 9) {
	case 0, 1:
		if o.Parent = fmt.Sprint("o", pick("parent", number+1)-1); place.Objects.Get(o.Parent) == nil {
			o.Parent = ""
		}
	case 2:
		o.Position[0], o.Rotation[1] = float64(pick("x", 3)), float64(30*pick("yaw", 3))
	case 3:
		o.Scale[0] = -o.Scale[0]
	case 4:
		o.Hidden = !o.Hidden
	case 5:
		o.Shape, o.Model = "", world.AssetPath([]string{"", "statue.glb", "gone.glb"}[pick("model", 3)])
		o.Animation = &world.Animation{Clip: "wag", Speed: 1}
	case 6:
		o.Route = []*world.Route{nil, {Waypoints: []world.Vec3{{0, 4, 0}}, Speed: 1, Mode: world.Loop}}[pick("route", 2)]
	case 7:
		o.Motion = []world.Motion{world.NoMotion, world.Bob}[pick("motion", 2)]
	case 8:
		o.Material.Graph, o.Light = "moss", new(fields.Default[world.Light]())
	}
	return o
}

func TestIncrementalProjectionEqualsAFreshOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		assets := newShelf()
		p, in, number := New(assets), Input{World: worldOf()}, rapid.IntRange(0, 5)
		edit := func(t *rapid.T) {
			in.World = with(in.World, randomObject(t, number.Draw(t, "object"), in.World.Places[0]))
		}
		t.Repeat(map[string]func(*rapid.T){
			"edit": edit, "edit again": edit, "edit twice": func(t *rapid.T) { edit(t); edit(t) },
			"delete": func(t *rapid.T) {
				place, id := *in.World.Places[0], fmt.Sprint("o", number.Draw(t, "object"))
				for descendant := range in.World.Places[0].Objects.Descendants(id) {
					place.Objects = place.Objects.Without(descendant.ID)
				}
				place.Objects, place.Atmosphere.Fog = place.Objects.Without(id), math.Mod(place.Atmosphere.Fog+0.25, 1)
				in.World = in.World.WithPlace(&place)
			},
			"scrub or stop": func(t *rapid.T) { in.Time, in.State = float64(number.Draw(t, "seconds")), nil },
			"play": func(t *rapid.T) {
				in.State = &state.State{Place: "yard", Clock: state.Tick(number.Draw(t, "tick"))}
				for i := range 6 {
					if n := number.Draw(t, "live"); n > 2 {
						in.State.Objects = append(in.State.Objects,
							state.Object{ID: fmt.Sprint("o", i), Absent: n == 5, Moved: true, Offset: mgl64.Translate3D(float64(n), 0, 0)})
					}
				}
			},
			"": func(t *rapid.T) {
				fresh := New(assets)
				if patch := presentation.Diff(project(t, p, in), project(t, fresh, in)); !patch.Empty() {
					t.Fatalf("a fresh projection differs by %+v", patch)
				}
				if got, want := p.Problems().Error(), fresh.Problems().Error(); got != want || p.used != fresh.used {
					t.Fatalf("got %q with %+v held, want %q with %+v", got, p.used, want, fresh.used)
				}
			},
		})
	})
}

func crowd(count int) *world.World {
	list := make([]*world.Object, count)
	for i := range list {
		list[i] = object(fmt.Sprint("o", i), func(o *world.Object) { o.Position = world.Vec3{float64(i % 200), 0, float64(i / 200)} })
	}
	w := worldOf(list...)
	w.Places[0].Budget = world.Extended
	return w
}

// nudger returns a step that moves one object, and carries the change through a hop to a receiver's diff.
func nudger(tb testing.TB, count int) func() {
	p, in := New(nil), Input{World: crowd(count)}
	var receiver presentation.Receiver
	var ack presentation.Ack
	reader := presentation.NewReader(1, &receiver)
	channel := presentation.NewChannel(1, presentation.NewSource(1),
		func() (*presentation.Scene, error) { return p.Project(in) },
		func(transfer []byte) (err error) { ack, err = reader.Read(transfer); return err })
	height := 0.0
	step := func() {
		height++
		in.World = with(in.World, object("o7", func(o *world.Object) { o.Position[1] = math.Mod(height, 100) }))
		before := receiver.Scene()
		if channel.Request() != nil || channel.Acknowledge(ack) != nil || len(presentation.Diff(before, receiver.Scene()).Objects) == 0 {
			tb.Fatal("the move did not arrive")
		}
	}
	step()
	return step
}

func TestAMoveAllocatesTheSameInALargeWorld(t *testing.T) {
	if small, large := testing.AllocsPerRun(10, nudger(t, 400)), testing.AllocsPerRun(10, nudger(t, 8000)); large > 1.5*small {
		t.Errorf("%v allocations among 400 objects, and %v among 8,000", small, large)
	}
}

func BenchmarkMoveOneObject(b *testing.B) {
	for _, count := range []int{4000, 40000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			step := nudger(b, count)
			for b.Loop() {
				step()
			}
		})
	}
}

func TestExpandedPartsAreDrawnAndPickedAsTheirSource(t *testing.T) {
	bulb, post := world.NewObject("bulb"), world.NewObject("post")
	bulb.Shape, bulb.Position, post.Text, post.Position = world.Sphere, world.Vec3{0, 1, 0}, "lamp", world.Vec3{5, 0, 0}
	projector := New(nil)
	projector.expansion = expand.NewWith(expand.Expander{
		Applies: func(o *world.Object) bool { return o.Text != "" },
		Expand: func(_ *expand.Inputs, o *world.Object) expand.Result {
			done := *o
			done.Text = ""
			return expand.Result{Object: &done, Parts: []*world.Object{bulb}}
		},
	})
	w := world.New("")
	scene, err := projector.Project(Input{World: w.WithPlace(w.Places[0].WithObject(post))})
	if err != nil {
		t.Fatal(err)
	}
	record := scene.Object("post/bulb")
	if record == nil || record.Owner != "post" || record.Matrix[12] != 5 || record.Matrix[13] != 1 || projector.Effective(record).Shape != world.Sphere {
		t.Fatalf("got %+v", record)
	}
	if scene, err = projector.Project(Input{World: w}); err != nil || scene.Len() != 0 {
		t.Fatalf("the part outlived its source: %v", err)
	}
}

func TestAWrittenFactorIsObeyedAndOneLeftOutKeepsTheModels(t *testing.T) {
	w := worldOf(statue("own", func(*world.Object) {}), object("shape", func(*world.Object) {}), statue("written", func(o *world.Object) {
		o.Material.Roughness, o.Material.Metalness = 0.8, 0
	}), statue("varied", func(o *world.Object) {
		o.Material.Roughness = 1
		o.Variants = []world.Variant{{Flag: "f", Material: new(fields.Default[world.Material]())}}
		o.Variants[0].Material.Metalness = 0
	}))
	live := &state.State{Place: w.Places[0].ID, Objects: []state.Object{{ID: "varied", Variant: 1}}}
	scene := project(t, New(newShelf()), Input{World: w, State: live})
	for id, want := range map[string][2]float32{"own/#0": {0.25, 0.5}, "shape": {0.8, 0}, "written/#0": {0.8, 0}, "varied/#0": {0.25, 0}} {
		if m := scene.Object(id).Material; [2]float32{m.Roughness, m.Metalness} != want {
			t.Errorf("%s has %v and %v, want %v", id, m.Roughness, m.Metalness, want)
		}
	}
}
