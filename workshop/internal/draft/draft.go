// Package draft is a recipe being worked on, apart from any world: its edits, its groups, the places of its cards
// and its own undo. It knows no UI toolkit.
package draft

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// UndoSteps is how many edits can be taken back.
const UndoSteps = 60

// Edit changes a copy of the graph. If it returns an error the copy is dropped.
type Edit func(*Graph) error

// Draft holds a graph and its history. An edit in progress, such as a drag, is a trial that lies on top
// of the last applied edit.
type Draft struct {
	original *Graph
	// known is the groups that exist outside the draft.
	known          surface.Groups
	applied, shown version
	undo, redo     []version

	analysis *surface.Analysis
	analysed *surface.Recipe
	flat     *Flat
	// flattened is the recipes, of the root and of the open graph, that flat was made from.
	flattened [2]*surface.Recipe
}

// version is the whole draft at one moment, and the graph that is open in it.
type version struct {
	root, open *Graph
	// path is the instances that lead from the root to the open graph, each inside the one before.
	path []string
}

// New starts a draft from a copy of recipe and the nodes that were parked beside it. Cards that the view does not
// place are given places. The known groups can be used in it.
func New(recipe *surface.Recipe, view View, known surface.Groups) *Draft {
	known = recipe.Groups.Including(known)
	graph := &Graph{Recipe: recipe, Layout: view.Layout.clone(), origins: originsOf(parameterNames(recipe), nil), library: library{groups: known}}
	graph.writable()
	graph.restore(view)
	graph.settleCards()
	start := version{root: graph, open: graph}
	return &Draft{original: graph, known: known, applied: start, shown: start}
}

// Graph returns the open graph as it is on show, trial included. It must not be changed. Its Recipe is the same
// pointer for as long as only the layout changes.
func (d *Draft) Graph() *Graph { return d.shown.open }

// Applied returns the open graph without any trial.
func (d *Draft) Applied() *Graph { return d.applied.open }

// Root is Graph for the recipe's own graph, whichever group is open.
func (d *Draft) Root() *Graph { return d.shown.root }

// Analysis returns the types, ranges and problems of the graph on show.
func (d *Draft) Analysis() *surface.Analysis {
	if recipe := d.Graph().Recipe; d.analysed != recipe {
		d.analysis, d.analysed = surface.Check(recipe), recipe
	}
	return d.analysis
}

// Changed reports whether the nodes, in the recipe or in a group, differ from those that the draft began with.
func (d *Draft) Changed() bool {
	root := d.applied.root
	for id := range root.reachable() {
		if parked, before := root.sheets[id].Parked, d.original.sheets[id].Parked; len(parked)+len(before) > 0 && !fields.Equal(parked, before) {
			return true
		}
	}
	return !root.Recipe.Equal(d.original.Recipe)
}

// Try shows an edit without recording it, in place of the last trial.
func (d *Draft) Try(edit Edit) error {
	next, err := d.run(edit)
	if err == nil {
		d.shown = next
	}
	return err
}

// Trying reports whether a trial is on show.
func (d *Draft) Trying() bool { return d.shown.open != d.applied.open }

// Abandon drops the trial.
func (d *Draft) Abandon() { d.shown = d.applied }

// Apply makes an edit as one undo step and ends any trial. An edit that changes nothing makes no step.
func (d *Draft) Apply(edit Edit) error {
	next, err := d.run(edit)
	if before := d.applied; err == nil && (next.root.Recipe != before.root.Recipe || next.open.Recipe != before.open.Recipe ||
		!next.open.Layout.equal(before.open.Layout) || !maps.Equal(next.root.groups, before.root.groups)) {
		d.undo = append(d.undo, before)
		d.undo = slices.Delete(d.undo, 0, max(len(d.undo)-UndoSteps, 0))
		d.applied, d.redo = next, nil
	}
	d.Abandon()
	return err
}

// Amend makes an edit part of the last undo step.
func (d *Draft) Amend(edit Edit) error {
	next, err := d.run(edit)
	if err == nil {
		d.applied, d.redo = next, nil
	}
	d.Abandon()
	return err
}

func (d *Draft) run(edit Edit) (version, error) {
	before, next := d.applied, d.applied.open.copy()
	if err := edit(next); err != nil {
		return version{}, err
	}
	if next.ownsRecipe {
		next.settleReroutes()
		next.settleRecipe()
		switch {
		case next.Recipe.Equal(before.open.Recipe):
			next.Recipe = before.open.Recipe
		case d.Trying() && next.Recipe.Equal(d.shown.open.Recipe):
			next.Recipe = d.shown.open.Recipe
		}
	}
	if len(before.path) == 0 {
		return version{root: next, open: next}, nil
	}
	return version{root: before.root.storing(next, before.open), open: next, path: before.path}, nil
}

// CanUndo reports whether there is an edit to take back.
func (d *Draft) CanUndo() bool { return len(d.undo) > 0 }

// CanRedo reports whether there is an undone edit to make again.
func (d *Draft) CanRedo() bool { return len(d.redo) > 0 }

// Undo takes back the last edit, if there is one, and opens the graph that it was made in.
func (d *Draft) Undo() { d.step(&d.undo, &d.redo) }

// Redo makes the last undone edit again, if there is one, and opens the graph that it was made in.
func (d *Draft) Redo() { d.step(&d.redo, &d.undo) }

func (d *Draft) step(from, to *[]version) {
	if last := len(*from) - 1; last >= 0 {
		d.Open((*from)[last].path)
		*to = append(*to, d.applied)
		d.applied, *from = (*from)[last], (*from)[:last]
	}
	d.Abandon()
}

// Path returns the instances that lead from the recipe to the open graph. It must not be changed.
func (d *Draft) Path() []string { return d.applied.path }

// Open goes into the group at the end of a path of instances, or as far along it as they exist. It is not an edit.
func (d *Draft) Open(path []string) {
	if !slices.Equal(path, d.applied.path) {
		graphs := d.applied.root.along(path)
		d.applied.open, d.applied.path = graphs[len(graphs)-1], slices.Clone(path[:len(graphs)-1])
	}
	d.Abandon()
}

// Trail returns the IDs of the groups along the path.
func (d *Draft) Trail() []string { return d.applied.open.trail }
