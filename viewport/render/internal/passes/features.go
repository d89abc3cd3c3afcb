// Package passes draws a scene from a view. Everything in the picture comes from an ordered list of features,
// which declare their passes in a frame graph.
package passes

import "github.com/atelier/atelier/viewport/render/internal/gpushared"

// feature is one part of the picture. It owns its GPU resources and whatever else it keeps between frames.
// Features do not refer to each other: what one has for another goes through the frame.
type feature interface {
	// prepare brings the feature's state up to date and asks for its pipelines. Every feature prepares before
	// any declares. A frame may be prepared twice, and may never be declared.
	prepare(*frame)
	// declare adds passes to the frame graph, or draws to a pass that a later feature declares.
	declare(*frame)
	// close frees the feature's resources.
	close()
}

// requirer is a feature with pipelines that a staged environment must wait for.
type requirer interface {
	required(Conditions) []gpushared.Key
}

// noResources is embedded by a feature that has nothing to free.
type noResources struct{}

func (noResources) close() {}

// newFeatures lists the features, in the order in which their passes and draws run.
func newFeatures(kept *targets) []feature {
	return []feature{
		kept,
		&posing{},
		&shadows{},
		&lamps{},

		&plants{},
		&meshes{},
		&ground{},
		&skyDome{},
		&indirect{},
		&opaquePass{},
		&hiddenObjects{},
		&shading{},
		&recipeCache{},

		&water{},
		&glass{},
		&transparentPass{},
		&resolve{},
		&reflections{},
		&glassLayers{},
		&guides{},

		&occlusion{},
		&bloom{},
		&finish{},
		&look{},
		&outlines{},
	}
}
