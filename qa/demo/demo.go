// Package demo shows what Atelier does on a machine with no display: it draws the sample world and its
// recipes, then stalls a play mid-jump and recovers it, through the same engine as the editor.
package demo

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"maps"
	"os"
	"slices"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/shipped"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

const worldFile = assets.Sample + ".world.json"

// Options says how the demo is run.
type Options struct {
	// Width and Height are the size of the world's pictures. A recipe's is a square of half that height.
	Width, Height int
	// Progress is told of each step as it begins.
	Progress func(step string)
}

// Outcome is what the demo made.
type Outcome struct {
	Files []atomicfile.File
	// Recovery tells, in a few sentences, how the stall went.
	Recovery string
}

type demo struct {
	*engine.Engine
	Options
	Outcome
}

// World returns the file of the world that the demo shows.
func World() atomicfile.File {
	text, _ := assets.Template(assets.Sample)
	return atomicfile.File{Name: worldFile, Data: text}
}

// Run makes the demo's files, and writes none of them.
func Run(ctx context.Context, options Options) (*Outcome, error) {
	text := World().Data
	sample, problems := world.Parse(worldFile, text)
	if sample == nil {
		return nil, problems
	}
	folder, err := os.MkdirTemp("", "atelier-demo-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	d := &demo{Engine: engine.New(engine.Options{}), Options: options}
	defer d.Close()
	if err := d.open(ctx, sample, folder); err != nil {
		return nil, err
	}
	d.watchSmall()
	d.keep(worldFile, text)
	d.Files = append(d.Files, shipped.Files(sample)...)
	for _, step := range []func(context.Context) error{d.drawWorld, d.drawRecipes, d.recoverStall} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return &d.Outcome, nil
}

// open opens the sample with its generators in a folder, and waits for them to run.
func (d *demo) open(ctx context.Context, sample *world.World, folder string) error {
	if err := shipped.Provide(sample, folder); err != nil {
		return err
	}
	if err := d.Document.OpenWorld(ctx, sample, folder); err != nil {
		return err
	}
	d.Document.TrustGenerators()
	_, err := d.Await(ctx, func(s *engine.State) bool { return !s.Document.Building })
	return err
}

// watchSmall has recovery verify its frame at the pictures' quality, so that one set of shaders serves both.
func (d *demo) watchSmall() {
	view := d.view(behind(state.Traveler{}))
	view.Width, view.Height = 160, 90
	d.Graphics.SetReducedMotion(true)
	d.Graphics.OnFrame((*graphics.Frame).Release)
	d.Graphics.SetView(view)
}

func (d *demo) keep(name string, data []byte) {
	d.Files = append(d.Files, atomicfile.File{Name: name, Data: data})
}

func (d *demo) view(camera presentation.Camera) presentation.View {
	return presentation.View{Camera: camera, Width: d.Width, Height: d.Height, Samples: 4}
}

func (d *demo) draw(ctx context.Context, name string, scene *presentation.Scene, view presentation.View) error {
	picture, err := d.Graphics.Snapshot(ctx, scene, view)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return fmt.Errorf("encoding %s: %w", name, err)
	}
	d.keep(name, encoded.Bytes())
	return nil
}

func (d *demo) drawWorld(ctx context.Context) error {
	d.Progress("Drawing the sample world")
	now := d.State()
	camera := projection.DefaultCamera(now.Scene, now.ShownPlace(), now.Library, float64(d.Width)/float64(d.Height))
	return d.draw(ctx, assets.Sample+".png", now.Scene, d.view(camera))
}

func (d *demo) drawRecipes(ctx context.Context) error {
	d.Progress("Drawing its recipes")
	catalog := d.State().Effective.SurfaceGraphs
	for _, id := range slices.Sorted(maps.Keys(catalog)) {
		preview := previewOf(d.State().Effective, id)
		scene, err := preview.Scene(nil)
		if err != nil {
			return err
		}
		view := d.view(preview.Camera(0, 0, 1))
		view.Width, view.Height = (d.Height+1)/2, (d.Height+1)/2
		if err := d.draw(ctx, "recipes/"+id+".png", scene, view); err != nil {
			return err
		}
	}
	return nil
}

// previewOf shows a recipe much as the first object to use it wears it: it may build on that object's
// colour, and a pattern made for a box does not suit a ball.
func previewOf(place *world.Place, recipe string) projection.Preview {
	preview := projection.Preview{Recipe: place.SurfaceGraphs[recipe], Backdrop: true}
	for object := range place.Objects.All() {
		if object.Material.Graph == recipe {
			if preview.Material = &object.Material; object.Shape == world.Box {
				preview.Shape = world.Box
			}
			break
		}
	}
	return preview
}
