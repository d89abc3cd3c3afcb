package render

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/shaderbudget"
)

// await returns once a condition holds, checking it whenever background work ends.
func await(tb testing.TB, r *Renderer, holds func() bool) {
	tb.Helper()
	for limit := time.After(3 * time.Minute); !holds(); {
		select {
		case <-r.settled:
		case <-limit:
			tb.Fatal("the renderer never got there")
		}
	}
}

// tampering, when set, gets the source of each recipe that the shared renderer builds, and may corrupt or delay it.
var tampering atomic.Pointer[func(source string) string]

type tamperedDevice struct{ *gpushared.Device }

func (d tamperedDevice) Spec(key gpushared.Key) wgpu.PipelineSpec {
	spec := d.Device.Spec(key)
	if with := tampering.Load(); with != nil && pipelines.Specialised(key) {
		spec.Source = (*with)(spec.Source)
	}
	return spec
}

func tamper(tb testing.TB, with func(string) string) {
	tampering.Store(&with)
	tb.Cleanup(func() { tampering.Store(nil) })
}

// holdBuilds makes recipe builds wait. Each says on begun that it has started, and release lets them all go.
func holdBuilds(tb testing.TB) (begun chan struct{}, builds *atomic.Int32, release func()) {
	gate := make(chan struct{})
	begun, builds, release = make(chan struct{}, 64), new(atomic.Int32), sync.OnceFunc(func() { close(gate) })
	tamper(tb, func(source string) string {
		builds.Add(1)
		begun <- struct{}{}
		<-gate
		return source
	})
	tb.Cleanup(release)
	return begun, builds, release
}

var dyesMade int

// dyeAfresh gives an object a dye that no test has built. Calling again changes only its colour.
func (s *set) dyeAfresh(o *object, color rgb) (again func(rgb)) {
	dyesMade++
	variant := dyesMade
	s.dye(o, color, variant)
	return func(color rgb) { s.dye(o, color, variant) }
}

func TestAHeldBuildKeepsTheLastPictureAndOnlyTheLatestFollows(t *testing.T) {
	s := newSet(t, wall(blue))
	c := s.canvas(shared)
	before := s.stageOn(c)
	begun, builds, release := holdBuilds(t)
	s.dyeAfresh(s.objects[0], red)
	s.objects = append(s.objects, cube("new", vec{1, 1, 1}, green))
	c.Stage(s.scene())
	<-begun
	for range 3 {
		s.dyeAfresh(s.objects[0], red)
		c.Stage(s.scene())
	}
	scrub := s.dyeAfresh(s.objects[0], red)
	for value := range 200 {
		scrub(rgb{0, 0, float32(value+1) / 250})
		c.Stage(s.scene())
		expect(t, c.Advance().Building, "a scene was accepted while its build was held")
	}
	during, frame := s.frameOf(c)
	expect(t, during.differing(before) == 0 && !frame.Incomplete, "part of the staged scene shows early")
	release()
	after := s.stageOn(c)
	expect(t, builds.Load() == 2, "there were %d builds, not the one begun and the latest", builds.Load())
	s.objects[0].Material.Recipe, s.objects[0].Material.Color = "", rgb{0, 0, 0.8}
	expect(t, after.differing(s.shoot()) == 0, "the last picture does not show the last value")
}

func TestAStagedEditNeverBlanksThePicture(t *testing.T) {
	r, err := open(nil, testTimeout)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	s := newSet(t)
	c := r.NewCanvas(nil)
	s.stageOn(c)
	for step, edit := range []func(){
		func() { s.objects = append(s.objects, wall(red)) },
		func() { s.objects = append(s.objects, lamp("lamp", vec{0, 0, 2}, white)) },
		func() { s.Sky.SunShadows = true },
		func() { s.Samples = 4 },
	} {
		edit()
		c.Stage(s.scene())
		await(t, r, func() bool { return !c.Advance().Building })
		p, _ := s.frameOf(c)
		expect(t, p.at(0, 0, 0).is(red), "the first frame after edit %d shows %v", step, p.at(0, 0, 0))
	}
}

func TestConstantsChangeWithoutBuilding(t *testing.T) {
	s := newSet(t, wall(white))
	s.dye(s.objects[0], red, 0)
	c := s.canvas(shared)
	s.stageOn(c)
	built, last := shared.Counts().PipelinesBuilt, -1
	for value := range 200 {
		s.dye(s.objects[0], rgb{0, float32(value) / 250, 0}, 0)
		c.Stage(s.scene())
		expect(t, c.Advance() == Staging{}, "value %d was not accepted at once", value)
		if value%40 == 39 {
			p, _ := s.frameOf(c)
			expect(t, p.at(0, 0, 0)[1] > last, "value %d does not show", value)
			last = p.at(0, 0, 0)[1]
		}
	}
	expect(t, shared.Counts().PipelinesBuilt == built, "%d pipelines were built", shared.Counts().PipelinesBuilt-built)
}

// interpreting returns a preview canvas whose interpreter is built, with recipe builds held until release.
func (s *set) interpreting(o *object) (c *Canvas, release func()) {
	_, _, release = holdBuilds(s.tb)
	c = s.canvas(shared)
	s.dyeAfresh(o, red)
	c.Show(s.scene())
	s.took(c.Picture(s.tb.Context(), s.View))
	return c, release
}

func TestARewiredPreviewShowsInTheNextFrame(t *testing.T) {
	s := newSet(t, wall(white))
	c, release := s.interpreting(s.objects[0])
	s.dyeAfresh(s.objects[0], green)
	c.Show(s.scene())
	interpreted, frame := s.frameOf(c)
	expect(t, interpreted.at(0, 0, 0).is(green) && !frame.Incomplete, "with the build held it is %v", interpreted.at(0, 0, 0))
	begun, code := make(chan struct{}, 8), c.scene.Recipes["dye"].Code.Value()
	tamper(t, func(source string) string {
		if strings.Contains(source, code) {
			begun <- struct{}{}
		}
		return source
	})
	release()
	s.frameOf(c)
	<-begun
	expect(t, interpreted.differing(s.shoot()) == 0, "the compiled recipe looks different")
}

// spoilSaturate breaks the line of a dye's first step.
func spoilSaturate(source string) string {
	first := regexp.MustCompile(`(?m)^ +let .*saturate\(`).FindStringIndex(source)
	return source[:first[1]] + "?" + source[first[1]:]
}

func TestAFailedBuildIsRejectedThenParkedWithItsNodeNamed(t *testing.T) {
	s := newSet(t, wall(blue))
	c := s.canvas(shared)
	before := s.stageOn(c)
	tamper(t, spoilSaturate)
	s.dyeAfresh(s.objects[0], red)
	s.objects = append(s.objects, cube("new", vec{1, 1, 1}, green))
	expect(t, s.stageOn(c).differing(before) == 0, "a rejected scene shows")
	notices := shared.Notices()
	expect(t, len(notices) == 1 && notices[0].BuildFailed && notices[0].Recipe == "dye" && notices[0].Node == "step1", "the notices are %+v", notices)

	failedRecipes := s.stageOn(c)
	expect(t, failedRecipes.at(0, 0, 0).is(blue) && failedRecipes.at(1, 1, 1).is(green) && len(shared.Notices()) == 0, "the rest does not draw around the parked recipe")
	expect(t, s.shoot().differing(failedRecipes) == 0 && len(shared.Notices()) == 1, "a single picture does not park the recipe")

	s.dye(s.objects[0], red, 0)
	tamper(t, func(source string) string { return source })
	expect(t, s.stageOn(c).at(0, 0, 0).is(red), "the repaired recipe does not show")
}

func TestAModelThatNeverLoadsIsRejectedAtTheDeadline(t *testing.T) {
	s := newSet(t, wall(blue))
	c := s.canvas(shared)
	before := s.stageOn(c)
	s.files.gate, shared.stagingTimeout = make(chan struct{}), time.Millisecond
	defer func() { shared.stagingTimeout = testTimeout; close(s.files.gate) }()
	s.model("slow", vec{0, 0, 1}, built("box"), mesh.DefaultMaterial())
	after, notices := s.stageOn(c), shared.Notices()
	expect(t, after.differing(before) == 0 && len(notices) == 1 && strings.Contains(notices[0].Message, "not ready"), "the notices are %+v", notices)

	c.Show(s.scene())
	s.frameOf(c)
	expect(t, len(shared.Notices()) == 0, "it is reported as soon as it begins to wait")
	c.waits[c.scene.Batches[1]].since = time.Time{}
	_, frame := s.frameOf(c)
	notices = shared.Notices()
	expect(t, frame.Incomplete && len(notices) == 1 && strings.Contains(notices[0].Message, "still loading"), "shown regardless, the notices are %+v", notices)
}

func TestAnObjectThatCannotBeDrawnIsReportedOnceWhenInView(t *testing.T) {
	s := newSet(t, wall(blue))
	s.model("lost", vec{50, 0, 0}, nil, nil)
	clear(s.files.models)
	c := s.canvas(shared)
	expect(t, s.stageOn(c).at(0, 0, 0).is(blue) && len(shared.Notices()) == 0, "it is reported out of view, or the rest is not drawn")
	s.Camera.Target = vec{50, 0, 0}
	s.stageOn(c)
	s.stageOn(c)
	notices := shared.Notices()
	expect(t, len(notices) == 1 && notices[0].Object == "lost" && strings.Contains(notices[0].Message, "lost.glb"), "the notices are %+v", notices)
	expect(t, s.files.reads == 1, "the file was asked for %d times", s.files.reads)
}

func TestAWarmedPlaceIsAcceptedAtOnce(t *testing.T) {
	here, there := newSet(t, wall(blue)), newSet(t)
	there.dyeAfresh(there.model("statue", vec{}, built("cone"), mesh.DefaultMaterial()), red)
	c, warmer := there.canvas(shared), there.canvas(shared)
	here.stageOn(c)
	warmer.Warm(there.scene())
	await(t, shared, func() bool { return !warmer.Advance().Building })
	c.Stage(there.scene())
	expect(t, c.Advance() == Staging{}, "the place was not ready")
	p, frame := there.frameOf(c)
	expect(t, p.at(0, 0, 0).is(red) && !frame.Incomplete && there.files.reads == 1, "the first frame shows %v", p.at(0, 0, 0))
}

func TestCostlyRecipesGiveWayToSlowFramesAndReturn(t *testing.T) {
	s := newSet(t, cube("costly", vec{-1, 0, 0}, blue), cube("cheap", vec{1, 0, 0}, blue))
	s.wearShipped(s.objects[0], "moss-limestone")
	s.dye(s.objects[1], red, 0)
	c := s.canvas(shared)
	before, now := s.stageOn(c), time.Now().Add(time.Hour)
	for range 8 {
		c.applyShaderBudget(now, time.Minute, true)
	}
	p, notices := s.stageOn(c), shared.Notices()
	expect(t, p.at(-1, 0, 0.5).is(blue) && p.at(1, 0, 0.5).is(red), "under slow frames they are %v and %v", p.at(-1, 0, 0.5), p.at(1, 0, 0.5))
	expect(t, len(notices) == 1 && notices[0].Recipe == "moss-limestone", "the notices are %+v", notices)
	c.applyShaderBudget(now.Add(shaderbudget.Probation), time.Millisecond, true)
	p, notices = s.stageOn(c), shared.Notices()
	expect(t, p.differing(before) == 0 && len(notices) == 1 && notices[0].Cleared, "after recovery the notices are %+v", notices)
}

func TestFaultsSurfaceAndANewRendererDrawsTheSamePicture(t *testing.T) {
	s := newSet(t, wall(white))
	s.dye(s.objects[0], red, 0)
	r, err := open(nil, testTimeout)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	c := r.NewCanvas(nil)
	before := s.stageOn(c)

	r.Inject(FailBuild)
	await(t, r, func() bool {
		notices := r.Notices()
		return len(notices) == 1 && notices[0].BuildFailed
	})
	expect(t, r.Err() == nil && s.stageOn(c).differing(before) == 0, "a failed build did harm")

	unread, _ := c.Draw(s.View)
	r.Inject(LoseDevice)
	_, readErr := unread.Read(nil)
	_, drawErr := c.Picture(t.Context(), s.View)
	expect(t, errors.Is(readErr, ErrLost) && errors.Is(drawErr, ErrLost), "after losing the device: %v, %v", readErr, drawErr)
	expect(t, s.shoot().differing(before) == 0, "another device draws another picture")
}

func TestAHungBuildEndsTheRenderer(t *testing.T) {
	r, err := open(nil, time.Millisecond)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	r.Inject(HangBuild)
	await(t, r, func() bool { return errors.Is(r.Err(), ErrLate) })
}

func TestPictureStopsWhenCancelled(t *testing.T) {
	s := newSet(t, wall(white))
	begun, _, _ := holdBuilds(t)
	s.dyeAfresh(s.objects[0], red)
	ctx, cancel := context.WithCancel(t.Context())
	go func() { <-begun; cancel() }()
	_, err := shared.Picture(ctx, s.scene(), nil, s.View)
	expect(t, errors.Is(err, context.Canceled), "the error is %v", err)
}
