// Package models brings glTF models into a world, and writes a place out as one.
package models

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
)

var suffixes = world.ModelRef.Extensions()

// Register adds the commands that import and export models, and takes dropped model files.
func Register(s *session.Session) {
	open := func(file string) {
		at := objects.Spot(s)
		inspect(s, file, func(c *loader.Candidate) { offer(s, c, at) })
	}
	choose := func() { s.ChooseFile("Import a model", suffixes, open) }
	s.Register(
		session.Command{ID: "file.importModel", Title: "Import a model…", Menu: session.FileMenu, Group: "exchange", Keys: "Ctrl+I", Icon: theme.Icon("import"), Run: choose},
		session.Command{ID: "add.model", Title: "Model from a file…", Menu: session.AddMenu, Group: "files", Icon: theme.Icon("model"), Run: choose},
		session.Command{ID: "file.exportPlace", Title: "Export this place as GLB…", Menu: session.FileMenu, Group: "exchange", Icon: theme.Icon("export"), Run: func() { exportPlace(s) }},
	)
	for _, suffix := range suffixes {
		s.OnDrop(suffix, open)
	}
}

// Choose asks for a model file, and copies it into the world's folder.
func Choose(s *session.Session, chosen func(world.AssetPath)) {
	s.ChooseFile("Choose a model", suffixes, func(file string) {
		inspect(s, file, func(c *loader.Candidate) { copyIn(s, c, chosen) })
	})
}

func inspect(s *session.Session, file string, read func(*loader.Candidate)) {
	var candidate *loader.Candidate
	name := filepath.Base(file)
	s.Background("Reading "+name, func(ctx context.Context, _ func(float64)) (err error) {
		if candidate, err = loader.Inspect(file); err != nil {
			return err
		}
		return ctx.Err()
	}, func(err error) {
		if s.Succeeded("Cannot import "+name, err) {
			read(candidate)
		}
	})
}

// copyIn also has the library read the copy, so that the edit which names it need not wait for the disk.
func copyIn(s *session.Session, c *loader.Candidate, copied func(world.AssetPath)) {
	state, name := s.State(), filepath.Base(c.Path)
	var path string
	s.Background("Importing "+name, func(ctx context.Context, progress func(float64)) (err error) {
		if path, err = c.CopyInto(state.Document.Folder); err != nil {
			return err
		}
		progress(0.5)
		state.Library.Forget(path)
		if _, _, err = state.Library.Model(path); err != nil {
			return err
		}
		return ctx.Err()
	}, func(err error) {
		if s.Succeeded("Cannot import "+name, err) && s.State().Document.Serial == state.Document.Serial {
			copied(world.AssetPath(path))
		}
	})
}

// choices is what the user decides about a model before it is placed.
type choices struct {
	name, collider, clip, variant string
	scale                         float64
}

func suggested(c *loader.Candidate) choices {
	file := filepath.Base(c.Path)
	return choices{name: strings.TrimSuffix(file, filepath.Ext(file)), collider: string(world.AutoCollider), scale: c.SuggestedScale()}
}

// Standing returns a model as it is imported when nothing is changed: at a believable size, standing on the origin.
func Standing(c *loader.Candidate, path world.AssetPath) *arrangement.Arrangement {
	return &arrangement.Arrangement{Objects: world.NewObjects(suggested(c).object(path, c.Info()))}
}

// Add imports a model without asking anything.
func Add(s *session.Session, file string) {
	at := objects.Spot(s)
	inspect(s, file, func(c *loader.Candidate) {
		copyIn(s, c, func(path world.AssetPath) { objects.PlaceAt(s, "Add "+filepath.Base(file), Standing(c, path), at) })
	})
}

const noClip, noVariant = "Stands still", "As it comes"

// offer shows what a model holds, with a scale and a collider to accept or change.
func offer(s *session.Session, c *loader.Candidate, at world.Vec3) {
	info, file := c.Info(), filepath.Base(c.Path)
	chosen := suggested(c)
	name := widgets.NewEntry("")
	name.SetText(chosen.name)
	summary := fmt.Sprintf("Triangles: %d  ·  Parts: %d  ·  Clips: %d", info.Triangles, len(info.Parts), len(info.Clips))
	if info.Lights > 0 {
		summary += fmt.Sprint("  ·  Lights: ", info.Lights)
	}
	view, showVariant := modelView(c.Model)
	rows := widgets.Column(5, widgets.Caption(summary), widgets.Gap(0, 2), widgets.Row("Name", name), scaleRows(s, info, &chosen), colliderRows(c.Model, view, &chosen))
	if len(info.Clips) > 0 {
		clip := widgets.NewChoice(append([]string{noClip}, info.Clips...), func(clip string) { chosen.clip = clip })
		clip.SetSelected(noClip)
		rows.Add(widgets.Row("Animation", clip))
	}
	if len(info.Variants) > 0 {
		variant := widgets.NewChoice(append([]string{noVariant}, info.Variants...), func(variant string) {
			chosen.variant = variant
			showVariant(slices.Index(info.Variants, variant) + 1)
		})
		variant.SetSelected(noVariant)
		rows.Add(widgets.Row("Variant", variant))
	}
	if len(c.Warnings) > 0 {
		rows.Add(widgets.NewLabel("Part of the file is left out:", theme.Warn))
		rows.Add(widgets.Lines(strings.Join(c.Warnings, "\n"), widgets.MessageWidth))
	}
	rows.Add(widgets.Caption("The files are copied into the world's folder."))
	place := func() {
		chosen.name = strings.TrimSpace(name.Text)
		copyIn(s, c, func(path world.AssetPath) {
			objects.PlaceAt(s, "Import "+file, &arrangement.Arrangement{Objects: world.NewObjects(chosen.object(path, info))}, at)
		})
	}
	actions := []widgets.Action{widgets.Cancel}
	if info.Triangles > 0 && info.Skins+len(info.Clips) > 0 {
		actions = append(actions, widgets.Action{Title: "Use as the traveler", Run: func() {
			copyIn(s, c, func(path world.AssetPath) {
				SetTraveler(s, path)
				s.Notify(file + " is now the traveler. Press Play to see it.")
			})
		}})
	}
	widgets.ShowDialog(s.Window, widgets.Dialog{
		Title: "Import " + file, Content: widgets.Sized(widgets.MessageWidth, 0, rows),
		Actions: append(actions, widgets.Action{Title: "Import", Primary: true, Run: place}),
	})
}

func scaleRows(s *session.Session, info loader.Info, chosen *choices) fyne.CanvasObject {
	size, scale := widgets.NewLabel("", theme.Text), controls.NewNumber("×", chosen.scale)
	scale.Min, scale.Max, scale.Step = 1e-6, 1e6, chosen.scale/100
	set := func(factor float64) {
		chosen.scale = factor
		side := func(axis int) float64 { return (info.Bounds.Max[axis] - info.Bounds.Min[axis]) * factor }
		size.Set(fmt.Sprintf("%.3g m wide, %.3g m high, %.3g m deep", side(0), side(1), side(2)), theme.Text)
	}
	scale.OnLive, scale.OnCommit, scale.OnCancel = set, set, func() { set(scale.Value()) }
	scale.OnRefuse = func(err error) { s.Refuse("The scale is unchanged", err) }
	set(chosen.scale)
	return widgets.Column(5, widgets.Row("Scale", scale), widgets.Row("Size", size))
}

// object returns the model standing on the origin, wherever its own origin is.
func (c choices) object(path world.AssetPath, info loader.Info) *world.Object {
	o := collidingAs(c.collider)
	o.Name, o.Model, o.Scale = c.name, path, world.Vec3{c.scale, c.scale, c.scale}
	low, high := info.Bounds.Min, info.Bounds.Max
	for axis, foot := range []float64{(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2} {
		o.Position[axis] = 0 - math.Round(foot*c.scale*100)/100
	}
	if c.variant != noVariant {
		o.ModelVariant = c.variant
	}
	if c.clip != "" && c.clip != noClip {
		o.Animation = &world.Animation{Clip: c.clip, Speed: 1}
	}
	return o
}
