package hud

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sounds"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

const settingsCommand = "play.settings"

// showSettings applies each change at once, through the commands that the editor's menus have too.
func showSettings(s *session.Session) {
	row := func(label string, control fyne.CanvasObject) fyne.CanvasObject {
		return widgets.LabelRow(widgets.NewLabel(label, theme.Muted), control)
	}
	column := widgets.Column(6, row("Picture", qualityChoice(s)))
	for _, bus := range world.MasterBus.Values() {
		column.Add(row(form.Label(bus), volumeChoice(s, world.Bus(bus))))
	}
	for _, id := range []string{"view.reducedMotion", fullScreenCommand} {
		command := s.Command(id)
		check := widgets.NewCheck(command.Title, func(bool) { command.Run() })
		check.Set(command.Checked(), false)
		column.Add(row("", check))
	}
	widgets.ShowDialog(s.Window, widgets.Dialog{Title: "Settings", Content: column, Size: fyne.NewSize(380, 0), Actions: []widgets.Action{
		{Title: "Controls…", Run: func() { s.Run(session.ControlsCommand) }}, {Title: "Done", Primary: true},
	}})
}

func qualityChoice(s *session.Session) fyne.CanvasObject {
	var titles []string
	run, selected := map[string]func(){}, ""
	for preset := presentation.Automatic; preset <= presentation.High; preset++ {
		command := s.Command("view.quality." + preset.String())
		if titles, run[command.Title] = append(titles, command.Title), command.Run; command.Checked() {
			selected = command.Title
		}
	}
	choice := widgets.NewChoice(titles, func(title string) { run[title]() })
	choice.SetSelected(selected)
	return choice
}

func volumeChoice(s *session.Session, bus world.Bus) fyne.CanvasObject {
	const steps = 10
	spell := func(volume float64) string { return fmt.Sprintf("%.0f%%", math.Round(100*volume)) }
	var titles []string
	volumes := map[string]float64{}
	for step := steps; step >= 0; step-- {
		volume := float64(step) / steps
		titles, volumes[spell(volume)] = append(titles, spell(volume)), volume
	}
	choice := widgets.NewChoice(titles, func(title string) { sounds.SetVolume(s, bus, volumes[title]) })
	choice.SetSelected(spell(sounds.Volume(bus)))
	return choice
}
