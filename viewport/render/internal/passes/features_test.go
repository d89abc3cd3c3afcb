package passes

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuassets"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// rig is a renderer of a scene, empty by default, on a real device.
type rig struct {
	*Renderer
	t       *testing.T
	gpu     *gpushared.Device
	builder *pipelines.PipelineBuilder
	built   chan struct{}
	view    presentation.View
	store   *gpuassets.Store
	objects []*presentation.Object
}

func newRig(t *testing.T) *rig {
	device, err := wgpu.Open()
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{t: t, gpu: gpushared.New(device), built: make(chan struct{}, 1)}
	r.view = presentation.View{Camera: presentation.Camera{Eye: presentation.Vec3{0, 0, 4}, FOV: 50}, Width: 16, Height: 16, Samples: 1}
	r.builder = pipelines.NewPipelineBuilder(r.gpu, time.Hour, func(error) {
		select {
		case r.built <- struct{}{}:
		default:
		}
	})
	t.Cleanup(func() {
		r.builder.Close()
		r.gpu.Close()
	})
	return r
}

// open makes a renderer with extra features before the finish, and returns the function that closes it.
func (r *rig) open(extra ...feature) (closeAll func()) {
	source, err := (*presentation.Scene)(nil).Apply(presentation.Patch{Objects: r.objects, Environment: &presentation.Environment{
		Limits: presentation.ExtendedLimits, Sky: presentation.Sky{SunElevation: 50, SunColor: presentation.RGB{1, 1, 1}, SunIntensity: 2, Ambient: 1, Grade: "neutral"},
	}})
	if err != nil {
		r.t.Fatal(err)
	}
	scene, set := gpuscene.New(r.store, nil), pipelines.NewSet(r.builder)
	scene.Update(source, presentation.Diff(nil, source))
	r.Renderer = New(r.gpu, scene, set)
	at := slices.IndexFunc(r.features, func(each feature) bool { _, is := each.(*finish); return is })
	r.features = slices.Insert(r.features, at, extra...)
	return func() {
		r.Close()
		set.Close()
		scene.Close()
	}
}

func (r *rig) draw() (pixels []byte, passes []string) {
	readback, _, err := r.Draw(&r.view)
	if err != nil {
		r.t.Fatal(err)
	}
	pixels = make([]byte, 4*r.view.Width*r.view.Height)
	timed, err := readback.Collect(pixels)
	if err != nil {
		r.t.Fatal(err)
	}
	for _, pass := range timed.Passes {
		passes = append(passes, pass.Name)
	}
	return pixels, passes
}

func (r *rig) waitUntilReady() {
	for !r.Prepare(&r.view) || r.Optimizing() {
		<-r.built
	}
}

// recorder notes the calls that it gets.
type recorder struct {
	name  string
	calls *[]string
	skip  bool
}

func (r *recorder) prepare(f *frame) {
	*r.calls, f.skipFrame = append(*r.calls, "prepare "+r.name), f.skipFrame || r.skip
}
func (r *recorder) declare(*frame) { *r.calls = append(*r.calls, "declare "+r.name) }
func (r *recorder) close()         { *r.calls = append(*r.calls, "close "+r.name) }

func TestFeaturesAllPrepareThenDeclareInOrder(t *testing.T) {
	var calls []string
	r, second := newRig(t), &recorder{name: "b", calls: &calls}
	closeAll := r.open(&recorder{name: "a", calls: &calls}, second)
	r.waitUntilReady()
	calls = nil
	r.draw()
	second.skip = true
	r.draw()
	closeAll()
	want := []string{"prepare a", "prepare b", "declare a", "declare b", "prepare a", "prepare b", "close a", "close b"}
	if !slices.Equal(calls, want) {
		t.Fatalf("a frame, a skipped frame and Close made the calls %q, want %q", calls, want)
	}
}

// highlights is an effect that the renderer knows nothing of. It keeps only what is brighter than white.
type highlights struct {
	noResources
	pipeline wgpu.Pipeline
	// unread leaves the result out of the picture.
	unread bool
}

var highlightsProgram = filterProgram("filter", "extract")

func (h *highlights) prepare(f *frame) { h.pipeline = f.program(highlightsProgram) }

func (h *highlights) declare(f *frame) {
	if result := filter(f, "highlights", h.pipeline, 1, filterInputs{source: f.color}); !h.unread {
		f.color = result
	}
}

func TestAFeatureNeedsOnlyItsPlaceInTheList(t *testing.T) {
	r := newRig(t)
	picture := func(extra ...feature) ([]byte, []string) {
		defer r.open(extra...)()
		r.waitUntilReady()
		return r.draw()
	}
	plain, _ := picture()
	changed, _ := picture(&highlights{})
	if changed[2] >= plain[2]/2 {
		t.Errorf("the sky's blue is %d without the effect and %d with it", plain[2], changed[2])
	}
	if same, passes := picture(&highlights{unread: true}); !bytes.Equal(same, plain) || slices.Contains(passes, "highlights") {
		t.Errorf("a pass that nothing reads changed the picture, or ran among %q", passes)
	}
}

func TestTheOldSampleCountStaysUntilTheNewOneIsBuilt(t *testing.T) {
	r := newRig(t)
	defer r.open()()
	r.waitUntilReady()
	r.view.Samples = gpushared.Samples
	if r.Prepare(&r.view) || r.frame.skipFrame || r.frame.Features.Has(shader.Multisampled) {
		t.Error("the frame does not fall back to one sample")
	}
	if r.waitUntilReady(); !r.frame.Features.Has(shader.Multisampled) {
		t.Error("the finished frame is not multisampled")
	}
}

func TestAnOptionBelongsToItsProgram(t *testing.T) {
	withBloom, withReflections := finishProgram.With(0).WithOption("BLOOM", true), waterProgram.With(0).WithOption("REFLECTIONS", true)
	if withBloom.Features != withReflections.Features || withBloom.Features&^shader.Options != 0 {
		t.Fatalf("two programs' first options are %#x and %#x", withBloom.Features, withReflections.Features)
	}
	source := shader.Source("finish", withBloom.Features, finishProgram.Options)
	if !strings.Contains(source, "frame.bloom") || strings.Contains(source, "frame.occlusion") {
		t.Fatal("the source does not follow its options")
	}
}

// normalsShown replaces the light with the normals.
type normalsShown struct{ noResources }

func (*normalsShown) prepare(*frame)   {}
func (*normalsShown) declare(f *frame) { f.color = f.normals }

// wantsNormals stands for a condition that asks for them.
type wantsNormals struct{ noResources }

func (*wantsNormals) prepare(f *frame) { f.Features |= shader.Normals }
func (*wantsNormals) declare(*frame)   {}

func TestAnEffectCanReadNormals(t *testing.T) {
	r := newRig(t)
	store := gpuassets.New(r.gpu, 1<<20, func(error) {})
	defer store.Close()
	r.store, r.objects = store, []*presentation.Object{{
		ID: "ball", Matrix: presentation.Matrix(mgl64.Scale3D(3, 3, 3)), Mesh: presentation.Mesh{Shape: "sphere"}, Material: presentation.Material{Opacity: 1},
	}}
	for _, c := range []struct {
		samples  int
		deferred bool
	}{{1, false}, {4, false}, {1, true}} {
		closeAll := r.open(&normalsShown{})
		r.features, r.Deferred, r.view.Samples = slices.Insert(r.features, 0, feature(&wantsNormals{})), c.deferred, c.samples
		r.waitUntilReady()
		pixels, _ := r.draw()
		at := func(x, y int) []byte { return pixels[4*(16*y+x):][:3] }
		if middle, right, top, sky := at(7, 8), at(13, 8), at(7, 2), at(0, 0); middle[2] < 200 || middle[0] > 20 || right[0] < 180 || top[1] < 180 || sky[2] > 20 {
			t.Errorf("%+v: the middle is %v, the right %v, the top %v and the sky %v", c, middle, right, top, sky)
		}
		closeAll()
	}
}
