package edit

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// Pose moves and turns an object to a world matrix, to a tenth of a millimetre and a hundredth of a degree.
// Its scale stays, so it fails where a stretched parent would deform it.
func Pose(place, id string, matrix mgl64.Mat4) Op {
	return func(w *world.World) (*world.World, error) {
		p := w.Place(place)
		if p == nil || p.Objects.Get(id) == nil {
			return nil, errNoObject(id)
		}
		o := p.Objects.Get(id)
		local := inverse(p.WorldMatrix(o.Parent)).Mul4(matrix)
		position, rotation, _, _ := world.Decompose(local, o.Scale)
		reached := world.Compose(position, rotation, o.Scale)
		for axis := range 3 {
			if want := local.Col(axis); !(reached.Col(axis).Sub(want).Len() <= 0.01*want.Len()) {
				return nil, fmt.Errorf("%q cannot turn under a parent whose scale differs between axes", o.Label())
			}
			position[axis], rotation[axis] = math.Round(position[axis]*1e4)/1e4+0, math.Round(rotation[axis]*100)/100+0
		}
		return Update(place, id, func(o *world.Object) { o.Position, o.Rotation = position, rotation })(w)
	}
}
