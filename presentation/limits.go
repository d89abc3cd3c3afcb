package presentation

// The fixed bounds of every scene.
const (
	// MaxActors is the most travelers in a scene, and ActorInstances what each takes of the instance limit.
	MaxActors      = 32
	ActorInstances = 25
	// MaxPalette is the most matrices in one object's skin.
	MaxPalette = 64
)

// The limits of the two budgets. No scene may declare more than ExtendedLimits.
var (
	StandardLimits = Limits{Instances: 4096, Lights: 8, SkinMatrices: 4096}
	ExtendedLimits = Limits{Instances: 65536, Lights: 256, SkinMatrices: 65536}
)

const (
	maxObjects     = 65536 + 256
	maxNameBytes   = 256
	maxTextBytes   = 4096
	maxParameters  = 128
	maxRecipes     = 64
	maxRecipeBytes = 1 << 20
	maxImages      = 4096
	maxCells       = 512
	maxBlades      = 300_000
	maxTerrainRows = 5 * (maxCells + 1)
)

// Cost returns what the object takes of a scene's limits.
func (o *Object) Cost() Limits {
	cost := Limits{SkinMatrices: len(o.Skin)}
	if o.Mesh != (Mesh{}) {
		cost.Instances = 1
	}
	if o.Light != nil {
		cost.Lights = 1
	}
	return cost
}
