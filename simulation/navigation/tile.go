package navigation

import (
	"crypto/sha256"
	"fmt"
	"math"
	"sync"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/navigation/recast"
)

const (
	// The measures of a tile in voxels. A voxel that a wall touches is lost too, so a radius of two keeps a walker's
	// middle between a third and a half of its width from walls, and leaves a doorway a third wider than it open.
	tileCells, radiusCells, borderCells = 128, 2, radiusCells + 3
	// mostLevels is how many voxels high Recast lets a tile be.
	mostLevels = 8000
)

// tile is immutable.
type tile struct {
	polygons []*polygon
	// sides lists the edges that lie on each side of the tile.
	sides map[recast.Neighbour][]portal
}

// input is all that a tile follows from.
type input struct {
	cell      Cell
	origin    mgl64.Vec3
	settings  recast.Settings
	triangles []recast.Triangle
}

func gather(w Walker, cell Cell, source Source) *input {
	in := &input{cell: cell, origin: mgl64.Vec3{float64(cell[0]), 0, float64(cell[1])}.Mul(w.side())}
	box := collider.Box{Min: in.origin, Max: in.origin.Add(mgl64.Vec3{w.side(), 0, w.side()})}.Grown(borderCells * w.voxel())
	box.Min[1], box.Max[1] = math.Inf(-1), math.Inf(1)
	level, lowest, highest := math.Cos(mgl64.DegToRad(w.MaxSlope)), math.Inf(1), math.Inf(-1)
	var triangles [][3]mgl64.Vec3
	source(box, func(a, b, c mgl64.Vec3) {
		around := collider.Box{Min: a, Max: a}.With(b).With(c)
		if !around.Overlaps(&box) {
			return
		}
		triangles = append(triangles, [3]mgl64.Vec3{a, b, c})
		if normal := b.Sub(a).Cross(c.Sub(a)); math.Abs(normal[1]) > level*normal.Len() {
			lowest, highest = min(lowest, around.Min[1]), max(highest, around.Max[1])
		}
	})
	if lowest > highest {
		return in
	}
	// Of a tile that is too tall the top is kept, since the bottom is then the underside of some block.
	rise, top := w.voxel()/2, highest+2*w.Height
	in.origin[1] = math.Floor(max(lowest-w.StepHeight, top-mostLevels*rise)/rise) * rise
	in.settings = recast.Settings{
		Cell: float32(w.voxel()), Rise: float32(rise), Top: float32(top - in.origin[1]), Level: float32(level),
		Cells: tileCells, Border: borderCells, Radius: radiusCells, Height: int32(w.Height / rise), Climb: int32(math.Round(w.StepHeight / rise)),
	}
	in.triangles = make([]recast.Triangle, len(triangles))
	for i, corners := range triangles {
		for j, corner := range corners {
			corner = corner.Sub(in.origin)
			in.triangles[i][j] = [3]float32{float32(corner[0]), float32(corner[1]), float32(corner[2])}
		}
	}
	return in
}

// built holds recent tiles by the hash of their input, for a door that closes again and a play that is restored.
var built = struct {
	sync.Mutex
	tiles map[[sha256.Size]byte]*tile
}{tiles: map[[sha256.Size]byte]*tile{}}

func (in *input) hash() [sha256.Size]byte {
	hash := sha256.New()
	fmt.Fprint(hash, in.origin, in.settings)
	hash.Write(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(in.triangles))), len(in.triangles)*int(unsafe.Sizeof(recast.Triangle{}))))
	return [sha256.Size]byte(hash.Sum(nil))
}

func (in *input) tile() (*tile, error) {
	const mostKept = 4096
	key := in.hash()
	built.Lock()
	t := built.tiles[key]
	built.Unlock()
	if t != nil {
		return t, nil
	}
	polygons, err := recast.Build(in.settings, in.triangles)
	if err != nil {
		return &tile{}, fmt.Errorf("near x = %.0f, z = %.0f: %w", in.origin[0], in.origin[2], err)
	}
	t = in.assemble(polygons)
	built.Lock()
	defer built.Unlock()
	if len(built.tiles) == mostKept {
		clear(built.tiles)
	}
	built.tiles[key] = t
	return t, nil
}

func (in *input) assemble(made []recast.Polygon) *tile {
	placed := func(p [3]float32) mgl64.Vec3 {
		return in.origin.Add(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])})
	}
	t := &tile{sides: map[recast.Neighbour][]portal{}}
	for _, from := range made {
		p, box := &polygon{tile: t, cell: in.cell, across: from.Across}, collider.EmptyBox()
		for _, corner := range from.Corners {
			p.corners, box = append(p.corners, placed(corner)), box.With(placed(corner))
		}
		p.low, p.high = collider.Ground(box.Min), collider.Ground(box.Max)
		for _, corners := range from.Surface {
			p.surface = append(p.surface, [3]mgl64.Vec3{placed(corners[0]), placed(corners[1]), placed(corners[2])})
		}
		for i, across := range p.across {
			if across < recast.Wall {
				left, right := p.edge(i)
				t.sides[across] = append(t.sides[across], portal{p, left, right})
			}
		}
		t.polygons = append(t.polygons, p)
	}
	return t
}
