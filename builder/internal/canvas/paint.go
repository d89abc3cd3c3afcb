package canvas

import (
	"encoding/hex"
	"fmt"
	"math"
	"regexp"
	"sort"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/colornames"
)

// Color is premultiplied sRGB and alpha, from 0 to 1.
type Color = mgl32.Vec4

// Stop is a colour at a position along a gradient.
type Stop struct {
	At    float64
	Color Color
}

// Paint is one colour, or a gradient through stops in rising order. It spreads from From if it has a Radius.
type Paint struct {
	Stops    []Stop
	From, To Point
	Radius   float64
}

func (p Paint) at(point Point) Color {
	line, along := p.To.Sub(p.From), 0.0
	if point = point.Sub(p.From); p.Radius > 0 {
		along = point.Len() / p.Radius
	} else if line != (Point{}) {
		along = point.Dot(line) / line.Dot(line)
	}
	next := sort.Search(len(p.Stops), func(i int) bool { return p.Stops[i].At > along })
	if next == 0 || next == len(p.Stops) {
		return p.Stops[max(next-1, 0)].Color
	}
	a, b := p.Stops[next-1], p.Stops[next]
	return a.Color.Add(b.Color.Sub(a.Color).Mul(float32((along - a.At) / (b.At - a.At))))
}

func premultiplied(red, green, blue, alpha float64) Color {
	unit := func(x float64) float32 { return float32(min(max(x, 0), 1)) }
	return Color{unit(red), unit(green), unit(blue), 1}.Mul(unit(alpha))
}

const cssNumber = `([-+]?[\d.]+(?:e[-+]?\d+)?)(%|deg)?`

var colorFunction = regexp.MustCompile(`^(rgb|hsl)a?\(\s*` + cssNumber + `[\s,]+` + cssNumber + `[\s,]+` + cssNumber + `(?:[\s,/]+` + cssNumber + `)?\s*\)$`)

// ParseColor reads a CSS colour: a name, three to eight hex digits, rgb() or hsl().
func ParseColor(text string) (Color, error) {
	css := strings.ToLower(strings.TrimSpace(text))
	if named, known := colornames.Map[css]; known || css == "transparent" {
		return Color{float32(named.R), float32(named.G), float32(named.B), float32(named.A)}.Mul(1.0 / 255), nil
	}
	if digits, isHex := strings.CutPrefix(css, "#"); isHex {
		if len(digits) <= 4 {
			var doubled []rune
			for _, digit := range digits {
				doubled = append(doubled, digit, digit)
			}
			digits = string(doubled)
		}
		if b, err := hex.DecodeString(digits + "ff"); err == nil && (len(b) == 4 || len(b) == 5) {
			return premultiplied(float64(b[0])/255, float64(b[1])/255, float64(b[2])/255, float64(b[3])/255), nil
		}
	}
	if color, valid := functionColor(colorFunction.FindStringSubmatch(css)); valid {
		return color, nil
	}
	return Color{}, fmt.Errorf("%.60q is not a colour: write a name, #rrggbb, #rrggbbaa, rgb(…) or hsl(…)", text)
}

func functionColor(match []string) (color Color, valid bool) {
	if match == nil {
		return color, false
	}
	values, wholes := [4]float64{3: 1}, map[string][4]float64{"rgb": {255, 255, 255, 1}, "hsl": {360, 100, 100, 1}}[match[1]]
	for i, whole := range wholes {
		if match[3+2*i] == "%" {
			whole = 100
		}
		if text := match[2+2*i]; text != "" {
			number, err := strconv.ParseFloat(text, 64)
			if err != nil {
				return color, false
			}
			values[i] = number / whole
		}
	}
	if match[1] == "hsl" {
		hue, saturation, lightness := values[0]-math.Floor(values[0]), min(max(values[1], 0), 1), min(max(values[2], 0), 1)
		for i, phase := range [3]float64{0, 8, 4} {
			k := math.Mod(phase+hue*12, 12)
			values[i] = lightness - saturation*min(lightness, 1-lightness)*max(min(k-3, 9-k, 1), -1)
		}
	}
	return premultiplied(values[0], values[1], values[2], values[3]), true
}
