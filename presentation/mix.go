package presentation

import (
	"math"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation/internal/wire"
)

// MaxPathBytes is the longest path of an asset.
const MaxPathBytes = maxTextBytes

// Mix is a pose as layers of a model's clips, from which the renderer works out the joints.
type Mix struct {
	Layers []mesh.ClipLayer `json:"layers"`
	// Joints is the size of a part's palette. A traveler's mix leaves it out.
	Joints int `json:"joints,omitzero"`
}

// Figure is a traveler's own model. The zero Figure is the built-in one.
type Figure struct {
	Model Asset `json:"model"`
	// Gaits has its clips for idle, walk, run, jump, fall and sit, or -1.
	Gaits [6]int `json:"gaits"`
	// Turn is in degrees, for a model that does not face +Z.
	Turn float64 `json:"turn,omitzero"`
	// Parts and Joints are what it takes of the instance and the skin matrix limits.
	Parts  int `json:"parts,omitzero"`
	Joints int `json:"joints,omitzero"`
}

// Cost returns what a traveler takes of a scene's limits, where the built-in figure has some joints.
func (a Actor) Cost(builtInJoints int) Limits {
	if a.Figure == (Figure{}) {
		return Limits{Instances: ActorInstances, SkinMatrices: builtInJoints}
	}
	return Limits{Instances: max(ActorInstances, a.Figure.Parts), SkinMatrices: a.Figure.Joints}
}

// Equal reports whether two mixes, either of which may be nil, are the same.
func (m *Mix) Equal(other *Mix) bool {
	return m == other || m != nil && other != nil && m.Joints == other.Joints && slices.Equal(m.Layers, other.Layers)
}

func (m *Mix) clone() *Mix {
	if m == nil {
		return nil
	}
	return &Mix{Layers: slices.Clone(m.Layers), Joints: m.Joints}
}

// Between returns the mix a share of the way from one tick's to the next one's.
func Between(from, to *Mix, share float64) *Mix {
	// A clip that moves on by more seconds than this has been cut.
	const longest = 0.5
	if from == nil || to == nil || from == to {
		return to
	}
	between := to.clone()
	for i := range between.Layers {
		layer := &between.Layers[i]
		was := slices.IndexFunc(from.Layers, func(old mesh.ClipLayer) bool {
			return old.Clip == layer.Clip && old.Mask == layer.Mask && math.Abs(layer.Time-old.Time) < longest
		})
		if was >= 0 {
			old := from.Layers[was]
			layer.Time, layer.Weight = old.Time+(layer.Time-old.Time)*share, old.Weight+(layer.Weight-old.Weight)*share
		} else if layer.Weight < 1 {
			layer.Weight *= share
		}
	}
	return between
}

// maxIndex bounds the number of a clip or a node.
const maxIndex = math.MaxInt32 / 2

// codeSigned codes a number that may be negative, in zigzag form.
func codeSigned(c *wire.Coder, value *int) {
	zigzag := max(2**value, -2**value-1)
	if c.Ints(&zigzag); c.Reading() {
		*value = zigzag>>1 ^ -(zigzag & 1)
	}
}

func codeMix(c *wire.Coder, m *Mix) {
	c.Ints(&m.Joints)
	wire.List(c, &m.Layers, mesh.MaxClipLayers, func(c *wire.Coder, layer *mesh.ClipLayer) {
		codeSigned(c, &layer.Clip)
		codeSigned(c, &layer.Mask)
		c.Float64s(&layer.Time, &layer.Weight)
		c.Flags(&layer.Loop)
		wire.Byte(c, &layer.Root)
	})
}

func codeFigure(c *wire.Coder, f *Figure) {
	codeAsset(c, &f.Model)
	for i := range f.Gaits {
		codeSigned(c, &f.Gaits[i])
	}
	c.Float64s(&f.Turn)
	c.Ints(&f.Parts, &f.Joints)
}

func (c *checker) mix(m *Mix) {
	if m == nil {
		return
	}
	within(c, "a mix's joints", m.Joints, 0, MaxPalette)
	within(c, "the number of layers", len(m.Layers), 0, mesh.MaxClipLayers)
	for _, layer := range m.Layers {
		within(c, "a layer's clip", layer.Clip, -1, maxIndex)
		within(c, "a layer's mask", layer.Mask, -maxIndex, maxIndex)
		within(c, "a layer's time", layer.Time, -math.MaxFloat64, math.MaxFloat64)
		within(c, "a layer's weight", layer.Weight, 0, 1)
		c.require(layer.Root <= mesh.Pinned, "a layer's root motion is unknown")
	}
}

func (c *checker) figure(f *Figure) {
	if *f == (Figure{}) {
		return
	}
	c.asset(f.Model)
	for _, clip := range f.Gaits {
		within(c, "a figure's clip", clip, -1, maxIndex)
	}
	within(c, "a figure's turn", f.Turn, -360, 360)
	within(c, "a figure's parts", f.Parts, 0, math.MaxInt32)
	within(c, "a figure's joints", f.Joints, 0, math.MaxInt32)
}
