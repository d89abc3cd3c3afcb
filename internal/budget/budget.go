// Package budget is the one table of limits that both the document and the scene drawn from it are held to.
package budget

// Limits is the most of each thing that a budget allows.
type Limits struct {
	Instances, Lights, Recipes, Nodes, Cost, SkinMatrices int
}

// The two budgets.
var (
	Standard = Limits{Instances: 4096, Lights: 8, Recipes: 8, Nodes: 128, Cost: 384, SkinMatrices: 4096}
	Extended = Limits{Instances: 393216, Lights: 256, Recipes: 64, Nodes: 32768, Cost: 262144, SkinMatrices: 262144}
)

// MaxObjects is the most objects in a place once its prefabs, scatters and the like are expanded.
const MaxObjects = 393216

// Every budget holds ActorInstances of its instances for each of MaxActors travelers.
const (
	MaxActors      = 32
	ActorInstances = 25
)
