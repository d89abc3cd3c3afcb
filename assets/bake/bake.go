// Package bake turns a recipe into texture maps and a glTF material, on a GPU or on every core.
package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

// The default and the largest width of the square maps.
const (
	DefaultSize = 1024
	MaxSize     = 8192
)

// The least and the greatest width of a flat tile, in metres.
const (
	MinTile = 0.01
	MaxTile = 1000.0
)

// Options says how to bake. The zero Options bakes a flat tile at the default size.
type Options struct {
	Size int
	// Tile is the width of a flat tile in metres. Zero is 1.
	Tile float64
	// Seamless makes a flat tile repeat, by rounding its patterns' frequencies to whole repeats.
	Seamless bool
	Preset   Preset
	Normals  Convention
	// Bits is 8 or 16, for each channel of the PNG files. Zero is 8.
	Bits int
	// GPU, when set, evaluates the recipe. If it fails, the processor does, with a warning.
	GPU wgsl.Device
	// Model is baked over its own UVs, in its rest pose. Without one, the tile is a square facing +Z.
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
	o.Size, o.Tile, o.Bits = cmp.Or(o.Size, DefaultSize), cmp.Or(o.Tile, 1), cmp.Or(o.Bits, 8)
	switch {
	case r.Kind == surface.LookKind:
		return errors.New("a look is for a picture, and cannot be baked")
	case !(o.Tile >= MinTile && o.Tile <= MaxTile):
		return fmt.Errorf("the tile must be from %g to %g metres wide, not %g", MinTile, MaxTile, o.Tile)
	case o.Bits != 8 && o.Bits != 16:
		return fmt.Errorf("a channel has 8 or 16 bits, not %d", o.Bits)
	case packed[o.preset()] == nil:
		return fmt.Errorf("there is no preset %q", o.Preset)
	case o.convention() != OpenGL && o.convention() != DirectX:
		return fmt.Errorf("there is no normal convention %q", o.Normals)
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
// those for the model, the tile and the files do not apply, and Seamless suits only a flat square.
func Part(ctx context.Context, r *surface.Recipe, target Target, o Options) (*mesh.Mesh, *mesh.Material, []string, error) {
	o.Model = nil
	if err := o.validate(r); err != nil {
		return nil, nil, nil, err
	}
	pieces := []*piece{newPiece(target)}
	if err := decodeMaps(pieces); err != nil {
		return nil, nil, nil, err
	}
	job := newJob(r, &o, 1, 1)
	baked, err := job.bakePart(ctx, pieces)
	if err != nil {
		return nil, nil, nil, err
	}
	material := baked.material(baked.images(), pieces[0].incoming)
	if r.Outputs.Height == "" && r.Outputs.Normal == "" && pieces[0].incoming.NormalMap == nil {
		material.NormalMap = nil
	}
	if baked.peakEmission == 0 {
		material.EmissionMap, material.Emission = nil, [3]float32{}
	}
	return pieces[0].bakedMesh(), material, slices.Concat(recipeWarnings(r, &o), baked.colorWarnings(), job.warnings), nil
}

func (j *job) bakePart(ctx context.Context, pieces []*piece) (*mapSet, error) {
	if j.Seamless {
		return j.bakeTile(ctx, pieces[0])
	}
	layout, err := rasterize(ctx, pieces, j.Size)
	if err == nil && (layout.overlaps() || layout.covered == 0) {
		unwrap(pieces, j.Size)
		layout, err = rasterize(ctx, pieces, j.Size)
	}
	if err != nil {
		return nil, err
	}
	return j.shadeFaces(ctx, surface.Compile(j.recipe), layout)
}

// recipeWarnings says what a recipe does that still maps cannot.
func recipeWarnings(r *surface.Recipe, o *Options) []string {
	var warnings []string
	for node := range r.AllNodes() {
		switch {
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
