package guides

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

var (
	routeColor = presentation.RGB{0.55, 0.33, 0.9}
	keyColor   = presentation.RGB{0.9, 0.6, 0.1}
	soundColor = presentation.RGB{0.1, 0.8, 0.6}
	beamColor  = presentation.RGB{0.9, 0.7, 0.35}
)

// Lines collects guides that are drawn within the scene.
type Lines []presentation.Line

func (l *Lines) add(color presentation.RGB, points ...mgl64.Vec3) {
	for i := 1; i < len(points); i++ {
		*l = append(*l, presentation.Line{From: presentation.Vec3(points[i-1]), To: presentation.Vec3(points[i]), Color: color})
	}
}

// curve adds a path that is a function of a share from 0 to 1, leaving out every other piece if it is dashed.
func (l *Lines) curve(color presentation.RGB, pieces int, dashed bool, at func(share float64) mgl64.Vec3) {
	for i := range pieces {
		if !dashed || i%2 == 0 {
			l.add(color, at(float64(i)/float64(pieces)), at(float64(i+1)/float64(pieces)))
		}
	}
}

func (l *Lines) circle(color presentation.RGB, centre, u, v mgl64.Vec3) {
	l.curve(color, 48, false, func(share float64) mgl64.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * share)
		return centre.Add(u.Mul(cos)).Add(v.Mul(sin))
	})
}

// Curve adds a spline or the edge of a scatter, a little above the ground that it may lie on.
func (l *Lines) Curve(points []mgl64.Vec3) {
	lift := mgl64.Vec3{0, 0.08, 0}
	for i := 1; i < len(points); i++ {
		l.add(routeColor, points[i-1].Add(lift), points[i].Add(lift))
	}
}

// Origin returns where an object is in the world.
func Origin(place *world.Place, id string) mgl64.Vec3 { return place.WorldMatrix(id).Col(3).Vec3() }

// Stops returns the points that an object's route visits, its own position first.
func Stops(place *world.Place, o *world.Object) []mgl64.Vec3 {
	stops := []mgl64.Vec3{Origin(place, o.ID)}
	for _, offset := range o.Route.Waypoints {
		stops = append(stops, stops[0].Add(mgl64.Vec3(offset)))
	}
	return stops
}

// Links adds an object's route, and the arc from a door to its key when that lies in the same place.
func (l *Lines) Links(place *world.Place, o *world.Object) {
	if o.Route != nil {
		stops := Stops(place, o)
		if o.Route.Mode == world.Loop {
			stops = append(stops, stops[0])
		}
		l.add(routeColor, stops...)
	}
	if o.Door != nil && place.Objects.Get(o.Door.Key) != nil {
		door := Origin(place, o.ID)
		way := Origin(place, o.Door.Key).Sub(door)
		l.curve(keyColor, 2*int(mgl64.Clamp(2*way.Len(), 4, 40))+1, true, func(share float64) mgl64.Vec3 {
			return door.Add(way.Mul(share)).Add(mgl64.Vec3{0, 0.7 * way.Len() * share * (1 - share), 0})
		})
	}
}

// Beam adds how far an object's lamp reaches: a cone for a spot, a level circle for a point, and rays for a directional light.
func (l *Lines) Beam(place *world.Place, o *world.Object) {
	matrix := place.WorldMatrix(o.ID)
	origin, reach := matrix.Col(3).Vec3(), o.Light.Range
	if o.Light.Kind == world.Point {
		l.circle(beamColor, origin, mgl64.Vec3{reach, 0, 0}, mgl64.Vec3{0, 0, reach})
		return
	}
	sin, cos := math.Sincos(mgl64.DegToRad(o.Light.Angle))
	along := matrix.Col(1).Vec3().Normalize().Mul(-1)
	if o.Light.Kind == world.Directional {
		u := along.Cross(matrix.Col(0).Vec3()).Normalize().Mul(0.4)
		v, ray := along.Cross(u), along.Mul(2.5)
		l.circle(beamColor, origin, u, v)
		for _, side := range []mgl64.Vec3{u, v, u.Mul(-1), v.Mul(-1)} {
			l.add(beamColor, origin.Add(side), origin.Add(side).Add(ray))
		}
		return
	}
	u := along.Cross(matrix.Col(0).Vec3()).Normalize().Mul(reach * sin)
	v, centre := along.Cross(u), origin.Add(along.Mul(reach*cos))
	l.circle(beamColor, centre, u, v)
	l.add(beamColor, centre.Add(u), origin, centre.Sub(u))
	l.add(beamColor, centre.Add(v), origin, centre.Sub(v))
}

// Earshot adds where an object's sound is at full volume, where it has faded out, and the sides of its cone.
func (l *Lines) Earshot(place *world.Place, o *world.Object) {
	matrix, sound := place.WorldMatrix(o.ID), o.Sound
	origin := matrix.Col(3).Vec3().Add(offFloor)
	for _, radius := range []float64{min(sound.Near, sound.Range/2), sound.Range} {
		l.circle(soundColor, origin, mgl64.Vec3{radius, 0, 0}, mgl64.Vec3{0, 0, radius})
	}
	if sound.Angle < 360 {
		sin, cos := math.Sincos(mgl64.DegToRad(sound.Angle / 2))
		ahead, aside := matrix.Col(2).Vec3().Normalize().Mul(-cos*sound.Range), matrix.Col(0).Vec3().Normalize().Mul(sin*sound.Range)
		l.add(soundColor, origin.Add(ahead).Add(aside), origin, origin.Add(ahead).Sub(aside))
	}
}
