package builder

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/builder/internal/canvas"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
)

// The limits on what a texture script makes the builder hold.
const (
	maxPathPoints = 200_000
	maxSaves      = 1024
	maxTextBytes  = 2048
)

func point(call *vm.Request, first int) canvas.Point {
	return canvas.Point{call.Number(first), call.Number(first + 1)}
}

func (d *drawing) pathFunctions() map[string]vm.Function {
	adding := func(add func(call *vm.Request) (points int)) vm.Function {
		return func(call *vm.Request) error {
			points := add(call)
			call.Spend(points)
			if d.pathPoints += points; d.pathPoints > maxPathPoints {
				return vm.Limit(fmt.Sprintf("a path may have %d points: call beginPath between shapes", maxPathPoints))
			}
			return nil
		}
	}
	arc := func(call *vm.Request, radii canvas.Point, rotation float64, angles int) int {
		backwards := call.Has(angles+2) && call.Bool(angles+2)
		return d.Path.Arc(d.Transform, point(call, 0), radii, rotation, call.Number(angles), call.Number(angles+1), backwards)
	}
	return map[string]vm.Function{
		"beginPath":        func(*vm.Request) error { d.Path, d.pathPoints = nil, 0; return nil },
		"closePath":        func(*vm.Request) error { d.Path.Close(); return nil },
		"moveTo":           adding(func(call *vm.Request) int { d.Path.MoveTo(d.Transform, point(call, 0)); return 1 }),
		"lineTo":           adding(func(call *vm.Request) int { d.Path.LineTo(d.Transform, point(call, 0)); return 1 }),
		"quadraticCurveTo": adding(func(call *vm.Request) int { return d.Path.CurveTo(d.Transform, point(call, 0), point(call, 2)) }),
		"bezierCurveTo": adding(func(call *vm.Request) int {
			return d.Path.CurveTo(d.Transform, point(call, 0), point(call, 2), point(call, 4))
		}),
		"arc":     adding(func(call *vm.Request) int { return arc(call, canvas.Point{call.Number(2), call.Number(2)}, 0, 3) }),
		"ellipse": adding(func(call *vm.Request) int { return arc(call, point(call, 2), call.Number(4), 5) }),
		"rect":    adding(func(call *vm.Request) int { return d.Path.Rect(d.Transform, point(call, 0), point(call, 2), 0) }),
		"roundRect": adding(func(call *vm.Request) int {
			return d.Path.Rect(d.Transform, point(call, 0), point(call, 2), call.Number(4))
		}),
	}
}

func (d *drawing) paintFunctions() map[string]vm.Function {
	rectangle := func(paint func(*canvas.Canvas, canvas.Path)) vm.Function {
		return func(call *vm.Request) error {
			var path canvas.Path
			path.Rect(d.Transform, point(call, 0), point(call, 2), 0)
			paint(d.Canvas, path)
			return nil
		}
	}
	withText := func(use func(call *vm.Request, text string) error) vm.Function {
		return func(call *vm.Request) error {
			text := call.Text(0)
			if len(text) > maxTextBytes {
				return fmt.Errorf("a line of text may have %d bytes", maxTextBytes)
			}
			return use(call, text)
		}
	}
	return map[string]vm.Function{
		"fillRect":   rectangle((*canvas.Canvas).FillPath),
		"strokeRect": rectangle((*canvas.Canvas).StrokePath),
		"clearRect":  rectangle((*canvas.Canvas).ClearPath),
		"fill":       func(call *vm.Request) error { call.Spend(d.pathPoints); d.FillPath(d.Path); return nil },
		"stroke":     func(*vm.Request) error { d.StrokePath(d.Path); return nil },
		"putPixels":  d.putPixels,
		"fillText": withText(func(call *vm.Request, text string) error {
			maxWidth := math.Inf(1)
			if call.Has(3) {
				maxWidth = call.Number(3)
			}
			d.FillText(text, point(call, 1), maxWidth)
			return nil
		}),
		"measureText": withText(func(call *vm.Request, text string) error {
			return call.Return(data.EmptyObject.With("width", data.OfNumber(d.Measure(text))))
		}),
	}
}

func (d *drawing) putPixels(call *vm.Request) error {
	list, at, width := call.Data(0), point(call, 1), call.Number(3)
	var rgba []float64
	for item := range list.Items() {
		if item.Kind() != data.Number {
			return errors.New("the pixels must all be numbers")
		}
		rgba = append(rgba, item.Number())
	}
	if list.Kind() != data.Array || width < 1 || width > product.MaxTextureSide || len(rgba)%(4*int(width)) != 0 {
		return fmt.Errorf("the pixels must be a list of whole rows, of 1 to %d pixels with four numbers each", product.MaxTextureSide)
	}
	if at.Len() < math.MaxInt32 {
		d.PutPixels(rgba, image.Pt(int(math.Floor(at[0])), int(math.Floor(at[1]))), int(width))
	}
	return nil
}

func (d *drawing) stateFunctions() map[string]vm.Function {
	transforming := func(by func(*vm.Request) mgl64.Mat3) vm.Function {
		return func(call *vm.Request) error { d.Transform = d.Transform.Mul3(by(call)); return nil }
	}
	return map[string]vm.Function{
		"translate": transforming(func(call *vm.Request) mgl64.Mat3 { return mgl64.Translate2D(point(call, 0).Elem()) }),
		"scale":     transforming(func(call *vm.Request) mgl64.Mat3 { return mgl64.Scale2D(point(call, 0).Elem()) }),
		"rotate":    transforming(func(call *vm.Request) mgl64.Mat3 { return mgl64.HomogRotate2D(call.Number(0)) }),
		"save": func(call *vm.Request) error {
			if call.Spend(len(d.given)); len(d.saved) == maxSaves {
				return vm.Limit(fmt.Sprintf("it was called %d times without restore", maxSaves))
			}
			d.saved = append(d.saved, savedStyle{d.Style, maps.Clone(d.given)})
			return nil
		},
		"restore": func(*vm.Request) error {
			if last := len(d.saved) - 1; last >= 0 {
				d.Style, d.given, d.saved = d.saved[last].Style, d.saved[last].given, d.saved[:last]
			}
			return nil
		},
	}
}
