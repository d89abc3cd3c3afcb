package rig

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// rootTravel is how a clip moves the whole body. Its node is -1 if the clip does not.
type rootTravel struct {
	node int
	// start is the node's first translation and drift its level travel in a second, within its parent.
	start, drift mgl64.Vec3
	// speed is the length of drift in the model's own units.
	speed float64
}

// RootCorrection returns how a layer changes its clip's root, if it does: that node's translation becomes kept times
// itself, plus shift.
func (r *Rig) RootCorrection(layer mesh.ClipLayer) (node int, kept float64, shift mgl64.Vec3) {
	if layer.Root == mesh.AsMade || !r.Has(layer.Clip) {
		return -1, 1, shift
	}
	root := r.clips[layer.Clip].root()
	if layer.Root == mesh.Pinned {
		return root.node, 0, root.start
	}
	return root.node, 1, root.drift.Mul(-r.Moment(layer))
}

// findRoot takes the translated node that travels furthest, or else moves most, among those above half of the skeleton.
func (r *Rig) findRoot(index int) rootTravel {
	clip, rest, best, most := r.Clips[index], r.Matrices(nil), rootTravel{node: -1}, 0.0
	for _, track := range clip.Tracks {
		if track.Property != mesh.Translation || clip.Duration <= 0 || !r.carriesBody(track.Node) {
			continue
		}
		parent := mgl64.Ident3()
		if above := r.Nodes[track.Node].Parent; above >= 0 {
			parent = rest[above].Mat3()
		}
		var first, middle, last mesh.Node
		track.Apply(&first, 0)
		track.Apply(&middle, clip.Duration/2)
		track.Apply(&last, clip.Duration)
		level := parent.Mul3x1(last.Translation.Sub(first.Translation)).Mul(1 / clip.Duration)
		level[1] = 0
		if moved := level.Len()*clip.Duration + parent.Mul3x1(middle.Translation.Sub(first.Translation)).Len(); moved > most {
			best, most = rootTravel{track.Node, first.Translation, Inverse(parent.Mat4()).Mat3().Mul3x1(level), level.Len()}, moved
		}
	}
	return best
}

func (r *Rig) carriesBody(node int) bool {
	bones, below := r.bones(), 0
	for _, bone := range bones {
		if number := r.spans[bone].First; number >= r.spans[node].First && number < r.spans[node].End {
			below++
		}
	}
	return 2*below > len(bones)
}

// bones lists the nodes that carry parts: as joints, or whole. A model with no parts is all bones.
func (r *Rig) bones() (nodes []int) {
	for _, part := range r.Parts {
		if len(part.Joints) == 0 {
			nodes = append(nodes, part.Node)
		}
		for _, joint := range part.Joints {
			nodes = append(nodes, joint.Node)
		}
	}
	for i := 0; len(r.Parts) == 0 && i < len(r.Nodes); i++ {
		nodes = append(nodes, i)
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

// stride is what a clip's feet do.
type stride struct {
	// speed is that of the ground under them, in the model's units a second, or 0 if they take no steps.
	speed float64
	// phase is the share of the clip at which the left foot is furthest forward.
	phase float64
}

// Speed returns how fast a clip walks, in the model's units a second, or 0 if it stays on the spot.
func (r *Rig) Speed(clip int) float64 {
	if !r.Has(clip) {
		return 0
	}
	return r.clips[clip].stride().speed
}

const strideSamples = 96

func (r *Rig) measureStride(clip int) (found stride) {
	duration, size := r.Duration(clip), r.Box().Size()[1]
	if duration <= 0 || size <= 0 {
		return found
	}
	var speeds []float64
	leftmost := math.Inf(-1)
	for _, path := range r.feet(clip, size) {
		speeds = append(speeds, plantedSpeed(path, size)*strideSamples/duration)
		if path[0][0] > leftmost {
			foremost := slices.MaxFunc(path, func(a, b mgl64.Vec3) int { return cmp.Compare(a[2], b[2]) })
			leftmost, found.phase = path[0][0], float64(slices.Index(path, foremost))/strideSamples
		}
	}
	// A clip that covers less than this share of the model's height only shifts its weight.
	const least = 0.15
	if root := r.clips[clip].root(); root.speed*duration > least*size {
		found.speed = root.speed
	} else if len(speeds) > 0 && median(speeds)*duration > least*size {
		found.speed = median(speeds)
	}
	return found
}

// feet returns the paths of the bones that swing to and fro, and come nearest to the ground.
func (r *Rig) feet(clip int, size float64) [][]mgl64.Vec3 {
	bones := r.bones()
	paths := make([][]mgl64.Vec3, len(bones))
	for i := range strideSamples {
		nodes := r.Matrices([]mesh.ClipLayer{{Clip: clip, Time: r.Duration(clip) * float64(i) / strideSamples, Weight: 1, Root: mesh.InPlace}})
		for k, bone := range bones {
			paths[k] = append(paths[k], nodes[bone].Col(3).Vec3())
		}
	}
	lowest := r.Box().Min[1] + size/3
	paths = slices.DeleteFunc(paths, func(path []mgl64.Vec3) bool {
		box := boxOf(path)
		if math.Hypot(box.Size()[0], box.Size()[2]) < size/12 {
			return true
		}
		lowest = min(lowest, box.Min[1])
		return false
	})
	return slices.DeleteFunc(paths, func(path []mgl64.Vec3) bool { return boxOf(path).Min[1] > lowest+size/25 })
}

func boxOf(path []mgl64.Vec3) mesh.Bounds {
	box := emptyBox()
	for _, point := range path {
		box = box.Union(pointBox(point, 0))
	}
	return box
}

// plantedSpeed returns how far a foot typically slides from one sample to the next while it is at its lowest.
func plantedSpeed(path []mgl64.Vec3, size float64) float64 {
	box := boxOf(path)
	ground := box.Min[1] + max(box.Size()[1]/8, size/200)
	var low []int
	for i, point := range path {
		if point[1] <= ground {
			low = append(low, i)
		}
	}
	step := func(i int) mgl64.Vec2 {
		way := path[min(i+1, len(path)-1)].Sub(path[max(i-1, 0)])
		return mgl64.Vec2{way[0], way[2]}.Mul(0.5)
	}
	typical := func() mgl64.Vec2 {
		var xs, zs []float64
		for _, i := range low {
			xs, zs = append(xs, step(i)[0]), append(zs, step(i)[1])
		}
		return mgl64.Vec2{median(xs), median(zs)}
	}
	// A foot that rolls onto its heel or toe lags the ground, and one that swings low goes the other way.
	backwards := typical()
	low = slices.DeleteFunc(low, func(i int) bool { return step(i).Dot(backwards) < 0 })
	slices.SortStableFunc(low, func(a, b int) int { return cmp.Compare(path[a][1], path[b][1]) })
	low = low[:(len(low)+1)/2]
	return typical().Len()
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
