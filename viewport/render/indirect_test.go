package render

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
)

const wallThickness = 0.1

// walls is the parts of a building, by name.
type walls map[string]*object

func (w walls) add(id string, low, high vec, color rgb) {
	w[id] = shape(id, "box", vec(mgl64.Vec3(low).Add(mgl64.Vec3(high)).Mul(0.5)), vec(mgl64.Vec3(high).Sub(mgl64.Vec3(low))), color)
}

// room returns a sealed room of an inner size, whose floor is at y = 0.
func room(size vec, color rgb) walls {
	const t = wallThickness
	x, y, z, w := size[0]/2, size[1], size[2]/2, walls{}
	w.add("floor", vec{-x - t, -t, -z - t}, vec{x + t, 0, z + t}, color)
	w.add("ceiling", vec{-x - t, y, -z - t}, vec{x + t, y + t, z + t}, color)
	w.add("west", vec{-x - t, 0, -z}, vec{-x, y, z}, color)
	w.add("east", vec{x, 0, -z}, vec{x + t, y, z}, color)
	w.add("north", vec{-x - t, 0, -z - t}, vec{x + t, y, -z}, color)
	w.add("south", vec{-x - t, 0, z}, vec{x + t, y, z + t}, color)
	return w
}

// pierceWest leaves an opening in the west wall, between two corners whose X does not matter.
func (w walls) pierceWest(low, high vec) {
	m, color := w["west"].Matrix, w["west"].Material.Color
	outer, inner, top, z := m[12]-m[0]/2, m[12]+m[0]/2, m[5], m[10]/2
	w.add("west", vec{outer, 0, -z}, vec{inner, top, low[2]}, color)
	w.add("west, south end", vec{outer, 0, high[2]}, vec{inner, top, z}, color)
	w.add("sill", vec{outer, 0, low[2]}, vec{inner, low[1], high[2]}, color)
	w.add("lintel", vec{outer, high[1], low[2]}, vec{inner, top, high[2]}, color)
}

func (w walls) objects() (all []*object) {
	for _, id := range slices.Sorted(maps.Keys(w)) {
		all = append(all, w[id])
	}
	return all
}

// turned turns an object about an upright axis through a point.
func turned(o *object, about vec, degrees float64) *object {
	turn := mgl64.Translate3D(about[0], 0, about[2]).Mul4(mgl64.HomogRotate3DY(mgl64.DegToRad(degrees))).Mul4(mgl64.Translate3D(-about[0], 0, -about[2]))
	o.Matrix = presentation.Matrix(turn.Mul4(mgl64.Mat4(o.Matrix)))
	return o
}

// indoors looks north from within a room, in full daylight.
func indoors(t *testing.T, parts walls) *set {
	s := referenceSet(t, vec{0.3, 1.3, 1.2}, vec{0, 1.1, -2}, 0, parts.objects()...)
	s.Camera.FOV, s.Width, s.Height = 110, 96, 96
	return s
}

func TestNothingLeaksIntoASealedRoom(t *testing.T) {
	for _, degrees := range []float64{0, 17, 45} {
		t.Run(fmt.Sprint(degrees, " degrees"), func(t *testing.T) {
			s := indoors(t, room(vec{3.3, 2.4, 3.7}, white))
			for _, o := range s.objects {
				turned(o, vec{0.2, 0, -0.1}, degrees)
			}
			s.Terrain, s.Sky.Exposure, s.Samples = lawn("meadow"), 2, 4
			s.Terrain.Foliage, s.Terrain.Heights = nil, grid(func(int, int) int16 { return -5 })
			lit := s.shoot().count(func(c color) bool { return c.level() > 6 })
			s.Sky.IndirectLight = false
			expect(t, lit == 0 && s.shoot().pixel(48, 48).level() > 100, "%d pixels are lit, or the room is dark even without indirect light", lit)
		})
	}
}

func TestAGlowingSurfaceLightsItsSideOfAWall(t *testing.T) {
	parts := room(vec{5, 2.4, 3}, white)
	parts.add("partition", vec{0.2, 0, -1.5}, vec{0.2 + wallThickness, 2.4, 1.5}, white)
	parts.add("ember", vec{-1.3, 0.5, 0.7}, vec{-1.1, 0.7, 0.9}, white)
	parts["ember"].Material.Emission = rgb{30}
	s := indoors(t, parts)
	s.Camera.Eye[0] = -0.3
	near := s.shoot().at(-0.5, 0, -1)
	s.Camera.Eye[0] = 0.8
	lit := s.shoot().count(func(c color) bool { return c.level() > 3 })
	expect(t, near.is(red) && lit == 0, "the floor near it is %v, and %d pixels are lit next door", near, lit)
}

func TestARedWallTintsTheFloor(t *testing.T) {
	s := onFloor(t, shape("wall", "box", vec{0, 1.5, -1}, vec{4, 3, 0.2}, red))
	s.Sky.IndirectLight, s.Sky.SunElevation, s.Sky.Exposure = true, 25, -1
	p := s.shoot()
	near, far := p.at(0, 0, -0.5), p.at(3, 0, 2)
	expect(t, near[0]-near[2] > far[0]-far[2]+20, "it is %v beside the wall, and %v further off", near, far)
}

func TestLightFollowsADoorAndSettlesToTheSamePicture(t *testing.T) {
	parts := room(vec{3, 2.4, 4}, white)
	parts.pierceWest(vec{0, 0.05, -1}, vec{0, 2, 0})
	parts.add("door", vec{-1.6, 0.05, -1}, vec{-1.5, 2, 0}, white)
	s := indoors(t, parts)
	s.Sky.SunAzimuth = 270
	c := s.canvas(shared)
	shut := s.stageOn(c).at(0, 1, -2)
	for step := range 4 {
		parts["door"].Matrix[13] += 0.6
		c.Stage(s.scene())
		c.Advance()
		_, frame := s.frameOf(c)
		expect(t, frame.Unsettled && !frame.Incomplete, "step %d of the door gives the frame %+v", step, frame)
	}
	open := s.stageOn(c)
	expect(t, shut.level() < 3 && open.at(0, 1, -2).level() > 60, "the far wall goes from %v to %v", shut, open.at(0, 1, -2))
	expect(t, bytes.Equal(open.Pix, s.shoot().Pix), "a new canvas gives another picture")
	_, frame := s.frameOf(c)
	expect(t, !frame.Unsettled && !frame.Animated, "a still scene asks for more frames")
}

func TestTheEyeAdaptsIndoorsOnly(t *testing.T) {
	r := windowLitRoom(t)
	r.Sky.Exposure, r.Width, r.Height = 0, 64, 48
	c := r.canvas(shared)
	gain := func(at vec) float64 {
		r.Sky.Adaptation = 0
		fixed := r.stageOn(c).at(at[0], at[1], at[2])
		r.Sky.Adaptation = 1
		return lightOf(r.stageOn(c).at(at[0], at[1], at[2])[1]) / lightOf(fixed[1])
	}
	inside := gain(r.patches["far wall"])
	r.Camera.Eye[2] = 3.2
	r.Camera.Target = vec{0, 1.5, 3.1}
	outside := gain(vec{0, 1.5, 3.1})
	expect(t, inside > 1.8 && inside < 2.2 && outside == 1, "one stop of adaptation gains %.2f inside, and %.2f just outside the wall", inside, outside)
}
