package presentation

import (
	"flag"
	"testing"

	"github.com/atelier/atelier/world/surface"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "4", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func box(id string, x float64) *Object {
	matrix := Identity
	matrix[12] = x
	return &Object{
		ID: id, Owner: id, Matrix: matrix, Mesh: Mesh{Shape: "box"},
		Material: Material{Color: RGB{1, 1, 1}, Roughness: 0.5, Opacity: 1},
	}
}

func lamp(id string) *Object {
	return &Object{ID: id, Matrix: Identity, Light: &Light{Color: RGB{1, 1, 1}, Intensity: 20, Range: 10}}
}

func skinned(id string, joints int) *Object {
	object := box(id, 0)
	object.Mesh = Mesh{Model: Asset{Path: "models/fox.glb", Hash: "f0"}, Skinned: true}
	for range joints {
		object.Skin = append(object.Skin, Identity)
	}
	return object
}

func walker(id string, x float64) Actor { return Actor{ID: id, Position: Vec3{x, 0, 0}} }

func cast(actors ...Actor) *[]Actor { return &actors }

func objects(list ...*Object) Patch { return Patch{Objects: list} }

func land(cells int) *Terrain {
	terrain := &Terrain{Size: 8, Cells: cells, Heights: make(Grid, cells+1)}
	for z := range terrain.Heights {
		terrain.Heights[z] = make([]int16, cells+1)
		terrain.Heights[z][0] = int16(-z)
	}
	return terrain
}

func greyRecipe(level float64) *surface.Recipe {
	return &surface.Recipe{
		Format: 1,
		Nodes: []surface.Node{
			{ID: "grey", Op: "constant", Value: surface.Triple(level, level, level)},
			{ID: "half", Op: "constant", Value: surface.Number(0.5)},
		},
		Outputs: surface.Outputs{Color: "grey", Roughness: "half", Metalness: "half", Emission: "grey"},
	}
}

// fullScene uses every field that a message can carry.
func fullScene(t testing.TB) *Scene {
	terrain := land(2)
	terrain.Colors = [4]RGB{{0.25, 0.5, 0}, {0.5, 0.25, 0}, {0.5, 0.5, 0.5}, {1, 0.75, 0.5}}
	terrain.Paint[1] = Grid{nil, {0, 255, 7}, nil}
	terrain.Foliage = &Foliage{Deck: "meadow", Blades: 500, Height: 0.25, Distance: 40, Cleared: Grid{{1, 2, 3}, nil, nil}}
	terrain.MoreFoliage = []Foliage{{Deck: "clover", Blades: 200, Height: 0.5, Distance: 20, Cleared: Grid{nil, nil, {-255, 0, 255}}}}
	terrain.Materials[1] = PaintMaterial{Recipe: "grey", Tile: 2}

	sign := box("sign", 2)
	sign.Matrix[4] = 0.5
	sign.Mesh = Mesh{Shape: "lettering", Text: "Добро", Mirrored: true}
	sign.Material = Material{
		Color: RGB{0.25, 0.5, 0.75}, Emission: RGB{2, 1, 0}, Roughness: 0.25, Metalness: 1, Opacity: 0.5, Shading: Toon,
		Recipe: "grey", Parameters: map[string]surface.Value{"cover": surface.Number(0.5), "tint": surface.Triple(1, 0, 0.5)},
	}
	sign.Light = &Light{Color: RGB{1, 0.5, 0}, Intensity: 40, Range: 12, Angle: 30, Shadows: true}
	sign.Water = &Water{Color: RGB{0, 0.25, 0.5}, Clarity: 2, Ripples: 0.5}
	sign.Outline = &Outline{Color: RGB{1, 1, 0}, Priority: 300}
	sign.Motion, sign.Pivot, sign.CastShadow, sign.ReceiveShadow = Spin, Vec3{2, 0, 1}, true, true
	ground := box("ground", 0)
	ground.Mesh, ground.Detail = Mesh{Model: Asset{Path: "models/hill.glb", Hash: "a1"}, Part: 3}, TerrainDetail

	return must(NewScene(Environment{
		Place: "yard", Limits: StandardLimits, Terrain: terrain,
		Sky: Sky{
			SunElevation: 42, SunAzimuth: 140, SunColor: RGB{1, 0.75, 0.5}, SunIntensity: 3, SunShadows: true,
			Ambient: 1, Clouds: 0.25, Fog: 0.125, FogColor: &RGB{0.5, 0.5, 1}, Occlusion: 0.5, Bloom: 0.75,
			Exposure: -1, Grade: "warm", WindHeading: 60, WindStrength: 0.375,
		},
		Recipes: map[string]*surface.Recipe{"grey": greyRecipe(0.25)},
		Images:  map[string]Asset{"bark.png": {Path: "bark.png", Hash: "b2"}},
	}, []*Object{sign, ground, skinned("fox", 2)}, []Actor{{
		ID: "guest", Name: "Guest", Color: RGB{1, 0, 0.5}, Position: Vec3{1, 2, 3}, Yaw: 90, Grounded: true, Height: 1.25, Width: 0.5, Seated: true,
		Stamp: &Stamp{Stream: "s1", Sequence: 1<<53 + 1, TimeMs: 1500.5},
	}}))(t)
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// link is a source and a receiver that agree on a scene with one box and one traveler.
type link struct {
	*testing.T

	source   *Source
	receiver Receiver
}

func newLink(t *testing.T) *link {
	l := &link{T: t, source: NewSource(5)}
	l.expect(l.patch(Patch{
		Environment: &Environment{Limits: StandardLimits}, Objects: []*Object{box("a", 0)}, Actors: cast(walker("you", 0)),
	}), Applied)
	return l
}

func (l *link) patch(patch Patch) *Message {
	l.Helper()
	return must(l.source.Patch(patch))(l)
}

// next returns a delta that follows on from what the receiver holds, whatever its content.
func (l *link) next(content body) *Message {
	return &Message{DeltaMessage, l.receiver.generation, l.receiver.revision + 1, l.receiver.sequence, content}
}

// expect delivers a message, and checks that anything but Applied leaves the scene alone.
func (l *link) expect(message *Message, want Outcome) {
	l.Helper()
	before := l.receiver.Scene()
	receipt := must(l.receiver.Receive(message))(l)
	if receipt.Outcome != want {
		l.Fatalf("%s %d.%d.%d was %s, want %s", message.Kind, message.Generation, message.Revision, message.Sequence, receipt.Outcome, want)
	}
	if want != Applied && l.receiver.Scene() != before {
		l.Fatalf("a message that was %s changed the scene", want)
	}
	if want == Applied && (receipt.Generation != message.Generation || receipt.Revision != message.Revision) {
		l.Fatalf("the receipt %+v does not name the applied message", receipt)
	}
}

func (l *link) expectRefusal(message *Message) {
	l.Helper()
	before := l.receiver
	if _, err := l.receiver.Receive(message); err == nil {
		l.Fatal("the message was not refused")
	}
	if now := l.receiver; now.scene != before.scene || now.parked != before.parked || now.floor != before.floor || now.revision != before.revision {
		l.Fatal("a refused message changed the receiver")
	}
}

func (l *link) expectAgreement() {
	l.Helper()
	if got, want := describe(l.receiver.Scene()), describe(l.source.Scene()); got != want {
		l.Fatalf("the receiver holds\n%s\nand the source\n%s", got, want)
	}
}

// describe returns a scene's whole content as text, in order.
func describe(scene *Scene) string {
	text, err := (&Source{scene: scene}).Baseline().MarshalJSON()
	if err != nil {
		panic(err)
	}
	return string(text)
}
