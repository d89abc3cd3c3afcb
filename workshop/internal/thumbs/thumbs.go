// Package thumbs draws what every node of a recipe computes, on the CPU.
package thumbs

import (
	"image"
	"math"

	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/shades"
	"github.com/atelier/atelier/world/surface"
)

const (
	// wallMetres is the width of the wall that fills a thumbnail.
	wallMetres = 2
	ballRadius = draft.ThumbnailHeight/2 - 3
)

// Job says what to draw.
type Job struct {
	Graph *draft.Flat
	// Incoming holds the object's own colour, roughness and so on.
	Incoming surface.Inputs
	// Density is the number of pixels for each unit of a card.
	Density int
	// Images changes when a picture that the recipe names does.
	Images int
}

// Draw returns a picture for each card. It shows a flat wall and, in front of it, a ball, on which nodes
// that depend on the normal or the view can be told apart.
func Draw(job Job, images map[string]*image.NRGBA) map[string]*image.RGBA {
	bounds := image.Rect(0, 0, draft.CardWidth*job.Density, draft.ThumbnailHeight*job.Density)
	evaluator := surface.Compile(job.Graph.Recipe).Evaluator(nil, images)
	pictures := map[string]*image.RGBA{}
	var varying []*samples
	constants := map[string]surface.Value{}
	for _, node := range job.Graph.Recipe.Nodes {
		constants[node.ID] = node.Value
	}
	for _, card := range job.Graph.Cards {
		if source := job.Graph.Wire(card); constants[source].Type != surface.Any {
			pictures[card] = swatch(constants[source])
		} else {
			varying = append(varying, newSamples(card, source, bounds))
		}
	}
	output := newSamples(draft.Output, "", bounds)
	metres := wallMetres / float32(bounds.Dx())
	footprint := [2]float32{metres, metres}
	rim := make([]float32, 0, bounds.Dx()*bounds.Dy())
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			in := job.Incoming
			in.Footprint = footprint
			rim = append(rim, aim(&in, (float64(x)+0.5)/float64(job.Density), (float64(y)+0.5)/float64(job.Density)))
			result := evaluator.Evaluate(&in)
			for _, s := range varying {
				s.add(evaluator.Value(s.source))
			}
			shown := func(i int) float64 { return min(float64(result.Color[i]+result.Emission[i]), 1) }
			output.add(surface.Triple(shown(0), shown(1), shown(2)))
		}
	}
	for _, s := range append(varying, output) {
		pictures[s.card] = s.picture(bounds, rim)
	}
	return pictures
}

// Sample returns the components that a result takes at some hundreds of points, scattered over the wall and the ball.
func Sample(job Job, images map[string]*image.NRGBA, source string) (values []float64) {
	const points, stepX, stepY = 600, 0.7548776662, 0.5698402910
	alone := *job.Graph.Recipe
	alone.Outputs = surface.Outputs{Color: job.Graph.Wire(source)}
	evaluator := surface.Compile(surface.Complete(&alone)).Evaluator(nil, images)
	for i := range points {
		in := job.Incoming
		aim(&in, math.Mod(float64(i)*stepX, 1)*draft.CardWidth, math.Mod(float64(i)*stepY, 1)*draft.ThumbnailHeight)
		evaluator.Evaluate(&in)
		value := evaluator.Value(alone.Outputs.Color)
		values = append(values, value.XYZ[:]...)
	}
	return values
}

// aim sets the inputs for a point of the thumbnail, and returns how bright to draw it: less than 1 in the
// shadow that sets the ball off from the wall.
func aim(in *surface.Inputs, x, y float64) float32 {
	const width, height = draft.CardWidth, draft.ThumbnailHeight
	dx, dy := (x-(width-height/2-2))/ballRadius, (height/2-y)/ballRadius
	fromCentre := math.Sqrt(dx*dx + dy*dy)
	in.View, in.Size = [3]float32{0, 0, 1}, [3]float32{1, 1, 1}
	if fromCentre < 1 {
		dz := math.Sqrt(1 - dx*dx - dy*dy)
		in.Normal = [3]float32{float32(dx), float32(dy), float32(dz)}
		in.LocalPosition = [3]float32{float32(dx / 2), float32(dy / 2), float32(dz / 2)}
		in.UV = [3]float32{float32(0.5 + math.Atan2(dx, dz)/(2*math.Pi)), float32(math.Acos(dy) / math.Pi)}
	} else {
		in.Normal = in.View
		in.LocalPosition = [3]float32{float32((x/width - 0.5) * wallMetres), float32((height/2 - y) / width * wallMetres), 0.37}
		in.UV = [3]float32{float32(x / width), float32(0.5 + (y-height/2)/width)}
	}
	in.LocalNormal, in.WorldPosition = in.Normal, in.LocalPosition
	fromRim := math.Abs(fromCentre-1.03) * ballRadius
	return float32(1 - 0.45*max(1-fromRim/1.2, 0))
}

// samples is one card's values, with the span that they cover.
type samples struct {
	card, source string
	values       [][3]float32
	low, high    float32
	triple       bool
}

func newSamples(card, source string, bounds image.Rectangle) *samples {
	return &samples{card: card, source: source, values: make([][3]float32, 0, bounds.Dx()*bounds.Dy()), low: math.MaxFloat32, high: -math.MaxFloat32}
}

func (s *samples) add(value surface.Value) {
	v := [3]float32{float32(value.XYZ[0]), float32(value.XYZ[1]), float32(value.XYZ[2])}
	for _, x := range v {
		if x < s.low {
			s.low = x
		}
		if x > s.high {
			s.high = x
		}
	}
	s.values, s.triple = append(s.values, v), value.Type == surface.Vec3
}

// picture squeezes values that stray outside 0–1 back in, so that a wave or a position still shows its
// shape, and stretches a number that varies too little to see, such as a height. Triples are shown as colours, and numbers as even greys.
func (s *samples) picture(bounds image.Rectangle, rim []float32) *image.RGBA {
	picture := image.NewRGBA(bounds)
	const faint = 0.05
	low, high := min(s.low, 0), max(s.high, 1)
	if !s.triple && s.low < s.high && s.high-s.low < faint {
		low, high = s.low, s.high
	}
	for i, v := range s.values {
		pixel := picture.Pix[4*i : 4*i+4]
		for channel, x := range v {
			level := (x - low) / (high - low)
			tone := level * 255
			if s.triple {
				tone = float32(srgb.ToByte(level))
			}
			pixel[channel] = uint8(tone * rim[i])
		}
		pixel[3] = 255
	}
	return picture
}

func swatch(value surface.Value) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 1, 1))
	shade := shades.Hue(value.XYZ)
	if value.Type == surface.Float {
		grey := uint8(min(max(value.XYZ[0], 0), 1) * 255)
		shade = [3]uint8{grey, grey, grey}
	}
	picture.Set(0, 0, shades.Opaque(shade))
	return picture
}
