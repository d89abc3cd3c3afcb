package bake

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

var (
	white = [4]float32{1, 1, 1, 1}
	plain = &mesh.Material{Name: "recipe", Color: white, Roughness: 0.8}
)

// piece is one mesh being baked.
type piece struct {
	name         string
	local, world *mesh.Mesh
	matrix       mgl64.Mat4
	size         [3]float32
	incoming     *mesh.Material
	// chart places each vertex on the maps.
	chart []mgl32.Vec2
}

func newPiece(target Target) *piece {
	p := &piece{name: "tile", local: target.Mesh, world: target.Mesh.Transformed(target.Matrix), matrix: target.Matrix, incoming: target.Material}
	if p.incoming == nil {
		p.incoming = plain
	}
	for axis := range p.size {
		p.size[axis] = float32(target.Matrix.Col(axis).Vec3().Len())
	}
	for _, vertex := range p.local.Vertices {
		p.chart = append(p.chart, vertex.UV[0])
	}
	return p
}

// decodeMaps gives the pieces materials whose maps can be sampled, decoding each image once.
func decodeMaps(pieces []*piece) error {
	images, materials := map[*mesh.Image]*image.NRGBA{}, map[*mesh.Material]*mesh.Material{}
	decode := func(picture *mesh.Image) (pixels *image.NRGBA, err error) {
		if images[picture] == nil {
			images[picture], err = picture.Decode()
		}
		return images[picture], err
	}
	for _, p := range pieces {
		if materials[p.incoming] == nil {
			decoded, err := p.incoming.Decoded(decode)
			if err != nil {
				return fmt.Errorf("a texture of %s: %w", p.name, err)
			}
			materials[p.incoming] = decoded
		}
		p.incoming = materials[p.incoming]
	}
	return nil
}

// bakedMesh has the chart as its first UVs, and as its second those of the occlusion map, which is kept
// as it is. Its vertex colours are white, since the colour map now holds them.
func (p *piece) bakedMesh() *mesh.Mesh {
	baked := *p.local
	// The baked normal map follows the chart, not the tangents that the mesh came with.
	baked.Vertices, baked.Tangents = slices.Clone(baked.Vertices), nil
	for i := range baked.Vertices {
		vertex := &baked.Vertices[i]
		if occlusion := p.incoming.OcclusionMap; occlusion != nil {
			vertex.UV[1] = vertex.UV[occlusion.UVSet]
		}
		vertex.UV[0], vertex.Color = p.chart[i], white
	}
	return &baked
}
