package viewportpanel

import (
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/material/exchange"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/viewport"
	"github.com/atelier/atelier/world"
)

// shapeChoice is one of the things that the draw tool or the cut tool makes.
type shapeChoice struct {
	name, command, icon string
	tool                viewport.Tool
	shape               world.Shape
	hollow              bool
}

var shapeChoices = []shapeChoice{
	{"Box", "Draw a box", "box", viewport.Draw, world.Box, false},
	{"Room", "Draw a room", "wall", viewport.Draw, world.Box, true},
	{"Stairs", "Draw stairs", "stairs", viewport.Draw, world.Stairs, false},
	{"Ramp", "Draw a ramp", "ramp", viewport.Draw, world.Ramp, false},
	{"Gable", "Draw a gable", "gable", viewport.Draw, world.Gable, false},
	{"Pillar", "Draw a pillar", "cylinder", viewport.Draw, world.Cylinder, false},
	{"Square", "Cut a door or a window", "cut", viewport.Cut, world.Box, false},
	{"Round", "Cut a round opening", "cylinder", viewport.Cut, world.Cylinder, false},
}

func (c shapeChoice) choose(s *viewport.Settings) {
	if s.Tool = c.tool; c.tool == viewport.Draw {
		s.Shape, s.Hollow = c.shape, c.hollow
	} else {
		s.CutShape = c.shape
	}
}

func (c shapeChoice) chosen(s viewport.Settings) bool {
	with := s
	c.choose(&with)
	return with == s
}

// toolCards gives the heading and the advice of each tool's card.
var toolCards = map[viewport.Tool][2]string{
	viewport.Draw:  {"Draw", "Drag out the base on any surface, move for the height, and click."},
	viewport.Cut:   {"Cut", "Drag on a wall or a floor to cut through it."},
	viewport.Faces: {"Faces", "Select a shape, and drag one of its faces."},
	viewport.Array: {"Array", "Drag the gizmo to place the first copy, move on for more, and click."},
	viewport.Pivot: {"Pivot", "Select a group. Drag the gizmo, or click a vertex."},
}

func (vp *panel) registerBlocking() {
	vp.registerTool("draw", "Draw tool", "D", viewport.Draw)
	vp.registerTool("cut", "Cut tool", "K", viewport.Cut)
	vp.registerTool("faces", "Face tool", "Shift+R", viewport.Faces)
	vp.registerTool("array", "Array tool", "A", viewport.Array)
	vp.registerTool("pivot", "Pivot tool", "P", viewport.Pivot)
	for _, choice := range shapeChoices {
		vp.Register(session.Command{
			ID: "draw." + choice.name, Title: choice.command, Menu: session.AddMenu + "/Draw", Group: toolCards[choice.tool][0],
			Icon: theme.Icon(choice.icon), Enabled: vp.editing, Run: func() { vp.set(choice.choose) },
		})
	}
	for _, suffix := range world.ImageRef.Extensions() {
		vp.OnDrop(suffix, vp.dropImage)
	}
}

// mountToolCard shows the options of the tool in hand, in a corner of the viewport.
func (vp *panel) mountToolCard() {
	holder, shown := widgets.Line(0), viewport.Select
	var buttons map[shapeChoice]*widgets.ToolButton
	follow := func(s viewport.Settings) {
		if _, has := toolCards[s.Tool]; !has || !vp.editing() {
			s.Tool = viewport.Select
		}
		if s.Tool != shown {
			if shown, holder.Objects, buttons = s.Tool, nil, nil; shown != viewport.Select {
				var card fyne.CanvasObject
				card, buttons = vp.toolCard(shown)
				holder.Objects = []fyne.CanvasObject{card}
			}
			vp.ViewportArea().Refresh()
		}
		for choice, button := range buttons {
			button.SetActive(choice.chosen(s))
		}
	}
	vp.AddOverlay(widgets.Inset(8, 8, widgets.Column(0, holder)))
	vp.followers = append(vp.followers, follow)
	vp.OnChange(func(session.Change) { follow(vp.view.Settings()) })
}

func (vp *panel) toolCard(tool viewport.Tool) (fyne.CanvasObject, map[shapeChoice]*widgets.ToolButton) {
	grid, buttons := container.NewGridWithColumns(3), map[shapeChoice]*widgets.ToolButton{}
	for _, choice := range shapeChoices {
		if choice.tool == tool {
			buttons[choice] = widgets.NewButton(theme.Icon(choice.icon), choice.name, func() { vp.set(choice.choose) })
			grid.Add(buttons[choice])
		}
	}
	rows := []fyne.CanvasObject{widgets.Heading(toolCards[tool][0])}
	if len(buttons) > 0 {
		rows = append(rows, grid)
	}
	rows = append(rows, widgets.Lines(toolCards[tool][1], brushCardWidth), widgets.Caption("Shift ignores vertices and faces. Esc cancels."))
	return floating(widgets.Sized(brushCardWidth, 0, widgets.Column(6, rows...))), buttons
}

// dropImage lays an image on the object that it was dropped on, or else on the selection.
func (vp *panel) dropImage(path string) {
	if vp.Place() == nil {
		return
	}
	if at, dropped := vp.DroppedAt(); dropped {
		if under, _ := vp.surfaceAt(at); under.Object != "" {
			vp.Select(under.Object)
		}
	}
	place, ids := vp.Place(), objects.Imageable(vp.Session, vp.Selection())
	if len(ids) == 0 {
		vp.Refuse("Cannot use "+filepath.Base(path), errors.New("drop an image on a shape, or select one first"))
		return
	}
	label := "Change image of " + objects.Describe(place, ids)
	exchange.ImportImage(vp.Session, path, func(asset string) {
		vp.Apply(objects.Update(place, ids, label, func(o *world.Object) { objects.SetImage(&o.Material, world.AssetPath(asset)) }))
	})
}
