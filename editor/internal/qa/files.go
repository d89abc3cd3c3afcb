package qa

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/atelier/atelier/editor/internal/documents"
	"github.com/atelier/atelier/editor/internal/hud"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/qa/drill"
)

func registerFiles(s *session.Session) {
	command := func(id, title, icon string, enabled func() bool, run func()) session.Command {
		return session.Command{ID: id, Title: title, Menu: session.QAMenu, Group: "files", Icon: theme.Icon(icon), Enabled: enabled, Run: run}
	}
	run, open := func(path string) { runDrill(s, path) }, func(path string) { openCapsule(s, path) }
	s.Register(
		command(drillCommand, "Save the play as a drill…", "record", recorded(s), func() { savePlay(s, "drill", drillfile.Extension, writeDrill) }),
		command("qa.runDrill", "Run a drill…", "play", nil, func() { s.ChooseFile("Run a drill", []string{drillfile.Extension}, run) }),
		command("qa.saveCapsule", "Save the play as a capsule…", "save", recorded(s), func() { savePlay(s, "capsule", drill.CapsuleExtension, drill.SaveCapsule) }),
		command("qa.openCapsule", "Open a capsule…", "open", nil, func() { s.ChooseFile("Open a capsule", []string{drill.CapsuleExtension}, open) }),
	)
	hud.RegisterReport(s)
	s.OnDrop(drillfile.Extension, run)
	s.OnDrop(drill.CapsuleExtension, open)
}

// IsCapsule reports whether a path names a capsule, which the editor opens as it does a dropped one.
func IsCapsule(path string) bool {
	return strings.EqualFold(filepath.Ext(path), drill.CapsuleExtension)
}

func writeDrill(_ context.Context, recording *play.Recording, path string) error {
	plan, err := drill.FromRecording(recording)
	if err != nil {
		return err
	}
	return plan.Save(path)
}

// savePlay pauses first, so that the play does not go on while the user chooses a name.
func savePlay(s *session.Session, kind, suffix string, write func(context.Context, *play.Recording, string) error) {
	s.Play.Pause()
	s.ChooseSavePath("Save the play as a "+kind, session.FileName(s.World().Name)+suffix, func(path string) {
		name := filepath.Base(path)
		s.Background("Saving "+name, func(ctx context.Context, _ func(float64)) error {
			recording, err := settledRecording(ctx, s.Engine)
			if err != nil {
				return err
			}
			return write(ctx, recording, path)
		}, func(err error) {
			if s.Succeeded("Cannot save "+name, err) {
				s.Notify("Saved " + name)
			}
		})
	})
}

func settledRecording(ctx context.Context, e *engine.Engine) (*play.Recording, error) {
	e.Play.Pause()
	if _, err := e.Await(ctx, func(now *engine.State) bool { return now.Play.AtRest || !now.Play.Phase.Active() }); err != nil {
		return nil, err
	}
	return e.Play.Recording()
}

// runDrill uses an engine of its own, so the open world and its play are left alone.
func runDrill(s *session.Session, path string) {
	name := filepath.Base(path)
	var result *drill.Result
	s.Background("Running "+name, func(ctx context.Context, _ func(float64)) (err error) {
		plan, problems := drill.Load(path)
		if plan == nil {
			return problems
		}
		plan.Name = name
		result, err = drill.Run(ctx, plan, drill.Options{NoGraphics: s.Engine.State().Graphics.Status == graphics.Missing})
		return err
	}, func(err error) {
		if !s.Succeeded("Cannot run "+name, err) {
			return
		}
		verdict := "The drill failed"
		if result.Passed {
			verdict = "The drill passed"
		}
		widgets.Ask(s.Window, verdict, result.String(), widgets.Action{Title: "Close", Primary: true})
	})
}

func openCapsule(s *session.Session, path string) {
	name := filepath.Base(path)
	documents.AfterSaving(s, func() {
		s.DismissAside()
		var moment string
		s.Background("Opening "+name, func(ctx context.Context, _ func(float64)) (err error) {
			moment, err = drill.OpenCapsule(ctx, s.Engine, path)
			return err
		}, func(err error) {
			if s.Succeeded("Cannot open "+name, err) {
				s.ShowPanel(panelID)
				widgets.Ask(s.Window, "The capsule is paused at its tick", moment, widgets.Action{Title: "Close", Primary: true})
			}
		})
	})
}
