package guides

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// Border adds the edge of a terrain, which the land around it would otherwise hide.
func (l *Lines) Border(t *world.Terrain) {
	const pieces, lift = 64, 0.1
	corners := [5]mgl64.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}
	for side := range 4 {
		l.curve(beamColor, pieces, false, func(share float64) mgl64.Vec3 {
			at := corners[side].Mul(1 - share).Add(corners[side+1].Mul(share)).Mul(t.Size / 2)
			height, _ := t.HeightAt(at[0], at[1])
			return mgl64.Vec3{at[0], height + lift, at[1]}
		})
	}
}
