package mesh

import (
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

// Clip is a named animation.
type Clip struct {
	Name     string
	Duration float64
	Tracks   []Track
}

// Track moves one property of one node through key frames.
type Track struct {
	Node     int
	Property Property
	// Target is the morph target of a Weight track, whose values are in X.
	Target        int
	Interpolation Interpolation
	Times         []float64
	// Values has one entry a key, or three for Cubic: in tangent, value, out tangent. Rotations are XYZW.
	Values []mgl64.Vec4
}

// Property is the part of a node that a track moves.
type Property uint8

// The animated properties.
const (
	Translation Property = iota
	Rotation
	Scale
	Weight
)

// Interpolation is how a track passes from key to key.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

// Apply gives a node the track's value at some time.
func (t Track) Apply(node *Node, seconds float64) {
	value := t.at(seconds)
	switch t.Property {
	case Translation:
		node.Translation = value.Vec3()
	case Rotation:
		node.Rotation = quaternion(value).Normalize()
	case Scale:
		node.Scale = value.Vec3()
	case Weight:
		node.Weights[t.Target] = float32(value.X())
	}
}

func (t Track) at(seconds float64) mgl64.Vec4 {
	next := sort.Search(len(t.Times), func(i int) bool { return t.Times[i] > seconds })
	if next == 0 {
		return t.key(0)
	}
	from := t.key(next - 1)
	if next == len(t.Times) || t.Interpolation == Step {
		return from
	}
	to, span := t.key(next), t.Times[next]-t.Times[next-1]
	f := (seconds - t.Times[next-1]) / span
	switch {
	case t.Interpolation == Cubic:
		leaving, arriving := t.Values[3*next-1].Mul(span), t.Values[3*next].Mul(span)
		return from.Mul((2*f-3)*f*f + 1).Add(leaving.Mul((f - 1) * (f - 1) * f)).
			Add(to.Mul((3 - 2*f) * f * f)).Add(arriving.Mul((f - 1) * f * f))
	case t.Property == Rotation:
		if from.Dot(to) < 0 { // Take the short way round.
			to = to.Mul(-1)
		}
		turned := mgl64.QuatSlerp(quaternion(from), quaternion(to), f)
		return turned.V.Vec4(turned.W)
	default:
		return from.Add(to.Sub(from).Mul(f))
	}
}

func (t Track) key(index int) mgl64.Vec4 {
	if t.Interpolation == Cubic {
		return t.Values[3*index+1]
	}
	return t.Values[index]
}

func quaternion(xyzw mgl64.Vec4) mgl64.Quat { return mgl64.Quat{W: xyzw[3], V: xyzw.Vec3()} }

// MaxClipLayers is the most layers in one pose.
const MaxClipLayers = 32

// ClipLayer is a clip at some moment, blended over the layers before it. The rest pose lies below the first.
type ClipLayer struct {
	// Clip indexes the model's clips. One that it lacks is the rest pose, as is any node that a clip leaves alone.
	Clip int `json:"clip"`
	// Time is in seconds. It runs on past the clip's end, which holds unless Loop is set.
	Time   float64    `json:"time,omitzero"`
	Weight float64    `json:"weight,omitzero"`
	Loop   bool       `json:"loop,omitzero"`
	Root   RootMotion `json:"root,omitzero"`
	// Mask is 0 for every node, 1 + a node for it and its descendants, and the negative of that for all the others.
	Mask int `json:"mask,omitzero"`
}

// RootMotion says what becomes of a clip's movement of the whole body.
type RootMotion uint8

// InPlace takes out the level travel from the first frame to the last, and Pinned holds the root where it begins.
const (
	AsMade RootMotion = iota
	InPlace
	Pinned
)
