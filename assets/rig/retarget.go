package rig

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// retargeting carries tracks from one file's skeleton to the same skeleton in another.
type retargeting struct {
	from, to *Rig
	// nodes has the node of to for each node of from, or -1.
	nodes []int
	// ratio is the length of to's bones over that of from's, each in its armature's own units.
	ratio            float64
	fromRest, toRest []mgl64.Mat4
}

// retarget returns another file's clips as they move this rig.
func (r *Rig) retarget(from *Rig) ([]mesh.Clip, error) {
	if len(from.Clips) == 0 {
		return nil, errors.New("it has no clips")
	}
	t := retargeting{from: from, to: r, nodes: slices.Repeat([]int{-1}, len(from.Nodes)), fromRest: from.Matrices(nil), toRest: r.Matrices(nil)}
	if err := t.match(); err != nil {
		return nil, err
	}
	clips := slices.Clone(from.Clips)
	for i := range clips {
		clips[i].Tracks = nil
		for _, track := range from.Clips[i].Tracks {
			if t.nodes[track.Node] >= 0 && track.Property != mesh.Weight {
				clips[i].Tracks = append(clips[i].Tracks, t.carry(track))
			}
		}
	}
	return clips, nil
}

// match pairs bones by name. Most of the smaller skeleton must be in the larger, and hang from the same parents.
func (t *retargeting) match() error {
	var animated []int
	for _, clip := range t.from.Clips {
		for _, track := range clip.Tracks {
			animated = append(animated, track.Node)
		}
	}
	slices.Sort(animated)
	animated = slices.Compact(animated)
	bones, byKey := t.to.skeleton(), map[string]int{}
	for _, bone := range slices.Backward(bones) {
		byKey[t.to.keys()[bone]] = bone
	}
	var fromLength, toLength float64
	agreeing, stranger := 0, ""
	for i, node := range t.from.Nodes {
		own, found := byKey[t.from.keys()[i]]
		if found = found && node.Name != "" && t.to.Nodes[own].Matrix == nil; found {
			t.nodes[i] = own
		}
		if found && !t.isTop(i) {
			found = t.nodes[node.Parent] == t.to.Nodes[own].Parent
			fromLength, toLength = fromLength+node.Translation.Len(), toLength+t.to.Nodes[own].Translation.Len()
		}
		if _, moves := slices.BinarySearch(animated, i); moves && found {
			agreeing++
		} else if moves && stranger == "" {
			stranger = node.Name
		}
	}
	if t.ratio = 1; fromLength > 0 && toLength > 0 {
		t.ratio = toLength / fromLength
	}
	if agreeing == 0 || 10*agreeing < 7*min(len(animated), len(bones)) {
		return fmt.Errorf("its skeleton is another: only %d of the %d bones that it moves are in the model, with the same parents; %q is not", agreeing, len(animated), stranger)
	}
	return nil
}

// skeleton lists the joints of the model's skins, or all of its nodes if it has none.
func (r *Rig) skeleton() (nodes []int) {
	for _, part := range r.Parts {
		joints := part.Joints
		if part.Skin != nil {
			joints = part.Skin.Joints
		}
		for _, joint := range joints {
			nodes = append(nodes, joint.Node)
		}
	}
	for i := range len(r.Nodes) * int(oneIf(len(nodes) == 0)) {
		nodes = append(nodes, i)
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

// isTop reports whether a source node hangs from something other than a matched bone, such as an armature.
func (t *retargeting) isTop(node int) bool {
	parent := t.from.Nodes[node].Parent
	return parent < 0 || t.nodes[parent] < 0
}

func parentTurn(rest []mgl64.Mat4, node mesh.Node) mgl64.Quat {
	if node.Parent < 0 {
		return mgl64.QuatIdent()
	}
	return mgl64.Mat4ToQuat(Frame(rest[node.Parent]))
}

func (t *retargeting) carry(track mesh.Track) mesh.Track {
	from, to := t.from.Nodes[track.Node], t.to.Nodes[t.nodes[track.Node]]
	// Each armature may be turned its own way, which the top bone makes up for.
	turn, origin := mgl64.QuatIdent(), to.Translation.Sub(from.Translation.Mul(t.ratio))
	if t.isTop(track.Node) {
		turn, origin = parentTurn(t.toRest, to).Inverse().Mul(parentTurn(t.fromRest, from)), mgl64.Vec3{}
	}
	track.Node, track.Values = t.nodes[track.Node], slices.Clone(track.Values)
	for i, value := range track.Values {
		switch track.Property {
		case mesh.Rotation:
			turned := turn.Mul(mgl64.Quat{W: value[3], V: value.Vec3()})
			value = turned.V.Vec4(turned.W)
		case mesh.Translation:
			isTangent := track.Interpolation == mesh.Cubic && i%3 != 1
			value = turn.Rotate(value.Vec3()).Mul(t.ratio).Add(origin.Mul(oneIf(!isTangent))).Vec4(0)
		default:
			for axis, own := range from.Scale {
				if own != 0 {
					value[axis] *= to.Scale[axis] / own
				}
			}
		}
		track.Values[i] = value
	}
	return track
}
