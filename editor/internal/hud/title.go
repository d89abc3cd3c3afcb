package hud

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/content/pack"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const titleCommand = "play.title"

// TitleRun is the run that stands still behind a title screen, and saves nothing.
var TitleRun = play.Options{Paused: true}

// stage is where a player's window stands, besides the phase of its run.
type stage struct {
	// titled holds while the title screen shows, and waiting from a start until its first picture.
	titled, waiting bool
	slot            int
}

func (c *cards) begin(slot int, fresh bool) {
	if c.session.Succeeded("Cannot begin", c.session.Play.Start(play.Options{Journey: true, Slot: slot, Fresh: fresh, Paused: true})) {
		*c.stage = stage{waiting: true, slot: slot}
	}
}

// latestSlot returns the slot that was saved last, or the first if none has been.
func (c *cards) latestSlot() (latest int, saved time.Time) {
	latest = 1
	for slot := 1; slot <= play.Slots; slot++ {
		if when := play.SlotSaved(c.session.World(), slot); when.After(saved) {
			latest, saved = slot, when
		}
	}
	return latest, saved
}

func (c *cards) titleScreen() fyne.CanvasObject {
	s := c.session
	name := widgets.Heading("")
	name.TextSize, name.Alignment = 28, fyne.TextAlignCenter
	name.Text = widgets.Elide(pack.Title(s.World()), lineWidth, name.TextSize, name.TextStyle)
	column := widgets.Column(14, widgets.Inset(8, 0, name))
	if about := s.World().About; about != "" {
		column.Add(widgets.Lines(about, lineWidth))
	}
	buttons := widgets.Column(6, c.button("Play", session.ContinueCommand, widgets.Primary))
	if _, saved := c.latestSlot(); !saved.IsZero() {
		buttons = widgets.Column(6, c.button("Continue", session.ContinueCommand, widgets.Primary))
		for slot := 1; slot <= play.Slots; slot++ {
			buttons.Add(c.slotRow(slot))
		}
	}
	buttons.Add(c.button("Settings…", settingsCommand, widgets.Raised))
	buttons.Add(c.leave())
	column.Add(buttons)
	return column
}

func (c *cards) slotRow(slot int) fyne.CanvasObject {
	s, name, saved := c.session, fmt.Sprint("Slot ", slot), play.SlotSaved(c.session.World(), slot)
	button := func(text string, run func()) fyne.CanvasObject {
		return widgets.Sized(84, 26, widgets.NewButton(nil, text, run))
	}
	about, actions := "Empty", widgets.Line(6, button("New game", func() { c.begin(slot, true) }))
	if !saved.IsZero() {
		about, actions = saved.Format("2 Jan 2006, 15:04"), widgets.Line(6, button("Load", func() { c.begin(slot, false) }), button("Start over", func() {
			widgets.Confirm(s.Window, "Start over?", "The game that is saved in "+name+" will be replaced.", "Start over", func() { c.begin(slot, true) })
		}))
	}
	return container.NewBorder(nil, nil, widgets.Line(10, words(name, theme.Text), widgets.Caption(about)), actions)
}
