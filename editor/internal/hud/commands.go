package hud

import (
	"context"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// ReportCommand is the ID of a command that the QA panel offers too.
const ReportCommand = "play.report"

const (
	newJourneyCommand = "play.newJourney"
	fullScreenCommand = "view.fullScreen"
	againCommand      = "play.again"
)

// During returns a command's Enabled for some phases of Play.
func During(s *session.Session, phases ...play.Phase) func() bool {
	return func() bool { return slices.Contains(phases, s.State().Play.Phase) }
}

// Live is a command's Enabled for whenever the simulation takes orders.
func Live(s *session.Session) func() bool {
	return During(s, play.Running, play.Paused, play.Recovered)
}

func registerPause(s *session.Session, c *cards) {
	waiting := func() bool { return c.stage.waiting }
	live, halted := Live(s), During(s, play.Paused, play.Recovered)
	s.Register(session.Command{
		ID: session.PauseCommand, Title: "Pause or continue", Menu: session.PlayMenu, Group: "time", Keys: "F6", Icon: theme.Icon("pause"),
		Enabled: func() bool { return live() && !waiting() && !c.stage.titled },
		Run: func() {
			if s.State().Play.Phase == play.Running {
				s.Play.Pause()
			} else {
				s.Play.Continue()
			}
		},
	}, session.Command{
		ID: session.ContinueCommand, Title: "Continue playing", Keys: string(fyne.KeyReturn), OtherKeys: string(fyne.KeyEnter), Icon: theme.Icon("play"),
		Enabled: func() bool { return c.stage.titled || halted() && !waiting() },
		Run: func() {
			if !c.stage.titled {
				s.Play.Continue()
				return
			}
			slot, _ := c.latestSlot()
			c.begin(slot, false)
		},
	}, session.Command{
		ID: session.TryAgainCommand, Title: "Try playing again", Icon: theme.Icon("redo"), Enabled: During(s, play.Failed), Run: s.Play.TryAgain,
	}, session.Command{
		ID: againCommand, Title: "Play again", Keys: "Ctrl+R", Icon: theme.Icon("redo"),
		Enabled: func() bool {
			return Live(s)() && s.State().Play.State != nil && s.State().Play.State.Story.Ending != nil
		},
		Run: func() { s.Succeeded("Cannot play again", s.Play.Restart()) },
	})
}

// RegisterReport adds the command that exports a playtest report. The editor's QA menu does so among its own.
func RegisterReport(s *session.Session) {
	s.Register(session.Command{
		ID: ReportCommand, Title: "Export playtest report…", Menu: session.QAMenu, Group: "files", Icon: theme.Icon("export"), Run: func() { exportReport(s) },
	})
}

// exportReport describes the run as it is when asked, however long choosing a file takes.
func exportReport(s *session.Session) {
	const doing = "Cannot export the playtest report"
	report, err := s.Play.Report()
	if !s.Succeeded(doing, err) {
		return
	}
	s.ChooseSavePath("Export a playtest report", session.FileName(s.World().Name)+".playtest.json", func(path string) {
		name := filepath.Base(path)
		s.Background("Saving "+name, func(context.Context, func(float64)) error { return atomicfile.Write(path, report) }, func(err error) {
			if s.Succeeded(doing, err) {
				s.Notify("Saved " + name)
			}
		})
	})
}

func registerCreator(s *session.Session) {
	s.Register(session.Command{
		ID: "play.world", Title: "Play from the world's start", Menu: session.PlayMenu, Keys: "Ctrl+F5", Icon: theme.Icon("world"),
		Run: func() { s.Succeeded("Cannot play", s.Play.Start(play.Options{})) },
	})
}

func registerPlayer(s *session.Session, at *stage) {
	RegisterReport(s)
	newJourney := func() {
		s.Succeeded("Cannot begin a new journey", s.Play.Start(play.Options{Journey: true, Slot: at.slot, Fresh: true}))
	}
	s.Register(session.Command{
		ID: "play.menu", Title: "Menu", Keys: string(fyne.KeyEscape), Run: func() { s.Run(session.PauseCommand) },
	}, session.Command{
		ID: newJourneyCommand, Title: "New journey…",
		Run: func() {
			widgets.Confirm(s.Window, "Begin a new journey?", "Your saved position, pickups and doors in this world will be replaced.", "Begin", newJourney)
		},
	}, session.Command{
		ID: settingsCommand, Title: "Settings…", Run: func() { showSettings(s) },
	}, session.Command{
		ID: titleCommand, Title: "Title screen", Run: func() {
			*at = stage{titled: true}
			s.Succeeded("Cannot return to the title screen", s.Play.Start(TitleRun))
		},
	}, session.Command{
		ID: fullScreenCommand, Title: "Full screen", Keys: "F11", Checked: s.Window.FullScreen, Run: func() { s.Window.SetFullScreen(!s.Window.FullScreen()) },
	}, session.Command{
		ID: session.QuitCommand, Title: "Quit", Keys: "Ctrl+Q", Run: s.Window.Close,
	})
}
