package probes

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/lamp"
	"github.com/atelier/atelier/viewport/render/internal/raytrace"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

const (
	// smallestSide is the size below which an object that does not glow is left out.
	smallestSide = 0.25
	// maxAlbedo keeps the bounces in a white room from adding up without end.
	maxAlbedo = 0.9
	// sheen is the light that a rough surface's highlights add to its colour.
	sheen = 0.012

	// A glowing object of up to emitterArea square metres is aimed at through emitterPoints points. Rays find a larger
	// one, and those past maxEmitters, by themselves.
	emitterArea, emitterPoints, maxEmitters = 12, 32, 1024
)

// world is a scene as rays see it. It is immutable.
type world struct {
	*raytrace.Scene
	// bodies is in the order of the scene's instances.
	bodies   []*body
	lamps    []beam
	emitters []*emitter
	ground   *raytrace.Heightfield
	daylight sky.Daylight
}

// body is one object. Its geometry is nil if rays pass through it.
type body struct {
	object *presentation.Object
	raytrace.Instance
	*geometry
	finish
	emitter *emitter
}

func (b *body) albedo(triangle int) vec {
	return b.colors[triangle].Times(b.color).Add(white.Mul(sheen)).Min(white.Mul(maxAlbedo))
}

func (b *body) glow(triangle int) vec {
	if b.emissions == nil {
		return b.emission
	}
	return b.emission.Add(b.emissions[triangle])
}

// reach returns the box in which a body's own light or shape lies.
func (b *body) reach() raytrace.Box {
	box := raytrace.Empty
	if b.geometry != nil {
		box = b.Bounds
	}
	if light := b.object.Light; light != nil {
		beam := lamp.BeamOf(light, (*mgl64.Mat4)(&b.object.Matrix))
		at := raytrace.VecOf(beam.Position)
		box = box.Union(raytrace.Box{at, at}.Grown(beam.Range))
	}
	return box
}

type beam struct {
	lamp.Beam
	position, axis, color vec
	shadows               bool
}

// emitter is a small glowing body, as points of equal power. Any first power of two of them is spread over all of it.
type emitter struct {
	bounds   raytrace.Box
	power    float32
	twoSided bool
	points   [emitterPoints]emitterPoint
}

type emitterPoint struct {
	at, normal vec
	// power is the radiance times the area that the point stands for.
	power vec
}

// roster holds the bodies from one request to the next, by the IDs of their objects.
type roster struct {
	surfaces    surfaces
	bodies      map[string]*body
	environment *presentation.Environment
}

// update follows a request, and returns the boxes in which something differs.
func (r *roster) update(req *request) (changes []raytrace.Box) {
	environment, s := req.scene.Environment(), &r.surfaces
	old := cmp.Or(r.environment, environment)
	newImages := !maps.Equal(old.Images, environment.Images)
	s.geometries.age()
	s.thumbnails.age()
	s.programs.age()
	if s.finishes.age(); newImages {
		s.finishes.age()
	}
	bodies := make(map[string]*body, len(r.bodies))
	for _, object := range req.scene.Objects() {
		if held, restless := req.held[object.ID]; restless {
			object = held
		}
		if !matters(object) {
			continue
		}
		b, recipe := r.bodies[object.ID], object.Material.Recipe
		if b != nil && lightsAlike(b.object, object) && (recipe == "" || !newImages && old.Recipes[recipe] == environment.Recipes[recipe]) {
			delete(r.bodies, object.ID)
			if b.geometry != nil {
				s.geometryOf(object) // Keeps it in the cache, for when the object next moves.
			}
		} else {
			b = s.bodyOf(object, environment)
			changes = append(changes, b.reach())
		}
		bodies[object.ID] = b
	}
	for _, gone := range r.bodies {
		changes = append(changes, gone.reach())
	}
	r.bodies, r.environment = bodies, environment
	return slices.DeleteFunc(changes, func(box raytrace.Box) bool { return box == raytrace.Empty })
}

func (s *surfaces) bodyOf(object *presentation.Object, environment *presentation.Environment) *body {
	b := &body{object: object}
	if !isSurface(object) {
		return b
	}
	g := s.geometryOf(object)
	if g == nil {
		return b
	}
	b.Instance, b.finish = g.traced.Place(mgl64.Mat4(object.Matrix)), s.finishOf(&object.Material, environment)
	if b.Coverage = g.coverage * b.finish.coverage; b.Coverage > solidCoverage {
		b.Coverage = 1
	}
	b.TwoSided, b.Shadowless = g.twoSided, !casts(object)
	size := b.Bounds.Size()
	if glows := b.emission != (vec{}) || g.emissions != nil; glows {
		b.geometry = g
		b.emitter = emitterOf(b)
	} else if casts(object) && b.Coverage > 0 && max(size.X, size.Y, size.Z) >= smallestSide {
		b.geometry = g
	}
	return b
}

// emitterOf returns nil for a body that is large, or gives no light after all.
func emitterOf(b *body) *emitter {
	matrix := mgl64.Mat4(b.object.Matrix)
	corners := func(triangle int) (placed [3]vec, area vec) {
		for i, v := range b.corners(triangle) {
			placed[i] = raytrace.VecOf(matrix.Mul4x1(mgl64.Vec4{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2]), 1}).Vec3())
		}
		return placed, placed[1].Sub(placed[0]).Cross(placed[2].Sub(placed[0])).Mul(0.5)
	}
	e, powers, glowing := &emitter{bounds: b.Bounds, twoSided: b.TwoSided}, make([]float32, len(b.colors)), float32(0)
	for i := range powers {
		if brightness := luminance(b.glow(i)); brightness > 0 {
			_, area := corners(i)
			e.power, glowing = e.power+brightness*area.Len(), glowing+area.Len()
		}
		powers[i] = e.power
	}
	if !(e.power > 0) || glowing > emitterArea {
		return nil
	}
	for i := range uint32(emitterPoints) {
		triangle, _ := slices.BinarySearch(powers, e.power*(raytrace.Fraction(bits.Reverse32(i))+0.5/emitterPoints))
		placed, area := corners(triangle)
		glow, shares := b.glow(triangle), barycentric(i)
		e.points[i] = emitterPoint{
			at:     placed[0].Mul(shares[0]).Add(placed[1].Mul(shares[1])).Add(placed[2].Mul(shares[2])),
			normal: area.Unit(), power: glow.Mul(b.Coverage * e.power / (luminance(glow) * emitterPoints)),
		}
	}
	return e
}

// world orders the bodies by ID, so that it does not depend on the order in which they came.
func (r *roster) world(ground *raytrace.Heightfield, daylight sky.Daylight) *world {
	w := &world{ground: ground, daylight: daylight}
	var instances []*raytrace.Instance
	for _, id := range slices.Sorted(maps.Keys(r.bodies)) {
		b := r.bodies[id]
		if light := b.object.Light; light != nil && (light.Range > 0 || light.Directional) && light.Intensity > 0 {
			l := lamp.BeamOf(light, (*mgl64.Mat4)(&b.object.Matrix))
			w.lamps = append(w.lamps, beam{l, raytrace.VecOf(l.Position), raytrace.VecOf(l.Axis), raytrace.VecOf(l.Color), light.Shadows})
		}
		if b.geometry == nil {
			continue
		}
		if b.emitter != nil && len(w.emitters) < maxEmitters {
			w.emitters = append(w.emitters, b.emitter)
		} else if b.emitter != nil {
			b = new(*b)
			b.emitter = nil
		}
		w.bodies, instances = append(w.bodies, b), append(instances, &b.Instance)
	}
	w.Scene = raytrace.NewScene(instances)
	return w
}

// groundAlbedo mixes the terrain's paints as ground.wgsl does, without their grain or recipes.
func (w *world) groundAlbedo(p vec) vec {
	terrain := w.ground.Terrain
	x, z, _, _ := w.ground.Cell(p)
	color := raytrace.VecOf(terrain.Colors[0])
	for i, paint := range terrain.Paint {
		if z < len(paint) && x < len(paint[z]) {
			color = mix(color, raytrace.VecOf(terrain.Colors[i+1]), float32(paint[z][x])/255)
		}
	}
	return color.Min(white.Mul(maxAlbedo))
}

func (w *world) underground(p vec) bool { return w.ground != nil && w.ground.Clearance(p) < 0 }

func mix(a, b vec, share float32) vec { return a.Add(b.Sub(a).Mul(share)) }
