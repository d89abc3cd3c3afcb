// Package gallery offers the recipes that ship with Atelier.
package gallery

import (
	"sync"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/material/swatch"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/world/surface"
)

// Entry is one ready-made recipe.
type Entry struct {
	ID, Title, About string
	Recipe           *surface.Recipe
}

var entries = sync.OnceValue(func() []Entry { return parse(assets.Gallery()) })

// Looks returns the looks that ship with Atelier.
func Looks() []Entry { return parse(assets.Looks()) }

func parse(recipes []assets.Recipe) (all []Entry) {
	for _, r := range recipes {
		if recipe, _ := surface.Parse(r.ID, r.Source); recipe != nil {
			all = append(all, Entry{r.ID, r.Title, r.About, recipe})
		}
	}
	return all
}

// Starters returns the recipes that a new procedural surface usually begins from.
func Starters() []Entry { return entries()[:len(assets.Starters())] }

// Swatch returns an entry's picture.
func (e Entry) Swatch(s *session.Session, width, side float32, tapped func()) *swatch.Swatch {
	w := swatch.New(e.Title, width, side, tapped)
	w.Tip = e.About
	w.Paint(s, e.Recipe, nil)
	return w
}

// Show opens the whole gallery. A click, or Enter on the entry that the arrow keys have reached, closes it.
func Show(s *session.Session, chosen func(Entry)) {
	const columns, width, side, gap = 6, 116, 92, 4
	var closeDialog func()
	var swatches []*swatch.Swatch
	mark := func(selected int) {
		for i, entry := range entries() {
			swatches[i].Set(map[bool]string{true: "animated"}[entry.Recipe.Animated()], i == selected)
		}
	}
	for _, entry := range entries() {
		swatches = append(swatches, entry.Swatch(s, width, side, func() {
			closeDialog()
			chosen(entry)
		}))
	}
	mark(-1)
	cell, rows := swatches[0].MinSize(), (len(swatches)+columns-1)/columns
	grid := swatch.NewGrid(cell, mark)
	grid.Set(swatches)
	closeDialog = widgets.ShowDialog(s.Window, widgets.Dialog{
		Title: "Recipe gallery", Content: grid.View, Actions: []widgets.Action{widgets.Cancel},
		Size: fyne.NewSize(columns*(cell.Width+gap)+52, float32(rows)*(cell.Height+gap)+116),
	})
	widgets.Adopt()
	grid.Focus()
}
