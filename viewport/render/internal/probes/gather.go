package probes

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/atelier/atelier/viewport/render/internal/raytrace"
)

const (
	rayLength = 400
	// The first scoutRays show whether a probe is inside something. One that travels elbowRoom metres has room.
	scoutRays, elbowRoom = 16, 0.6
	// A probe in the open stops after openRays, and one in mid air after airRays.
	openRays, airRays = 64, 128
	maxRays           = 4096
	// Further bounces are gathered where the first bounceRays landed; all but the last, from the first earlyRays.
	bounceRays, earlyRays = 128, 32

	// A probe considers this many lamps and small emitters, the brightest first.
	probeLamps, probeEmitters = 12, 8
	// housing is how far around a lamp without shadows nothing blocks it.
	housing = 0.35
	// lift is how far off a surface its light is looked up. It matches ambient.wgsl.
	lift = 0.03
)

// freshness says how much a probe needs tracing.
type freshness uint8

const (
	fresh freshness = iota
	// doubtful is a probe far from a change, and outdated one that is near it or new.
	doubtful
	outdated
)

type probeKey struct {
	at vec
	// onSurface asks for the full number of rays.
	onSurface bool
}

type probe struct {
	probeKey
	freshness freshness
	// used is the number of the last solution that had the probe.
	used int

	buried bool
	// direct is the light of the sky and of glowing surfaces, and one bounce of the sun and the lamps.
	direct sample
	// landings is where the first bounceCount rays ended, and early how many of them are of the first earlyRays.
	landings           []landing
	early, bounceCount int
	rays               int

	total sample
}

// landing is where a ray met a surface. A scene has millions, so it is packed.
type landing struct {
	at                vec
	direction, normal [3]int8
	albedo            [3]uint8
	source            *cube
}

func packed(v vec) [3]int8 {
	return [3]int8{int8(math.RoundToEven(float64(v.X * 127))), int8(math.RoundToEven(float64(v.Y * 127))), int8(math.RoundToEven(float64(v.Z * 127)))}
}

func unpacked[T int8 | uint8](v [3]T, scale float32) vec {
	return vec{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])}.Mul(scale)
}

// directions is a Sobol sequence on the sphere, of which every first power of two is spread evenly.
var directions = sync.OnceValue(func() []vec {
	all := make([]vec, maxRays)
	for i := range uint32(maxRays) {
		var turn uint32
		for left, bit := i, uint32(1<<31); left != 0; left, bit = left>>1, bit^bit>>1 {
			turn ^= bit * (left & 1)
		}
		// Scrambling the low bits puts each ray somewhere within its band, and not at its edge.
		height := 1 - 2*float64(raytrace.Fraction(bits.Reverse32(i)^0x55555555))
		sin, cos := math.Sincos(2 * math.Pi * float64(raytrace.Fraction(turn)))
		across := math.Sqrt(1 - height*height)
		all[i] = raytrace.VecOf([3]float64{across * cos, height, across * sin})
	}
	return all
})

// gatherer traces probes. It is for one goroutine.
type gatherer struct {
	*world
	tracer   raytrace.Tracer
	lamps    []ranked[*beam]
	emitters []ranked[*emitter]
	landings []landing
	// nudge keeps a ray from meeting the surface that it leaves.
	nudge float32
}

type ranked[T any] struct {
	item T
	rank float32
}

func brightest[T any](list []ranked[T], count int) []ranked[T] {
	slices.SortStableFunc(list, func(a, b ranked[T]) int { return cmp.Compare(b.rank, a.rank) })
	return list[:min(len(list), count)]
}

func newGatherer(w *world) *gatherer {
	return &gatherer{world: w, tracer: raytrace.Tracer{Scene: w.Scene}}
}

// tally is the sums over a probe's rays.
type tally struct {
	light, weights              cube
	backs, roomy, outdoors, sky int
}

// enclosed reports whether the scouts came from inside a solid. Where solids overlap, few of them meet a back face.
func (t *tally) enclosed() bool { return t.backs > 5 || t.backs > 1 && t.roomy < 6 || t.roomy == 0 }

func (g *gatherer) trace(p *probe, most int) {
	if !p.onSurface {
		most = min(most, airRays)
	}
	g.landings = g.landings[:0]
	g.standAt(p.at)
	seed := raytrace.Hash(math.Float32bits(p.at.X) + raytrace.Hash(math.Float32bits(p.at.Y)+raytrace.Hash(math.Float32bits(p.at.Z))))
	sin, cos := math.Sincos(2 * math.Pi * float64(raytrace.Fraction(seed)))
	underground := g.underground(p.at)
	*p = probe{probeKey: p.probeKey, used: p.used}
	var sums tally
	for i, d := range directions()[:most] {
		if i == scoutRays && sums.enclosed() {
			p.buried, p.early = true, 0
			return
		}
		if i == openRays && sums.outdoors*4 > i || i == 2*openRays && sums.outdoors*8 > i {
			break
		}
		ray := raytrace.Ray{Origin: p.at, Length: rayLength, Seed: raytrace.Hash(seed + uint32(i))}
		ray.Direction = vec{X: d.X*float32(cos) + d.Z*float32(sin), Y: d.Y, Z: d.Z*float32(cos) - d.X*float32(sin)}
		sums.weights.add(ray.Direction, white)
		sums.light.add(ray.Direction, g.follow(&ray, &sums, underground, i < bounceRays))
		if p.rays++; p.rays <= earlyRays {
			p.early = len(g.landings)
		}
	}
	if sums.light == (cube{}) && sums.backs*16 > p.rays {
		p.buried, p.early = true, 0
		return
	}
	for face, light := range sums.light {
		p.direct.cube[face] = light.Mul(1 / sums.weights[face].X)
	}
	p.direct.open = min(2*float32(sums.sky)/float32(p.rays), 1)
	p.landings, p.bounceCount = slices.Clone(g.landings), min(p.rays, bounceRays)
	g.addEmitters(p)
}

// The kinds of thing that a ray meets.
const (
	nothing = iota
	frontFace
	backFace
)

// meeting is where a ray ended.
type meeting struct {
	kind                     int
	distance                 float32
	at, normal, albedo, glow vec
	// aimedAt marks a small emitter.
	aimedAt bool
}

// meet follows a ray. The terrain has no underside, so a cellar needs a ceiling.
func (g *gatherer) meet(ray raytrace.Ray, underground bool) meeting {
	hit, found := g.tracer.Cast(&ray)
	if found {
		ray.Length = hit.Distance
	}
	if g.ground != nil && !underground {
		if distance, grounded := g.ground.Cast(&ray); grounded {
			at := ray.At(distance)
			at.Y -= g.ground.Clearance(at)
			return meeting{kind: frontFace, distance: distance, at: at, normal: g.ground.Normal(at), albedo: g.groundAlbedo(at)}
		}
	}
	met := meeting{distance: ray.Length, at: ray.At(ray.Length), normal: hit.Normal}
	if found && hit.Normal.Dot(ray.Direction) < 0 {
		b := g.bodies[hit.Instance]
		met.kind, met.albedo, met.glow, met.aimedAt = frontFace, b.albedo(hit.Triangle), b.glow(hit.Triangle), b.emitter != nil
	} else if found || underground {
		met.kind = backFace
	}
	return met
}

// follow returns the light that comes back along one of a probe's rays.
func (g *gatherer) follow(ray *raytrace.Ray, sums *tally, underground, keep bool) vec {
	met := g.meet(*ray, underground)
	if met.distance > elbowRoom {
		sums.roomy++
	}
	switch met.kind {
	case backFace:
		sums.backs++
		return vec{}
	case nothing:
		if sums.outdoors++; ray.Direction.Y > 0 {
			sums.sky++
		}
		return raytrace.VecOf(g.daylight.Radiance(ray.Direction.Array()))
	}
	if keep {
		bytes := met.albedo.Mul(255).Add(white.Mul(0.5))
		g.landings = append(g.landings, landing{
			at: met.at.Add(met.normal.Mul(lift)), direction: packed(ray.Direction), normal: packed(met.normal),
			albedo: [3]uint8{uint8(bytes.X), uint8(bytes.Y), uint8(bytes.Z)},
		})
	}
	light := met.albedo.Times(g.falling(met, ray.Seed))
	if met.aimedAt {
		return light
	}
	return light.Add(met.glow)
}

// falling returns what a white surface reflects of the sun and of one lamp, which is picked by its share of theirs.
func (g *gatherer) falling(met meeting, seed uint32) (light vec) {
	at, normal := met.at.Add(met.normal.Mul(g.nudge)), met.normal
	sun := raytrace.Ray{Origin: at, Direction: raytrace.VecOf(g.daylight.Source), Length: rayLength, Seed: seed + 1}
	if cosine, color := normal.Dot(sun.Direction), raytrace.VecOf(g.daylight.Light); cosine > 0 && color != (vec{}) && !g.hidden(&sun) {
		light = color.Mul(cosine / math.Pi)
	}
	var picked *beam
	var total float32
	for _, each := range g.lamps {
		l := each.item
		offset := l.position.Sub(at)
		facing := offset.Dot(normal)
		if facing <= 0 {
			continue
		}
		inverse := 1 / offset.Len()
		share := l.Strength(offset.Dot(offset), -offset.Dot(l.axis)*inverse) * facing * inverse * luminance(l.color)
		total, seed = total+share, raytrace.Hash(seed+1)
		if raytrace.Fraction(seed)*total < share {
			picked = l
		}
	}
	if picked == nil {
		return light
	}
	offset := picked.position.Sub(at)
	ray := raytrace.Ray{Origin: at, Direction: offset.Unit(), Length: offset.Len(), Seed: seed}
	if !picked.shadows {
		ray.Length -= housing
	}
	if ray.Length > 0 && g.tracer.Shadowed(&ray) {
		return light
	}
	return light.Add(picked.color.Mul(total / (math.Pi * luminance(picked.color))))
}

func (g *gatherer) hidden(ray *raytrace.Ray) bool {
	if g.tracer.Shadowed(ray) {
		return true
	}
	if g.ground == nil {
		return false
	}
	_, found := g.ground.Cast(ray)
	return found
}

// standAt readies the gatherer for rays from a point.
func (g *gatherer) standAt(at vec) {
	// seen is how far off the surfaces that a probe sees are likely to be.
	const seen = 12
	g.nudge, g.lamps = max(0.004, at.Len()*5e-7), g.lamps[:0]
	for i := range g.world.lamps {
		l := &g.world.lamps[i]
		if distance := l.position.Sub(at).Len(); distance < l.Range+seen {
			g.lamps = append(g.lamps, ranked[*beam]{l, luminance(l.color) / (distance*distance + 4)})
		}
	}
	g.lamps = brightest(g.lamps, probeLamps)
}

// addEmitters aims at the small glowing bodies, which the probe's other rays would meet too seldom.
func (g *gatherer) addEmitters(p *probe) {
	const faintest, faint = 1e-3, 0.03
	// softening keeps a probe that happens to stand beside an emitter from making a spot.
	const softening = 0.1
	g.emitters = g.emitters[:0]
	for _, e := range g.world.emitters {
		offset := e.bounds.Center().Sub(p.at)
		if rank := e.power / (offset.Dot(offset) + softening); rank > faintest {
			g.emitters = append(g.emitters, ranked[*emitter]{e, rank})
		}
	}
	for _, each := range brightest(g.emitters, probeEmitters) {
		points := each.item.points[:]
		if each.rank < faint {
			points = points[:emitterPoints/4]
		}
		for i, point := range points {
			offset := point.at.Sub(p.at)
			ray := raytrace.Ray{Origin: p.at, Direction: offset.Unit(), Length: offset.Len() - 4*g.nudge, Seed: uint32(i)}
			cosine := -point.normal.Dot(ray.Direction)
			if each.item.twoSided {
				cosine = max(cosine, -cosine)
			}
			if cosine > 0 && !g.hidden(&ray) {
				p.direct.add(ray.Direction, point.power.Mul(cosine*emitterPoints/(math.Pi*float32(len(points))*(offset.Dot(offset)+softening))))
			}
		}
	}
}
