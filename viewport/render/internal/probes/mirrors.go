package probes

import (
	"cmp"
	"math"
	"slices"

	"github.com/atelier/atelier/viewport/render/internal/half"
	"github.com/atelier/atelier/viewport/render/internal/raytrace"
)

// These match ambient.wgsl.
const (
	// MaxMirrors is how many objects have a picture of their surroundings, and MirrorSide is its size.
	MaxMirrors, MirrorSide = 8, 128
	// MirrorLevels is the number of its mip levels.
	MirrorLevels = 6
)

// largestMirror is the size in metres beyond which one point of view cannot stand for an object.
const largestMirror = 6

// Mirror is what a shiny object sees from its middle.
type Mirror struct {
	Bounds raytrace.Box
	// Levels is an octahedral map around +Y. Alpha is the share of sky, which the colour leaves out.
	Levels [MirrorLevels][]half.Texel
}

func (b *body) shiny() bool {
	size := b.Bounds.Size()
	return (b.metalness >= 0.5 || b.roughness <= 0.25) && b.Coverage == 1 && max(size.X, size.Y, size.Z) <= largestMirror
}

// mirrors pictures the surroundings of the shiny bodies that look largest from the middle of the finest lattice.
// They come in order of size, the smallest last.
func (g *gatherer) mirrors(finest *lattice, open *sample) (all []Mirror) {
	middle := mix(finest.origin, finest.position(finest.size), 0.5)
	var shiny []ranked[*body]
	for _, b := range g.bodies {
		if b.shiny() {
			// The lesser sides make a ball count for more than a pole.
			sides := b.Bounds.Size().Array()
			slices.Sort(sides[:])
			shiny = append(shiny, ranked[*body]{b, sides[1] * (1.1 - b.roughness) / (b.Bounds.Center().Sub(middle).Len() + 10)})
		}
	}
	for _, each := range brightest(shiny, MaxMirrors) {
		all = append(all, g.mirror(each.item, finest, open))
	}
	slices.SortStableFunc(all, func(a, b Mirror) int { return cmp.Compare(b.Bounds.Size().Len(), a.Bounds.Size().Len()) })
	return all
}

type mirrorTexel struct {
	light vec
	sky   float32
}

func (g *gatherer) mirror(b *body, finest *lattice, open *sample) Mirror {
	// A rough surface reads only the coarser levels. A model's maps may make it smoother than its factor.
	bounds, side := b.Bounds, MirrorSide
	if b.roughness >= 0.35 && b.object.Mesh.Model.Path == "" {
		side /= 4
	}
	g.standAt(bounds.Center())
	texels := make([]mirrorTexel, side*side)
	for i := range texels {
		ray := raytrace.Ray{Origin: bounds.Center(), Direction: octahedral(i, side), Length: rayLength, Seed: raytrace.Hash(uint32(i))}
		met := g.meet(ray, false)
		// The ray leaves the object through the backs of its faces.
		for range 4 {
			if met.kind == backFace {
				ray.Origin = met.at.Add(ray.Direction.Mul(g.nudge))
				met = g.meet(ray, false)
			}
		}
		switch met.kind {
		case nothing:
			texels[i].sky = 1
		case frontFace:
			around := *open
			if c, offset := finest.find(met.at.Add(met.normal.Mul(lift))); c != nil {
				around = c.interpolate(offset)
			}
			texels[i].light = met.glow.Add(met.albedo.Times(g.falling(met, ray.Seed).Add(around.facing(met.normal))))
		case backFace:
		}
	}
	m := Mirror{Bounds: bounds}
	for level := range m.Levels {
		wanted := MirrorSide >> level
		if side > wanted {
			texels, side = halved(texels, side), wanted
		}
		m.Levels[level] = make([]half.Texel, wanted*wanted)
		for i := range m.Levels[level] {
			t := texels[i/wanted*side/wanted*side+i%wanted*side/wanted]
			m.Levels[level][i] = half.TexelOf(t.light.X, t.light.Y, t.light.Z, t.sky)
		}
	}
	return m
}

func octahedral(texel, side int) vec {
	u, v := float64(texel%side*2+1)/float64(side)-1, float64(texel/side*2+1)/float64(side)-1
	up := 1 - math.Abs(u) - math.Abs(v)
	if up < 0 {
		u, v = math.Copysign(1-math.Abs(v), u), math.Copysign(1-math.Abs(u), v)
	}
	return raytrace.VecOf([3]float64{u, up, v}).Unit()
}

func halved(texels []mirrorTexel, side int) []mirrorTexel {
	smaller := make([]mirrorTexel, len(texels)/4)
	for i, t := range texels {
		sum := &smaller[i/side/2*(side/2)+i%side/2]
		sum.light, sum.sky = sum.light.Add(t.light.Mul(0.25)), sum.sky+t.sky/4
	}
	return smaller
}
