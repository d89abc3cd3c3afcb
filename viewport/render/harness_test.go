package render

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"image"
	"math"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/world/surface"
)

type (
	vec    = presentation.Vec3
	rgb    = presentation.RGB
	object = presentation.Object
)

var (
	white = rgb{0.8, 0.8, 0.8}
	red   = rgb{0.8, 0.02, 0.02}
	green = rgb{0.02, 0.8, 0.02}
	blue  = rgb{0.02, 0.02, 0.8}
)

// testTimeout replaces both deadlines, which a busy machine must not be able to miss.
const testTimeout = time.Hour

// shared serves every test that does it no harm, so that each pipeline is built once.
var shared *Renderer

var deferAll = flag.Bool("deferred", false, "shade every staged scene in compute; tests that count builds or want equal pixels may fail")

func TestMain(m *testing.M) {
	var err error
	if shared, err = open(nil, testTimeout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	shared.builder = pipelines.NewPipelineBuilder(tamperedDevice{shared.gpu}, testTimeout, shared.workEnded)
	flag.Parse()
	shared.Deferred = *deferAll
	defer shared.Close()
	m.Run()
}

// set is a scene under construction, with the view that it is seen from.
type set struct {
	presentation.Environment
	presentation.View
	tb      testing.TB
	objects []*object
	actors  []presentation.Actor
	files   *files
}

// newSet looks at the origin from +Z, under a sun that is high, behind the eye and casts no shadows.
func newSet(tb testing.TB, objects ...*object) *set {
	shared.Notices()
	return &set{
		tb: tb, objects: objects, files: &files{models: map[string]*mesh.Model{}, images: map[string]*mesh.Image{}},
		Environment: presentation.Environment{
			Limits: presentation.ExtendedLimits, Recipes: map[string]*surface.Recipe{},
			Sky: presentation.Sky{SunElevation: 50, SunAzimuth: 180, SunColor: rgb{1, 1, 1}, SunIntensity: 2, Ambient: 1, Grade: "neutral"},
		},
		View: presentation.View{Camera: presentation.Camera{Eye: vec{0, 0, 4}, FOV: 50}, Width: 96, Height: 96, Samples: 1},
	}
}

// onFloor is a set seen from above at a slant, with a white floor at y = 0.
func onFloor(tb testing.TB, objects ...*object) *set {
	s := newSet(tb, append(objects, shape("floor", "box", vec{0, -0.5, 0}, vec{12, 1, 12}, white))...)
	s.Camera.Eye = vec{0, 7, 5}
	return s
}

func (s *set) unlit() *set {
	s.Sky.SunIntensity, s.Sky.Ambient = 0, 0
	return s
}

func placed(at, size vec) presentation.Matrix {
	return presentation.Matrix(mgl64.Translate3D(at[0], at[1], at[2]).Mul4(mgl64.Scale3D(size[0], size[1], size[2])))
}

func shape(id, name string, at, size vec, color rgb) *object {
	return &object{
		ID: id, Owner: id, Matrix: placed(at, size), Mesh: presentation.Mesh{Shape: name}, CastShadow: true, ReceiveShadow: true,
		Material: presentation.Material{Color: color, Roughness: 0.9, Opacity: 1},
	}
}

func cube(id string, at vec, color rgb) *object { return shape(id, "box", at, vec{1, 1, 1}, color) }

func wall(color rgb) *object { return shape("wall", "box", vec{}, vec{3, 3, 0.1}, color) }

func lamp(id string, at vec, color rgb) *object {
	return &object{ID: id, Owner: id, Matrix: placed(at, vec{1, 1, 1}), Light: &presentation.Light{Color: color, Intensity: 8, Range: 8}}
}

// wear gives an object a recipe whose outputs are plain unless extra ones replace them.
func (s *set) wear(o *object, id, nodes, outputs string) {
	s.tb.Helper()
	recipe, problems := surface.Parse(id, fmt.Appendf(nil, `{"format": 2, "nodes": [%s,
		{"id": "r", "op": "input", "source": "roughness"}, {"id": "m", "op": "input", "source": "metalness"},
		{"id": "e", "op": "input", "source": "emission"}],
		"outputs": {"roughness": "r", "metalness": "m", "emission": "e", %s}}`, nodes, outputs))
	if recipe == nil {
		s.tb.Fatal(problems)
	}
	s.Recipes[id], o.Material.Recipe = recipe, id
}

// dye gives an object a recipe of one colour. Each variant spells its bits in steps that change nothing,
// and so makes another shader.
func (s *set) dye(o *object, color rgb, variant int) {
	nodes, steps := fmt.Sprintf(`{"id": "step0", "op": "constant", "value": [%g, %g, %g]}`, color[0], color[1], color[2]), 0
	for bits := variant << 1; bits > 0; bits, steps = bits>>1, steps+1 {
		nodes += fmt.Sprintf(`, {"id": "step%d", "op": %q, "a": "step%d"}`, steps+1, [2]string{"saturate", "abs"}[bits&1], steps)
	}
	s.wear(o, "dye", nodes, fmt.Sprintf(`"color": "step%d"`, steps))
}

func (s *set) scene() *presentation.Scene {
	s.tb.Helper()
	scene, err := presentation.NewScene(s.Environment, s.objects, s.actors)
	if err != nil {
		s.tb.Fatal(err)
	}
	return scene
}

// shot is a picture that knows where things in the world are in it.
type shot struct {
	*image.RGBA
	viewpoint frustum.Viewpoint
}

// shoot draws the set on a canvas of its own.
func (s *set) shoot() shot {
	s.tb.Helper()
	return s.took(shared.Picture(s.tb.Context(), s.scene(), s.files, s.View))
}

func (s *set) took(picture *image.RGBA, err error) shot {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatal(err)
	}
	return shot{picture, frustum.Of(&s.View)}
}

func (s *set) canvas(r *Renderer) *Canvas {
	c := r.NewCanvas(s.files)
	s.tb.Cleanup(c.Close)
	return c
}

// stageOn stages the set on a canvas and returns the finished picture.
func (s *set) stageOn(c *Canvas) shot {
	s.tb.Helper()
	c.Stage(s.scene())
	return s.took(c.Picture(s.tb.Context(), s.View))
}

func (s *set) draw(c *Canvas, pixels []byte) (frame *Frame, timing Timing) {
	s.tb.Helper()
	frame, err := c.Draw(s.View)
	if err == nil {
		timing, err = frame.Read(pixels)
	}
	if err != nil {
		s.tb.Fatal(err)
	}
	return frame, timing
}

// frameOf draws whatever a canvas can show now.
func (s *set) frameOf(c *Canvas) (shot, *Frame) {
	s.tb.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, s.Width, s.Height))
	frame, _ := s.draw(c, picture.Pix)
	return s.took(picture, nil), frame
}

// color is a pixel's red, green and blue levels.
type color [3]int

func (c color) level() int { return (c[0] + c[1] + c[2]) / 3 }

// is reports whether one channel stands far above the others, as in the pure colour given.
func (c color) is(pure rgb) bool {
	for lead := range c {
		if pure[lead] > 0.5 {
			return c[lead] > c[(lead+1)%3]+40 && c[lead] > c[(lead+2)%3]+40
		}
	}
	return false
}

func (p shot) pixel(x, y int) color {
	c := p.RGBAAt(x, y)
	return color{int(c.R), int(c.G), int(c.B)}
}

// at returns the pixel that shows a point of the world.
func (p shot) at(x, y, z float64) color { return p.pixel(p.place(x, y, z)) }

func (p shot) place(x, y, z float64) (column, row int) {
	clip := p.viewpoint.Matrix().Mul4x1(mgl64.Vec3{x, y, z}.Sub(p.viewpoint.Eye).Vec4(1))
	return int((1 + clip.X()/clip.W()) / 2 * float64(p.Rect.Dx())), int((1 - clip.Y()/clip.W()) / 2 * float64(p.Rect.Dy()))
}

func (p shot) count(matches func(color) bool) (n int) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if matches(p.pixel(x, y)) {
				n++
			}
		}
	}
	return n
}

func (p shot) area(pure rgb) int { return p.count(func(c color) bool { return c.is(pure) }) }

// differing counts the pixels that differ by more than a few levels.
func (p shot) differing(other shot) (n int) {
	for i := 0; i < len(p.Pix); i += 4 {
		for channel := range 3 {
			if math.Abs(float64(p.Pix[i+channel])-float64(other.Pix[i+channel])) > 3 {
				n++
				break
			}
		}
	}
	return n
}

func expect(tb testing.TB, holds bool, format string, values ...any) {
	tb.Helper()
	if !holds {
		tb.Errorf(format, values...)
	}
}

// files is assets in memory.
type files struct {
	sync.Mutex
	models map[string]*mesh.Model
	images map[string]*mesh.Image
	// gate, when set, holds up the loading of models until it is closed.
	gate  chan struct{}
	reads int
}

func (f *files) Model(path string) (*mesh.Model, string, error) {
	if f.gate != nil {
		<-f.gate
	}
	f.Lock()
	defer f.Unlock()
	if f.reads++; f.models[path] == nil {
		return nil, "", fmt.Errorf("%s: %w", path, os.ErrNotExist)
	}
	return f.models[path], hashOf(path), nil
}

func (f *files) Image(path string) (*mesh.Image, error) { return f.images[path], nil }

func hashOf(path string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(path))) }

// model adds an object that is the one part of a model.
func (s *set) model(id string, at vec, geometry *mesh.Mesh, material *mesh.Material) *object {
	path := s.tb.Name() + "/" + id + ".glb"
	s.files.Lock()
	defer s.files.Unlock()
	s.files.models[path] = &mesh.Model{Parts: []mesh.Part{{Mesh: geometry, Material: material}}}
	o := cube(id, at, rgb{1, 1, 1})
	o.Mesh = presentation.Mesh{Model: presentation.Asset{Path: path, Hash: hashOf(path)}}
	s.objects = append(s.objects, o)
	return o
}

func built(name string) *mesh.Mesh {
	m, _ := mesh.Shape(name)
	return m
}

// stripes returns an image whose columns repeat some colours.
func stripes(side int, colors ...[4]uint8) *mesh.Image {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		copy(pixels.Pix[4*i:], colors[i%side%len(colors)][:])
	}
	return mesh.NewImage(pixels)
}

func textured(picture *mesh.Image) *mesh.Material {
	material := mesh.DefaultMaterial()
	material.ColorMap = mesh.NewTexture(picture)
	return material
}
