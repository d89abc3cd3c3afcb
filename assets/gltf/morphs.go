package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
)

// maxWeight keeps a morphed mesh finite.
const maxWeight = 1e4

const targetNamesKey = "targetNames"

// restWeights returns one weight for each morph target of a node's mesh: the node's own, or else the mesh's.
func (r *reader) restWeights(source node) ([]float32, error) {
	shape, path, err := entry(r.doc.Meshes, "meshes", *source.Mesh)
	if err != nil {
		return nil, err
	}
	count := 0
	for _, part := range shape.Primitives {
		count = max(count, len(part.Targets))
	}
	switch {
	case count == 0:
		return nil, nil
	case count > mesh.MaxTargets:
		return nil, fault(path, "has more than the limit of %d morph targets", mesh.MaxTargets)
	}
	if err := r.budget.numbers.spend(count); err != nil {
		return nil, err
	}
	weights := make([]float32, count)
	copy(weights, shape.Weights)
	copy(weights, source.Weights)
	for i, weight := range weights {
		weights[i] = mgl32.Clamp(weight, -maxWeight, maxWeight)
	}
	return weights, nil
}

// targets returns a mesh's morph targets with only their names.
func (g *geometry) targets(count int) []mesh.Target {
	extras, _ := g.Extras.(map[string]any)
	listed, _ := extras[targetNamesKey].([]any)
	targets := make([]mesh.Target, count)
	for i := range targets {
		if targets[i].Name = fmt.Sprint("Target ", i+1); i < len(listed) {
			targets[i].Name = fmt.Sprint(listed[i])
		}
	}
	return targets
}

// addTargets keeps only the offsets that move something, since most targets touch a small part of a mesh.
func (r *reader) addTargets(shape *mesh.Mesh, stored []attributes, targets []mesh.Target, path string) error {
	if len(stored) == 0 {
		return nil
	}
	shape.Targets, shape.Offsets = targets, make([][]mesh.Offset, len(shape.Vertices))
	for index, target := range stored {
		if target.Tangent != nil {
			r.warn("the tangents of morph targets are left out; their positions and normals are kept")
		}
		positions, err := r.offsets(target.Position, len(shape.Vertices), path)
		if err != nil {
			return err
		}
		normals, err := r.offsets(target.Normal, len(shape.Vertices), path)
		if err != nil {
			return err
		}
		for i := range shape.Vertices {
			offset := mesh.Offset{Target: int32(index), Position: positions(i), Normal: normals(i)}
			if negligible(offset) {
				continue
			}
			if err := r.budget.offsets.spend(1); err != nil {
				return err
			}
			var point [3]float64
			widenInto(point[:], offset.Position[:])
			shape.Offsets[i], targets[index].Reach = append(shape.Offsets[i], offset), targets[index].Reach.Union(mesh.Bounds{Min: point, Max: point})
		}
	}
	return nil
}

// negligible allows for the rounding noise that exporters leave in the normals of vertices that do not move.
func negligible(offset mesh.Offset) bool {
	return offset.Position == (mgl32.Vec3{}) && offset.Normal.Len() < 1e-3
}

func (r *reader) offsets(accessor *int, vertices int, path string) (func(vertex int) mgl32.Vec3, error) {
	if accessor == nil {
		// The loop over the vertices costs as much as if they were there.
		return func(int) mgl32.Vec3 { return mgl32.Vec3{} }, r.budget.numbers.spend(vertices)
	}
	values, err := r.attribute(*accessor, vertices, path, "VEC3")
	return func(vertex int) mgl32.Vec3 { return mgl32.Vec3(values.row(vertex)) }, err
}

// addFacetOffsets makes each target turn the normals of the facets that it moves.
func (r *reader) addFacetOffsets(flat *mesh.Mesh) error {
	for first := 0; first < len(flat.Offsets); first += 3 {
		stored := flat.Offsets[first : first+3]
		var touched []int32
		for _, offset := range slices.Concat(stored...) {
			touched = append(touched, offset.Target)
		}
		slices.Sort(touched)
		touched = slices.Compact(touched)
		if err := r.budget.offsets.spend(3 * len(touched)); err != nil {
			return err
		}
		var turned [3][]mesh.Offset
		for _, target := range touched {
			corners, moves := [3]mesh.Vertex(flat.Vertices[first:]), [3]mgl32.Vec3{}
			for k, offsets := range stored {
				if at := slices.IndexFunc(offsets, func(o mesh.Offset) bool { return o.Target == target }); at >= 0 {
					moves[k] = offsets[at].Position
				}
				corners[k].Position = moves[k].Add(corners[k].Position)
			}
			turn := faceNormal(corners).Sub(corners[0].Normal)
			for k := range turned {
				if offset := (mesh.Offset{Target: target, Position: moves[k], Normal: turn}); !negligible(offset) {
					turned[k] = append(turned[k], offset)
				}
			}
		}
		copy(stored, turned[:])
	}
	return nil
}
