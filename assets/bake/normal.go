package bake

import (
	"github.com/go-gl/mathgl/mgl32"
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

// normal returns the tangent-space normal that the incoming normal map and the recipe's height give together.
func (s *shader) normal(f *face, x, y float64, height float32) mgl32.Vec3 {
	incoming := f.incoming.NormalMap
	if !s.bumpy && incoming == nil {
		return flatNormal
	}
	local, world := f.pointAt(x, y)
	geometric := mgl32.Vec3(world.Normal)
	bent := geometric
	if incoming != nil {
		stored, scale := sample(incoming, &local), f.incoming.NormalScale
		frame := f.incomingFrame(geometric, x, y)
		bent = unitOr(frame.Mul3x1(mgl32.Vec3{(2*stored[0] - 1) * scale, (2*stored[1] - 1) * scale, 2*stored[2] - 1}), geometric)
	}
	along := f.gradients(func(corner uint32) mgl32.Vec2 { return f.chart[corner] })
	if s.bumpy {
		const step = 0.5
		rise := mgl32.Vec2{s.at(f, x+step, y).Height - height, s.at(f, x, y+step).Height - height}
		bent = bump(bent, along, rise.Mul(float32(s.Size)/step))
	}
	return unitOr(tangentFrame(geometric, along).Transpose().Mul3x1(bent), flatNormal)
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
