package export

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

var terrainMaterial = &mesh.Material{Name: "terrain", Color: [4]float32{1, 1, 1, 1}, Roughness: 0.95}

var paintNames = [4]string{"grass", "soil", "rock", "sand"}

// addTerrain writes the ground with its plain paints as vertex colours. glTF cannot mix maps, so from the first paint
// that has one, each is a sheet just above the last, whose vertices' alpha is its cover.
func (e *exporter) addTerrain(ctx context.Context, terrain *world.Terrain) error {
	if len(terrain.FoliageLayers()) > 0 {
		e.warn("grass and flowers are left out")
	}
	var materials [len(paintNames)]*mesh.Material
	plain := len(materials)
	for paint := range materials {
		var err error
		if materials[paint], err = e.paintMaterial(ctx, terrain, paint); err != nil {
			return err
		}
		if materials[paint] != nil {
			plain = min(plain, paint)
		}
	}
	ground := terrainMesh(terrain, plain)
	if plain > 0 {
		e.addPart("Terrain", ground, terrainMaterial, mgl64.Ident4())
	}
	for paint := plain; paint < len(materials); paint++ {
		material := materials[paint]
		if material == nil {
			material = paintColor(terrain, paint)
		}
		sheet, name := paintSheet(terrain, ground, paint, e.environment.Terrain.Materials[paint].Tile), "Terrain"
		if paint > 0 {
			name, material.Alpha = "Terrain/"+paintNames[paint], mesh.Blend
		}
		if len(sheet.Indices) > 0 {
			e.addPart(name, sheet, material, mgl64.Ident4())
		}
	}
	return nil
}

func paintColor(terrain *world.Terrain, paint int) *mesh.Material {
	color := terrain.Colors[paint].Linear()
	return &mesh.Material{Name: paintNames[paint], Color: [4]float32{float32(color[0]), float32(color[1]), float32(color[2]), 1}, Roughness: 0.95}
}

// paintMaterial returns a paint's image, or one tile of its recipe. It is nil for a plain paint.
func (e *exporter) paintMaterial(ctx context.Context, terrain *world.Terrain, paint int) (material *mesh.Material, err error) {
	switch source := terrain.Materials.All()[paint]; {
	case source == nil:
	case source.Graph != "":
		return e.bakedTile(ctx, source, paintColor(terrain, paint))
	case source.Image != "":
		material = &mesh.Material{Name: paintNames[paint], Color: [4]float32{1, 1, 1, 1}, Roughness: 1}
		// Projection has reported an image that does not load.
		if picture, missing := e.assets.Image(string(source.Image)); missing == nil {
			material.ColorMap = &mesh.Texture{Image: picture, Transform: [2][3]float32{{1, 0, 0}, {0, 1, 0}}}
			e.dropDamaged(material, string(source.Image))
		}
	}
	return material, nil
}

func (e *exporter) bakedTile(ctx context.Context, source *world.PaintMaterial, incoming *mesh.Material) (*mesh.Material, error) {
	const tileTexels = 512
	square := &mesh.Mesh{Indices: []uint32{0, 2, 3, 0, 3, 1}}
	for _, uv := range [][2]float32{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		square.Vertices = append(square.Vertices, mesh.Vertex{
			Position: [3]float32{uv[0], 0, uv[1]}, Normal: [3]float32{0, 1, 0}, UV: [2][2]float32{uv, uv}, Color: [4]float32{1, 1, 1, 1},
		})
	}
	square.Bounds = mesh.BoundsOf(square.Vertices)
	_, material, warnings, err := bake.Part(ctx, e.environment.Recipes[source.Graph],
		bake.Target{Mesh: square, Matrix: mgl64.Scale3D(source.Tile, source.Tile, source.Tile), Material: incoming},
		bake.Options{Size: tileTexels, Seamless: true, Images: e.recipeImages(source.Graph)})
	if err != nil {
		return nil, err
	}
	for _, warning := range append(warnings, "on the terrain it is one tile of level ground, repeated") {
		e.warn("recipe " + source.Graph + ": " + warning)
	}
	for _, texture := range material.Maps() {
		if *texture != nil {
			(*texture).WrapU, (*texture).WrapV = mesh.Repeat, mesh.Repeat
		}
	}
	material.Name, material.Alpha = source.Graph, mesh.Opaque
	return material, nil
}

// paintSheet returns the triangles of the ground that a paint covers, with UVs that count its tiles. A tile of 0 keeps the ground's.
func paintSheet(terrain *world.Terrain, ground *mesh.Mesh, paint int, tile float32) *mesh.Mesh {
	const lift = 0.004
	side := terrain.Cells + 1
	cover := func(index uint32) float32 {
		if paint == 0 {
			return 1
		}
		return float32(terrain.Paint[paint-1].At(int(index)%side, int(index)/side)) / 255
	}
	sheet, moved := &mesh.Mesh{}, make([]uint32, len(ground.Vertices))
	for triangle := range slices.Chunk(ground.Indices, 3) {
		if cover(triangle[0])+cover(triangle[1])+cover(triangle[2]) == 0 {
			continue
		}
		for _, index := range triangle {
			if moved[index] == 0 {
				v := ground.Vertices[index]
				v.Position[1], v.Color = v.Position[1]+lift*float32(paint), [4]float32{1, 1, 1, cover(index)}
				if tile > 0 {
					v.UV[0] = [2]float32{v.Position[0] / tile, v.Position[2] / tile}
				}
				sheet.Vertices = append(sheet.Vertices, v)
				moved[index] = uint32(len(sheet.Vertices))
			}
			sheet.Indices = append(sheet.Indices, moved[index]-1)
		}
	}
	sheet.Bounds = mesh.BoundsOf(sheet.Vertices)
	return sheet
}

// terrainMesh has the triangles that travelers walk on, and the first few paints as vertex colours.
func terrainMesh(terrain *world.Terrain, paints int) *mesh.Mesh {
	cells, step := terrain.Cells, float32(terrain.Size)/float32(terrain.Cells)
	height := func(column, row int) float32 {
		return float32(terrain.Heights.At(min(max(column, 0), cells), min(max(row, 0), cells))) / 100
	}
	ground := &mesh.Mesh{}
	for row := range cells + 1 {
		for column := range cells + 1 {
			uv := [2]float32{float32(column) / float32(cells), float32(row) / float32(cells)}
			ground.Vertices = append(ground.Vertices, mesh.Vertex{
				Position: [3]float32{float32(column-cells/2) * step, height(column, row), float32(row-cells/2) * step},
				Normal:   mgl32.Vec3{height(column-1, row) - height(column+1, row), 2 * step, height(column, row-1) - height(column, row+1)}.Normalize(),
				UV:       [2][2]float32{uv, uv},
				Color:    paintAt(terrain, paints, column, row),
			})
			if row < cells && column < cells {
				low, next := uint32(row*(cells+1)+column), uint32((row+1)*(cells+1)+column)
				ground.Indices = append(ground.Indices, low, next, next+1, low, next+1, low+1)
			}
		}
	}
	ground.Bounds = mesh.BoundsOf(ground.Vertices)
	return ground
}

func paintAt(terrain *world.Terrain, paints, column, row int) [4]float32 {
	color := mgl64.Vec3(terrain.Colors[0].Linear())
	for i, paint := range terrain.Paint[:max(paints-1, 0)] {
		cover := float64(paint.At(column, row)) / 255
		color = color.Mul(1 - cover).Add(mgl64.Vec3(terrain.Colors[i+1].Linear()).Mul(cover))
	}
	return [4]float32{float32(color[0]), float32(color[1]), float32(color[2]), 1}
}
