package validate

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

// landing is a spot where a traveler appears, and what has been found on the vertical through it.
type landing struct {
	path, what string
	feet       mgl64.Vec3
	supported  bool
	// inside is a solid where the traveler would be, and roof the lowest that is wholly above, at roofHeight.
	inside, roof *world.Object
	roofHeight   float64
}

// CheckSpawns warns of each spawn and gateway arrival that is inside a solid, or under a floor with none below it.
func CheckSpawns(w *world.World, assets *loader.Library) (problems diag.Problems) {
	w = expand.New().Using(assets.Products()).World(w).World
	landings := map[string][]*landing{}
	add := func(place *world.Place, at world.Spawn, path, what string) {
		l := &landing{path: path, what: what, feet: mgl64.Vec3(at.Position)}
		if place.Terrain != nil {
			// A spot below the land stands for the land above it.
			if height, inside := place.Terrain.HeightAt(l.feet[0], l.feet[2]); inside {
				l.feet[1], l.supported = max(l.feet[1], height), true
			}
		}
		landings[place.ID] = append(landings[place.ID], l)
	}
	for _, place := range w.Places {
		add(place, place.Spawn, "places."+place.ID+".spawn", "the spawn")
		for o := range place.Objects.All() {
			if g := o.Gateway; g != nil && g.Arrival != nil && w.Place(g.Place) != nil {
				add(w.Place(g.Place), *g.Arrival, fmt.Sprintf("places.%s.objects.%s.gateway.arrival", place.ID, expand.Source(o.ID)), "the arrival")
			}
		}
	}
	for _, place := range w.Places {
		survey(place, landings[place.ID], w.Measures(), assets)
		for _, l := range landings[place.ID] {
			if l.inside != nil {
				problems.Warnf(l.path, "%s is inside %q; move it clear", l.what, l.inside.Label())
			} else if l.roof != nil && !l.supported {
				problems.Warnf(l.path, "%s is under %q, with nothing to stand on; raise it to a height of %.2f", l.what, l.roof.Label(), l.roofHeight)
			}
		}
	}
	return problems
}

// survey builds the colliders of only those objects whose boxes a landing's vertical passes through.
func survey(place *world.Place, landings []*landing, traveler *world.Traveler, assets *loader.Library) {
	for o := range place.Objects.All() {
		if !o.Drawn() || slices.Contains(traveler.Ignores, o.Layer) || slices.Contains(o.Ignores, traveler.Layer) {
			continue
		}
		var model *mesh.Model
		if o.Model != "" {
			if model, _, _ = assets.Model(string(o.Model)); model == nil {
				continue // It is reported as missing.
			}
		}
		matrix := place.WorldMatrix(o.ID)
		box := collider.Extent(o, model).Under(matrix)
		for _, l := range landings {
			if x, z := l.feet[0], l.feet[2]; x >= box.Min[0] && x <= box.Max[0] && z >= box.Min[2] && z <= box.Max[2] {
				l.meet(o, collider.RoleOf(place, o), matrix, model, traveler)
			}
		}
	}
}

func (l *landing) meet(o *world.Object, role collider.Role, matrix mgl64.Mat4, model *mesh.Model, traveler *world.Traveler) {
	if role != collider.Solid && role != collider.PropPart {
		return
	}
	knee, head := l.feet[1]+traveler.StepHeight, l.feet[1]+traveler.Height
	span := func(low, high float64) {
		switch {
		case high <= knee:
			l.supported = true
		case low < head:
			l.inside = o
		case l.roof == nil || high < l.roofHeight:
			l.roof, l.roofHeight = o, high
		}
	}
	for _, piece := range collider.Pieces(o, role, matrix, model) {
		if piece.Form.Kind == collider.Mesh {
			// A mesh is hollow, so only its surfaces are in the way.
			for height := range piece.Crossings(collider.Ground(l.feet)) {
				span(height, height)
			}
		} else if low, high, met := piece.Heights(collider.Ground(l.feet)); met {
			span(low, high)
		}
	}
}
