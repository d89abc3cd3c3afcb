package passes

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/shadow"
)

// maxShadowedBeams is how many directional lamps have shadows. Their maps follow the sun's. It matches frame.wgsl.
const maxShadowedBeams = 2

// shadowedLamp is a lamp with shadows. Its place is what shadow.wgsl needs to find them.
type shadowedLamp struct {
	*gpuscene.Record
	place vec4
}

// lampAtlas is one texture with the shadows of point and spot lights.
type lampAtlas struct {
	shadow.Atlas
	texture wgpu.Texture
	layer   wgpu.View
	ids     []string
}

// aim gives the frame's lamps their slots, and visits the faces that its picture needs.
func (a *lampAtlas) aim(f *frame, visit func(*shadow.Map, image.Rectangle)) {
	for slot := range a.Maps {
		if f.scene.AllShadowsStale {
			clear(a.Maps[slot][:])
		}
		invalidate(a.Maps[slot][:], f.scene.ShadowChanges)
	}
	a.ids = a.ids[:0]
	for _, lamp := range f.shadowedLamps {
		a.ids = append(a.ids, lamp.ID)
	}
	if len(a.ids) > 0 && a.layer == 0 {
		a.texture = f.gpu.NewTexture(wgpu.TextureSpec{
			Width: shadow.AtlasSize, Height: shadow.AtlasSize, Layers: 1, Format: wgpu.Depth32Float, Usage: wgpu.Attached | wgpu.Sampled,
		})
		a.layer = a.texture.Layer(0)
	}
	a.Assign(a.ids, func(i int, slot shadow.Slot, faces *[shadow.LampFaces]shadow.Map) {
		lamp := &f.shadowedLamps[i]
		lamp.place = vec4{float32(slot.FirstTile), float32(slot.Side) / shadow.AtlasSize}
		for face := range faces {
			if from := shadow.LampFace(positionOf(lamp.Record), float64(lamp.Light.Range), face, slot.Side); shows(f, lamp.Record, &from) {
				faces[face].Aim(from)
				visit(&faces[face], slot.Tile(face))
			}
		}
	})
}

// shows reports whether a lamp may light something in the picture through one of its faces.
func shows(f *frame, lamp *gpuscene.Record, face *frustum.Viewpoint) bool {
	// toCorner is the angle from the middle of a face to its corner, with a margin.
	const toCorner = 57
	axis := lamp.Placed.Col(1).Vec3().Normalize().Mul(-1)
	if angle := float64(lamp.Light.Angle); angle > 0 && axis.Dot(face.Forward) < math.Cos(mgl64.DegToRad(angle+toCorner)) {
		return false
	}
	return f.volume.Intersects(frustum.Around(face.Eye, 0).Union(mesh.Bounds{
		Min: face.Eye.Add(face.Forward.Mul(face.Far)).Sub(across(face)), Max: face.Eye.Add(face.Forward.Mul(face.Far)).Add(across(face)),
	}))
}

// across returns how far a face reaches to its sides.
func across(face *frustum.Viewpoint) (reach mgl64.Vec3) {
	for axis, along := range face.Forward {
		reach[axis] = (1 - math.Abs(along)) * face.Far
	}
	return reach
}

// intoTile makes a view draw into one tile of the atlas.
func (v *viewValues) intoTile(tile image.Rectangle) {
	scale, middle := float32(tile.Dx())/shadow.AtlasSize, tile.Min.Add(tile.Max)
	x, y := float32(middle.X)/shadow.AtlasSize-1, 1-float32(middle.Y)/shadow.AtlasSize
	for column := 0; column < len(v.matrix); column += 4 {
		m := v.matrix[column:]
		m[0], m[1] = m[0]*scale+m[3]*x, m[1]*scale+m[3]*y
	}
}

func (a *lampAtlas) release() {
	a.layer.Release()
	a.texture.Release()
}
