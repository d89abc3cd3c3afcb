package bake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/sync/errgroup"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/world/surface"
)

const modelName = "material.glb"

var mapNames = [...]string{"color.png", "metallic-roughness.png", "emission.png", "normal.png"}

// FileNames lists the files that a bake makes.
func FileNames() []string { return append(mapNames[:], modelName) }

// Write bakes a recipe into a folder, as Files names them. If it fails or is cancelled, it writes nothing.
func Write(ctx context.Context, folder string, r *surface.Recipe, o Options) (warnings []string, err error) {
	contents, warnings, err := Files(ctx, r, o)
	if err != nil {
		return nil, err
	}
	var files []atomicfile.File
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		files = append(files, atomicfile.File{Name: name, Data: contents[name]})
	}
	return warnings, atomicfile.WriteAll(folder, files)
}

// Files bakes a recipe and returns color.png and emission.png, which are sRGB, metallic-roughness.png and
// normal.png, which are linear, and material.glb, which holds them all on the tile or the model.
func Files(ctx context.Context, r *surface.Recipe, o Options) (files map[string][]byte, warnings []string, err error) {
	if err := o.validate(r); err != nil {
		return nil, nil, err
	}
	pieces := piecesOf(&o)
	if err := decodeMaps(pieces); err != nil {
		return nil, nil, err
	}
	if o.Unwrap && o.Model != nil {
		unwrap(pieces, o.Size)
	}
	layout, err := rasterize(ctx, pieces, o.Size)
	if err != nil {
		return nil, nil, err
	}
	if layout.covered == 0 {
		return nil, nil, errors.New("the model has no UVs to bake over: have it unwrapped, or bake a flat tile")
	}
	// Encoding one map takes roughly an eighth of the time that shading does.
	const rowWork, mapCount = 8, len(mapSet{}.images)
	bar := progress{report: o.Progress, total: (rowWork + mapCount) * o.Size}
	baked, err := shade(ctx, r, layout, &o, func() { bar.advance(rowWork) })
	if err != nil {
		return nil, nil, err
	}
	if files, err = encode(ctx, baked, pieces, func() { bar.advance(o.Size) }); err != nil {
		return nil, nil, err
	}
	warnings = slices.Concat(recipeWarnings(r, &o), baked.colorWarnings(), layout.warnings())
	if baked.peakEmission > 1 {
		warnings = append(warnings, fmt.Sprintf("outputs.emission: HDR values up to %.3[1]g do not fit a PNG, so emission.png is divided by "+
			"%.3[1]g; material.glb restores the strength", baked.peakEmission))
	}
	return files, warnings, nil
}

func piecesOf(o *Options) []*piece {
	if o.Model == nil {
		return []*piece{newPiece(Target{Mesh: tile(), Matrix: mgl64.Ident4(), Material: o.Material})}
	}
	var pieces []*piece
	for i, pose := range o.Model.Pose("", 0) {
		if o.Scale != (mgl64.Vec3{}) {
			pose = pose.Under(mgl64.Scale3D(o.Scale.Elem()))
		}
		part := o.Model.Parts[i]
		shape := part.Mesh
		if pose.Mirrored {
			shape = shape.Mirrored()
		}
		next := newPiece(Target{Mesh: shape.Skinned(pose.Palette), Matrix: pose.Matrix, Material: part.Material})
		next.name = part.Name
		pieces = append(pieces, next)
	}
	return pieces
}

func tile() *mesh.Mesh {
	square := &mesh.Mesh{Indices: []uint32{0, 2, 3, 0, 3, 1}}
	for _, uv := range [][2]float32{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		square.Vertices = append(square.Vertices, mesh.Vertex{
			Position: [3]float32{uv[0] - 0.5, 0.5 - uv[1], 0}, Normal: [3]float32{0, 0, 1}, UV: [2][2]float32{uv, uv}, Color: white,
		})
	}
	square.Bounds = mesh.BoundsOf(square.Vertices)
	return square
}

func encode(ctx context.Context, baked *mapSet, pieces []*piece, encoded func()) (map[string][]byte, error) {
	var group errgroup.Group
	for _, picture := range baked.images {
		group.Go(func() error {
			file := cancellable{cancelled: ctx.Err}
			err := png.Encode(&file, picture.Pixels)
			picture.Encoded = file.written.Bytes()
			encoded()
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var glb bytes.Buffer
	if err := gltf.Write(&glb, bakedModel(baked, pieces)); err != nil {
		return nil, err
	}
	files := map[string][]byte{modelName: glb.Bytes()}
	for i, name := range mapNames {
		files[name] = baked.images[i].Encoded
	}
	return files, ctx.Err()
}

// cancellable is a buffer that lets a long encoding be interrupted.
type cancellable struct {
	cancelled func() error
	written   bytes.Buffer
}

func (c *cancellable) Write(data []byte) (int, error) {
	if err := c.cancelled(); err != nil {
		return 0, err
	}
	return c.written.Write(data)
}

// bakedModel returns the pieces as a model with the baked maps.
func bakedModel(baked *mapSet, pieces []*piece) *mesh.Model {
	model := &mesh.Model{}
	materials := map[*mesh.Material]*mesh.Material{}
	for i, p := range pieces {
		if materials[p.incoming] == nil {
			materials[p.incoming] = baked.material(p.incoming)
		}
		model.Nodes = append(model.Nodes, mesh.Node{Parent: -1, Matrix: &p.matrix})
		model.Parts = append(model.Parts, mesh.Part{Name: p.name, Mesh: p.bakedMesh(), Material: materials[p.incoming], Node: i})
	}
	return model
}
