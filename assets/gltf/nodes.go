package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// nodes returns every node, parents first, since a joint may lie outside the scene that is drawn.
func (r *reader) nodes() ([]mesh.Node, error) {
	if len(r.doc.Nodes) > maxNodes {
		return nil, limitError{"nodes", maxNodes}
	}
	parents, err := r.parents()
	if err != nil {
		return nil, err
	}
	r.order = slices.Repeat([]int{-1}, len(parents))
	nodes := make([]mesh.Node, 0, len(parents))
	var visit func(index, parent int)
	visit = func(index, parent int) {
		r.order[index] = len(nodes)
		nodes = append(nodes, r.doc.Nodes[index].convert(parent))
		for _, child := range r.doc.Nodes[index].Children {
			visit(child, r.order[index])
		}
	}
	for index, parent := range parents {
		if parent < 0 {
			visit(index, -1)
		}
	}
	if stray := slices.Index(r.order, -1); stray >= 0 {
		return nil, fault(fmt.Sprint("nodes.", stray), "is part of a cycle, or below one")
	}
	return nodes, nil
}

func (r *reader) parents() ([]int, error) {
	parents := slices.Repeat([]int{-1}, len(r.doc.Nodes))
	for index, parent := range r.doc.Nodes {
		for _, child := range parent.Children {
			_, path, err := entry(r.doc.Nodes, "nodes", child)
			if err != nil {
				return nil, err
			}
			if parents[child] >= 0 {
				return nil, fault(path, "has more than one parent")
			}
			parents[child] = index
		}
	}
	return parents, nil
}

func (n node) convert(parent int) mesh.Node {
	turn := mgl64.Vec4(valueOr(n.Rotation, [4]float64{0, 0, 0, 1}))
	return mesh.Node{
		Name:        n.Name,
		Parent:      parent,
		Translation: n.Translation,
		Rotation:    mgl64.Quat{W: turn.W(), V: turn.Vec3()}.Normalize(),
		Scale:       valueOr(n.Scale, [3]float64{1, 1, 1}),
		Matrix:      (*mgl64.Mat4)(n.Matrix),
	}
}

// drawn marks, in the model's order, the nodes of the default scene; with no scenes, all of them.
func (r *reader) drawn(nodes []mesh.Node) ([]bool, error) {
	marks := slices.Repeat([]bool{len(r.doc.Scenes) == 0}, len(nodes))
	if len(r.doc.Scenes) == 0 {
		return marks, nil
	}
	chosen, _, err := entry(r.doc.Scenes, "scenes", r.doc.Scene)
	if err != nil {
		return nil, err
	}
	for _, root := range chosen.Nodes {
		if _, _, err := entry(r.doc.Nodes, "nodes", root); err != nil {
			return nil, err
		}
		marks[r.order[root]] = true
	}
	for i, node := range nodes {
		marks[i] = marks[i] || node.Parent >= 0 && marks[node.Parent]
	}
	return marks, nil
}
