// Package bake turns a recipe into texture maps and a glTF material, on every core and with no GPU.
package bake

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world/surface"
)

// The default and the largest width of the square maps.
const (
	DefaultSize = 1024
	MaxSize     = 8192
)

// Options says how to bake. The zero Options bakes a flat tile at the default size.
type Options struct {
	Size int
	// Seamless makes a flat tile repeat, by fading its right and bottom edges into the opposite ones.
	Seamless bool
	// Model is baked over its own UVs, in its rest pose. Without one, the tile is a square metre facing +Z.
	Model *mesh.Model
	// Scale stretches the model, so that patterns have the size that they have on an object of that scale. Zero is none.
	Scale mgl64.Vec3
	// Unwrap lays the model out afresh, for one whose UVs overlap or are missing. The maps then fit only the baked GLB.
	Unwrap bool
	// Material is the incoming surface of a flat tile; nil means plain white.
	Material *mesh.Material
	// Time is the moment at which an animated recipe is frozen, in seconds.
	Time       float64
	Parameters map[string]surface.Value
	// Images holds the pictures that the recipe names.
	Images map[string]*image.NRGBA
	// Progress, when set, is called by one goroutine at a time.
	Progress func(done, total int)
}

// Target is a mesh as it stands in a place.
type Target struct {
	Mesh   *mesh.Mesh
	Matrix mgl64.Mat4
	// Material is the incoming surface; nil means plain white.
	Material *mesh.Material
}

func (o *Options) validate(r *surface.Recipe) error {
	if o.Size == 0 {
		o.Size = DefaultSize
	}
	switch {
	case o.Size < 1 || o.Size > MaxSize:
		return fmt.Errorf("the size must be from 1 to %d, not %d", MaxSize, o.Size)
	case o.Seamless && o.Model != nil:
		return errors.New("only a flat tile can be seamless: a model's maps follow its UVs")
	case math.IsNaN(o.Time) || math.IsInf(o.Time, 0):
		return errors.New("the time must be a finite number")
	}
	return append(surface.Validate(r), r.CheckOverrides(o.Parameters).Under("parameters")...).Err()
}

// Part bakes a recipe over one mesh. It returns a copy of the mesh whose first UVs fit the maps, laid out
// afresh if the mesh's own overlap or are missing, and the material to draw it with. Of the options,
// Model, Scale, Unwrap and Material do not apply, and Seamless suits only a flat square.
func Part(ctx context.Context, r *surface.Recipe, target Target, o Options) (*mesh.Mesh, *mesh.Material, []string, error) {
	o.Model = nil
	if err := o.validate(r); err != nil {
		return nil, nil, nil, err
	}
	pieces := []*piece{newPiece(target)}
	if err := decodeMaps(pieces); err != nil {
		return nil, nil, nil, err
	}
	layout, err := rasterize(ctx, pieces, o.Size)
	if err == nil && (layout.overlaps() || layout.covered == 0) {
		unwrap(pieces, o.Size)
		layout, err = rasterize(ctx, pieces, o.Size)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	bar := progress{report: o.Progress, total: o.Size}
	baked, err := shade(ctx, r, layout, &o, func() { bar.advance(1) })
	if err != nil {
		return nil, nil, nil, err
	}
	material := baked.material(pieces[0].incoming)
	if r.Outputs.Height == "" && pieces[0].incoming.NormalMap == nil {
		material.NormalMap = nil
	}
	if baked.peakEmission == 0 {
		material.EmissionMap, material.Emission = nil, [3]float32{}
	}
	return pieces[0].bakedMesh(), material, append(recipeWarnings(r, &o), baked.colorWarnings()...), nil
}

// recipeWarnings says what a recipe does that still maps cannot.
func recipeWarnings(r *surface.Recipe, o *Options) []string {
	var warnings []string
	for i := range r.Nodes {
		switch node := &r.Nodes[i]; {
		case node.Source == "time":
			warnings = append(warnings, fmt.Sprintf("nodes.%s: time cannot be baked; the maps show the surface at %g s", node.ID, o.Time))
		case node.Source == "view" || node.Op == "fresnel":
			warnings = append(warnings, fmt.Sprintf("nodes.%s: the view direction cannot be baked; the maps show the surface seen head-on", node.ID))
		case node.Path != "" && o.Images[string(node.Path)] == nil:
			warnings = append(warnings, fmt.Sprintf("nodes.%s: the image %q is missing, and is baked as white", node.ID, node.Path))
		}
	}
	if r.Outputs.Offset != "" {
		warnings = append(warnings, "outputs.offset: moving vertices cannot be baked into maps, and is left out")
	}
	return warnings
}
