package inspector

import (
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/shades"
	"github.com/atelier/atelier/world/surface"
)

// levelsEditor shows the histogram of a node's input, with handles for its low and high ends and for any gamma between.
type levelsEditor struct {
	*Inspector
	id    string
	input *histogram
}

// hasLevels reports whether a node maps its input from between two fixed numbers.
func hasLevels(g *draft.Graph, id string) bool {
	isNumber := func(port string) bool { return g.Value(draft.Socket{Card: id, Port: port}).Type == surface.Float }
	return g.Link(draft.Socket{Card: id, Port: "a"}).Node != "" && isNumber("low") && isNumber("high")
}

func (in *Inspector) levelsRow(id string) form.Part {
	e := &levelsEditor{Inspector: in, id: id, input: &histogram{inspector: in, socket: draft.Socket{Card: id, Port: "a"}}}
	auto := widgets.NewButton(nil, "Auto", func() { in.state.Apply(e.fit) })
	auto.SetTip("Put the ends at the input's lowest and highest values")
	return form.Beside((&plot{state: in.state, name: "Histogram", height: 68, draw: e.draw, grab: e.grab}).part(), widgets.Gap(4, 0), widgets.Column(0, auto))
}

func (e *levelsEditor) set(g *draft.Graph, port string, x float64) error {
	// Three digits of what the plot spans are more than a hand can place.
	from, to := e.domain()
	digits := math.Pow10(3 - int(math.Floor(math.Log10(to-from))))
	return g.SetValue(draft.Socket{Card: e.id, Port: port}, surface.Number(min(max(math.Round(x*digits)/digits, -surface.MaxValue), surface.MaxValue)))
}

func (e *levelsEditor) fit(g *draft.Graph) error {
	values := e.input.values()
	if len(values) == 0 || values[0] == values[len(values)-1] {
		return errors.New("the input does not vary")
	}
	return errors.Join(e.set(g, "low", values[0]), e.set(g, "high", values[len(values)-1]))
}

// domain is what the plot spans: 0 to 1, and all of the input.
func (e *levelsEditor) domain() (from, to float64) {
	if values := e.input.values(); len(values) > 0 {
		return min(values[0], 0), max(values[len(values)-1], 1)
	}
	return 0, 1
}

// handle is one port, and the input value that it stands at.
type handle struct {
	port string
	at   float64
	grey uint8
}

// handles puts gamma at the input that comes out as middle grey.
func (e *levelsEditor) handles() []handle {
	value := func(port string) surface.Value { return e.state.Graph().Value(draft.Socket{Card: e.id, Port: port}) }
	low, high := value("low").XYZ[0], value("high").XYZ[0]
	handles := []handle{{"low", low, 0}, {"high", high, 255}}
	if gamma := value("gamma"); gamma.Type == surface.Float {
		handles = append(handles, handle{"gamma", low + (high-low)*math.Pow(0.5, gamma.XYZ[0]), 128})
	}
	return handles
}

func (e *levelsEditor) grab(at geom.Point) func(geom.Point) draft.Edit {
	from, to := e.domain()
	inputAt := func(p geom.Point) float64 { return from + min(max(p[0], 0), 1)*(to-from) }
	handles := e.handles()
	held, low, high := handles[0], handles[0].at, handles[1].at
	distance := func(h handle) float64 { return math.Abs(min(max(h.at, from), to) - inputAt(at)) }
	for _, h := range handles {
		if distance(h) < distance(held) {
			held = h
		}
	}
	return func(p geom.Point) draft.Edit {
		return func(g *draft.Graph) error {
			if held.port != "gamma" {
				return e.set(g, held.port, inputAt(p))
			}
			gamma := -math.Log2(min(max((inputAt(p)-low)/(high-low), 0.001), 0.93))
			return g.SetValue(draft.Socket{Card: e.id, Port: held.port}, surface.Number(math.Round(gamma*100)/100))
		}
	}
}

func (e *levelsEditor) draw(picture *image.RGBA, area geom.Rect, scale float64) {
	from, to := e.domain()
	area.Max[1] -= 6 * scale
	e.input.draw(picture, area, from, to, 0.5)
	for _, h := range e.handles() {
		x := min(max((h.at-from)/(to-from), 0), 1)
		foot := pixelOf(area, geom.Point{x, 0}).Add(geom.Point{0, 6 * scale})
		raster.Polyline(picture, []geom.Point{pixelOf(area, geom.Point{x, 1}), foot}, scale, shades.Fade(theme.Adapt(theme.Accent), 0.7))
		raster.Disc(picture, foot, 6*scale, shades.Fade(theme.Adapt(theme.Accent), 1))
		raster.Disc(picture, foot, 4.7*scale, color.NRGBA{R: h.grey, G: h.grey, B: h.grey, A: 255})
	}
}
