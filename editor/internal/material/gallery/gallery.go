// Package gallery offers the recipes that ship with Atelier.
package gallery

import (
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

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

var entries = sync.OnceValue(func() []Entry {
	var all []Entry
	for _, r := range assets.Gallery() {
		if recipe, _ := surface.Parse(r.ID, r.Source); recipe != nil {
			all = append(all, Entry{r.ID, r.Title, r.About, recipe})
		}
	}
	return all
})

// Starters returns the recipes that a new procedural surface usually begins from.
func Starters() []Entry { return entries()[:len(assets.Starters())] }

// Swatch returns an entry's picture.
func (e Entry) Swatch(s *session.Session, width, side float32, tapped func()) *swatch.Swatch {
	w := swatch.New(e.Title, width, side, tapped)
	w.Tip = e.About
	w.Paint(s, e.Recipe, nil)
	return w
}

// Show opens the whole gallery. A click closes it.
func Show(s *session.Session, chosen func(Entry)) {
	const columns, width, side = 6, 116, 92
	grid := container.NewGridWithColumns(columns)
	var closeDialog func()
	for _, entry := range entries() {
		w := entry.Swatch(s, width, side, func() {
			closeDialog()
			chosen(entry)
		})
		if entry.Recipe.Animated() {
			w.Set("animated", false)
		}
		grid.Add(w)
	}
	scroll := container.NewVScroll(grid)
	closeDialog = widgets.ShowDialog(s.Window, widgets.Dialog{
		Title: "Recipe gallery", Content: scroll, Size: grid.MinSize().Add(fyne.NewSize(36, 112)), Actions: []widgets.Action{widgets.Cancel},
	})
}
