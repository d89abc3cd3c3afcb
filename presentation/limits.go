package presentation

import (
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/budget"
)

// The fixed bounds of every scene.
const (
	// MaxActors is the most travelers in a scene, and ActorInstances what each takes of the instance limit.
	MaxActors      = budget.MaxActors
	ActorInstances = budget.ActorInstances
	// MaxPalette is the most matrices in one object's skin.
	MaxPalette = mesh.MaxPalette
	// MaxMorphWeight bounds the weight of a morph target, either way.
	MaxMorphWeight = maxLevel
)

// The limits of the two budgets. No scene may declare more than ExtendedLimits.
var (
	StandardLimits = limitsOf(budget.Standard)
	ExtendedLimits = limitsOf(budget.Extended)
)

func limitsOf(b budget.Limits) Limits {
	return Limits{Instances: b.Instances, Lights: b.Lights, SkinMatrices: b.SkinMatrices}
}

var (
	maxObjects = budget.Extended.Instances + budget.Extended.Lights
	// Each of a terrain's paints may add a recipe that shows its image.
	maxRecipes = budget.Extended.Recipes + len(Terrain{}.Materials)
)

const (
	maxNameBytes     = 256
	maxTextBytes     = 4096
	maxParameters    = 128
	maxRecipeBytes   = 1 << 20
	maxImages        = 4096
	maxCells         = 2048
	maxMoreFoliage   = 7
	maxPlantDistance = 200
	maxBlades        = 300_000
	maxTerrainRows   = (5 + maxMoreFoliage) * (maxCells + 1)
)

// Cost returns what the object takes of a scene's limits.
func (o *Object) Cost() Limits {
	cost := Limits{SkinMatrices: len(o.Skin)}
	if o.Mix != nil {
		cost.SkinMatrices = o.Mix.Joints
	}
	if o.Mesh != (Mesh{}) {
		cost.Instances = 1
	}
	if o.Light != nil {
		cost.Lights = 1
	}
	return cost
}
