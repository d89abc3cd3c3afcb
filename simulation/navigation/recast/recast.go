// Package recast turns triangles into walkable polygons, with Recast behind a small C++ shim that is loaded at run
// time. Nothing else in Atelier calls Recast. It keeps nothing between calls, so any goroutine may use it.
package recast

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"unsafe"

	"github.com/atelier/atelier/internal/nativelib"
)

//go:embed shim
var shim embed.FS

var (
	shimVersion func() string
	buildTile   func(*Settings, *Triangle, int32, *nativeTile) bool
	freeTile    func(*nativeTile)
)

// Library is Recast with this package's shim.
func Library() nativelib.Library {
	sources, _ := fs.Sub(shim, "shim") // It fails only for a bad path.
	return nativelib.Recast.WithShim(sources)
}

// Load opens the library, once, or returns a *prereq.Error.
func Load() error {
	_, err := Library().Open(bind)
	return err
}

func bind(path string) error {
	if err := nativelib.Bind(path, map[string]any{"atelier_version": &shimVersion, "atelier_build_tile": &buildTile, "atelier_free_tile": &freeTile}); err != nil {
		return err
	}
	if shimVersion() != Library().ShimVersion() {
		return fmt.Errorf("%s was built for another version of Atelier", path)
	}
	return nil
}

// Settings describes a tile, whose low corner is the origin, and who walks on it.
type Settings struct {
	// Cell and Rise are a voxel's width and height, and Top is the tile's height, in metres.
	Cell, Rise, Top float32
	// Level is the least Y of a floor's normal.
	Level float32
	// Cells is the tile's side and Border the margin that is looked at, in voxels like the walker's measures.
	Cells, Border, Height, Climb, Radius int32
}

// Triangle is three corners, in metres from the tile's origin.
type Triangle [3][3]float32

// Polygon is a convex piece of floor.
type Polygon struct {
	Corners [][3]float32
	// Across says what lies beyond the edge from each corner to the next.
	Across []Neighbour
	// Surface follows the floor's height more closely than the corners do.
	Surface []Triangle
}

// Neighbour is the index of another polygon, or one of the constants.
type Neighbour int

// An edge may be a wall, or lie on a side of the tile.
const (
	Wall Neighbour = -1 - iota
	LowX
	HighZ
	HighX
	LowZ
)

const mostCorners = 6

type nativeTile struct {
	vertices        *[3]uint16
	polygons        *[2][mostCorners]uint16
	details         *struct{ firstVertex, vertices, firstTriangle, triangles uint32 }
	detailVertices  *[3]float32
	detailTriangles *[4]uint8

	vertexCount, polygonCount, detailVertexCount, detailTriangleCount int32
	_                                                                 [2]uintptr
}

// Build returns the polygons of one tile. The same arguments give the same polygons.
func Build(settings Settings, triangles []Triangle) ([]Polygon, error) {
	if err := Load(); err != nil || len(triangles) == 0 {
		return nil, err
	}
	tile := new(nativeTile)
	defer freeTile(tile)
	if !buildTile(&settings, &triangles[0], int32(len(triangles)), tile) {
		return nil, errors.New("the ground is too intricate for a navigation mesh")
	}
	polygons := make([]Polygon, tile.polygonCount)
	for i := range polygons {
		polygons[i] = tile.polygon(i, &settings)
	}
	return polygons, nil
}

func (t *nativeTile) polygon(index int, settings *Settings) (p Polygon) {
	const none, onSide = 0xffff, 0x8000
	native, vertices := unsafe.Slice(t.polygons, t.polygonCount)[index], unsafe.Slice(t.vertices, t.vertexCount)
	for i, corner := range native[0] {
		if corner == none {
			break
		}
		voxel, across := vertices[corner], Neighbour(native[1][i])
		if across == none {
			across = Wall
		} else if across&onSide != 0 {
			across = LowX - across&3
		}
		p.Corners = append(p.Corners, [3]float32{float32(voxel[0]) * settings.Cell, float32(voxel[1]) * settings.Rise, float32(voxel[2]) * settings.Cell})
		p.Across = append(p.Across, across)
	}
	detail := unsafe.Slice(t.details, t.polygonCount)[index]
	points := unsafe.Slice(t.detailVertices, t.detailVertexCount)[detail.firstVertex:]
	for _, corners := range unsafe.Slice(t.detailTriangles, t.detailTriangleCount)[detail.firstTriangle:][:detail.triangles] {
		p.Surface = append(p.Surface, Triangle{points[corners[0]], points[corners[1]], points[corners[2]]})
	}
	return p
}
