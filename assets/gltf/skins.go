package gltf

import (
	"fmt"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// addWeights leaves a primitive without joints rigid.
func (r *reader) addWeights(shape *mesh.Mesh, from attributes, path string) (err error) {
	if shape.Weights, err = r.weights(from.Joints, from.Weights, len(shape.Vertices), path); err != nil || shape.Weights == nil {
		return err
	}
	if shape.MoreWeights, err = r.weights(from.MoreJoints, from.MoreWeights, len(shape.Vertices), path); err != nil {
		return err
	}
	if !slices.ContainsFunc(shape.MoreWeights, func(w mesh.Weights) bool { return w.Weights != [4]float32{} }) {
		shape.MoreWeights = nil
	}
	if from.ExcessJoints != nil {
		r.warn("only the first eight joints of a vertex move it")
	}
	for i := range shape.Weights {
		total := 0.0
		for _, share := range influences(shape, uint32(i)) {
			total += float64(*share)
		}
		for _, share := range influences(shape, uint32(i)) {
			*share = float32(float64(*share) / total)
		}
		if total == 0 {
			shape.Weights[i] = mesh.Weights{Weights: [4]float32{1}}
		}
	}
	return nil
}

// weights reads one set of four joints a vertex. A joint without weight becomes joint 0.
func (r *reader) weights(jointAccessor, shareAccessor *int, vertices int, path string) ([]mesh.Weights, error) {
	if jointAccessor == nil || shareAccessor == nil {
		return nil, nil
	}
	joints, err := r.attribute(*jointAccessor, vertices, path, "VEC4")
	if err != nil {
		return nil, err
	}
	shares, err := r.attribute(*shareAccessor, vertices, path, "VEC4")
	if err != nil {
		return nil, err
	}
	weights := make([]mesh.Weights, vertices)
	for i := range weights {
		for k, share := range shares.row(i) {
			if share > 0 {
				weights[i].Joints[k], weights[i].Weights[k] = uint16(joints.row(i)[k]), share
			}
		}
	}
	return weights, nil
}

// influences visits the joints that move a vertex, with their weights.
func influences(shape *mesh.Mesh, vertex uint32) iter.Seq2[*uint16, *float32] {
	return func(yield func(*uint16, *float32) bool) {
		for _, set := range [...][]mesh.Weights{shape.Weights, shape.MoreWeights} {
			for k := 0; set != nil && k < 4; k++ {
				if bound := &set[vertex]; bound.Weights[k] > 0 && !yield(&bound.Joints[k], &bound.Weights[k]) {
					return
				}
			}
		}
	}
}

// splitByPalette cuts a skinned mesh into runs of elements that each need at most mesh.MaxPalette joints.
func splitByPalette(shape *mesh.Mesh, corners int) []piece {
	if shape.Weights == nil {
		return []piece{{mesh: shape}}
	}
	var pieces []piece
	var joints []uint16
	places := map[uint16]int{}
	start := 0
	for at := 0; at < len(shape.Indices); at += corners {
		before := len(joints)
		for _, corner := range shape.Indices[at : at+corners] {
			for joint := range influences(shape, corner) {
				if _, known := places[*joint]; !known {
					places[*joint], joints = len(joints), append(joints, *joint)
				}
			}
		}
		if len(joints) > mesh.MaxPalette {
			pieces = append(pieces, rebound(shape, shape.Indices[start:at], joints[:before], places))
			start, joints, places = at, nil, map[uint16]int{}
			at -= corners
		}
	}
	return append(pieces, rebound(shape, shape.Indices[start:], joints, places))
}

// rebound copies some elements, with their weights pointing into joints in place of the whole skin.
func rebound(shape *mesh.Mesh, indices []uint32, joints []uint16, places map[uint16]int) piece {
	part := shape.Subset(indices)
	for i := range part.Weights {
		for joint := range influences(part, uint32(i)) {
			*joint = uint16(places[*joint])
		}
	}
	return piece{mesh: part, joints: joints}
}

// bind gives a part its skin, and the joints of it that the part uses.
func (r *reader) bind(part *mesh.Part, skin int, used []uint16) (err error) {
	part.Skin, err = r.skins.get(skin, func() (*mesh.Skin, error) {
		source, path, err := entry(r.doc.Skins, "skins", skin)
		if err != nil {
			return nil, err
		}
		joints, err := r.joints(source, path)
		return &mesh.Skin{Name: source.Name, Joints: joints}, err
	})
	if err != nil {
		return err
	}
	for _, joint := range used {
		if int(joint) >= len(part.Skin.Joints) {
			return fault(fmt.Sprint("skins.", skin), "has %d joints, but a vertex names joint %d", len(part.Skin.Joints), joint)
		}
		part.Joints = append(part.Joints, part.Skin.Joints[joint])
	}
	return nil
}

func (r *reader) joints(source *skin, path string) ([]mesh.Joint, error) {
	joints := make([]mesh.Joint, len(source.Joints))
	for i, node := range source.Joints {
		if _, _, err := entry(r.doc.Nodes, "nodes", node); err != nil {
			return nil, err
		}
		joints[i] = mesh.Joint{Node: r.order[node], InverseBind: mgl64.Ident4()}
	}
	if source.InverseBinds == nil {
		return joints, nil
	}
	binds, err := r.table(*source.InverseBinds, "MAT4")
	if err != nil {
		return nil, err
	}
	if binds.rows < len(joints) {
		return nil, fault(path, "has %d joints and %d inverse bind matrices", len(joints), binds.rows)
	}
	for i := range joints {
		widenInto(joints[i].InverseBind[:], binds.row(i))
		// Exporters leave rounding in the row that makes a matrix affine.
		joints[i].InverseBind.SetRow(3, mgl64.Vec4{0, 0, 0, 1})
	}
	return joints, nil
}

func widenInto(wide []float64, numbers []float32) {
	for i, number := range numbers {
		wide[i] = float64(number)
	}
}
