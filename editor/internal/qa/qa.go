// Package qa is the QA menu and panel: faults, stepping and rewinding, the timeline, and a play's drill and capsule.
package qa

import (
	"github.com/atelier/atelier/editor/internal/hud"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const (
	panelID           = "qa"
	stepCommand       = "qa.step"
	stepBackCommand   = "qa.stepBack"
	replayCommand     = "qa.replay"
	clearGhostCommand = "qa.clearGhost"
	drillCommand      = "qa.saveDrill"
)

// Mount adds the menu and the panel, which also offers some of the HUD's commands.
func Mount(s *session.Session) {
	s.Register(session.Command{
		ID: "qa.panel", Title: "QA panel", Menu: session.QAMenu, Group: "panel", Keys: "F9", Icon: theme.Icon("bug"), Run: func() { s.ShowPanel(panelID) },
	})
	registerFaults(s)
	registerSteps(s)
	replays := registerReplay(s)
	registerFiles(s)
	mountPanel(s, replays)
}

func registerSteps(s *session.Session) {
	live := hud.Live(s)
	s.Register(session.Command{
		ID: stepCommand, Title: "Step one tick", Menu: session.PlayMenu, Group: "time", Keys: "F7", Icon: theme.Icon("step"), Enabled: live,
		Run: func() {
			// Ticks that were rewound over are stepped through as they were played.
			if now := currentTick(s.State()); now < s.State().QA.LastTick && s.State().Play.Phase != play.Running {
				rewind(s, now+1)
			} else {
				s.Play.Step(1)
			}
		},
	}, session.Command{
		ID: stepBackCommand, Title: "Step back one tick", Menu: session.PlayMenu, Group: "time", Keys: "Shift+F7", Icon: theme.Icon("step-back"),
		Enabled: func() bool { return live() && currentTick(s.State()) > s.State().QA.FirstTick },
		Run:     func() { rewind(s, currentTick(s.State())-1) },
	})
}

func currentTick(now *engine.State) uint64 {
	if now.Play.State == nil {
		return now.QA.LastTick
	}
	return uint64(now.Play.State.Tick)
}

func rewind(s *session.Session, tick uint64) {
	if err := s.Play.Rewind(tick); err != nil {
		s.Refuse("Cannot rewind", err)
	}
}

// recorded is a command's Enabled for when there is a play, running or stopped, to work from.
func recorded(s *session.Session) func() bool {
	return func() bool { return s.State().QA.LastTick > s.State().QA.FirstTick }
}
