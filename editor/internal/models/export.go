package models

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"

	"github.com/atelier/atelier/content/export"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/widgets"
)

func exportPlace(s *session.Session) {
	s.ChooseSavePath("Export this place", session.FileName(session.PlaceName(s.Place()))+".glb", func(path string) {
		state, name := s.State(), filepath.Base(path)
		var warnings []string
		s.Background("Exporting "+name, func(ctx context.Context, progress func(float64)) (err error) {
			var glb bytes.Buffer
			warnings, err = export.Place(ctx, &glb, state.Document.World, state.Place, state.Library, func(done, total int) {
				progress(float64(done) / float64(max(total, 1)))
			})
			if err != nil {
				return err
			}
			return atomicfile.Write(path, glb.Bytes())
		}, func(err error) {
			switch {
			case !s.Succeeded("Cannot export "+name, err):
			case len(warnings) == 0:
				s.Notify("Exported " + name + ".")
			default:
				widgets.Ask(s.Window, "Exported "+name, "Some of the place does not fit in glTF:\n"+strings.Join(warnings, "\n"), widgets.Action{Title: "Close", Primary: true})
			}
		})
	})
}
