package preview

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// sampler evaluates recipes on the square metre that a bake covers.
type sampler struct {
	incoming surface.Inputs
	// image may be nil.
	image func(path string) *image.NRGBA
}

// onTile returns the inputs at a point of the tile, given from its top left corner.
func (s sampler) onTile(u, v float64) surface.Inputs {
	in, front := s.incoming, [3]float32{0, 0, 1}
	in.UV, in.LocalPosition = narrow([3]float64{u, v}), narrow([3]float64{u - 0.5, 0.5 - v})
	in.WorldPosition, in.Normal, in.LocalNormal, in.View = in.LocalPosition, front, front, front
	return in
}

func (s sampler) images(recipe *surface.Recipe) map[string]*image.NRGBA {
	images := map[string]*image.NRGBA{}
	for _, path := range recipe.Images() {
		if s.image != nil && s.image(path) != nil {
			images[path] = s.image(path)
		}
	}
	return images
}

// span returns the least and the most that a node's components are found to be over the tile.
func (s sampler) span(recipe *surface.Recipe, node string) (low, high float64, of surface.Type) {
	// The points follow an additive recurrence, since a grid could miss every joint of a regular pattern.
	const points, stepU, stepV = 400, 0.7548776662, 0.5698402910
	evaluator := surface.Compile(surface.Complete(asColor(recipe, node, 0, 1))).Evaluator(nil, s.images(recipe))
	low, high = math.Inf(1), math.Inf(-1)
	for i := range points {
		evaluator.Evaluate(new(s.onTile(math.Mod(float64(i)*stepU, 1), math.Mod(float64(i)*stepV, 1))))
		value := evaluator.Value(node)
		low, high, of = min(low, slices.Min(value.XYZ[:])), max(high, slices.Max(value.XYZ[:])), value.Type
	}
	return low, high, of
}

// value returns a recipe whose colour is a node's value, and a remark if that had to be rescaled to show.
func (s sampler) value(draft *surface.Recipe, node string) (*surface.Recipe, string) {
	const faint, slack = 0.05, 1e-3
	low, high, of := s.span(draft, node)
	outside, barelyVaries := low < -slack || high > 1+slack, high-low < faint && of != surface.Vec3
	if low == high || !outside && !barelyVaries {
		return asColor(draft, node, 0, 1), ""
	}
	return asColor(draft, node, low, high), fmt.Sprintf(", from %.3g to %.3g", low, high)
}

// height returns a recipe that shows the relief from black to white, and a caption with its depth.
func (s sampler) height(draft *surface.Recipe) (*surface.Recipe, string) {
	node := draft.Outputs.Height
	if node == "" {
		return draft, "Nothing is wired to Height."
	}
	low, high, _ := s.span(draft, node)
	caption := fmt.Sprintf("Height, from %.3g to %.3g mm", 1000*low, 1000*high)
	if low == high {
		low, high = low-1, high+1
	}
	return asColor(draft, node, low, high), caption
}

// asColor returns a recipe whose colour is the value of one node of a draft, black at low and white at high.
func asColor(draft *surface.Recipe, node string, low, high float64) *surface.Recipe {
	alone := *draft
	if low != 0 || high != 1 {
		number := func(x float64) surface.Link {
			return surface.Link{Value: surface.Number(min(max(x, -surface.MaxValue), surface.MaxValue))}
		}
		stretch := surface.Node{ID: "stretch", Op: "remap", A: surface.ParseLink(node), Low: number(low), High: number(high), ToLow: number(0), ToHigh: number(1)}
		for slices.ContainsFunc(draft.Nodes, func(n surface.Node) bool { return n.ID == stretch.ID }) {
			stretch.ID += "_"
		}
		alone.Nodes, node = append(slices.Clip(alone.Nodes), stretch), stretch.ID
	}
	alone.Format, alone.Outputs = surface.NewestFormat, surface.Outputs{Color: node}
	return &alone
}
