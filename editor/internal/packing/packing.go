// Package packing exports the open world as a game that runs by itself.
package packing

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/atelier/atelier/content/pack"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// Register adds the command.
func Register(s *session.Session, runtime pack.Runtime) {
	s.Register(session.Command{ID: "file.exportGame", Title: "Export the game…", Menu: session.FileMenu, Group: "exchange", Icon: theme.Icon("export"), Run: func() {
		s.ChooseSavePath("Export the game", pack.Archive(session.FileName(s.World().Name)), func(archive string) {
			now, folder := s.State(), strings.TrimSuffix(archive, pack.ArchiveExtension)
			s.Background("Exporting the game", func(ctx context.Context, _ func(float64)) error {
				return pack.Write(ctx, now.Document.World, now.Library, runtime, folder, new(output.Guard))
			}, func(err error) {
				if s.Succeeded("Cannot export the game", err) {
					s.Notify("Exported the folder " + filepath.Base(folder) + ", and " + filepath.Base(pack.Archive(folder)) + " to send.")
				}
			})
		})
	}})
}
