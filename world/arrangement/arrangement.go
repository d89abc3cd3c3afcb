// Package arrangement holds reusable groups of objects, each with the recipes and prefabs that it uses, as stored
// in NAME.arrangement.json. Package edit places them in a world.
package arrangement

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/internal/tidy"
	"github.com/atelier/atelier/world/surface"
)

// Format is the newest arrangement format that this build reads and writes.
const Format = 1

// previewPlace is the ID of the one place in a preview.
const previewPlace = "arrangement"

// Arrangement is some objects around an origin, with their recipes and prefabs. It is immutable.
type Arrangement struct {
	Schema        string                     `json:"$schema" help:"Where a text editor finds this format's JSON Schema."`
	Format        int                        `json:"format" required:"true" range:"1,1" help:"The version of the arrangement format."`
	Name          string                     `json:"name" help:"What the library calls the arrangement."`
	About         string                     `json:"about" help:"A sentence for the library."`
	Origin        world.Vec3                 `json:"origin" range:"-1e7,1e7" help:"Where the origin was when captured; pasting puts it back there."`
	SurfaceGraphs map[string]*surface.Recipe `json:"surfaceGraphs" limit:"1024" help:"The recipes that the objects use, by ID."`
	Prefabs       map[string]*world.Prefab   `json:"prefabs" limit:"1024" help:"The prefabs that the objects use, by ID."`
	Objects       world.Objects              `json:"objects" required:"true" limit:"131072" help:"The objects, positioned from the origin."`
}

// Parse reads an arrangement. It is nil unless the problems are all warnings.
func Parse(file string, data []byte) (*Arrangement, diag.Problems) {
	a := new(Arrangement)
	problems := jsonfile.Read(file, data, a, (*Arrangement).validate)
	if problems.Err() != nil {
		return nil, problems
	}
	canonical := a.alone().Canonical()
	a.SurfaceGraphs, a.Prefabs = canonical.Places[0].SurfaceGraphs, canonical.Prefabs
	return a, problems
}

// Load reads the arrangement in a file, as Parse does.
func Load(path string) (*Arrangement, diag.Problems) {
	data, err := jsonfile.ReadFile(path)
	if err != nil {
		return nil, diag.From(err)
	}
	return Parse(path, data)
}

// Marshal writes an arrangement in canonical form.
func Marshal(a *Arrangement) ([]byte, error) { return jsonfile.Encode(a) }

func (a *Arrangement) validate() diag.Problems {
	problems := world.Validate(a.Preview())
	for i := range problems {
		problems[i].Path = strings.TrimPrefix(problems[i].Path, "places."+previewPlace+".")
	}
	if a.Objects.Len() == 0 {
		problems.Addf("objects", "an arrangement needs at least one object")
	}
	alone := a.alone()
	for path, p := range alone.Holders() {
		for o := range p.Objects.All() {
			for ref := range o.Refs() {
				if leadsOut(alone, p, ref) {
					problems.Warnf(diag.Join(strings.TrimPrefix(path, "places."+previewPlace), "objects", o.ID, ref.Path()),
						"the %s %q is not in the arrangement: it is dropped in a world without it", ref.Field.Name, ref.Name())
				}
			}
		}
	}
	return problems
}

// alone returns a world of only the arrangement's objects, as they are.
func (a *Arrangement) alone() *world.World {
	place := world.NewPlace(previewPlace)
	place.Budget, place.SurfaceGraphs, place.Objects = world.Extended, a.SurfaceGraphs, a.Objects
	w := world.New(a.Name)
	w.Start, w.Prefabs, w.Places = "", a.Prefabs, []*world.Place{place}
	return w
}

// leadsOut reports whether a reference names an object that the arrangement does not hold.
func leadsOut(alone *world.World, p *world.Place, ref world.Ref) bool {
	return ref.Kind().IsObject() && ref.Name() != "" && !alone.Resolves(p, ref)
}

// Preview returns a world that holds the arrangement alone, without its references to anything outside it.
func (a *Arrangement) Preview() *world.World {
	alone := a.alone()
	preview := alone.WithPlace(withoutOutside(alone, alone.Places[0]))
	preview.Prefabs = maps.Clone(a.Prefabs)
	for id, prefab := range a.Prefabs {
		if prefab != nil {
			preview.Prefabs[id] = withoutOutside(alone, prefab.AsPlace(id)).AsPrefab()
		}
	}
	return preview
}

func withoutOutside(alone *world.World, p *world.Place) *world.Place {
	place := *p
	mend := func(ref world.Ref) (drop bool) {
		if ref.Kind() == world.PlaceRef {
			ref.Set(previewPlace)
		}
		return leadsOut(alone, p, ref)
	}
	for o := range p.Objects.All() {
		for ref := range o.Refs() {
			if ref.Kind() == world.PlaceRef || leadsOut(alone, p, ref) {
				mended := fields.Clone(o)
				mended.DropRefs(mend)
				place.Objects = place.Objects.With(mended)
				break
			}
		}
	}
	return &place
}

// Assets lists the files that the arrangement names, sorted.
func (a *Arrangement) Assets() []world.AssetPath { return a.Preview().Assets() }

// Capture makes an arrangement of some objects and all below them, with only the recipes and prefabs that they use.
// Its origin is under their middle, at the height of the lowest point of their unit cubes.
func Capture(w *world.World, placeID, name string, ids ...string) (*Arrangement, error) {
	place := w.Place(placeID)
	if place == nil {
		return nil, fmt.Errorf("there is no place %q", placeID)
	}
	roots := place.Objects.Roots(ids...)
	if len(roots) == 0 {
		return nil, errors.New("select at least one object")
	}
	a := &Arrangement{Format: Format, Name: name, Origin: footOf(place, roots), SurfaceGraphs: map[string]*surface.Recipe{}}
	var members []*world.Object
	for _, root := range roots {
		members = append(members, detach(place, root, a.Origin)...)
		members = append(members, place.Objects.Assemblies(root.ID)[1:]...)
	}
	slices.SortStableFunc(members, func(x, y *world.Object) int { return place.Objects.Compare(x.ID, y.ID) })
	for _, member := range members {
		for _, id := range member.Recipes() {
			a.SurfaceGraphs[plainID(id)] = place.SurfaceGraphs[id]
		}
	}
	a.Objects = world.NewObjects(withPlainIDs(members)...)
	for _, id := range w.PrefabsUsed(a.Objects) {
		if a.Prefabs == nil {
			a.Prefabs = map[string]*world.Prefab{}
		}
		a.Prefabs[id] = w.Prefabs[id]
	}
	return a, nil
}

// withPlainIDs makes ordinary objects of the parts that were captured without their instances.
func withPlainIDs(members []*world.Object) []*world.Object {
	renamed := map[string]string{}
	for _, o := range members {
		if strings.Contains(o.ID, "/") {
			renamed[o.ID] = world.NewID()
		}
	}
	for i, original := range members {
		if len(renamed) == 0 && !slices.ContainsFunc(original.Recipes(), func(id string) bool { return plainID(id) != id }) {
			continue
		}
		o := fields.Clone(original)
		if renamed[o.ID] != "" {
			o.ID, o.Name = renamed[o.ID], o.Label()
		}
		for ref := range o.Refs() {
			if ref.Kind() == world.RecipeRef {
				ref.Set(plainID(ref.Name()))
			} else if ref.Kind() == world.ParentRef || ref.Kind().IsObject() {
				name, _ := world.Renamed(renamed, ref.Name())
				ref.Set(name)
			}
		}
		members[i] = o
	}
	return members
}

// plainID returns a valid ID for a recipe that a catalog lists as "PREFAB/ID".
func plainID(id string) string {
	const longest = 48
	prefab, own, brought := strings.Cut(id, "/")
	if !brought {
		return id
	}
	id = own + "-" + prefab
	return id[:min(len(id), longest)]
}

// detach returns the object as a root in the same pose, measured from origin. A sheared pose needs
// its parents, so those come too, as empty groups.
func detach(place *world.Place, o *world.Object, origin world.Vec3) []*world.Object {
	root := *o
	if o.Parent != "" {
		var ok bool
		if root.Position, root.Rotation, root.Scale, ok = world.Decompose(place.WorldMatrix(o.ID), o.Scale); !ok {
			parent := place.Objects.Get(o.Parent)
			group := world.NewObject(parent.ID)
			group.Name, group.Parent = parent.Name, parent.Parent
			group.Position, group.Rotation, group.Scale = parent.Position, parent.Rotation, parent.Scale
			return append(detach(place, group, origin), o)
		}
	}
	root.Parent, root.Position = "", world.Vec3(mgl64.Vec3(root.Position).Sub(mgl64.Vec3(origin)))
	return []*world.Object{tidy.Object(&root, o)}
}

func footOf(place *world.Place, roots []*world.Object) (foot world.Vec3) {
	ids := make([]string, len(roots))
	for i, root := range roots {
		ids[i] = root.ID
	}
	low, high := place.Bounds(ids...)
	for axis, coordinate := range []float64{(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2} {
		// Whole centimetres keep round positions round.
		foot[axis] = cmp.Or(math.Round(coordinate*100)/100, 0)
	}
	return foot
}
