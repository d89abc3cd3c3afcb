package layout

import (
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// painter applies strokes. What they paint comes from a fixed lattice with one spot in each cell, so painting
// the same ground twice adds nothing.
type painter struct {
	*scatterer
	side float64
	// painted gives the spot of each cell that has had one.
	painted map[cell]int
	// erasable holds the spots up to the last stroke that erased.
	erasable       grid
	standing, most int
	steps          float64
}

func (s *scatterer) applyStrokes(most int) error {
	const eraserCell = 4
	p := painter{scatterer: s, side: 10 / math.Sqrt(s.Density), painted: map[cell]int{}, erasable: newGrid(eraserCell), standing: len(s.spots), most: most}
	for _, stroke := range s.Strokes {
		apply, side := p.paint, p.side
		if stroke.Erase {
			apply, side = p.erase, eraserCell
		}
		for i, point := range stroke.Points {
			from, to := mgl64.Vec2(stroke.Points[max(i-1, 0)]), mgl64.Vec2(point)
			if p.steps += boxAround(from, to, stroke.Radius).cellCount(side); p.steps > mostSteps {
				return errTooMuchPainted
			}
			if apply(&stroke, from, to); p.standing > p.most {
				return fmt.Errorf("it makes nothing: it paints more than the limit of %d copies", most)
			}
		}
	}
	return nil
}

func (p *painter) paint(stroke *world.Stroke, from, to mgl64.Vec2) {
	for c := range boxAround(from, to, stroke.Radius).cells(p.side) {
		if p.standing > p.most {
			return
		}
		r := newRandom(p.Seed, c[0], c[1])
		at := mgl64.Vec2{(float64(c[0]) + r.float()) * p.side, (float64(c[1]) + r.float()) * p.side}
		if _, distance := nearestOn(from, to, at); r.float() >= stroke.Strength || distance > stroke.Radius {
			continue
		}
		i, known := p.painted[c]
		if known && !p.spots[i].erased || !p.hasRoom(at) {
			continue
		}
		if p.standing++; known {
			p.spots[i].erased = false
		} else {
			p.painted[c] = len(p.spots)
			p.add(spot{id: "x" + strconv.Itoa(c[0]) + "z" + strconv.Itoa(c[1]), at: at, random: r})
		}
	}
}

func (p *painter) erase(stroke *world.Stroke, from, to mgl64.Vec2) {
	for i := len(p.erasable.before); i < len(p.spots); i++ {
		p.erasable.add(p.spots[i].at, i)
	}
	for i := range p.erasable.within(boxAround(from, to, stroke.Radius)) {
		p.steps++
		if _, distance := nearestOn(from, to, p.spots[i].at); distance <= stroke.Radius && !p.spots[i].erased {
			p.spots[i].erased = true
			p.standing--
		}
	}
}
