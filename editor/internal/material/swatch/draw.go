package swatch

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/editor/internal/material/preview"
	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/world/surface"
)

// samples is the number of rays along each side of a pixel.
const samples = 2

// The view looks down on a corner of the cube, and the light comes from over the viewer's left shoulder.
var (
	toEye   = mgl64.Vec3{0.55, 0.45, 0.8}.Normalize()
	right   = mgl64.Vec3{0, 1, 0}.Cross(toEye).Normalize()
	up      = toEye.Cross(right)
	toLight = mgl64.Vec3{-0.25, 0.8, 0.7}.Normalize()
)

// drawRecipe returns a square picture of a recipe on a lit ball, or on a cube if its pattern is made for flat faces.
// It is an impression drawn on the CPU, so that a list of recipes neither waits for the renderer nor needs one.
func drawRecipe(recipe *surface.Recipe, incoming surface.Inputs, images map[string]*image.NRGBA, side int) *image.RGBA {
	if recipe.Kind == surface.LookKind {
		return drawLook(recipe, images, side)
	}
	painter := painter{surface.Compile(recipe).Evaluator(nil, images), incoming, onBall, 1.04}
	if preview.ForFlatFaces(recipe) {
		painter.hit, painter.span = onCube, 1.56
	}
	width := float32(painter.span) / float32(side*samples)
	painter.incoming.Footprint = [2]float32{width, width}
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			var sum mgl64.Vec4
			for i := range samples * samples {
				u, v := float64(x*samples+i%samples)+0.5, float64(y*samples+i/samples)+0.5
				sum = sum.Add(painter.ray(u/float64(side*samples)-0.5, 0.5-v/float64(side*samples)))
			}
			sum = sum.Mul(255.0 / (samples * samples))
			picture.SetRGBA(x, y, color.RGBA{R: uint8(sum[0]), G: uint8(sum[1]), B: uint8(sum[2]), A: uint8(sum[3])})
		}
	}
	return picture
}

type point struct {
	at, normal mgl64.Vec3
	uv         mgl64.Vec2
}

type painter struct {
	evaluator *surface.Evaluator
	incoming  surface.Inputs
	// hit follows a ray away from the eye, and span is the width of the picture in metres.
	hit  func(through mgl64.Vec3) (point, bool)
	span float64
}

func onBall(through mgl64.Vec3) (point, bool) {
	depth := 0.25 - through.Dot(through)
	at := through.Add(toEye.Mul(math.Sqrt(max(depth, 0))))
	return point{at, at.Mul(2), mgl64.Vec2{0.5 + math.Atan2(at[0], at[2])/(2*math.Pi), math.Acos(mgl64.Clamp(2*at[1], -1, 1)) / math.Pi}}, depth > 0
}

func onCube(through mgl64.Vec3) (point, bool) {
	for axis, across := range [3][2]int{{2, 1}, {0, 2}, {0, 1}} {
		p := point{at: through.Add(toEye.Mul((0.5 - through[axis]) / toEye[axis]))}
		p.normal[axis], p.uv = 1, mgl64.Vec2{0.5 + p.at[across[0]], 0.5 - p.at[across[1]]}
		if max(math.Abs(p.at[across[0]]), math.Abs(p.at[across[1]])) <= 0.5 {
			return p, true
		}
	}
	return point{}, false
}

func (p painter) evaluate(on point) surface.Surface {
	in := p.incoming
	in.LocalPosition, in.Normal, in.View = narrow(on.at), narrow(on.normal), narrow(toEye)
	in.WorldPosition, in.LocalNormal, in.UV, in.Time = in.LocalPosition, in.Normal, narrow(on.uv.Vec3(0)), 1
	return p.evaluator.Shade(&in)
}

// ray returns premultiplied sRGB.
func (p painter) ray(x, y float64) mgl64.Vec4 {
	on, ok := p.hit(right.Mul(x * p.span).Add(up.Mul(y * p.span)))
	if !ok {
		return mgl64.Vec4{}
	}
	s := p.evaluate(on)
	shown := shade(s, mgl64.Vec3{float64(s.Normal[0]), float64(s.Normal[1]), float64(s.Normal[2])})
	for i, light := range shown {
		shown[i] = srgb.Encode(1 - math.Exp(-1.25*light))
	}
	return shown.Vec4(1).Mul(float64(s.Alpha))
}

// shade lights a surface with one lamp and a sky.
func shade(s surface.Surface, normal mgl64.Vec3) (light mgl64.Vec3) {
	rough, metal := float64(s.Roughness), float64(s.Metalness)
	facing, lit := max(normal.Dot(toEye), 0), max(normal.Dot(toLight), 0)
	halfway, spread := max(normal.Dot(toLight.Add(toEye).Normalize()), 0), math.Pow(max(rough, 0.2), 4)
	falloff := halfway*halfway*(spread-1) + 1
	highlight := lit * spread / (2.5 * falloff * falloff)
	mirrored := 2*facing*normal[1] - toEye[1]
	sky := 0.45 + 0.35*math.Tanh(mirrored/(0.1+rough))
	grazing := math.Pow(1-min(facing, 1), 5) * (1 - rough)
	for i := range light {
		base := float64(s.Color[i])
		reflected := 0.04 + (base-0.04)*metal
		light[i] = base*(1-metal)*(1.35*lit+(0.26+0.12*normal[1])*float64(s.Occlusion)) + reflected*highlight + (reflected+grazing)*sky + float64(s.Emission[i])
	}
	return light
}

func narrow(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
