package builder

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/builder/internal/canvas"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
)

// initialSettings is what a script reads before it has assigned anything. It spells the style of a new canvas.
var initialSettings = map[string]data.Value{
	"fillStyle": data.OfString("#000000"), "strokeStyle": data.OfString("#000000"), "lineWidth": data.OfNumber(1), "globalAlpha": data.OfNumber(1),
	"lineCap": data.OfString("butt"), "lineJoin": data.OfString("miter"), "globalCompositeOperation": data.OfString(string(canvas.Over)),
	"font": data.OfString("10px sans-serif"), "textAlign": data.OfString("left"), "textBaseline": data.OfString("alphabetic"), "wrap": data.Value(data.False),
}

func (d *drawing) settingFunctions() map[string]vm.Function {
	functions := map[string]vm.Function{
		"width":   func(call *vm.Request) error { return call.ReturnNumber(float64(d.Size().X)) },
		"height":  func(call *vm.Request) error { return call.ReturnNumber(float64(d.Size().Y)) },
		"width=":  func(call *vm.Request) error { return d.resize(call.Number(0), float64(d.Size().Y)) },
		"height=": func(call *vm.Request) error { return d.resize(float64(d.Size().X), call.Number(0)) },
	}
	for name, set := range d.setters() {
		functions[name] = func(call *vm.Request) error { return call.Return(d.given[name]) }
		functions[name+"="] = func(call *vm.Request) error {
			const longest = 8 << 10
			value := call.Data(0)
			if len(value) > longest {
				return fmt.Errorf("a setting may have %d KiB", longest>>10)
			}
			err := set(call)
			if err == nil {
				d.given[name] = value
			}
			return err
		}
	}
	return functions
}

func (d *drawing) setters() map[string]vm.Function {
	return map[string]vm.Function{
		"fillStyle":   func(call *vm.Request) error { return setPaint(&d.Fill, call.Data(0)) },
		"strokeStyle": func(call *vm.Request) error { return setPaint(&d.Stroke, call.Data(0)) },
		"lineWidth":   func(call *vm.Request) error { d.LineWidth = max(call.Number(0), 0); return nil },
		"globalAlpha": func(call *vm.Request) error { d.Alpha = min(max(call.Number(0), 0), 1); return nil },
		"wrap":        func(call *vm.Request) error { d.Wrap = call.Bool(0); return nil },
		"lineCap":     func(call *vm.Request) error { return setWord(&d.LineCap, call, "butt", "round", "square") },
		"lineJoin":    func(call *vm.Request) error { return setWord(&d.LineJoin, call, "miter", "round", "bevel") },
		"textAlign":   func(call *vm.Request) error { return setWord(&d.Align, call, "left", "center", "right") },
		"textBaseline": func(call *vm.Request) error {
			return setWord(&d.Baseline, call, "alphabetic", "middle", "top", "bottom")
		},
		"globalCompositeOperation": func(call *vm.Request) error {
			return setWord(&d.Blend, call, canvas.Over, canvas.Erase, canvas.Atop, canvas.Multiply, canvas.Lighter)
		},
		"font": func(call *vm.Request) error {
			font, err := canvas.ParseFont(call.Text(0))
			if err == nil {
				d.Font = font
			}
			return err
		},
	}
}

func (d *drawing) resize(width, height float64) error {
	if min(width, height) < 1 || max(width, height) > product.MaxTextureSide {
		return fmt.Errorf("a side must have from 1 to %d pixels", product.MaxTextureSide)
	}
	d.Resize(image.Pt(int(width), int(height)))
	return nil
}

func setWord[Word ~string](setting *Word, call *vm.Request, words ...Word) error {
	word := Word(call.Text(0))
	if !slices.Contains(words, word) {
		return fmt.Errorf("%.60q is not one of %s", word, strings.Trim(fmt.Sprintf("%q", words), "[]"))
	}
	*setting = word
	return nil
}

var errGradient = errors.New("it must be a colour, {from, to, stops} or {center, radius, stops}, where a stop is [position, colour]")

func setPaint(paint *canvas.Paint, value data.Value) error {
	if value.Kind() == data.String {
		color, err := canvas.ParseColor(value.Text())
		if err == nil {
			*paint = canvas.Paint{Stops: []canvas.Stop{{Color: color}}}
		}
		return err
	}
	var given struct {
		From   *canvas.Point   `json:"from"`
		To     *canvas.Point   `json:"to"`
		Center *canvas.Point   `json:"center"`
		Radius float64         `json:"radius"`
		Stops  [][2]data.Value `json:"stops"`
	}
	var gradient canvas.Paint
	switch err := json.Unmarshal(value.JSON(), &given); {
	case err != nil || len(given.Stops) == 0:
		return errGradient
	case given.Center != nil && given.Radius > 0:
		gradient.From, gradient.Radius = *given.Center, given.Radius
	case given.From != nil && given.To != nil:
		gradient.From, gradient.To = *given.From, *given.To
	default:
		return errGradient
	}
	for _, stop := range given.Stops {
		if stop[0].Kind() != data.Number || stop[1].Kind() != data.String {
			return errGradient
		}
		color, err := canvas.ParseColor(stop[1].Text())
		if err != nil {
			return err
		}
		gradient.Stops = append(gradient.Stops, canvas.Stop{At: stop[0].Number(), Color: color})
	}
	slices.SortStableFunc(gradient.Stops, func(a, b canvas.Stop) int { return cmp.Compare(a.At, b.At) })
	*paint = gradient
	return nil
}
