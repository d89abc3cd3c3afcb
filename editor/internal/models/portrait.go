package models

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/internal/srgb"
)

const (
	previewWidth, previewHeight = 190, 170
	// sharpness is how many pixels a preview has for each one on the screen.
	sharpness = 2
)

var previewTurn = mgl64.HomogRotate3DX(0.45).Mul4(mgl64.HomogRotate3DY(-0.6))

// newPreview returns an empty picture, and the matrix that fits a model into it as seen from above one corner.
func newPreview(model *mesh.Model) (*image.NRGBA, mgl64.Mat4) {
	const fill = 0.95
	box := collider.Extent(collidingAs(noCollider), model).Under(previewTurn)
	scale := fill * sharpness * min(previewWidth/box.Size()[0], previewHeight/box.Size()[1], 1e12)
	return image.NewNRGBA(image.Rect(0, 0, sharpness*previewWidth, sharpness*previewHeight)),
		mgl64.Translate3D(sharpness*previewWidth/2, sharpness*previewHeight/2, 0).
			Mul4(mgl64.Scale3D(scale, -scale, scale)).Mul4(mgl64.Translate3D(box.Center().Mul(-1).Elem())).Mul4(previewTurn)
}

// portrait draws a model on the processor, since the renderer reads only files that are in the world's folder.
type portrait struct {
	picture  *image.NRGBA
	depths   []float32
	material *mesh.Material
	// texels is the part's colour map, reduced, or nil.
	texels *image.NRGBA
}

func drawModel(model *mesh.Model, variant int) *image.NRGBA {
	const mapSide, mostPixels = 256, 64 << 20
	picture, view := newPreview(model)
	p := portrait{picture: picture, depths: slices.Repeat([]float32{-math.MaxFloat32}, len(picture.Pix)/4)}
	maps, decoded := map[*mesh.Image]*image.NRGBA{}, 0
	for i, pose := range model.Pose("", 0) {
		shape := model.Parts[i].Mesh
		if pose.Mirrored {
			shape = shape.Mirrored()
		}
		if p.material, p.texels = model.Parts[i].MaterialIn(variant), nil; p.material.ColorMap != nil {
			source := p.material.ColorMap.Image
			if maps[source] == nil && decoded < mostPixels {
				if pixels, err := source.Decode(); err == nil {
					maps[source], decoded = imagefile.Reduce(pixels, mapSide, true), decoded+len(pixels.Pix)/4
				}
			}
			p.texels = maps[source]
		}
		p.draw(shape.Skinned(pose.Palette).Transformed(view.Mul4(pose.Matrix)))
	}
	return picture
}

func (p *portrait) draw(shape *mesh.Mesh) {
	for corners := range slices.Chunk(shape.Indices, 3) {
		p.fill([3]*mesh.Vertex{&shape.Vertices[corners[0]], &shape.Vertices[corners[1]], &shape.Vertices[corners[2]]})
	}
	for ends := range slices.Chunk(shape.Lines, 2) {
		p.stroke(&shape.Vertices[ends[0]], &shape.Vertices[ends[1]])
	}
	for _, point := range shape.Points {
		p.stroke(&shape.Vertices[point], &shape.Vertices[point])
	}
}

func (p *portrait) stroke(from, to *mesh.Vertex) {
	start, way := mgl32.Vec3(from.Position), mgl32.Vec3(to.Position).Sub(from.Position)
	steps := min(way.Vec2().Len(), sharpness*(previewWidth+previewHeight)) + 1
	for step := range int(steps) {
		share := float32(step) / steps
		at := start.Add(way.Mul(share))
		for corner := range 4 {
			p.shade(int(at[0])+corner%2, int(at[1])+corner/2, [3]*mesh.Vertex{from, to, to}, [3]float32{1 - share, share})
		}
	}
}

func (p *portrait) fill(corners [3]*mesh.Vertex) {
	a, b, c := corners[0].Position, corners[1].Position, corners[2].Position
	area := (b[0]-a[0])*(c[1]-a[1]) - (c[0]-a[0])*(b[1]-a[1])
	box := image.Rect(int(min(a[0], b[0], c[0])), int(min(a[1], b[1], c[1])), int(max(a[0], b[0], c[0]))+1, int(max(a[1], b[1], c[1]))+1).Intersect(p.picture.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			dx, dy := float32(x)+0.5-a[0], float32(y)+0.5-a[1]
			u, v := (dx*(c[1]-a[1])-(c[0]-a[0])*dy)/area, ((b[0]-a[0])*dy-dx*(b[1]-a[1]))/area
			if u >= 0 && v >= 0 && u+v <= 1 {
				p.shade(x, y, corners, [3]float32{1 - u - v, u, v})
			}
		}
	}
}

func (p *portrait) shade(x, y int, corners [3]*mesh.Vertex, shares [3]float32) {
	var depth float32
	var normal mgl32.Vec3
	var tint mgl32.Vec4
	for i, corner := range corners {
		depth += corner.Position[2] * shares[i]
		normal, tint = normal.Add(mgl32.Vec3(corner.Normal).Mul(shares[i])), tint.Add(mgl32.Vec4(corner.Color).Mul(shares[i]))
	}
	index := y*p.picture.Rect.Dx() + x
	if !image.Pt(x, y).In(p.picture.Rect) || depth <= p.depths[index] {
		return
	}
	texel := p.texel(corners, shares)
	if p.material.Alpha != mesh.Opaque && p.material.Color[3]*float32(texel.A)/255 < p.material.AlphaCutoff/2 {
		return
	}
	light := float32(1)
	if toLight := (mgl32.Vec3{-0.35, -0.6, 0.72}); !p.material.Unlit {
		light = 0.2 + 0.8*mgl32.Abs(normal.Dot(toLight))
	}
	level := func(channel int, mapped uint8) uint8 {
		return srgb.ToByte(min(p.material.Color[channel]*tint[channel]*float32(srgb.FromByte(mapped))*light, 1))
	}
	p.depths[index] = depth
	p.picture.SetNRGBA(x, y, color.NRGBA{level(0, texel.R), level(1, texel.G), level(2, texel.B), 255})
}

func (p *portrait) texel(corners [3]*mesh.Vertex, shares [3]float32) color.NRGBA {
	if p.texels == nil {
		return color.NRGBA{255, 255, 255, 255}
	}
	texture, uv := p.material.ColorMap, mgl32.Vec2{}
	for i, corner := range corners {
		uv = uv.Add(mgl32.Vec2(corner.UV[texture.UVSet]).Mul(shares[i]))
	}
	along := func(axis, side int) int {
		_, share := math.Modf(float64(mgl32.Vec3(texture.Transform[axis]).Dot(uv.Vec3(1))))
		return (int(share*float64(side)) + side) % side
	}
	return p.texels.NRGBAAt(along(0, p.texels.Rect.Dx()), along(1, p.texels.Rect.Dy()))
}
