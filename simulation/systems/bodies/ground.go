package bodies

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/weakmap"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/world"
)

// ground is the terrain that has been built, and the land around it.
type ground struct {
	terrain     *world.Terrain
	body, outer *Body
}

func (d *describer) describeGround() {
	old, terrain := d.ground.terrain, d.kernel.Place().Terrain
	if d.ground.terrain = terrain; old == terrain || old != nil && terrain != nil && sameShape(old, terrain) {
		return
	}
	d.retire(d.ground.body)
	d.retire(d.ground.outer)
	if d.ground.body, d.ground.outer = nil, nil; terrain == nil {
		return
	}
	land := landOf(terrain)
	if d.kernel.Fail(land.err); land.err != nil {
		return
	}
	if d.within(mgl64.Vec3{}, solidRange+terrain.Size/2) {
		d.ground.body = d.describeLand("#terrain", land.inner)
	}
	if land.outer != nil && d.within(mgl64.Vec3{}, solidRange+land.reach) {
		d.ground.outer = d.describeLand("#surroundings", land.outer)
	}
}

func (d *describer) describeLand(key string, shape *physics.Shape) *Body {
	settings := physics.Body{Shape: shape, Pose: physics.At(mgl64.Vec3{}), Tags: TagsOf(Solid|Walkable, 0, nil), Friction: usualFriction}
	body := &Body{Frame: settings.Pose, key: key, settings: settings}
	d.bodies = append(d.bodies, body)
	return body
}

func sameShape(a, b *world.Terrain) bool {
	return a.Size == b.Size && a.Cells == b.Cells && a.Island == b.Island && slices.EqualFunc(a.Heights, b.Heights, slices.Equal)
}

// land is the shapes of a terrain and of its surroundings, which an island lacks.
type land struct {
	inner, outer *physics.Shape
	// reach is how far the surroundings go along an axis, and lowest the height of their deepest valley.
	reach, lowest float64
	err           error
}

var lands weakmap.Map[world.Terrain, *land]

func landOf(t *world.Terrain) *land {
	return lands.Get(t, func() *land {
		l, samples := &land{lowest: math.Inf(1)}, t.Cells+1
		heights := make([]float32, samples*samples)
		for i := range heights {
			heights[i] = float32(t.Heights.At(i%samples, i/samples)) / 100
		}
		if l.inner, l.err = physics.HeightField(heights, samples, t.Size); l.err != nil || t.Island {
			return l
		}
		coordinate := func(i int) float32 { return float32((float64(i)/float64(t.Cells) - 0.5) * t.Size) }
		vertices, indices := mesh.Surroundings(t.Size, t.Cells, func(column, row int) mesh.Vertex {
			return mesh.Vertex{Position: [3]float32{coordinate(column), heights[row*samples+column], coordinate(row)}}
		})
		points := make([][3]float32, len(vertices))
		for i, v := range vertices {
			points[i], l.reach, l.lowest = v.Position, max(l.reach, float64(v.Position[0])), min(l.lowest, float64(v.Position[1]))
		}
		l.outer, l.err = physics.Mesh(points, indices)
		return l
	})
}
