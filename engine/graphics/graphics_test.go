package graphics_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/internal/enginetest"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/renderproto"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// atPillar has the yard's red pillar in the middle of the picture.
var atPillar = presentation.View{
	Camera: presentation.Camera{Eye: presentation.Vec3{10, 3, 14}, Target: presentation.Vec3{8, 1, 8}, FOV: 50},
	Width:  64, Height: 48, Samples: 1,
}

// screen is a rig with a renderer, and a copy of the last picture that it delivered.
type screen struct {
	*enginetest.Rig
	last atomic.Pointer[image.RGBA]
}

func newScreen(t *testing.T) *screen {
	t.Helper()
	t.Parallel()
	s := &screen{Rig: enginetest.New(t, engine.Options{})}
	// These tests compare pictures, which motion and light that is still settling would change.
	s.Graphics.SetReducedMotion(true)
	direct := func(p *world.Place) { p.Atmosphere.IndirectLight = false }
	s.Must(s.Document.Apply(edit.New("Direct light only", edit.UpdatePlace("yard", direct), edit.UpdatePlace("cellar", direct))))
	s.Graphics.OnFrame(func(frame *graphics.Frame) {
		defer frame.Release()
		s.last.Store(&image.RGBA{Pix: slices.Clone(frame.Image.Pix), Stride: frame.Image.Stride, Rect: frame.Image.Rect})
	})
	s.Graphics.SetView(atPillar)
	return s
}

// look returns a complete picture of the scene as it is now.
func (s *screen) look() *image.RGBA {
	s.T.Helper()
	s.Must(s.Graphics.AwaitFrame(s.Ctx))
	s.Graphics.Flush()
	return s.last.Load()
}

// hue names the channel that stands out in the middle of a picture.
func hue(p *image.RGBA) string {
	c := p.RGBAAt(p.Rect.Dx()/2, p.Rect.Dy()/2)
	channels := []int{int(c.R), int(c.G), int(c.B)}
	if ranked := slices.Sorted(slices.Values(channels)); ranked[2] > ranked[1]+30 {
		return []string{"red", "green", "blue"}[slices.Index(channels, ranked[2])]
	}
	return fmt.Sprint(channels)
}

func distance(a, b *image.RGBA) (sum int) {
	for i := range a.Pix {
		sum += int(max(a.Pix[i], b.Pix[i]) - min(a.Pix[i], b.Pix[i]))
	}
	return sum
}

func (s *screen) expectHue(want string) *image.RGBA {
	s.T.Helper()
	seen := s.look()
	if got := hue(seen); got != want {
		s.T.Fatalf("the middle of the picture is %s, not %s", got, want)
	}
	return seen
}

func tinted(red, green, blue float64) string {
	return fmt.Sprintf(`{"format": 1, "nodes": [
		{"id": "tint", "op": "constant", "value": [%g, %g, %g]}, {"id": "rough", "op": "constant", "value": 0.8},
		{"id": "metal", "op": "input", "source": "metalness"}, {"id": "glow", "op": "input", "source": "emission"}],
		"outputs": {"color": "tint", "roughness": "rough", "metalness": "metal", "emission": "glow"}}`, red, green, blue)
}

func (s *screen) awaitRestarts(count int) {
	s.T.Helper()
	s.Until("a new renderer", func(now *engine.State) bool {
		return now.Graphics.Restarts == count && now.Graphics.Status == graphics.Ready
	})
}

func TestLosingTheRendererLosesNoWork(t *testing.T) {
	s := newScreen(t)
	s.expectHue("red")
	selected := atPillar
	selected.Selection = []string{"pillar"}
	s.Graphics.SetView(selected)
	s.Must(s.Document.Apply(s.Repaint(tinted(0.05, 0.8, 0.05))))
	before := s.expectHue("green")

	for i, kind := range []fault.Kind{fault.RendererKill, fault.DeviceLost} {
		s.Must(s.Faults.Inject(fault.Fault{Kind: kind}))
		s.Must(s.Document.SaveCopy(fmt.Sprintf("%s.%d", s.Path, i)))
		s.awaitRestarts(i + 1)
		if record := s.State().Play.Recoveries[i]; !bytes.Equal(s.look().Pix, before.Pix) || record.Fault != string(kind) || !record.FrameVerified {
			t.Errorf("after %s the picture differs, or the record is wrong: %+v", kind, record)
		}
	}

	s.Must(s.Faults.Inject(fault.Fault{Kind: fault.RendererStall}))
	s.Elapse("the watchdog", func(now *engine.State) bool { return now.Graphics.Status != graphics.Ready })
	if now := s.State().Graphics; now.Status != graphics.Failed || !errors.Is(now.Err, recovery.ErrAttempts) || now.PID != 0 {
		t.Fatalf("after a third fault the graphics are %+v", now)
	}
	s.Must(s.Document.Save())
	s.Must(s.Document.Undo())
	s.Graphics.Retry()
	s.expectHue("red")
}

func TestTheRendererSurvivesAGapAndABadShader(t *testing.T) {
	s := newScreen(t)
	before, worker := s.expectHue("red"), s.State().Graphics.PID
	for kind, outcome := range map[fault.Kind]string{fault.DropDelta: "repaired the gap", fault.CompileFail: "last good picture stayed"} {
		s.Must(s.Faults.Inject(fault.Fault{Kind: kind}))
		s.Until(outcome, func(now *engine.State) bool {
			return slices.ContainsFunc(now.QA.Timeline, func(e shared.Event) bool { return strings.Contains(e.Text, outcome) })
		})
		if !bytes.Equal(s.look().Pix, before.Pix) || s.State().Graphics.PID != worker {
			t.Errorf("after %s the picture or the worker is another", kind)
		}
	}
}

// The hung build holds the compiler's slot for its 15 seconds, then the renderer is replaced.
func TestScrubbingGoesOnWhileACompileHangs(t *testing.T) {
	s := newScreen(t)
	s.expectHue("red")
	s.Must(s.Faults.Inject(fault.Fault{Kind: fault.CompileHang}))
	for step := 1; step <= 200; step++ {
		s.Must(s.Document.Preview(s.Repaint(tinted(0.05, 0.05, 0.004*float64(step)))))
	}
	final := s.expectHue("blue")

	s.WriteLabel(color.RGBA{G: 255, A: 255})
	s.Must(s.Document.Apply(s.Repaint(enginetest.Labelled)))
	waiting := s.Until("the rewired recipe to wait", func(now *engine.State) bool { return now.Graphics.Building || now.Graphics.Restarts > 0 })
	if kept := s.last.Load(); waiting.Graphics.Restarts == 0 && !bytes.Equal(kept.Pix, final.Pix) {
		t.Error("the last good picture did not stay")
	}
	s.expectHue("green")
	s.awaitRestarts(1)

	s.WriteLabel(color.RGBA{R: 255, A: 255})
	green := enginetest.LabelHash(s.State())
	s.Until("the changed image", func(now *engine.State) bool { return enginetest.LabelHash(now) != green })
	s.expectHue("red")
}

func TestARecoveryEndsOnAVerifiedFrameUnlessTheGraphicsFailToo(t *testing.T) {
	s := newScreen(t)
	s.Graphics.SetView(presentation.View{
		Camera: presentation.Camera{Eye: presentation.Vec3{3, 2, 6}, Target: presentation.Vec3{3, 1, 0}, FOV: 50},
		Width:  64, Height: 48, Samples: 1,
	})
	s.Start(play.Options{InputLog: enginetest.Jump})
	standing := s.look()
	s.RunTo(enginetest.MidJump)
	airborne, renderer := s.look(), s.State().Graphics.PID
	if now := s.Strike(fault.Crash); now.Play.Phase != play.Recovered || !now.Play.Recoveries[0].FrameVerified || now.Graphics.PID != renderer {
		t.Fatalf("play is %+v and the graphics %+v", now.Play, now.Graphics)
	}
	// The figure's limbs follow the frames that were drawn, so the two need not be identical.
	if drift, leap := distance(s.look(), airborne), distance(standing, airborne); 3*drift >= leap {
		t.Errorf("the picture changed by %d in the recovery, and by %d in the whole jump", drift, leap)
	}

	s.HoldRecovery(play.Options{})
	s.Must(s.Faults.Inject(fault.Fault{Kind: fault.RendererKill}))
	s.ExpectFailure(s.Until("Try again", func(now *engine.State) bool { return now.Play.Phase == play.Failed }), recovery.ErrOverlap)
	s.awaitRestarts(1)
}

func TestThePlaceBehindAGatewayIsBuiltBeforeTravel(t *testing.T) {
	s := newScreen(t)
	s.look()
	s.Start(play.Options{Spawn: &world.Spawn{Position: world.Vec3{0, 0, -7}}})
	glass := world.NewObject("glass")
	glass.Shape, glass.Position, glass.Material.Opacity = world.Sphere, world.Vec3{6, 1, 8}, 0.5
	s.Must(s.Document.Apply(edit.New("Add a glass ball", edit.Put("cellar", glass))))
	s.Rest()
	for s.Graphics.Preloaded() != 1 {
		s.Must(s.Ctx.Err())
		time.Sleep(10 * time.Millisecond)
	}
	s.look()
	built := s.State().Graphics.PipelinesBuilt
	s.Play.SetInput(state.Input{Move: [2]float64{0, -1}})
	if place := s.RunTo(14).Scene.Environment().Place; place != "cellar" {
		t.Fatalf("the traveler is in %q", place)
	}
	if s.expectHue("blue"); s.State().Graphics.PipelinesBuilt != built {
		t.Errorf("arriving built %d pipelines", s.State().Graphics.PipelinesBuilt-built)
	}
}

// keepsRising tells a leak, which sets a new high in round after round, from background work, which ends at any time.
func keepsRising(counts []int) bool {
	highs := 0
	for i := 1; i < len(counts); i++ {
		if counts[i] > slices.Max(counts[:i]) {
			highs++
		}
	}
	return highs >= len(counts)/2
}

func TestRecoveriesLeaveNothingOnTheGPU(t *testing.T) {
	s := newScreen(t)
	s.Play.Configure(recovery.Policy{Attempts: 20})
	s.Start(play.Options{Place: "cellar"})
	var held []int
	for range 20 {
		s.look()
		held = append(held, s.Strike(fault.Kill).Graphics.GPUObjects)
	}
	if held[1] == 0 || keepsRising(held) {
		t.Errorf("the GPU objects went %v", held)
	}
}

func TestCanvasesAndSnapshotsShareTheRendererAndLeaveNothingBehind(t *testing.T) {
	s := newScreen(t)
	red := world.NewObject("ball").Material
	red.Color = world.Color{0xe0, 0x20, 0x20}
	preview := projection.Preview{Material: &red}
	scene, err := preview.Scene(nil)
	s.Must(err)
	view := atPillar
	view.Camera = preview.Camera(0, 0, 1)
	if still, err := s.Graphics.Snapshot(s.Ctx, scene, view); err != nil || hue(still) != "red" {
		t.Fatalf("the snapshot failed, or is not red: %v", err)
	}
	var held []int
	for round := range 12 {
		pictures := make(chan *image.RGBA, 16)
		canvas := s.Graphics.NewCanvas(func(p *image.RGBA, _ error) { pictures <- p })
		if canvas.Show(scene, view); hue(<-pictures) != "red" {
			t.Error("the canvas is not red")
		}
		canvas.Close()
		s.Must(s.Document.Apply(edit.New("Nudge", edit.MoveBy("yard", world.Vec3{0.1, 0, 0}, "crate"))))
		s.look()
		if s.look(); round > 0 {
			held = append(held, s.State().Graphics.GPUObjects)
		}
	}
	if held[0] == 0 || keepsRising(held) {
		t.Errorf("the GPU objects went %v", held)
	}
}

func TestARemoteTravelerIsPlayedOutToItsLastSample(t *testing.T) {
	s := newScreen(t)
	s.look() // Otherwise the clock, moved on below, may pass the deadline for a slow renderer to start.
	s.Graphics.SetReducedMotion(false)
	s.Play.Configure(recovery.Policy{Watchdog: 1000 * time.Hour})
	var latest atomic.Pointer[image.RGBA]
	canvas := s.Graphics.NewCanvas(func(p *image.RGBA, _ error) { latest.Store(p) })
	view := atPillar
	view.Camera = presentation.Camera{Eye: presentation.Vec3{0, 1, 2}, Target: presentation.Vec3{0, 0.75, 0}, FOV: 50}
	show := func(x float64, sequence uint64) {
		stamp := &presentation.Stamp{Stream: "guest", Sequence: sequence, TimeMs: 50 * float64(sequence)}
		guest := presentation.Actor{ID: "guest", Color: presentation.RGB{0, 1, 0}, Position: presentation.Vec3{x, 0, 0}, Yaw: 180, Grounded: true, Stamp: stamp}
		scene, err := s.State().Scene.Apply(presentation.Patch{Actors: &[]presentation.Actor{guest}})
		s.Must(err)
		canvas.Show(scene, view)
	}
	show(-0.8, 1)
	if s.Elapse("a picture", func(*engine.State) bool { return latest.Load() != nil }); hue(latest.Load()) == "green" {
		t.Fatal("the guest is in the middle from the start")
	}
	show(0, 2)
	s.Elapse("the guest to arrive", func(*engine.State) bool { return hue(latest.Load()) == "green" })
}

func TestHeldFramesAreNeverDrawnOverAndOutliveTheEngine(t *testing.T) {
	s := newScreen(t)
	s.look()
	frames := make(chan *graphics.Frame, 2*renderproto.Slots)
	s.Graphics.OnFrame(func(frame *graphics.Frame) { frames <- frame })
	first := <-frames
	pixels := slices.Clone(first.Image.Pix)
	s.Must(s.Document.Apply(s.Repaint(tinted(0.05, 0.8, 0.05))))
	for range renderproto.Slots + 1 {
		s.look()
	}
	if len(frames) != renderproto.Slots-1 {
		t.Errorf("%d more frames came, with room for %d", len(frames), renderproto.Slots-1)
	}
	s.Close()
	for len(frames) > 0 {
		(<-frames).Release()
	}
	if !bytes.Equal(first.Image.Pix, pixels) {
		t.Error("a held frame changed")
	}
	first.Release()
}

func TestWithoutADriverEditingAndRecoveryStillWork(t *testing.T) {
	t.Setenv("VK_DRIVER_FILES", "/absent/driver.json")
	t.Setenv("VK_ICD_FILENAMES", "/absent/driver.json")
	r := enginetest.New(t, engine.Options{})
	if _, ok := errors.AsType[*prereq.Error](r.Graphics.AwaitFrame(r.Ctx)); !ok || r.State().Graphics.Status != graphics.Missing {
		t.Fatalf("the graphics are %+v", r.State().Graphics)
	}
	r.Must(r.Document.Apply(enginetest.Move("crate", world.Vec3{5, 0.5, 0})))
	r.Must(r.Document.Save())
	r.Start(play.Options{})
	if run := r.Strike(fault.Kill).Play; run.Phase != play.Recovered || run.Recoveries[0].FrameVerified {
		t.Errorf("play is %+v", run)
	}
}
