// Package draft is a recipe being worked on, apart from any world: its edits, the places of its cards
// and its own undo. It knows no UI toolkit.
package draft

import (
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// UndoSteps is how many edits can be taken back.
const UndoSteps = 60

// Edit changes a copy of the graph. If it returns an error the copy is dropped.
type Edit func(*Graph) error

// Draft holds a graph and its history. An edit in progress, such as a drag, is a trial that lies on top
// of the last applied edit.
type Draft struct {
	original       *surface.Recipe
	applied, shown *Graph
	undo, redo     []*Graph

	analysis *surface.Analysis
	analysed *surface.Recipe
}

// New starts a draft from a copy of recipe and the nodes that were parked beside it. Cards that the view does not
// place are given places.
func New(recipe *surface.Recipe, view View) *Draft {
	graph := &Graph{Recipe: recipe.Clone(), Layout: view.Layout.clone(), origins: originsOf(recipe, nil), ownsRecipe: true}
	graph.unpark(view.Parked)
	graph.settleCards()
	return &Draft{original: graph.Recipe, applied: graph, shown: graph}
}

// Graph returns what is on show, trial included. It must not be changed. Its Recipe is the same pointer
// for as long as only the layout changes.
func (d *Draft) Graph() *Graph { return d.shown }

// Applied returns the graph without any trial.
func (d *Draft) Applied() *Graph { return d.applied }

// Analysis returns the types, ranges and problems of the recipe on show.
func (d *Draft) Analysis() *surface.Analysis {
	if d.analysed != d.shown.Recipe {
		d.analysis, d.analysed = surface.Check(d.shown.Recipe), d.shown.Recipe
	}
	return d.analysis
}

// Changed reports whether the recipe differs from the one that the draft began with.
func (d *Draft) Changed() bool { return !d.applied.Recipe.Equal(d.original) }

// Try shows an edit without recording it, in place of the last trial.
func (d *Draft) Try(edit Edit) error {
	next, err := d.run(edit)
	if err == nil {
		d.shown = next
	}
	return err
}

// Abandon drops the trial.
func (d *Draft) Abandon() { d.shown = d.applied }

// Apply makes an edit as one undo step and ends any trial. An edit that changes nothing makes no step.
func (d *Draft) Apply(edit Edit) error {
	next, err := d.run(edit)
	if err == nil && (next.Recipe != d.applied.Recipe || !next.Layout.equal(d.applied.Layout)) {
		d.undo = append(d.undo, d.applied)
		d.undo = slices.Delete(d.undo, 0, max(len(d.undo)-UndoSteps, 0))
		d.applied, d.redo = next, nil
	}
	d.Abandon()
	return err
}

func (d *Draft) run(edit Edit) (*Graph, error) {
	next := &Graph{Recipe: d.applied.Recipe, Layout: d.applied.Layout.clone(), origins: d.applied.origins}
	if err := edit(next); err != nil {
		return nil, err
	}
	if !next.ownsRecipe {
		return next, nil
	}
	next.settleReroutes()
	next.Recipe.Format, _ = next.Recipe.NeededFormat()
	switch {
	case next.Recipe.Equal(d.applied.Recipe):
		next.Recipe = d.applied.Recipe
	case d.shown != d.applied && next.Recipe.Equal(d.shown.Recipe):
		next.Recipe = d.shown.Recipe
	}
	return next, nil
}

// CanUndo reports whether there is an edit to take back.
func (d *Draft) CanUndo() bool { return len(d.undo) > 0 }

// CanRedo reports whether there is an undone edit to make again.
func (d *Draft) CanRedo() bool { return len(d.redo) > 0 }

// Undo takes back the last edit, if there is one.
func (d *Draft) Undo() { d.step(&d.undo, &d.redo) }

// Redo makes the last undone edit again, if there is one.
func (d *Draft) Redo() { d.step(&d.redo, &d.undo) }

func (d *Draft) step(from, to *[]*Graph) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, d.applied)
		d.applied, *from = (*from)[last], (*from)[:last]
	}
	d.Abandon()
}
