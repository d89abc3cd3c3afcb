// Package rig animates a model as a character: it blends clips, measures strides, and borrows clips from other files.
package rig

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/weakmap"
)

// Rig is a model with what has been worked out about it. It is safe for goroutines.
type Rig struct {
	mesh.Model
	// Box is the model's bounds at rest, and Found the gaits that its clips' names suggest.
	Box   func() mesh.Bounds
	Found func() Gaits

	rest        func() []mesh.PartPose
	choosesTint bool
	// spans number the nodes depth first, so that a node's descendants are a range.
	spans   []Span
	clips   []clipFacts
	volumes func() []partVolume
	keys    func() []string
	waist   func() int

	// borrowed has the rigs that are this one with the clips of other files, by their paths.
	mutex    sync.Mutex
	borrowed map[string]borrowing
}

// Span is the numbers from First up to End.
type Span struct{ First, End int }

type clipFacts struct {
	root   func() rootTravel
	stride func() stride
}

var rigs weakmap.Map[mesh.Model, *Rig]

// Of returns a model's rig, which is made once.
func Of(model *mesh.Model) *Rig { return rigs.Get(model, func() *Rig { return newRig(model) }) }

func newRig(model *mesh.Model) *Rig {
	r := &Rig{Model: *model, spans: spansOf(model.Nodes), borrowed: map[string]borrowing{}}
	r.Box, r.Found, r.volumes = sync.OnceValue(r.Bounds), sync.OnceValue(r.findGaits), sync.OnceValue(r.measureParts)
	r.keys, r.waist = sync.OnceValue(r.boneKeys), sync.OnceValue(r.findWaist)
	for i := range r.Clips {
		r.clips = append(r.clips, clipFacts{
			root: sync.OnceValue(func() rootTravel { return r.findRoot(i) }), stride: sync.OnceValue(func() stride { return r.measureStride(i) }),
		})
	}
	r.rest = sync.OnceValue(func() []mesh.PartPose { return r.Pose("", 0) })
	r.choosesTint = slices.ContainsFunc(r.Parts, namedTint)
	return r
}

func spansOf(nodes []mesh.Node) []Span {
	sizes, spans := make([]int, len(nodes)), make([]Span, len(nodes))
	for i, node := range slices.Backward(nodes) {
		if sizes[i]++; node.Parent >= 0 {
			sizes[node.Parent] += sizes[i]
		}
	}
	// next holds the first free number below each node, after that of the roots.
	next := make([]int, len(nodes)+1)
	for i, node := range nodes {
		first := next[node.Parent+1]
		spans[i], next[node.Parent+1], next[i+1] = Span{first, first + sizes[i]}, first+sizes[i], first+1
	}
	return spans
}

// Span returns the numbers of a node and its descendants. First is its own.
func (r *Rig) Span(node int) Span { return r.spans[node] }

// Masked returns the nodes that a layer's mask names, and whether it is the others that the layer moves.
func (r *Rig) Masked(mask int) (nodes Span, outside bool) {
	if node := max(mask, -mask) - 1; node >= 0 && node < len(r.spans) {
		return r.spans[node], mask < 0
	}
	return Span{}, true
}

// Has reports whether an index names a clip.
func (r *Rig) Has(clip int) bool { return clip >= 0 && clip < len(r.Clips) }

// Duration is a clip's length in seconds, and 0 for one that the model lacks.
func (r *Rig) Duration(clip int) float64 {
	if !r.Has(clip) {
		return 0
	}
	return r.Clips[clip].Duration
}

// Moment returns the seconds into its clip that a layer shows.
func (r *Rig) Moment(layer mesh.ClipLayer) float64 {
	duration := r.Duration(layer.Clip)
	if layer.Loop && duration > 0 {
		return layer.Time - duration*math.Floor(layer.Time/duration)
	}
	return mgl64.Clamp(layer.Time, 0, duration)
}

// Blend returns the model's nodes under some layers.
func (r *Rig) Blend(layers []mesh.ClipLayer) []mesh.Node {
	if len(layers) == 0 {
		return r.Nodes
	}
	nodes, sampled := r.restNodes(nil), []mesh.Node(nil)
	for _, layer := range layers {
		sampled = r.sample(r.restNodes(sampled), layer)
		span, outside := r.Masked(layer.Mask)
		for i := range nodes {
			if number := r.spans[i].First; (number >= span.First && number < span.End) != outside {
				blend(&nodes[i], &sampled[i], layer.Weight)
			}
		}
	}
	return nodes
}

func (r *Rig) restNodes(into []mesh.Node) []mesh.Node {
	into = append(into[:0], r.Nodes...)
	for i := range into {
		into[i].Weights = slices.Clone(into[i].Weights)
	}
	return into
}

func (r *Rig) sample(nodes []mesh.Node, layer mesh.ClipLayer) []mesh.Node {
	if !r.Has(layer.Clip) {
		return nodes
	}
	seconds := r.Moment(layer)
	for _, track := range r.Clips[layer.Clip].Tracks {
		track.Apply(&nodes[track.Node], seconds)
	}
	if root, kept, shift := r.RootCorrection(layer); root >= 0 {
		nodes[root].Translation = nodes[root].Translation.Mul(kept).Add(shift)
	}
	return nodes
}

func blend(node, towards *mesh.Node, weight float64) {
	if weight >= 1 {
		node.Translation, node.Rotation, node.Scale = towards.Translation, towards.Rotation, towards.Scale
		copy(node.Weights, towards.Weights)
		return
	}
	turn := towards.Rotation
	if node.Rotation.Dot(turn) < 0 {
		turn = turn.Scale(-1)
	}
	node.Rotation = mgl64.QuatNlerp(node.Rotation, turn, weight)
	node.Translation = node.Translation.Add(towards.Translation.Sub(node.Translation).Mul(weight))
	node.Scale = node.Scale.Add(towards.Scale.Sub(node.Scale).Mul(weight))
	for i, to := range towards.Weights {
		node.Weights[i] += (to - node.Weights[i]) * float32(weight)
	}
}

// Matrices returns where every node is under some layers.
func (r *Rig) Matrices(layers []mesh.ClipLayer) []mgl64.Mat4 { return mesh.Matrices(r.Blend(layers)) }

// Place returns the pose of every part, in a model that a matrix places. A skinned part that the GPU can pose from the
// layers has no palette.
func (r *Rig) Place(layers []mesh.ClipLayer, matrix mgl64.Mat4) []mesh.PartPose {
	onGPU, poses := len(layers) > 0 && matrix.Mat3().Det() > 0, r.rest()
	if len(layers) > 0 && (!onGPU || !r.allSkin()) {
		poses = r.PoseOf(r.Blend(layers))
	}
	placed := make([]mesh.PartPose, len(poses))
	for i, pose := range poses {
		if onGPU && len(pose.Palette) > 0 && !pose.Mirrored {
			pose.Palette = nil
		}
		placed[i] = pose.Under(matrix)
	}
	return placed
}

// allSkin reports whether layers are all that the GPU needs to pose every part.
func (r *Rig) allSkin() bool {
	for i, pose := range r.rest() {
		if len(pose.Palette) == 0 || pose.Mirrored || len(r.Parts[i].Mesh.Targets) > 0 {
			return false
		}
	}
	return true
}

// Palette returns a skinned part's joint matrices under some layers.
func (r *Rig) Palette(part int, layers []mesh.ClipLayer) (palette []mgl64.Mat4) {
	nodes := r.Matrices(layers)
	for _, joint := range r.Parts[part].Joints {
		palette = append(palette, nodes[joint.Node].Mul4(joint.InverseBind))
	}
	return palette
}

// Joints counts the matrices of all the parts' palettes.
func (r *Rig) Joints() (count int) {
	for _, part := range r.Parts {
		count += len(part.Joints)
	}
	return count
}

// TintName is the name of the material that takes an object's colour in place of the whole model.
const TintName = "Tint"

// Tinted reports whether an object's colour applies to a part, and whether that is because of the part's own material.
func (r *Rig) Tinted(part int) (tinted, chosen bool) {
	chosen = namedTint(r.Parts[part])
	return chosen || !r.choosesTint, chosen
}

func namedTint(part mesh.Part) bool { return part.Material != nil && part.Material.Name == TintName }
