// Command paint paints the sprays that the ready-made generators put on their leaf cards. They are grey, to be
// tinted, and each grows up from the middle of the foot of its quarter of the picture.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	side = 256
	// fine is how many samples lie along a pixel.
	fine = 3
	// gapAlpha is below the cutoff. It keeps the average above it, so that a far tree does not lose its leaves.
	gapAlpha = 0.22
)

type point = mgl64.Vec2

// spray holds a shade for each sample of the unit square, whose Y is up. Zero is a gap.
type spray struct {
	shades [side * fine][side * fine]float64
	*rand.Rand
}

func (s *spray) between(low, high float64) float64 { return low + (high-low)*s.Float64() }

func heading(angle float64) point { return point{math.Sin(angle), math.Cos(angle)} }

// stroke paints a shape that is given by its half width and its shade at each share of its length.
func (s *spray) stroke(from point, angle, length float64, half func(along float64) float64, shade func(along, across float64) float64) {
	way, centre := heading(angle), from.Add(heading(angle).Mul(length/2))
	if tip := from.Add(way.Mul(length)); min(tip[0], 1-tip[0], tip[1], 1-tip[1]) < 0.015 {
		return
	}
	span := func(axis int) (int, int) {
		return max(int((centre[axis]-length)*side*fine), 0), min(int((centre[axis]+length)*side*fine), side*fine)
	}
	left, right := span(0)
	for y, top := span(1); y < top; y++ {
		for x := left; x < right; x++ {
			offset := point{float64(x), float64(y)}.Mul(1.0 / (side * fine)).Sub(from)
			along, across := offset.Dot(way)/length, offset[0]*way[1]-offset[1]*way[0]
			if along > 0 && along < 1 && math.Abs(across) < half(along) {
				s.shades[y][x] = shade(along, across/half(along))
			}
		}
	}
}

func (s *spray) line(from point, angle, length, width, shade float64) {
	s.stroke(from, angle, length, func(t float64) float64 { return width * (1 - 0.6*t) / 2 }, func(t, _ float64) float64 { return shade * (0.85 + 0.15*t) })
}

func (s *spray) leaf(from point, angle, length, lobes, tone float64) {
	s.stroke(from, angle, length,
		func(t float64) float64 {
			return length * 0.33 * math.Pow(math.Sin(math.Pi*math.Pow(t, 0.8)), 0.85) * (1 - lobes*(1-math.Abs(math.Sin(t*13))))
		},
		func(t, across float64) float64 { return tone * (0.84 + 0.11*t + math.Copysign(0.05, across)) })
}

func (s *spray) blossom(centre point, radius, tone float64) {
	turn := s.between(0, 7)
	for petal := range 5 {
		s.stroke(centre, turn+float64(petal)*2*math.Pi/5, radius,
			func(t float64) float64 { return radius * 0.42 * math.Sqrt(math.Sin(math.Pi*t*t)) },
			func(t, _ float64) float64 { return tone * (0.7 + 0.3*math.Sqrt(t)) })
	}
}

// twigs paints a stem with side shoots, and calls grow along each: first for a dark layer, then for a light one.
func (s *spray) twigs(pitch float64, grow func(at point, angle, tone float64)) {
	for layer, tone := range []float64{0.74, 0.95} {
		for i := range 9 {
			from, angle, length := point{0.5, 0.02}, 0.0, 0.82
			if i < 8 {
				rise := float64(i/2) + float64(layer)/2
				from[1], angle, length = 0.1+0.15*rise, float64(i%2*2-1)*(1.05-0.1*rise+s.between(-0.1, 0.1)), 0.3+0.1*math.Sin(rise)
			}
			s.line(from, angle, length, 0.012, 0.36)
			for at, turn := 0.14, 0.85; at < length+pitch/2; at, turn = at+pitch, -turn {
				grow(from.Add(heading(angle).Mul(min(at, length))), angle+turn*s.between(0.3, 1.2), tone*s.between(0.82, 1.05))
			}
		}
	}
}

func (s *spray) bough() {
	needles := func(from point, angle, length, tone float64) {
		s.line(from, angle, length, 0.014, 0.4)
		for at, turn := 0.0, 0.6; at < length; at, turn = at+0.006, -turn {
			s.line(from.Add(heading(angle).Mul(at)), angle+turn*s.between(0.5, 1.4), s.between(0.045, 0.075), 0.012, tone*s.between(0.75, 1)*(0.75+0.25*at/length))
		}
	}
	for i := range 20 {
		rise := float64(i) / 20
		length := 0.52 * math.Sin(math.Pi*(0.22+0.72*rise)) * s.between(0.85, 1)
		needles(point{0.5, 0.04 + 0.78*rise}, float64(i%2*2-1)*s.between(0.75, 0.95), length, s.between(0.85, 1))
	}
	needles(point{0.5, 0.02}, 0, 0.9, 1)
}

func (s *spray) pixel(x, y int) color.NRGBA {
	// The gaps have a middling shade, so that filtering darkens no edge.
	shade, cover := 0.0, 0.0
	for i := range fine * fine {
		if sample := s.shades[(side-1-y)*fine+i/fine][x*fine+i%fine]; sample > 0 {
			shade, cover = shade+sample, cover+1
		} else {
			shade += 0.72
		}
	}
	cover /= fine * fine
	inside := mgl64.Clamp((0.62-math.Hypot(float64(x)/side-0.5, float64(y)/side-0.5))*8, 0, 1)
	grey := uint8(255 * min(shade/(fine*fine), 1))
	return color.NRGBA{grey, grey, grey, uint8(255 * max(cover, gapAlpha*inside))}
}

func main() {
	picture := image.NewNRGBA(image.Rect(0, 0, 2*side, 2*side))
	for i, paint := range []func(*spray){
		func(s *spray) {
			s.twigs(0.085, func(at point, angle, tone float64) { s.leaf(at, angle, s.between(0.14, 0.19), 0.4, tone) })
		},
		func(s *spray) {
			s.twigs(0.048, func(at point, angle, tone float64) { s.leaf(at, angle, s.between(0.09, 0.13), 0, tone) })
		},
		(*spray).bough,
		func(s *spray) {
			s.twigs(0.07, func(at point, angle, tone float64) {
				s.blossom(at.Add(heading(angle).Mul(0.04)), s.between(0.05, 0.065), tone*1.08)
			})
		},
	} {
		s := &spray{Rand: rand.New(rand.NewPCG(1, uint64(i)))}
		paint(s)
		for at := range side * side {
			picture.SetNRGBA(i%2*side+at%side, i/2*side+at/side, s.pixel(at%side, at/side))
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], file.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}
