// Package heightmaps has the commands that import and export a terrain's heights.
package heightmaps

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/content/heightmap"
	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// The IDs of the commands.
const (
	ImportCommand = "file.importHeightmap"
	ExportCommand = "file.exportHeightmap"
)

// Register adds the commands.
func Register(s *session.Session) {
	s.Register(
		session.Command{
			ID: ImportCommand, Title: "Import a heightmap…", Menu: session.FileMenu, Group: "exchange", Icon: theme.Icon("terrain"),
			Run: func() { s.ChooseFile("Import a heightmap", []string{".png"}, func(path string) { read(s, path) }) },
		},
		session.Command{
			ID: ExportCommand, Title: "Export the heightmap…", Menu: session.FileMenu, Group: "exchange", Icon: theme.Icon("terrain"),
			Enabled: func() bool { return s.Place().Terrain != nil }, Run: func() { offerExport(s) },
		},
	)
}

func read(s *session.Session, path string) {
	var picture *heightmap.Map
	name := filepath.Base(path)
	s.Background("Reading "+name, func(context.Context, func(float64)) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		data, err := bounded.ReadOpen(file, imagefile.MaxBytes)
		if err == nil {
			picture, err = heightmap.Decode(data)
		}
		return err
	}, func(err error) {
		if s.Succeeded("Cannot import "+name, err) {
			offerImport(s, name, picture)
		}
	})
}

func offerImport(s *session.Session, name string, picture *heightmap.Map) {
	terrain, rule := terrainOf(s.Place()), fields.Named[world.Terrain]("size")
	size, heights := metres(terrain.Size, rule.Min, rule.Max), heightmap.RangeOf(terrain)
	if heights.Lowest == heights.Highest {
		// There is no land to keep the measures of, so a cell gets at least a metre.
		size.SetValue(max(terrain.Size, float64(picture.Cells())))
		heights = heightmap.Range{Highest: min(size.Value()/8, 256)}
	}
	text := fmt.Sprintf("%d × %d samples become a terrain of %d cells. Its paint and foliage are kept.", picture.Side(), picture.Side(), picture.Cells())
	if picture.Coarse {
		text += " The file has only 256 levels, so slopes will have steps."
	}
	askRange(s, "Import "+name, text, "Import", heights, heightmap.Range.Check, func(chosen heightmap.Range) {
		reshape(s, name, picture, chosen, size.Value())
	}, titled("Side", size))
}

func terrainOf(p *world.Place) *world.Terrain { return cmp.Or(p.Terrain, places.Meadow()) }

// reshape makes the new terrain, and commits it, off the UI thread: both take long for millions of samples.
func reshape(s *session.Session, name string, picture *heightmap.Map, heights heightmap.Range, size float64) {
	before, serial := s.Place(), s.State().Document.Serial
	s.Background("Importing "+name, func(ctx context.Context, _ func(float64)) error {
		terrain := picture.Onto(terrainOf(before), heights)
		if terrain.Size = size; ctx.Err() != nil {
			return ctx.Err()
		}
		unchanged := func(w *world.World) (*world.World, error) {
			if now := w.Place(before.ID); now == nil || now.Terrain != before.Terrain || s.Engine.State().Document.Serial != serial {
				return nil, errors.New("the terrain was changed meanwhile")
			}
			return w, nil
		}
		return s.Document.Apply(edit.New("Import the heightmap "+name, unchanged, edit.SetTerrain(before.ID, terrain)))
	}, func(err error) {
		if s.Sync(); s.Succeeded("Cannot import "+name, err) {
			// The new ground may lie over the camera.
			s.Run("view.all")
		}
	})
}

func offerExport(s *session.Session) {
	terrain, suggested := s.Place().Terrain, session.FileName(session.PlaceName(s.Place()))+"-heights.png"
	heights := heightmap.RangeOf(terrain)
	if heights.Lowest == heights.Highest {
		heights = heightmap.Range{Lowest: min(heights.Lowest, 0), Highest: max(heights.Highest, 1)}
	}
	text := fmt.Sprintf("A 16-bit PNG of %d × %d samples. It does not record the heights below, so keep them for importing it.", terrain.Cells+1, terrain.Cells+1)
	fits := func(r heightmap.Range) error { return r.CheckFor(terrain) }
	askRange(s, "Export the heightmap", text, "Export…", heights, fits, func(chosen heightmap.Range) {
		s.ChooseSavePath("Export the heightmap", suggested, func(path string) { write(s, path, terrain, chosen) })
	})
}

func write(s *session.Session, path string, terrain *world.Terrain, heights heightmap.Range) {
	name := filepath.Base(path)
	s.Background("Exporting "+name, func(context.Context, func(float64)) error {
		var file bytes.Buffer
		if err := heightmap.Encode(&file, terrain, heights); err != nil {
			return err
		}
		return atomicfile.Write(path, file.Bytes())
	}, func(err error) {
		if s.Succeeded("Cannot export "+name, err) {
			s.Notify(fmt.Sprintf("Exported %s, from %g m to %g m.", name, heights.Lowest, heights.Highest))
		}
	})
}

// askRange asks what black and white stand for, until check takes the answer.
func askRange(
	s *session.Session, title, text, verb string, initial heightmap.Range, check func(heightmap.Range) error, chosen func(heightmap.Range), more ...fyne.CanvasObject,
) {
	lowest, highest := metres(initial.Lowest, -heightmap.MaxHeight, heightmap.MaxHeight), metres(initial.Highest, -heightmap.MaxHeight, heightmap.MaxHeight)
	rows := append([]fyne.CanvasObject{widgets.Lines(text, widgets.MessageWidth), titled("Black is", lowest), titled("White is", highest)}, more...)
	var closeDialog func()
	closeDialog = widgets.ShowDialog(s.Window, widgets.Dialog{Title: title, Content: widgets.Column(8, rows...), Actions: []widgets.Action{
		widgets.Cancel,
		{Title: verb, Primary: true, Stay: true, Run: func() {
			s.FinishTyping()
			heights := heightmap.Range{Lowest: lowest.Value(), Highest: highest.Value()}
			if err := check(heights); err != nil {
				s.Refuse("Cannot use these heights", err)
				return
			}
			closeDialog()
			chosen(heights)
		}},
	}})
}

func metres(value, least, most float64) *controls.Number {
	field := controls.NewNumber("", value)
	field.Unit, field.Min, field.Max, field.Step = "m", least, most, 0.5
	return field
}

func titled(label string, field *controls.Number) fyne.CanvasObject {
	return form.Titled(label, form.Fixed(field)).View
}
