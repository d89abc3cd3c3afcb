package terrain

import "github.com/atelier/atelier/assets/mesh"

// Surroundings returns the land that continues the terrain to the horizon, which an island lacks.
func (g *Mesh) Surroundings() (vertices []mesh.Vertex, indices []uint32) {
	if g.Terrain.Island {
		return nil, nil
	}
	vertices, indices = mesh.Surroundings(float64(g.Terrain.Size), g.Terrain.Cells, func(column, row int) mesh.Vertex { return *g.vertex(column, row) })
	// A lip under the terrain fills the gaps that its coarser levels of detail leave along the border.
	const inset = 0.95
	border, first := uint32(4*g.Terrain.Cells), uint32(len(vertices))
	for i := range border {
		v, next := vertices[i], (i+1)%border
		v.Position[0], v.Position[2] = v.Position[0]*inset, v.Position[2]*inset
		vertices, indices = append(vertices, v), append(indices, first+i, next, i, first+i, first+next, next)
	}
	return vertices, indices
}
