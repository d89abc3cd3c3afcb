package rig

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// partVolume says where a skinned part's vertices are.
type partVolume struct {
	// joints has the box around the unposed vertices of each joint that moves any, by its place in the palette.
	joints map[int]mesh.Bounds
	reach  mesh.Bounds
}

// Reach returns a box that holds a skinned part under any blend of the model's clips.
func (r *Rig) Reach(part int) mesh.Bounds { return r.volumes()[part].reach }

// PosedBounds returns a close box around a skinned part under some layers.
func (r *Rig) PosedBounds(part int, layers []mesh.ClipLayer) mesh.Bounds {
	palette, box := r.Palette(part, layers), emptyBox()
	for joint, own := range r.volumes()[part].joints {
		box = box.Union(own.Transformed(palette[joint]))
	}
	return orZero(box)
}

func emptyBox() mesh.Bounds { return pointBox(mgl64.Vec3{}, math.Inf(-1)) }

func orZero(box mesh.Bounds) mesh.Bounds {
	if box.Min[0] > box.Max[0] {
		return mesh.Bounds{}
	}
	return box
}

func pointBox(at mgl64.Vec3, margin float64) mesh.Bounds {
	return grown(mesh.Bounds{Min: at, Max: at}, margin)
}

func grown(box mesh.Bounds, by float64) mesh.Bounds {
	margin := mgl64.Vec3{by, by, by}
	return mesh.Bounds{Min: mgl64.Vec3(box.Min).Sub(margin), Max: mgl64.Vec3(box.Max).Add(margin)}
}

func farthest(box mesh.Bounds) float64 {
	var corner mgl64.Vec3
	for axis := range corner {
		corner[axis] = max(box.Max[axis], -box.Min[axis])
	}
	return corner.Len()
}

func (r *Rig) measureParts() []partVolume {
	ranges, volumes := r.nodeRanges(), make([]partVolume, len(r.Parts))
	for i, part := range r.Parts {
		volume := partVolume{joints: jointBoxes(part.Mesh), reach: emptyBox()}
		for index, box := range volume.joints {
			joint := part.Joints[index]
			node := ranges[joint.Node]
			volume.reach = volume.reach.Union(grown(node.origin, node.scale*farthest(box.Transformed(joint.InverseBind))))
		}
		volume.reach = orZero(volume.reach)
		volumes[i] = volume
	}
	return volumes
}

func jointBoxes(m *mesh.Mesh) map[int]mesh.Bounds {
	var boxes []mesh.Bounds
	for _, list := range [][]mesh.Weights{m.Weights, m.MoreWeights} {
		for i, weights := range list {
			p := m.Vertices[i].Position
			point := pointBox(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}, 0)
			for k, joint := range weights.Joints {
				if weights.Weights[k] == 0 {
					continue
				}
				for int(joint) >= len(boxes) {
					boxes = append(boxes, emptyBox())
				}
				boxes[joint] = boxes[joint].Union(point)
			}
		}
	}
	used := map[int]mesh.Bounds{}
	for joint, box := range boxes {
		if box.Min[0] <= box.Max[0] {
			used[joint] = box
		}
	}
	return used
}

// nodeRange bounds a node in every clip: where its origin can be, and its greatest scale.
type nodeRange struct {
	origin mesh.Bounds
	scale  float64
	moves  bool
}

func (r *Rig) nodeRanges() []nodeRange {
	ranges, rest := make([]nodeRange, len(r.Nodes)), r.Matrices(nil)
	for i, node := range r.Nodes {
		local := node.Local()
		ranges[i] = nodeRange{origin: pointBox(local.Col(3).Vec3(), 0), scale: mgl64.ExtractMaxScale(local)}
	}
	for i, clip := range r.Clips {
		for _, track := range clip.Tracks {
			r.widen(&ranges[track.Node], i, track)
		}
	}
	for i, node := range r.Nodes {
		if node.Parent < 0 {
			continue
		}
		own, parent := &ranges[i], ranges[node.Parent]
		if parent.moves {
			own.origin, own.moves = grown(parent.origin, parent.scale*farthest(own.origin)), true
		} else {
			own.origin = own.origin.Transformed(rest[node.Parent])
		}
		own.scale *= parent.scale
	}
	return ranges
}

// widen takes a track's keys into its node's local range.
func (r *Rig) widen(local *nodeRange, clip int, track mesh.Track) {
	local.moves = local.moves || track.Property != mesh.Weight
	if track.Property != mesh.Translation && track.Property != mesh.Scale {
		return
	}
	for _, seconds := range track.Times {
		var node mesh.Node
		track.Apply(&node, seconds)
		local.scale = max(local.scale, math.Abs(node.Scale[0]), math.Abs(node.Scale[1]), math.Abs(node.Scale[2]))
		if track.Property == mesh.Scale {
			continue
		}
		local.origin = local.origin.Union(pointBox(node.Translation, 0))
		if root, _, shift := r.RootCorrection(mesh.ClipLayer{Clip: clip, Time: seconds, Root: mesh.InPlace}); root == track.Node {
			local.origin = local.origin.Union(pointBox(node.Translation.Add(shift), 0))
		}
	}
}
