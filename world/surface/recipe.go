// Package surface is the recipe language: small typed graphs that compute how a surface looks.
//
// Parse and Validate admit a recipe strictly. Check, Complete and Compile also accept half-wired drafts,
// for editors. Operations describes the nodes, and an Evaluator computes them on the CPU.
package surface

import (
	"iter"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

// NewestFormat is the newest recipe format that this build reads and writes.
const NewestFormat = 3

// Recipe is a graph of nodes, some of which feed the surface's outputs.
type Recipe struct {
	Format  int     `json:"format" required:"true" range:"1,3"`
	Kind    Kind    `json:"kind"`
	Nodes   []Node  `json:"nodes" required:"true" limit:"8192"`
	Outputs Outputs `json:"outputs" required:"true"`
	// TwoSided and Parallax are described by Options.
	TwoSided bool `json:"twoSided"`
	Parallax bool `json:"parallax"`
	// Groups holds every group that the nodes use, however deeply.
	Groups Groups `json:"groups" limit:"1024"`
}

// Outputs holds the wire, as ParseLink reads it, that feeds each property of the surface. Formats 1 and 2 need the first four.
type Outputs struct {
	Color     string `json:"color"`
	Roughness string `json:"roughness"`
	Metalness string `json:"metalness"`
	Emission  string `json:"emission"`
	Height    string `json:"height"`
	Alpha     string `json:"alpha"`
	Offset    string `json:"offset"`
	Normal    string `json:"normal"`
	Occlusion string `json:"occlusion"`
}

// slots follows the order of ops.Outputs.
func (o *Outputs) slots() [len(ops.Outputs)]*string {
	return [...]*string{&o.Color, &o.Roughness, &o.Metalness, &o.Emission, &o.Height, &o.Alpha, &o.Offset, &o.Normal, &o.Occlusion}
}

func outputIndex(name string) int {
	return slices.IndexFunc(ops.Outputs[:], func(output ops.Output) bool { return output.Name == name })
}

// Get returns the wire that feeds the named output, or "".
func (o Outputs) Get(name string) string {
	if i := outputIndex(name); i >= 0 {
		return *o.slots()[i]
	}
	return ""
}

// Set wires the named output; an empty wire unwires it.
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
	g, sorted := resolve(r), *r
	sorted.Nodes, sorted.Groups = g.nodes(), g.library.ordered()
	if sorted.Kind == SurfaceKind {
		sorted.Kind = ""
	}
	return &sorted
}

// Equal reports whether two recipes have the same canonical form.
func (r *Recipe) Equal(other *Recipe) bool {
	if r == nil || other == nil || r == other {
		return r == other
	}
	return len(r.Nodes) == len(other.Nodes) && fields.Equal(r.ordered(), other.ordered())
}

// AllNodes yields the recipe's nodes, and then those of its groups.
func (r *Recipe) AllNodes() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		lists := [][]Node{r.Nodes}
		for _, id := range r.Groups.ids() {
			lists = append(lists, r.Groups[id].Nodes)
		}
		for _, nodes := range lists {
			for i := range nodes {
				if !yield(&nodes[i]) {
					return
				}
			}
		}
	}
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
	for node := range r.AllNodes() {
		if node.Path != "" {
			paths = append(paths, string(node.Path))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Animated reports whether the recipe reads time.
func (r *Recipe) Animated() bool {
	for node := range r.AllNodes() {
		if node.Op == opInput && string(node.Source) == ops.Sources[ops.Time].Name {
			return true
		}
	}
	return false
}
