// Package surface is the recipe language: small typed graphs that compute how a surface looks.
//
// Parse and Validate admit a recipe strictly. Check, Complete and Compile also accept half-wired drafts,
// for editors. Operations describes the nodes, and an Evaluator computes them on the CPU.
package surface

import (
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

// NewestFormat is the newest recipe format that this build reads and writes.
const NewestFormat = 2

// Recipe is a graph of nodes, some of which feed the surface's outputs.
type Recipe struct {
	Format  int     `json:"format" required:"true" range:"1,2"`
	Nodes   []Node  `json:"nodes" required:"true" limit:"1024"`
	Outputs Outputs `json:"outputs" required:"true"`
}

// Outputs names the node that feeds each property of the surface. The last three belong to format 2.
type Outputs struct {
	Color     string `json:"color" required:"true"`
	Roughness string `json:"roughness" required:"true"`
	Metalness string `json:"metalness" required:"true"`
	Emission  string `json:"emission" required:"true"`
	Height    string `json:"height"`
	Alpha     string `json:"alpha"`
	Offset    string `json:"offset"`
}

// slots follows the order of ops.Outputs.
func (o *Outputs) slots() [len(ops.Outputs)]*string {
	return [...]*string{&o.Color, &o.Roughness, &o.Metalness, &o.Emission, &o.Height, &o.Alpha, &o.Offset}
}

func outputIndex(name string) int {
	return slices.IndexFunc(ops.Outputs[:], func(output ops.Output) bool { return output.Name == name })
}

// Get returns the ID of the node that feeds the named output, or "".
func (o Outputs) Get(name string) string {
	if i := outputIndex(name); i >= 0 {
		return *o.slots()[i]
	}
	return ""
}

// Set wires the named output to a node; an empty ID unwires it.
func (o *Outputs) Set(name, node string) {
	if i := outputIndex(name); i >= 0 {
		*o.slots()[i] = node
	}
}

// Original returns the recipe that passes the incoming surface through.
func Original() *Recipe {
	recipe := &Recipe{Format: 1}
	for _, output := range ops.Outputs[:ops.Height] {
		recipe.Nodes = append(recipe.Nodes, Node{ID: output.Name, Op: opInput, Source: Source(output.Incoming)})
		recipe.Outputs.Set(output.Name, output.Name)
	}
	return recipe
}

// Clone returns a copy that shares nothing with the recipe.
func (r *Recipe) Clone() *Recipe { return fields.Clone(r) }

// Canonical returns a copy whose nodes are in canonical order: each after those it reads, walking from the
// outputs, and then any unused ones.
func (r *Recipe) Canonical() *Recipe { return r.ordered().Clone() }

func (r *Recipe) ordered() *Recipe {
	sorted := &Recipe{Format: r.Format, Outputs: r.Outputs, Nodes: make([]Node, 0, len(r.Nodes))}
	for _, v := range resolve(r).order {
		sorted.Nodes = append(sorted.Nodes, *v.node)
	}
	return sorted
}

// Equal reports whether two recipes have the same canonical form.
func (r *Recipe) Equal(other *Recipe) bool {
	if r == nil || other == nil || r == other {
		return r == other
	}
	return len(r.Nodes) == len(other.Nodes) && fields.Equal(r.ordered(), other.ordered())
}

// Parameter is a named value that each object may override, within Min and Max.
type Parameter struct {
	Name     string
	Default  Value
	Min, Max float64
}

// Parameters lists the recipe's parameters by name.
func (r *Recipe) Parameters() []Parameter {
	var parameters []Parameter
	for i := range r.Nodes {
		if node := &r.Nodes[i]; node.Op == opParameter {
			parameters = append(parameters, node.parameter())
		}
	}
	slices.SortFunc(parameters, func(a, b Parameter) int { return strings.Compare(a.Name, b.Name) })
	return parameters
}

// Images lists the paths of the recipe's image textures, sorted and without repeats.
func (r *Recipe) Images() []string {
	var paths []string
	for i := range r.Nodes {
		if path := r.Nodes[i].Path; path != "" {
			paths = append(paths, string(path))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Animated reports whether the recipe reads time.
func (r *Recipe) Animated() bool {
	for i := range r.Nodes {
		if r.Nodes[i].Op == opInput && string(r.Nodes[i].Source) == ops.Sources[ops.Time].Name {
			return true
		}
	}
	return false
}
