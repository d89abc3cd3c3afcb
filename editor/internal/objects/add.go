package objects

import (
	"cmp"
	_ "embed"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/edit"
)

//go:embed kit.arrangement.json
var kitText []byte

// kit holds each thing that can be added, standing on the origin.
var kit = sync.OnceValue(func() world.Objects {
	a, problems := arrangement.Parse("kit.arrangement.json", kitText)
	if a == nil {
		panic(problems)
	}
	return a.Objects
})

// shipped returns an arrangement of the library that ships.
func shipped(id string) *arrangement.Arrangement {
	all := assets.Arrangements()
	a, problems := arrangement.Parse(id, all[slices.IndexFunc(all, func(a assets.Arrangement) bool { return a.ID == id })].Source)
	if a == nil {
		panic(problems)
	}
	return a
}

// piece returns copies of one of the kit's objects, first, and of all below it.
func piece(id string) []*world.Object {
	return fields.Clone(slices.AppendSeq([]*world.Object{kit().Get(id)}, kit().Descendants(id)))
}

// Shapes lists the plain shapes that can be added. Each is also the name of its icon, and "add.NAME" its command.
func Shapes() []string {
	return append(slices.DeleteFunc(world.Shape("").Values(), func(shape string) bool { return shape == "" }), "wall")
}

// Shape returns one of Shapes, standing on the origin.
func Shape(name string) *arrangement.Arrangement {
	return &arrangement.Arrangement{Objects: world.NewObjects(piece(name)...)}
}

// RegisterAdd fills the Add menu.
func RegisterAdd(s *session.Session) {
	offer := func(group, id, title, icon string, run func()) {
		s.Register(session.Command{ID: "add." + id, Title: title, Menu: session.AddMenu, Group: group, Icon: theme.Icon(icon), Run: run})
	}
	fromKit := func(group, id, title, icon string) {
		offer(group, id, title, icon, func() { add(s, title, piece(id)) })
	}
	for _, shape := range Shapes() {
		fromKit("shapes", shape, session.Capitalize(shape), shape)
	}
	fromKit("lights", "light", "Point light", "light")
	fromKit("lights", "spot", "Spot light", "spot")
	fromKit("lights", "directional", "Directional light", "sun")
	fromKit("lights", "lantern", "Lantern", "lantern")

	gameplay := len(s.Commands())
	fromKit("more", "crate", "Crate to push", "physics")
	offer("more", "car", "Car to drive", "vehicle", func() { Place(s, "Add car", shipped("car")) })
	offer("more", "door", "Door", "door", func() { addDoor(s) })
	fromKit("more", "key", "Key", "key")
	offer("more", "lockedDoor", "Locked door and key", "lock", func() { addLockedDoor(s) })
	fromKit("more", "platform", "Moving platform", "route")
	fromKit("more", "speaker", "Speaker", "dialogue")
	offer("more", "gateway", "Gateway…", "gateway", func() { addGateway(s) })
	for _, c := range s.Commands()[gameplay:] {
		c.Menu += "/Gameplay"
	}
	fromKit("more", "water", "Water", "water")
	offer("more", "terrain", "Terrain", "terrain", func() { addTerrain(s) })
	s.Command("add.terrain").Enabled = func() bool { return s.Place().Terrain == nil }
	fromKit("more", "group", "Empty group", "group")
}

func add(s *session.Session, title string, objects []*world.Object, first ...edit.Op) {
	Place(s, "Add "+strings.ToLower(title), &arrangement.Arrangement{Objects: world.NewObjects(objects...)}, first...)
}

// Spot returns where a new object goes: where it was dropped, or else on a free spot in the middle of the view.
// Work that goes on in the background asks for it first.
func Spot(s *session.Session) world.Vec3 {
	if at, dropped := s.DroppedAt(); dropped {
		if under, ok := s.SurfaceAt(at); ok {
			return under.Point
		}
	}
	return FreeSpot(s.Place(), s.DropPoint())
}

// Place is PlaceAt for the Spot.
func Place(s *session.Session, label string, a *arrangement.Arrangement, first ...edit.Op) bool {
	return PlaceAt(s, label, a, Spot(s), first...)
}

// PlaceAt puts an arrangement at a point, after any other operations, and selects it.
func PlaceAt(s *session.Session, label string, a *arrangement.Arrangement, at world.Vec3, first ...edit.Op) bool {
	op, roots := edit.PlaceArrangement(a, s.State().Place, at)
	if !s.Apply(edit.New(label, append(first, op)...)) {
		return false
	}
	s.Select(roots...)
	return true
}

// FreeSpot rounds a point to half metres across the ground, and steps it aside from the spawn and from objects that stand there.
func FreeSpot(place *world.Place, at world.Vec3) world.Vec3 {
	const grain, stride, mostStrides = 0.5, 1.5, 8
	at[0], at[2] = math.Round(at[0]/grain)*grain, math.Round(at[2]/grain)*grain
	taken := func() bool {
		near := func(p world.Vec3) bool { return math.Hypot(p[0]-at[0], p[2]-at[2]) < grain && p[1] >= at[1]-0.01 }
		for o := range place.Objects.Children("") {
			if near(o.Position) {
				return true
			}
		}
		return near(place.Spawn.Position)
	}
	for n := 0; n < mostStrides && taken(); n++ {
		at[0] += stride
	}
	at[1] = math.Round(at[1]*100) / 100
	return at
}

func addDoor(s *session.Session) {
	door := piece("door")
	door[0].Door.Key = ""
	hang(s, "Add door", door)
}

func addLockedDoor(s *session.Session) {
	key := piece("key")
	key[0].Position[0], key[0].Position[2] = 2.5, 2.5
	hang(s, "Add locked door and key", append(key, piece("door")...))
}

// hang adds objects whose last root is a door, and selects it. With an arch or a cut selected, the door fills that opening.
func hang(s *session.Session, label string, objects []*world.Object) {
	place := s.Place()
	op, roots := edit.PlaceArrangement(&arrangement.Arrangement{Objects: world.NewObjects(objects...)}, place.ID, Spot(s))
	ops, door := []edit.Op{op}, roots[len(roots)-1]
	if selected := s.Selected(); len(selected) == 1 && selected[0].Shape == world.Arch {
		ops = append(ops, edit.Update(place.ID, door, func(o *world.Object) { fitInArch(o, selected[0]) }))
	} else if len(selected) == 1 && selected[0].Cut {
		ops = append(ops, edit.Update(place.ID, door, func(o *world.Object) { fitInCut(o, place.WorldMatrix(selected[0].ID)) }))
	}
	if s.Apply(edit.New(label, ops...)) {
		s.Select(door)
	}
}

// fitInCut sets a door upright in the middle of a cut, across its wider side.
func fitInCut(door *world.Object, cut mgl64.Mat4) {
	const thickness = 0.08
	x, y, z := cut.Mat3().Cols()
	sides := []mgl64.Vec3{x, y, z}
	slices.SortStableFunc(sides, func(a, b mgl64.Vec3) int {
		return cmp.Compare(math.Hypot(b[0], b[2]), math.Hypot(a[0], a[2]))
	})
	across, height := sides[0], math.Abs(x[1])+math.Abs(y[1])+math.Abs(z[1])
	door.Position = world.Vec3{thousandths(cut[12]), thousandths(cut[13]), thousandths(cut[14])}
	door.Rotation = world.Vec3{0, thousandths(mgl64.RadToDeg(math.Atan2(-across[2], across[0]))), 0}
	door.Scale = world.Vec3{thousandths(across.Len()), thousandths(height), thickness}
}

// thousandths rounds, and turns −0 into 0.
func thousandths(value float64) float64 { return math.Round(value*1000)/1000 + 0 }

// fitInArch sets a door in an arch as the kit's door stands in the kit's arch.
func fitInArch(door, arch *world.Object) {
	model, frame := kit().Get("door"), kit().Get("arch")
	centre := arch.Matrix().Mul4x1(mgl64.Vec4{0, (model.Position[1] - frame.Position[1]) / frame.Scale[1], 0, 1})
	door.Parent, door.Rotation = arch.Parent, arch.Rotation
	for axis := range 3 {
		door.Position[axis] = thousandths(centre[axis])
		door.Scale[axis] = thousandths(model.Scale[axis] / frame.Scale[axis] * arch.Scale[axis])
	}
}

func addGateway(s *session.Session) {
	places.ChooseDestination(s, func(place string, create ...edit.Op) {
		gateway := piece("gateway")
		gateway[0].Gateway = &world.Gateway{Place: place}
		add(s, "Gateway", gateway, create...)
	})
}

func addTerrain(s *session.Session) {
	if s.Apply(edit.New("Add terrain", edit.SetTerrain(s.State().Place, places.Meadow()))) {
		s.Run("place.settings")
	}
}
