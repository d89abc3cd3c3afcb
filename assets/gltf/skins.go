package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// weights returns nil for a primitive without joints, which is then rigid.
func (r *reader) weights(from attributes, vertices int, path string) ([]mesh.Weights, error) {
	if from.Joints == nil || from.Weights == nil {
		return nil, nil
	}
	if from.MoreJoints != nil {
		r.warn("only the first four joints of a vertex move it")
	}
	joints, err := r.attribute(*from.Joints, vertices, path, "VEC4")
	if err != nil {
		return nil, err
	}
	shares, err := r.attribute(*from.Weights, vertices, path, "VEC4")
	if err != nil {
		return nil, err
	}
	weights := make([]mesh.Weights, vertices)
	for i := range weights {
		weights[i] = normalised(joints.row(i), shares.row(i))
	}
	return weights, nil
}

func normalised(joints, shares []float32) mesh.Weights {
	total := 0.0
	for _, share := range shares {
		total += float64(max(share, 0))
	}
	if total == 0 {
		return mesh.Weights{Weights: [4]float32{1}}
	}
	var bound mesh.Weights
	for k, share := range shares {
		bound.Joints[k], bound.Weights[k] = uint16(joints[k]), float32(float64(max(share, 0))/total)
	}
	return bound
}

// splitByPalette cuts a skinned mesh into runs of triangles that each need at most mesh.MaxPalette joints.
func splitByPalette(shape *mesh.Mesh) []piece {
	if shape.Weights == nil {
		return []piece{{mesh: shape}}
	}
	var pieces []piece
	var joints []uint16
	start := 0
	for at := 0; at < len(shape.Indices); at += 3 {
		triangle := shape.Indices[at : at+3]
		grown := withJointsOf(joints, shape.Weights, triangle)
		if len(grown) > mesh.MaxPalette {
			pieces = append(pieces, rebound(shape, shape.Indices[start:at], joints))
			start, grown = at, withJointsOf(nil, shape.Weights, triangle)
		}
		joints = grown
	}
	return append(pieces, rebound(shape, shape.Indices[start:], joints))
}

func withJointsOf(joints []uint16, weights []mesh.Weights, triangle []uint32) []uint16 {
	for _, corner := range triangle {
		for k, joint := range weights[corner].Joints {
			if weights[corner].Weights[k] > 0 && !slices.Contains(joints, joint) {
				joints = append(joints, joint)
			}
		}
	}
	return joints
}

// rebound copies some triangles, with their weights pointing into joints in place of the whole skin.
func rebound(shape *mesh.Mesh, triangles []uint32, joints []uint16) piece {
	part := shape.Subset(triangles)
	for i, bound := range part.Weights {
		for k, joint := range bound.Joints {
			part.Weights[i].Joints[k] = uint16(max(slices.Index(joints, joint), 0))
		}
	}
	return piece{mesh: part, joints: joints}
}

func (r *reader) palette(skin int, used []uint16) ([]mesh.Joint, error) {
	all, err := r.skins.get(skin, func() ([]mesh.Joint, error) { return r.joints(skin) })
	if err != nil {
		return nil, err
	}
	palette := make([]mesh.Joint, len(used))
	for i, joint := range used {
		if int(joint) >= len(all) {
			return nil, fault(fmt.Sprint("skins.", skin), "has %d joints, but a vertex names joint %d", len(all), joint)
		}
		palette[i] = all[joint]
	}
	return palette, nil
}

func (r *reader) joints(index int) ([]mesh.Joint, error) {
	source, path, err := entry(r.doc.Skins, "skins", index)
	if err != nil {
		return nil, err
	}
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
