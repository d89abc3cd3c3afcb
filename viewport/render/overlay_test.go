package render

import (
	"fmt"
	"testing"

	"github.com/atelier/atelier/presentation"
)

func isSelected(c color) bool { return c[0] > 240 && c[1] > 150 && c[1] < 190 && c[2] < 90 }

func TestTheSelectionIsOutlinedThroughWallsAndOtherOutlinesAreNot(t *testing.T) {
	hidden := cube("hidden", vec{0, 0, -2}, white)
	hidden.Outline = &presentation.Outline{Color: green}
	s := newSet(t, hidden)
	expect(t, s.shoot().area(green) > 40, "an outline in the open is not drawn")
	s.objects = append(s.objects, wall(white))
	p := s.shoot()
	expect(t, p.area(green) == 0 && p.count(isSelected) == 0, "an outline shows through a wall")
	s.Selection = []string{"hidden", "gone"}
	p = s.shoot()
	expect(t, p.count(isSelected) > 40 && !isSelected(p.at(0, 0, -2)), "the selection has %d pixels of outline", p.count(isSelected))
}

func TestTheLowestOutlineIsDroppedAndReportedOnce(t *testing.T) {
	s := newSet(t, shape("back", "box", vec{0, 0, -2}, vec{9, 9, 1}, white)).unlit()
	s.Width, s.Height = 192, 192
	for i := range 9 {
		o := shape(fmt.Sprint("thing", i), "box", vec{float64(i%3 - 1), float64(i/3 - 1), 0}, vec{0.5, 0.5, 0.5}, white)
		if i < 8 {
			o.Outline = &presentation.Outline{Color: rgb{0, 0.2 + 0.1*float32(i), 0}, Priority: (i + 5) % 8}
		}
		s.objects = append(s.objects, o)
	}
	c := s.canvas(shared)
	outlined := func(p shot) (ids []int) {
		for i := range 9 {
			for dx := 0.0; dx < 0.5; dx += 0.01 {
				if p.at(float64(i%3-1)+dx, float64(i/3-1), 0).level() > 20 {
					ids = append(ids, i)
					break
				}
			}
		}
		return ids
	}
	all := fmt.Sprint(outlined(s.stageOn(c)))
	expect(t, all == "[0 1 2 3 4 5 6 7]" && len(shared.Notices()) == 0, "with eight colours, %s are outlined", all)
	s.Selection = []string{"thing8"}
	s.stageOn(c)
	crowded, notices := fmt.Sprint(outlined(s.stageOn(c))), shared.Notices()
	expect(t, crowded == "[0 1 2 4 5 6 7 8]", "with a selection too, %s are outlined", crowded)
	expect(t, len(notices) == 1 && notices[0].Object == "thing3", "the notices are %+v", notices)
}

func TestGuidesFadeWhereHiddenAndTheGridLiesOnTheGround(t *testing.T) {
	s := newSet(t, shape("post", "box", vec{0, 0, 2.5}, vec{0.5, 3, 0.1}, white), shape("back", "box", vec{0, 0, -2}, vec{9, 9, 1}, white)).unlit()
	s.Height, s.Lines = 97, []presentation.Line{{From: vec{-2, 0, 0}, To: vec{2, 0, 0}, Color: red}}
	p := s.shoot()
	open, hidden := p.at(1.4, 0, 0), p.at(0, 0, 0)
	expect(t, open.is(red) && hidden.is(red) && hidden[0] < open[0]-60, "the line is %v in the open and %v behind the post", open, hidden)

	s = onFloor(t).unlit()
	s.Grid, s.Width, s.Height = true, 191, 191
	p = s.shoot()
	expect(t, p.at(0.5, 0, 0).is(red) && p.at(0, 0, 0.5).is(blue), "the axes are %v and %v", p.at(0.5, 0, 0), p.at(0, 0, 0.5))
	expect(t, p.at(1.5, 0, 1.5).level() < 3 && p.count(func(c color) bool { return c.level() > 30 }) > 2000, "the grid's lines or cells are missing")
}

func TestATravelersStrideFollowsItsSpeed(t *testing.T) {
	s := newSet(t)
	s.actors = []presentation.Actor{{ID: "you", Color: red, Yaw: -90, Grounded: true}}
	s.Camera = presentation.Camera{Eye: vec{0, 0.9, 3}, Target: vec{0, 0.9, 0}, FOV: 50}
	c := s.canvas(shared)
	standing := s.stageOn(c)
	expect(t, standing.area(red) > 100, "the traveler's cloak has %d pixels", standing.area(red))
	// The camera keeps pace, so only the pose can differ.
	walk := func(speed float64) (most int, animated bool) {
		for range 20 {
			s.Time += 0.1
			s.actors[0].Position[0] += speed / 10
			s.Camera.Eye[0], s.Camera.Target[0] = s.actors[0].Position[0], s.actors[0].Position[0]
			c.Show(s.scene())
			p, frame := s.frameOf(c)
			most, animated = max(most, p.differing(standing)), frame.Animated
		}
		return most, animated
	}
	stroll, _ := walk(0.4)
	run, animated := walk(4)
	expect(t, stroll > 0 && run > stroll*9/8 && animated, "a stroll changes %d pixels and a run %d", stroll, run)
	walk(0)
	s.Time = 0
	stopped, _ := s.frameOf(c)
	expect(t, stopped.differing(standing) < 10, "the traveler does not come to rest")

	s.Camera.Eye, s.Camera.Target = vec{s.actors[0].Position[0], 1.6, 0.3}, s.actors[0].Position
	inside, _ := s.frameOf(c)
	s.actors = nil
	expect(t, inside.differing(s.stageOn(c)) == 0, "the figure is drawn around the eye")
}

func TestMotionsFollowTheViewsTime(t *testing.T) {
	for _, motion := range []presentation.Motion{presentation.Still, presentation.Bob, presentation.Spin, presentation.Flicker} {
		s := newSet(t, cube("thing", vec{}, red))
		s.objects[0].Motion, s.objects[0].Material.Emission = motion, rgb{0, 0.3, 0}
		c := s.canvas(shared)
		before := s.stageOn(c)
		s.Time = 0.6
		after, frame := s.frameOf(c)
		moves := motion != presentation.Still
		expect(t, frame.Animated == moves && after.differing(before) > 0 == moves, "motion %d: animated is %t and %d pixels differ", motion, frame.Animated, after.differing(before))
	}
}
