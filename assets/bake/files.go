package bake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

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

// Files bakes a recipe and returns the preset's maps, of which color.png and emission.png are sRGB and the rest linear;
// material.glb, which wears them on the tile or the model; and maps.json, which says what they hold.
func Files(ctx context.Context, r *surface.Recipe, o Options) (files map[string][]byte, warnings []string, err error) {
	if err := o.validate(r); err != nil {
		return nil, nil, err
	}
	pieces := piecesOf(&o)
	if err := decodeMaps(pieces); err != nil {
		return nil, nil, err
	}
	// Encoding the maps takes about a quarter of the whole.
	const shadingWork = 3
	job := newJob(r, &o, shadingWork, shadingWork+1)
	baked, err := job.bakePieces(ctx, pieces)
	if err != nil {
		return nil, nil, err
	}
	if baked.highest > baked.lowest && r.Outputs.Occlusion == "" {
		if err := baked.occludeByHeight(ctx, job.texelWidth, o.Seamless); err != nil {
			return nil, nil, err
		}
	}
	if files, err = job.encode(ctx, baked, pieces); err != nil {
		return nil, nil, err
	}
	warnings = slices.Concat(recipeWarnings(r, &o), baked.colorWarnings(), job.warnings)
	if strength := baked.emissionStrength(); strength > 1 {
		warnings = append(warnings, fmt.Sprintf("outputs.emission: HDR values up to %.3[1]g do not fit a PNG, so emission.png is divided by "+
			"%.3[1]g; material.glb restores the strength", strength))
	}
	return files, warnings, nil
}

func (j *job) bakePieces(ctx context.Context, pieces []*piece) (*mapSet, error) {
	if j.Model == nil {
		return j.bakeTile(ctx, pieces[0])
	}
	if j.Unwrap {
		unwrap(pieces, j.Size)
	}
	layout, err := rasterize(ctx, pieces, j.Size)
	if err != nil {
		return nil, err
	}
	if layout.covered == 0 {
		return nil, errors.New("the model has no UVs to bake over: have it unwrapped, or bake a flat tile")
	}
	j.warnings = append(j.warnings, layout.warnings()...)
	return j.shadeFaces(ctx, surface.Compile(j.recipe), layout)
}

func piecesOf(o *Options) []*piece {
	if o.Model == nil {
		return []*piece{newPiece(Target{Mesh: tile(), Matrix: mgl64.Scale3D(o.Tile, o.Tile, o.Tile), Material: o.Material})}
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

func (j *job) encode(ctx context.Context, baked *mapSet, pieces []*piece) (map[string][]byte, error) {
	readers, encoded := baked.readers(), map[string][]byte{}
	// The model shares the maps that glTF would pack in the same way.
	encode := func(file mapFile, bits int) (data []byte, err error) {
		key := fmt.Sprint(file.channels, bits)
		if encoded[key] == nil {
			var channels []func(*wgsl.Texel) uint16
			for _, name := range baked.held(file) {
				channels = append(channels, readers[name])
			}
			encoded[key], err = baked.encodePNG(ctx, channels, bits)
			j.progress.advance(j.Size / (len(j.mapFiles()) + len(glTFFiles)))
		}
		return encoded[key], err
	}
	files, images := map[string][]byte{}, make([]*mesh.Image, len(glTFFiles))
	var err error
	for _, file := range j.mapFiles() {
		if files[file.name], err = encode(file, j.Bits); err != nil {
			return nil, err
		}
	}
	for i, file := range glTFFiles {
		data, err := encode(file, 8)
		if err != nil {
			return nil, err
		}
		// The hash only has to tell the model's images apart.
		images[i] = &mesh.Image{Hash: file.name, Encoded: data}
	}
	var glb bytes.Buffer
	if err := gltf.Write(&glb, bakedModel(baked, images, pieces)); err != nil {
		return nil, err
	}
	files[modelName] = glb.Bytes()
	if files[manifestName], err = j.manifest(baked); err != nil {
		return nil, err
	}
	j.progress.advance(j.progress.total)
	return files, ctx.Err()
}

// held returns a file's channels, less an alpha that is 1 throughout.
func (s *mapSet) held(file mapFile) []channel {
	return slices.DeleteFunc(slices.Clone(file.channels), func(c channel) bool { return c == alpha && !s.seeThrough() })
}

// manifest says what an engine must be told beside the maps.
func (j *job) manifest(baked *mapSet) ([]byte, error) {
	about := struct {
		Preset           Preset               `json:"preset"`
		Normals          Convention           `json:"normals"`
		Tile             float64              `json:"tileMetres,omitzero"`
		Height           [2]float32           `json:"heightMetres"`
		EmissionStrength float32              `json:"emissionStrength"`
		Channels         map[string][]channel `json:"channels"`
		Stretched        map[string]float32   `json:"stretchedPercent,omitempty"`
	}{j.preset(), j.convention(), 0, [2]float32{baked.lowest, baked.highest}, baked.emissionStrength(), map[string][]channel{}, j.stretched}
	if j.Model == nil {
		about.Tile = j.Tile
	}
	for _, file := range j.mapFiles() {
		about.Channels[file.name] = baked.held(file)
	}
	text, err := json.Marshal(about, json.Deterministic(true), jsontext.WithIndent("  "))
	return append(text, '\n'), err
}

// bakedModel returns the pieces as a model with the baked maps.
func bakedModel(baked *mapSet, images []*mesh.Image, pieces []*piece) *mesh.Model {
	model := &mesh.Model{}
	materials := map[*mesh.Material]*mesh.Material{}
	for i, p := range pieces {
		if materials[p.incoming] == nil {
			materials[p.incoming] = baked.material(images, p.incoming)
		}
		model.Nodes = append(model.Nodes, mesh.Node{Parent: -1, Matrix: &p.matrix})
		model.Parts = append(model.Parts, mesh.Part{Name: p.name, Mesh: p.bakedMesh(), Material: materials[p.incoming], Node: i})
	}
	return model
}
