package layout

import (
	"errors"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/internal/splitmix"
	"github.com/atelier/atelier/world"
)

const (
	// triesPerCopy is how many spots are tried for a copy, and the area counts as full after mostMisses copies in a row found none.
	triesPerCopy, mostMisses = 48, 64
	// mostSteps bounds the work of a scatter's strokes, or of a path.
	mostSteps = 1 << 24
)

var errTooMuchPainted = errors.New("it makes nothing: its strokes cover too much ground for its density")

// random is a SplitMix64 generator.
type random uint64

func newRandom(keys ...int) (r random) {
	for _, key := range keys {
		r ^= random(key)
		r = random(r.bits())
	}
	return r
}

func (r *random) bits() uint64 {
	*r += splitmix.Gamma
	return splitmix.Mix(uint64(*r))
}

// float returns a number from 0 up to 1.
func (r *random) float() float64 { return float64(r.bits()>>11) / (1 << 53) }

// spot is where a copy may stand. Each has its own random numbers, so none depends on how many others there are.
type spot struct {
	id     string
	at     mgl64.Vec2
	random random
	erased bool
}

type scatterer struct {
	*world.Scatter
	frame Frame
	spots []spot
	// neighbours holds the spots if there is a spacing to keep.
	neighbours grid
}

// Scatter lays out a scatter, whose count the caller has found room for. It is an error to paint more than
// most copies. Crowded is how many of the count found no room at the spacing.
//
// The area is filled first, the strokes then apply in order, and the rules of the ground only leave copies out.
// So neither a stroke nor a change of the ground has any effect on the copies elsewhere.
func Scatter(s *world.Scatter, frame Frame, most int) (copies []Copy, crowded int, err error) {
	work := scatterer{Scatter: s, frame: frame, spots: make([]spot, 0, s.Count), neighbours: newGrid(2 * s.Spacing)}
	work.fillArea()
	crowded = s.Count - len(work.spots)
	if err := work.applyStrokes(most); err != nil {
		return nil, 0, err
	}
	copies = make([]Copy, 0, len(work.spots))
	for _, each := range work.spots {
		at := frame.ToPlace(mgl64.Vec3{each.at[0], 0, each.at[1]})
		if normal := work.normalAt(at); !each.erased && work.allows(at, normal) {
			copies = append(copies, work.copyAt(each, normal))
		}
	}
	return copies, crowded, nil
}

func (s *scatterer) fillArea() {
	for i, misses := 0, 0; i < s.Count && misses < mostMisses; i++ {
		r := newRandom(s.Seed, i)
		misses++
		for range triesPerCopy {
			if at := (mgl64.Vec2{(r.float() - 0.5) * s.Size[0], (r.float() - 0.5) * s.Size[1]}); s.hasRoom(at) {
				s.add(spot{id: strconv.Itoa(i), at: at, random: r})
				misses = 0
				break
			}
		}
	}
}

func (s *scatterer) add(each spot) {
	if s.Spacing > 0 {
		s.neighbours.add(each.at, len(s.spots))
	}
	s.spots = append(s.spots, each)
}

// hasRoom reports whether a point keeps the spacing, and is not off the edge of the terrain that the scatter follows.
func (s *scatterer) hasRoom(at mgl64.Vec2) bool {
	if terrain := s.frame.Terrain; terrain != nil {
		p := mgl64.TransformCoordinate(mgl64.Vec3{at[0], 0, at[1]}, s.frame.toPlace)
		if max(math.Abs(p[0]), math.Abs(p[2])) > terrain.Size/2 {
			return false
		}
	}
	if s.Spacing > 0 {
		for i := range s.neighbours.within(boxAround(at, at, s.Spacing)) {
			if other := &s.spots[i]; !other.erased && other.at.Sub(at).LenSqr() < s.Spacing*s.Spacing {
				return false
			}
		}
	}
	return true
}

func (s *scatterer) normalAt(at mgl64.Vec3) mgl64.Vec3 {
	if s.frame.Terrain == nil {
		return unit(s.frame.toObject.Row(1).Vec3(), up)
	}
	return mgl64.Vec3(s.frame.Terrain.NormalAt(at[0], at[2]))
}

func (s *scatterer) allows(at, normal mgl64.Vec3) bool {
	if s.Height != nil && (at[1] < s.Height.Min || at[1] > s.Height.Max) {
		return false
	}
	if s.Slope != nil {
		if slope := mgl64.RadToDeg(math.Acos(mgl64.Clamp(normal[1], -1, 1))); slope < s.Slope.Min || slope > s.Slope.Max {
			return false
		}
	}
	return !s.GrassOnly || s.frame.Terrain == nil || isGrass(s.frame.Terrain, at)
}

// isGrass reports whether the first paint prevails at every corner of the cell under a point.
func isGrass(t *world.Terrain, at mgl64.Vec3) bool {
	column, row := int(sampleAt(t, at[0])), int(sampleAt(t, at[2]))
	for corner := range 4 {
		covered := 0
		for _, paint := range t.Paint {
			covered += int(paint.At(column+corner%2, row+corner/2))
		}
		if covered > 127 {
			return false
		}
	}
	return true
}

func (s *scatterer) copyAt(each spot, normal mgl64.Vec3) Copy {
	rotation := world.Vec3{0, (each.random.float() - 0.5) * s.Turn, 0}
	size := s.Scale[0] + each.random.float()*(s.Scale[1]-s.Scale[0])
	if s.Lean > 0 && s.frame.Terrain != nil {
		normal = unit(s.frame.toPlace.Mat3().Transpose().Mul3x1(normal), up)
		tilt := mgl64.QuatBetweenVectors(up, unit(up.Mul(1-s.Lean).Add(normal.Mul(s.Lean)), up))
		rotation = world.Euler(tilt.Mat4().Mat3().Mul3(world.RotationMatrix(rotation)))
	}
	return Copy{each.id, rounded(s.frame.drape(mgl64.Vec3{each.at[0], 0, each.at[1]})), rounded(rotation), rounded(world.Vec3{size, size, size})}
}
