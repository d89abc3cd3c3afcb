package models

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atelier/atelier/content/export"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/widgets"
)

func exportPlace(s *session.Session) {
	s.ChooseSavePath("Export this place", session.FileName(session.PlaceName(s.Place()))+".glb", func(path string) {
		state, name := s.State(), filepath.Base(path)
		var report export.Report
		s.Background("Exporting "+name, func(ctx context.Context, progress func(float64)) (err error) {
			var glb bytes.Buffer
			report, err = export.Place(ctx, &glb, state.Document.World, state.Place, state.Library, func(done, total int) {
				progress(float64(done) / float64(max(total, 1)))
			})
			if err != nil {
				return err
			}
			return atomicfile.Write(path, glb.Bytes())
		}, func(err error) {
			switch {
			case !s.Succeeded("Cannot export "+name, err):
			case len(report.Omitted) > 0:
				text := "Some of the place could not be exported:\n" + strings.Join(slices.Concat(report.Omitted, report.Warnings), "\n")
				widgets.Ask(s.Window, name+" is incomplete", text, widgets.Action{Title: "Close", Primary: true})
			case len(report.Warnings) == 0:
				s.Notify("Exported " + name + ".")
			default:
				widgets.Ask(s.Window, "Exported "+name, "Some of the place does not fit in glTF:\n"+strings.Join(report.Warnings, "\n"), widgets.Action{Title: "Close", Primary: true})
			}
		})
	})
}
