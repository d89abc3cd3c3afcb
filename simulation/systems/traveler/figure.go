package traveler

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/world"
)

// padding is the gap in metres that the character keeps between its shape and anything else.
const padding = 0.01

var up = mgl64.Vec3{0, 1, 0}

// figure is the traveler's shapes, each with its origin at the feet, except for the foot's at its centre.
type figure struct {
	measures *world.Traveler
	// upper is a cylinder with a round head, from the height of a step upwards. Whole is a capsule of the full height.
	upper       physics.Character
	whole, foot *physics.Shape
	// radius is the foot's, and level is the least Y of a floor's normal.
	radius, level float64
}

func (f *figure) fit(t *world.Traveler) error {
	if t == f.measures {
		return nil
	}
	// The extra few millimetres let a step of exactly the greatest height pass underneath.
	radius, bottom := t.Width/2-padding, t.StepHeight+1.5*padding
	neck := max(t.Height-t.Width/2, bottom+padding)
	head := min(radius, neck-bottom)
	trunk, trunkErr := physics.Cylinder((neck-bottom)/2, radius, padding)
	skull, skullErr := physics.Sphere(head)
	capsule, capsuleErr := physics.Capsule(max(t.Height-t.Width, padding)/2, t.Width/2)
	foot, footErr := physics.Sphere(radius)
	if err := cmp.Or(trunkErr, skullErr, capsuleErr, footErr); err != nil {
		return err
	}
	at := func(shape *physics.Shape, height float64) physics.Part {
		return physics.Part{Shape: shape, Pose: physics.At(up.Mul(height))}
	}
	upper, upperErr := physics.Compound(at(trunk, (neck+bottom)/2), at(skull, t.Height-padding-head))
	whole, wholeErr := physics.Compound(at(capsule, t.Height/2))
	slope := mgl64.DegToRad(t.MaxSlope)
	*f = figure{
		measures: t, whole: whole, foot: foot, radius: radius, level: math.Cos(slope),
		upper: physics.Character{Shape: upper, Padding: padding, MaxSlope: slope, Solid: bodies.TagsOf(bodies.Walkable|bodies.Character, t.Layer, t.Ignores)},
	}
	return cmp.Or(upperErr, wholeErr)
}

func (f *figure) tags(kinds uint16) physics.Tags {
	tags := f.upper.Solid
	tags.Kinds = kinds
	return tags
}

// Touching returns the bodies of some kinds that are within a margin of the traveler.
func (s *System) Touching(kinds uint16, margin float64) []physics.Hit {
	w, tags := s.bodies.World(), s.figure.tags(kinds)
	hits := w.Overlap(s.figure.whole, physics.At(s.Position), margin, tags)
	return append(hits, w.Overlap(s.figure.upper.Shape, physics.At(s.Position), margin+padding, tags)...)
}

// footing is a floor. Its height is that of feet which stand on it.
type footing struct {
	height float64
	body   *bodies.Body
}

// floor returns the highest footing from some way above the feet down to a depth below them. Its body is nil
// when there is none.
func (s *System) floor(reach, depth float64) footing {
	w, f := s.bodies.World(), &s.figure
	// Starting a little higher finds a step of exactly the greatest height.
	const slack = 0.002
	top, length := s.Position.Add(up.Mul(reach+slack)), reach+depth+2*slack
	// The slope is the Y of the normal that the foot is held off by, more than a point would be.
	best, slope := footing{height: math.Inf(-1)}, 1.0
	under := physics.Hit{Body: physics.NoBody}
	hits := w.Ray(top, up.Mul(-length), f.upper.Solid)
	if i := slices.IndexFunc(hits, func(hit physics.Hit) bool { return hit.Distance > 0 }); i >= 0 && hits[i].Surface[1] >= f.level {
		best, under, slope = s.highest(hits[i:], top[1]), hits[i], hits[i].Surface[1]
	}
	hits = slices.DeleteFunc(w.Sweep(f.foot, physics.At(top.Add(up.Mul(f.radius))), up.Mul(-length), f.upper.Solid), func(hit physics.Hit) bool {
		// The ray has already measured what is straight below, and more exactly.
		return hit.Body == under.Body && hit.Part == under.Part || hit.Distance == 0 || hit.Point[1] > top[1] || top[1]-hit.Distance < best.height-slack
	})
	if i := slices.IndexFunc(hits, s.bears); i >= 0 {
		if onFace(hits[i]) {
			slope = min(slope, hits[i].Normal[1])
		}
		rolled := s.highest(hits[i:i+1], top[1]-f.radius*(1/slope-1))
		if rolled.height > best.height+slack || best.body == nil {
			best = rolled
		}
	}
	// Tenths of a millimetre, so that single precision does not make a flat floor uneven.
	best.height = math.Round(best.height*1e4)/1e4 + 0
	return best
}

// highest returns the footing of the first hit, or of a moving one that is level with it.
func (s *System) highest(hits []physics.Hit, from float64) footing {
	found := footing{from - hits[0].Distance, s.bodies.Body(hits[0].Body)}
	for _, hit := range hits {
		if b := s.bodies.Body(hit.Body); hit.Distance < hits[0].Distance+1e-4 && b.Carrier() != nil {
			return footing{found.height, b}
		}
	}
	return found
}

func onFace(hit physics.Hit) bool { return hit.Normal.Dot(hit.Surface) > 0.9995 }

// bears reports whether the foot can stand on what it has hit: a face that is not too steep, or the edge of one.
func (s *System) bears(hit physics.Hit) bool {
	if onFace(hit) || hit.Surface[1] >= s.figure.level {
		return hit.Surface[1] >= s.figure.level && hit.Normal[1] > 0
	}
	// An edge belongs to two faces, and the engine has named the steep one. The other lies beyond it.
	const beyond, span = 0.01, 0.03
	outward := collider.Ground(hit.Point.Sub(s.Position))
	if outward.Len() < 1e-6 {
		return false
	}
	from := hit.Point.Add(collider.Raised(outward.Normalize().Mul(beyond), span))
	hits := s.bodies.World().Ray(from, up.Mul(-2*span), s.figure.upper.Solid)
	return len(hits) > 0 && hits[0].Distance > 0 && hits[0].Surface[1] >= s.figure.level
}

// obstacles returns what the upper body would run into on its way, leaving out what it only brushes.
func (s *System) obstacles(travel mgl64.Vec3) []physics.Hit {
	length := travel.Len()
	hits := s.bodies.World().Sweep(s.figure.upper.Shape, physics.At(s.Position), travel.Mul(1+padding/2/length), s.figure.upper.Solid)
	return slices.DeleteFunc(hits, func(hit physics.Hit) bool { return hit.Normal.Dot(travel) > -0.05*length })
}

// buried reports whether the upper body is in something.
func (s *System) buried() bool {
	return len(s.bodies.World().Overlap(s.figure.upper.Shape, physics.At(s.Position), 0, s.figure.upper.Solid)) > 0
}
