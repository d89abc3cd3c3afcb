package documents

import (
	"context"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/tile"
	"github.com/atelier/atelier/internal/widgets"
)

// usualTemplate is the one that a new world starts from unless the user picks another.
const usualTemplate = "meadow"

var templateNotes = map[string]string{
	"empty":  "A floor under the sky",
	"meadow": "Grass to sculpt and build on",
	"garden": "Walls, a pond and lanterns",
	"keep":   "Doors, routes and gateways",
}

func showTemplates(s *session.Session) {
	ctx, closed := context.WithCancel(context.Background())
	chosen, tiles := "", map[string]*tile.Tile{}
	choose := func(template string) {
		chosen = template
		for each, t := range tiles {
			t.SetSelected(each == template)
		}
	}
	grid := container.NewGridWithColumns(len(assets.Templates()))
	for _, template := range assets.Templates() {
		t := tile.New(session.Capitalize(template), templateNotes[template], fyne.NewSize(176, 116), func() { choose(template) })
		t.Paint(ctx, s, "template "+template, func(ctx context.Context, size image.Point) (*image.RGBA, error) {
			w, err := parseTemplate(template)
			if err != nil {
				return nil, err
			}
			library, err := tile.Shipped(ctx, w)
			if err != nil {
				return nil, err
			}
			return tile.SnapshotWith(ctx, s.Engine, library, w, size)
		})
		tiles[template] = t
		grid.Add(t)
	}
	choose(usualTemplate)
	name := widgets.NewEntry("")
	name.SetText("New world")
	begin := func() {
		closed()
		title := strings.TrimSpace(name.Text)
		replace(s, "a new world", func(context.Context) error { return create(s.Document, chosen, title) })
	}
	closeDialog := widgets.ShowDialog(s.Window, widgets.Dialog{
		Title:     "New world",
		Content:   widgets.Column(14, grid, container.NewBorder(nil, nil, widgets.Caption("Name  "), nil, name)),
		Actions:   []widgets.Action{{Title: "Cancel", Run: closed}, {Title: "Create", Primary: true, Run: begin}},
		Dismissed: closed,
		Step: func(by int) {
			all := assets.Templates()
			choose(all[min(max(slices.Index(all, chosen)+by, 0), len(all)-1)])
		},
	})
	for _, t := range tiles {
		t.OnDoubleTapped = func() {
			closeDialog()
			begin()
		}
	}
	name.Edit(s.Window.Canvas())
}
