package graphview

import (
	"image"
	"image/color"
	"slices"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/shades"
)

// knot is all that decides the picture of a reroute point.
type knot struct {
	color         color.NRGBA
	selected, lit bool
	density       float64
}

// sourceOf returns what the wires through a reroute point come from.
func (v *View) sourceOf(reroute string) string {
	graph := v.state.Graph()
	return graph.Link(graph.Layout.Reroute(reroute).Sockets[0]).Wire()
}

func (v *View) rerouteStamps() []stamp {
	var stamps []stamp
	kept := map[knot]*image.RGBA{}
	for _, r := range v.state.Graph().Layout.Reroutes {
		k := knot{v.wireColor(v.sourceOf(r.ID)), v.state.Selected(r.ID), v.marks.hover == target{kind: onBranch, item: r.ID}, v.camera.density()}
		if kept[k] == nil {
			if kept[k] = v.knots[k]; kept[k] == nil {
				kept[k] = k.draw(&v.palette)
			}
		}
		stamps = append(stamps, stamp{kept[k], pixelOf(r.At.Times(k.density))})
	}
	v.knots = kept
	return stamps
}

func (k knot) draw(colors *palette) *image.RGBA {
	point := draft.Reroute{}
	body, edge, radius := point.Rect().Times(k.density), shades.Blend(k.color, colors.ground, 0.3), max(portRadius*k.density, 2)
	if k.selected {
		edge = colors.accent
	}
	if k.lit {
		radius *= 1.35
	}
	picture := image.NewRGBA(raster.Pixels(body.Grown(radius + 2)))
	raster.Fill(picture, body, body.Size()[1]/2, shades.Blend(k.color, colors.card, 0.7))
	raster.Outline(picture, body, body.Size()[1]/2, max(1.5*k.density, 1), edge)
	raster.Disc(picture, point.Exit().Times(k.density), radius, k.color)
	return picture
}

func (v *View) rerouteAt(p geom.Point) target {
	reach := min(wireReach/min(v.camera.zoom, 1), draft.RerouteWidth/2)
	for _, r := range slices.Backward(v.state.Graph().Layout.Reroutes) {
		switch {
		case r.Exit().Distance(p) < reach+2:
			return target{kind: onBranch, item: r.ID}
		case r.Rect().Grown(reach).Contains(p):
			return target{kind: onReroute, item: r.ID}
		}
	}
	return target{}
}

// wireColor is the colour of the wires that leave a source.
func (v *View) wireColor(source string) color.NRGBA {
	return TypeColor(draft.TypeOf(v.state.Draft().Analysis(), source))
}
