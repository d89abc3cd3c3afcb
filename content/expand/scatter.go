package expand

import (
	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/world"
)

// scatters gives a scatter its copies.
var scatters = Expander{
	Applies: func(o *world.Object) bool { return o.Scatter != nil },
	Expand: func(in *Inputs, o *world.Object) Result {
		s, result := o.Scatter, Result{Object: new(*o)}
		result.Object.Scatter, result.Object.Generator = nil, nil
		of := original(o, s.Prefab, s.Model)
		if of == nil || !in.reserveCopies(of, s.Count) {
			return result
		}
		copies, crowded, err := layout.Scatter(s, in.frame(o.ID, s.FollowGround), maxObjects)
		if err != nil {
			result.Problems.Addf("scatter.strokes", "%v", err)
		} else if in.reserveCopies(of, len(copies)) {
			in.addCopies(&result, of, copies)
		}
		if crowded > 0 {
			result.Problems.Warnf("scatter.count", "the area has room for only %d of the %d copies", s.Count-crowded, s.Count)
		}
		return result
	},
}
