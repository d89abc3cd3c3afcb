package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
)

func (r *reader) addParts(model *mesh.Model, drawn []bool) error {
	taken, firsts := names{}, map[*mesh.Mesh]int{}
	for index, source := range r.doc.Nodes {
		at := r.order[index]
		if source.Mesh == nil || !drawn[at] {
			continue
		}
		weights, err := r.restWeights(source)
		if err != nil {
			return err
		}
		model.Nodes[at].Weights = weights
		own, err := r.nodeParts(source, weights)
		if err != nil {
			return err
		}
		places, err := r.instances(model, index)
		if err != nil {
			return err
		}
		for i := range len(places) * len(own) {
			part := own[i%len(own)]
			if err := r.spendOn(part.Mesh); err != nil {
				return err
			}
			if _, known := firsts[part.Mesh]; !known {
				firsts[part.Mesh] = len(model.Parts)
			}
			part.Name, part.Node, part.Repeats = taken.unique(part.Name), places[i/len(own)], len(model.Parts)-firsts[part.Mesh]
			model.Parts = append(model.Parts, part)
		}
	}
	if len(model.Parts) == 0 {
		r.warn("the model's scene has nothing to draw")
	}
	return nil
}

func (r *reader) spendOn(shape *mesh.Mesh) error {
	if err := r.budget.parts.spend(1); err != nil {
		return err
	}
	return r.budget.triangles.spend(len(shape.Indices)/3 + 2*len(shape.Lines) + 2*len(shape.Points))
}

// namedSkinJoints is the size above which a skinned part has its material in its name. Worlds refer to parts by name.
const namedSkinJoints = 64

func (r *reader) nodeParts(source node, weights []float32) ([]mesh.Part, error) {
	pieces, err := r.pieces(*source.Mesh, source.Skin != nil, weights)
	if err != nil {
		return nil, err
	}
	surfaces := len(slices.DeleteFunc(slices.Clone(pieces), func(p piece) bool { return p.mesh.Indices == nil }))
	parts := make([]mesh.Part, len(pieces))
	for i, piece := range pieces {
		part := &parts[i]
		*part = mesh.Part{Name: cmp.Or(source.Name, r.doc.Meshes[*source.Mesh].Name, "Part"), Mesh: piece.mesh, Material: piece.material, Variants: piece.variants}
		switch {
		case piece.mesh.Points != nil:
			part.Name += " · points"
		case piece.mesh.Lines != nil:
			part.Name += " · lines"
		case (surfaces > 1 || len(piece.joints) > namedSkinJoints) && piece.material.Name != "":
			part.Name += " · " + piece.material.Name
		}
		if piece.joints != nil {
			if err := r.bind(part, *source.Skin, piece.joints); err != nil {
				return nil, err
			}
		}
	}
	return parts, nil
}

// instances returns the model's nodes at which a node's mesh is drawn: itself, or a new child for each GPU instance.
func (r *reader) instances(model *mesh.Model, index int) ([]int, error) {
	source, at := &r.doc.Nodes[index], r.order[index]
	stored := source.Extensions.Instancing.Attributes
	if !isSet(stored) {
		return []int{at}, nil
	}
	var copies []node
	for _, attribute := range []struct {
		accessor *int
		kind     string
		field    func(*node) []float64
	}{
		{stored.Translation, "VEC3", func(n *node) []float64 { return n.Translation[:] }},
		{stored.Rotation, "VEC4", func(n *node) []float64 { n.Rotation = new([4]float64); return n.Rotation[:] }},
		{stored.Scale, "VEC3", func(n *node) []float64 { n.Scale = new([3]float64); return n.Scale[:] }},
	} {
		if attribute.accessor == nil {
			continue
		}
		values, err := r.table(*attribute.accessor, attribute.kind)
		switch {
		case err != nil:
			return nil, err
		case len(model.Nodes)+values.rows > maxNodes:
			return nil, limitError{"nodes and instances", maxNodes}
		case copies == nil:
			copies = make([]node, values.rows)
		case values.rows != len(copies):
			return nil, fault(fmt.Sprint("nodes.", index), "its instances have attributes of %d and of %d elements", len(copies), values.rows)
		}
		for i := range copies {
			widenInto(attribute.field(&copies[i]), values.row(i))
		}
	}
	places := make([]int, len(copies))
	for i, instance := range copies {
		places[i] = add(&model.Nodes, instance.convert(at))
	}
	return places, nil
}
