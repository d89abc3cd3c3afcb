package bake

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world/surface"
)

var flatNormal = mgl32.Vec3{0, 0, 1}

// unitOr normalises a direction, or returns the fallback for one with no usable length.
func unitOr(direction, fallback mgl32.Vec3) mgl32.Vec3 {
	const shortest, longest = 1e-18, 1e18
	if length := direction.Len(); length > shortest && length < longest {
		return direction.Mul(1 / length)
	}
	return fallback
}

// mappedNormal returns a point's normal in the world, after any normal map of the incoming material.
func (f *face) mappedNormal(local *mesh.Vertex, geometric mgl32.Vec3, x, y float64) mgl32.Vec3 {
	if f.incoming.NormalMap == nil {
		return geometric
	}
	stored, scale := sample(f.incoming.NormalMap, local), f.incoming.NormalScale
	return unitOr(f.incomingFrame(geometric, x, y).Mul3x1(mgl32.Vec3{(2*stored[0] - 1) * scale, (2*stored[1] - 1) * scale, 2*stored[2] - 1}), geometric)
}

// chartGradients returns how far the face moves in the world across the maps, and down them.
func (f *face) chartGradients() [2]mgl32.Vec3 {
	return f.gradients(func(corner uint32) mgl32.Vec2 { return f.chart[corner] })
}

// framed returns inputs with only the face's two directions, and the footprint of a texel of maps of some size.
func (f *face) framed(size int) (in surface.Inputs) {
	along := f.chartGradients()
	frame := tangentFrame(unitOr(along[1].Cross(along[0]), flatNormal), along)
	corner := func(i int) (local, world *mesh.Vertex) {
		return &f.local.Vertices[f.corners[i]], &f.world.Vertices[f.corners[i]]
	}
	local0, world0 := corner(0)
	local1, world1 := corner(1)
	local2, world2 := corner(2)
	p, q := mgl32.Vec3(world1.Position).Sub(world0.Position), mgl32.Vec3(world2.Position).Sub(world0.Position)
	normal := p.Cross(q)
	if normal.LenSqr() == 0 {
		return in
	}
	for i, direction := range []*surface.Direction{&in.Tangent, &in.Bitangent} {
		way := frame.Col(i)
		// How much of each side makes up a metre that way.
		a, b := way.Cross(q).Dot(normal)/normal.LenSqr(), p.Cross(way).Dot(normal)/normal.LenSqr()
		change := func(at0, at1, at2 float32) float32 { return (at1-at0)*a + (at2-at0)*b }
		direction.WorldPosition = way
		for axis := range 3 {
			direction.LocalPosition[axis] = change(local0.Position[axis], local1.Position[axis], local2.Position[axis])
		}
		for axis := range 2 {
			direction.UV[axis] = change(local0.UV[0][axis], local1.UV[0][axis], local2.UV[0][axis])
			direction.UV2[axis] = change(local0.UV[1][axis], local1.UV[1][axis], local2.UV[1][axis])
		}
		in.Footprint[i] = mgl32.Vec2{way.Dot(along[0]), way.Dot(along[1])}.Len() / float32(size)
	}
	return in
}

// incomingFrame returns the axes of the incoming normal map: the mesh's own tangents, or else those of its UVs.
func (f *face) incomingFrame(normal mgl32.Vec3, x, y float64) mgl32.Mat3 {
	if f.world.Tangents == nil {
		set := f.incoming.NormalMap.UVSet
		return tangentFrame(normal, f.gradients(func(corner uint32) mgl32.Vec2 { return f.local.Vertices[corner].UV[set] }))
	}
	var tangent mgl32.Vec4
	for i, weight := range f.weights(x, y) {
		tangent = tangent.Add(mgl32.Vec4(f.world.Tangents[f.corners[i]]).Mul(float32(weight)))
	}
	down := tangent.Vec3().Cross(normal).Mul(tangent.W())
	return tangentFrame(normal, [2]mgl32.Vec3{tangent.Vec3(), down})
}

// gradients returns how far the face moves in the world for one unit of u, and of v.
func (f *face) gradients(uvOf func(corner uint32) mgl32.Vec2) [2]mgl32.Vec3 {
	side := func(i int) (mgl32.Vec3, mgl32.Vec2) {
		from, to := f.corners[0], f.corners[i]
		return mgl32.Vec3(f.world.Vertices[to].Position).Sub(f.world.Vertices[from].Position), uvOf(to).Sub(uvOf(from))
	}
	p, uvP := side(1)
	q, uvQ := side(2)
	area := uvP[0]*uvQ[1] - uvQ[0]*uvP[1]
	if area == 0 {
		return [2]mgl32.Vec3{}
	}
	return [2]mgl32.Vec3{p.Mul(uvQ[1]).Sub(q.Mul(uvP[1])).Mul(1 / area), q.Mul(uvP[0]).Sub(p.Mul(uvQ[0])).Mul(1 / area)}
}

// tangentFrame has glTF's axes as its columns: along u, up the image, and out of the surface.
func tangentFrame(normal mgl32.Vec3, along [2]mgl32.Vec3) mgl32.Mat3 {
	tangent := unitOr(along[0].Sub(normal.Mul(normal.Dot(along[0]))), mgl32.Vec3{})
	up := normal.Cross(tangent)
	if up.Dot(along[1]) > 0 {
		up = up.Mul(-1)
	}
	return mgl32.Mat3FromCols(tangent, up, normal)
}

// bump tilts a normal as the shaders' relief does, given the height's rise along u and v.
func bump(normal mgl32.Vec3, along [2]mgl32.Vec3, rise mgl32.Vec2) mgl32.Vec3 {
	const steepest = 2
	acrossU, acrossV := along[1].Cross(normal), normal.Cross(along[0])
	area := along[0].Dot(acrossU)
	if area == 0 {
		return normal
	}
	slope := acrossU.Mul(rise[0] / area).Add(acrossV.Mul(rise[1] / area))
	return unitOr(normal.Sub(slope.Mul(steepest/max(slope.Len(), steepest))), normal)
}
