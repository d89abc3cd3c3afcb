// Package surface is the recipe language: small typed graphs that compute how a surface looks.
package surface

// Recipe is a graph of nodes, some of which feed the surface's outputs.
type Recipe struct {
	Format  int     `json:"format" required:"true"`
	Nodes   []Node  `json:"nodes" required:"true"`
	Outputs Outputs `json:"outputs" required:"true"`
}

// Node is one operation in a recipe.
type Node struct {
	ID string `json:"id" required:"true"`
}

// Outputs names the node that feeds each property of the surface.
type Outputs struct {
	Color     string `json:"color" required:"true"`
	Roughness string `json:"roughness" required:"true"`
	Metalness string `json:"metalness" required:"true"`
	Emission  string `json:"emission" required:"true"`
}

// Type is the type of the values on a wire.
type Type uint8

// The types of the language.
const (
	Float Type = iota + 1
	Vec3
)

// Value is a number or a triple. A number fills all three components.
type Value struct {
	Type Type
	XYZ  [3]float64
}
