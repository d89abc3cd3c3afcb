package render

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

// field is many small cubes and spheres on a floor.
func field(tb testing.TB, count int) *set {
	s := onFloor(tb)
	for i := range count {
		at := vec{float64(i%64)/8 - 4, 0.05 + float64(i/4096)/8, float64(i/64%64)/8 - 4}
		s.objects = append(s.objects, shape(fmt.Sprint(i), []string{"box", "sphere"}[i%2], at, vec{0.08, 0.08, 0.08}, red))
	}
	return s
}

// edit makes one random change of the kinds that move instances between batches and slots.
func (s *set) edit(random *rand.Rand, serial int) {
	at := vec{random.Float64()*8 - 4, 0.3 + random.Float64()*2, random.Float64()*8 - 4}
	made := shape(fmt.Sprint("made", serial), []string{"box", "sphere", "cone"}[random.IntN(3)], at, vec{0.4, 0.4, 0.4}, []rgb{red, green, blue}[random.IntN(3)])
	made.CastShadow = random.IntN(4) > 0
	if random.IntN(3) == 0 {
		s.dye(made, rgb{random.Float32(), 0.5, 0}, 0)
	}
	switch other := 1 + random.IntN(len(s.objects)); {
	case other == len(s.objects) || len(s.objects) < 150 && random.IntN(2) == 0:
		s.objects = append(s.objects, made)
	case random.IntN(2) == 0:
		made.ID, s.objects[other] = s.objects[other].ID, made
	default:
		s.objects = slices.Delete(s.objects, other, other+1)
	}
}

func TestAnEditedCanvasMatchesAFreshOne(t *testing.T) {
	s, random := onFloor(t), rand.New(rand.NewPCG(1, 2))
	s.Sky.SunShadows = true
	c := s.canvas(shared)
	for round := range 12 {
		for i := range 50 {
			s.edit(random, round*50+i)
			if i > 45 {
				s.stageOn(c)
			}
		}
		if differing := s.stageOn(c).differing(s.shoot()); differing > 2 {
			t.Fatalf("after round %d, %d pixels differ", round, differing)
		}
	}
}

func TestGPUObjectsStayFlatOverEditsAndPlaceChanges(t *testing.T) {
	yard, meadow, random := onFloor(t), inMeadow(t, "meadow"), rand.New(rand.NewPCG(3, 4))
	meadow.model("statue", vec{}, built("box"), textured(stripes(4, opaqueRed)))
	yard.Width, yard.Height, meadow.Width, meadow.Height = 16, 16, 16, 16
	yard.dye(yard.objects[0], white, 0)
	c := meadow.canvas(shared)
	var counts []int
	for round := range 10 {
		for i := range 100 {
			yard.edit(random, round*100+i)
			if c.Stage(yard.scene()); i%10 == 0 {
				yard.stageOn(c)
			}
			c.Advance()
		}
		meadow.stageOn(c)
		counts = append(counts, shared.Counts().GPUObjects)
	}
	expect(t, slices.Max(counts[1:]) <= counts[0], "the counts are %v", counts)
}

func TestCanvasesShareAModelAndTheLastOneFreesIt(t *testing.T) {
	s := newSet(t, wall(white))
	s.shoot()
	bare, a, b := s.objects, s.canvas(shared), s.canvas(shared)
	held := func() int {
		s.stageOn(a)
		s.stageOn(b)
		return shared.Counts().GPUObjects
	}
	s.model("first", vec{}, built("box"), textured(stripes(4, opaqueRed)))
	held()
	s.objects = slices.Clone(bare)
	before := held()
	s.model("second", vec{}, built("box"), textured(stripes(4, opaqueGreen)))
	during := held()
	s.objects = bare
	after := held()
	expect(t, s.files.reads == 2, "two models were read %d times", s.files.reads)
	expect(t, during > before && after == before, "there were %d objects before, %d with the model and %d after", before, during, after)
}

func TestASteadyFrameAllocatesNothingPerObject(t *testing.T) {
	allocations := func(count int) float64 {
		s := field(t, count)
		s.Width, s.Height = 16, 16
		for _, o := range s.objects[1:] {
			o.Motion = presentation.Flicker
		}
		c := s.canvas(shared)
		s.stageOn(c)
		return testing.AllocsPerRun(5, func() {
			s.Time++
			s.frameOf(c)
		})
	}
	few, many := allocations(64), allocations(4096)
	expect(t, many < few+64, "a frame makes %.0f allocations with 64 objects and %.0f with 4,096", few, many)
}

func TestCoarseGroundLooksLikeTheOriginal(t *testing.T) {
	s := newSet(t)
	o := s.model("ground", vec{}, built("sphere"), mesh.DefaultMaterial())
	o.Material.Color, s.Camera.Eye = red, vec{0, 0, 8}
	full := s.shoot().area(red)
	o.Detail = presentation.TerrainDetail
	coarse := s.shoot().area(red)
	expect(t, full > 100 && coarse > full*9/10 && coarse < full*11/10, "it covers %d pixels in full and %d coarsened", full, coarse)
}

func TestAFrameIsReadWhileTheNextIsDrawn(t *testing.T) {
	s := newSet(t, wall(red))
	c := s.canvas(shared)
	s.stageOn(c)
	first, err := c.Draw(s.View)
	if err != nil {
		t.Fatal(err)
	}
	s.objects[0].Material.Color = green
	second := s.stageOn(c)
	pixels, done := make([]byte, len(second.Pix)), make(chan error)
	go func() {
		_, err := first.Read(pixels)
		done <- err
	}()
	s.frameOf(c)
	expect(t, <-done == nil && second.at(0, 0, 0).is(green), "the second frame is %v", second.at(0, 0, 0))
	second.Pix = pixels
	expect(t, second.at(0, 0, 0).is(red), "the first frame is %v", second.at(0, 0, 0))
	_, err = first.Read(pixels)
	expect(t, err != nil, "a frame can be read twice")
}

func TestOddViewsAreDrawnAndImpossibleOnesRefused(t *testing.T) {
	s := newSet(t, wall(red))
	for _, size := range [][2]int{{1, 1}, {3, 200}, {333, 7}} {
		s.Width, s.Height = size[0], size[1]
		expect(t, s.shoot().at(0, 0, 0).is(red), "%v is not drawn", size)
	}
	for _, view := range []presentation.View{{Camera: s.Camera}, {Camera: s.Camera, Width: 8192, Height: 8192}, {Width: 4, Height: 4}} {
		_, err := shared.Picture(t.Context(), nil, nil, view)
		expect(t, err != nil, "%+v is accepted", view)
	}
	_, err := shared.Picture(t.Context(), nil, nil, s.View)
	expect(t, err == nil, "an empty scene gives %v", err)
}
