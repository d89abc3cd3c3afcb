package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"math"
	"strconv"
	"strings"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render"
)

const maxPictureSide = 8192

type renderCommands struct {
	Render renderCommand `cmd:"" help:"Draw one frame of a world to a PNG file."`
}

// pictureSize is a flag such as 1280x720.
type pictureSize image.Point

func (s *pictureSize) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(string(text)), "×", "x"), "x")
	s.X, _ = strconv.Atoi(width)
	s.Y, _ = strconv.Atoi(height)
	if min(s.X, s.Y) < 1 || max(s.X, s.Y) > maxPictureSide {
		return fmt.Errorf("%q is not a size such as 1280x720, with sides from 1 to %d", text, maxPictureSide)
	}
	return nil
}

// position is a flag such as 0,1.5,-4.
type position presentation.Vec3

func (p *position) UnmarshalText(text []byte) error {
	parts := strings.Split(string(text), ",")
	for axis := range p {
		var err error
		if len(parts) == len(p) {
			p[axis], err = strconv.ParseFloat(strings.TrimSpace(parts[axis]), 64)
		}
		if len(parts) != len(p) || err != nil || !(math.Abs(p[axis]) <= 1e9) {
			return fmt.Errorf("%q is not a position such as 0,1.5,-4", text)
		}
	}
	return nil
}

// shot is the flags that say what to draw.
type shot struct {
	placeInWorld
	Size    pictureSize         `default:"1280x720" placeholder:"WxH" help:"The picture's size in pixels (1280x720)."`
	Eye     *position           `placeholder:"X,Y,Z" help:"Where the camera is. By default it frames the place."`
	Target  *position           `placeholder:"X,Y,Z" help:"What the camera looks at."`
	Camera  string              `placeholder:"NAME" help:"Look through a camera of one of the place's models, with its field of view."`
	FOV     float64             `default:"50" placeholder:"DEGREES" help:"The vertical field of view (50)."`
	Time    float64             `placeholder:"S" help:"The moment to show, in seconds (0)."`
	Quality presentation.Preset `default:"high" placeholder:"auto|low|medium|high" help:"The preset; auto is the one that a window would use on this adapter (high)."`
	MSAA    int                 `default:"4" enum:"1,4" placeholder:"1|4" help:"Samples for each pixel (4)."`
}

// subject is a place made ready to draw.
type subject struct {
	output *outputFile
	scene  *presentation.Scene
	assets *loader.Library
	view   presentation.View
	// suitAdapter leaves the view's preset to the adapter.
	suitAdapter bool
	// incomplete is set when the scene already lacks something that the place has.
	incomplete bool
}

func (s *shot) compose(ctx context.Context, terminal *console, outputPath string) (*subject, error) {
	switch {
	case !(s.FOV >= 1 && s.FOV <= 170):
		return nil, usageError("--fov must be from 1 to 170 degrees")
	case !(s.Time >= 0 && s.Time <= 1e9):
		return nil, usageError("--time must be from 0 to 1e9 seconds")
	case s.Eye != nil && s.Target != nil && *s.Eye == *s.Target:
		return nil, usageError("--eye and --target must differ")
	}
	loaded, place, err := s.load(terminal)
	if err != nil {
		return nil, err
	}
	assets := loader.New(realpath.Dir(s.World))
	file, err := claimOutput(outputPath, fileInputs(s.World), assetInputs(loaded, assets))
	if err != nil {
		return nil, err
	}
	if err := products.Build(ctx, loaded, assets); err != nil {
		return nil, err
	}
	projector := projection.New(assets)
	scene, err := projector.Project(projection.Input{World: loaded, Place: place.ID, Time: s.Time, ShowHidden: true})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.World, err)
	}
	problems := append(projector.Problems(), lostTextures(scene, assets)...)
	printProblems(terminal, problems)
	camera := projection.DefaultCamera(scene, place, assets, float64(s.Size.X)/float64(s.Size.Y))
	if camera.FOV = s.FOV; s.Camera != "" {
		if camera, err = cameraNamed(s.Camera, projection.ModelCameras(place, assets, s.Time)); err != nil {
			return nil, err
		}
	}
	if s.Eye != nil {
		camera.Eye = presentation.Vec3(*s.Eye)
	}
	if s.Target != nil {
		camera.Target = presentation.Vec3(*s.Target)
	}
	view := presentation.View{Camera: camera, Width: s.Size.X, Height: s.Size.Y, Time: s.Time, Samples: s.MSAA, Preset: s.Quality}
	return &subject{scene: scene, assets: assets, view: view, suitAdapter: s.Quality == presentation.Automatic, output: file, incomplete: len(problems) > 0}, nil
}

func cameraNamed(name string, cameras []projection.ModelCamera) (presentation.Camera, error) {
	var names []string
	for _, camera := range cameras {
		if camera.Name == name {
			return camera.Camera, nil
		}
		names = append(names, strconv.Quote(camera.Name))
	}
	return presentation.Camera{}, fmt.Errorf("no model of the place has a camera %q; they have %s", name, cmp.Or(strings.Join(names, ", "), "none"))
}

func lostTextures(scene *presentation.Scene, assets *loader.Library) (problems diag.Problems) {
	seen := map[string]bool{"": true}
	for _, record := range scene.Objects() {
		if path := record.Mesh.Model.Path; !seen[path] {
			seen[path] = true
			for _, lost := range assets.LostTextures(path) {
				problems = append(problems, diag.Problem{File: path, Message: lost, Warning: true})
			}
		}
	}
	return problems
}

type renderCommand struct {
	shot
	Output string `short:"o" required:"" placeholder:"PNG" help:"The file to write."`
}

func (c *renderCommand) Run(ctx context.Context, terminal *console) error {
	s, err := c.compose(ctx, terminal, c.Output)
	if err != nil {
		return err
	}
	return s.writePicture(ctx, terminal)
}

// open returns the renderer that is to draw the subject.
func (s *subject) open() (*render.Renderer, error) {
	renderer, err := render.Open(nil)
	if err == nil && s.suitAdapter {
		s.view.Preset = renderer.Adapter().Preset
	}
	return renderer, err
}

// writePicture draws the subject once, and saves it as a PNG file.
func (s *subject) writePicture(ctx context.Context, terminal *console) error {
	renderer, err := s.open()
	if err != nil {
		return err
	}
	defer renderer.Close()
	picture, err := renderer.Picture(ctx, s.scene, s.assets, s.view)
	if err != nil {
		return err
	}
	undrawn := printNotices(terminal, renderer)
	if err := s.output.writePNG(picture); err != nil || !undrawn && !s.incomplete {
		return err
	}
	return incomplete(s.output.path)
}

// incomplete fails a command whose output was written without something that has been reported.
func incomplete(file string) error { return fmt.Errorf("%s was written, but is incomplete", file) }

func (f *outputFile) writePNG(picture image.Image) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return f.write(encoded.Bytes())
}

// printNotices reports whether any of them tells of something that should have been drawn.
func printNotices(terminal *console, renderer *render.Renderer) (undrawn bool) {
	for _, notice := range renderer.Notices() {
		undrawn = undrawn || !notice.Empty
		subject := strings.Trim(notice.Object+notice.Recipe+"."+notice.Node, ".")
		fmt.Fprintln(terminal.messages, "warning:", strings.TrimPrefix(subject+": "+notice.Message, ": "))
	}
	return undrawn
}
