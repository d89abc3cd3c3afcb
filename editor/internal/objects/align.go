package objects

import (
	"fmt"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

var sideNames = [3][3]string{
	{"left sides (−X)", "centres along X", "right sides (+X)"},
	{"bottoms", "centres along Y", "tops"},
	{"far sides (−Z)", "centres along Z", "near sides (+Z)"},
}

func registerAlign(s *session.Session) {
	for axis, names := range sideNames {
		for i, side := range []edit.Side{edit.Lowest, edit.Middle, edit.Highest} {
			title := "Align " + names[i]
			s.Register(session.Command{
				ID: fmt.Sprintf("object.align.%d.%d", axis, i), Title: title, Menu: session.ObjectMenu + "/Align", Group: fmt.Sprint("align", axis),
				Icon:    theme.Icon("align"),
				Enabled: func() bool { return len(s.Selection()) > 1 },
				Run: func() {
					s.Apply(edit.New(title, edit.Align(s.State().Place, axis, side, drawnBounds(s), s.Selection()...)))
				},
			})
		}
	}
}

// drawnBounds measures objects as they are drawn, which for a model the document alone cannot tell.
func drawnBounds(s *session.Session) func(id string) (low, high world.Vec3) {
	state, place := s.State(), s.Place()
	boxes := map[string]mesh.Bounds{}
	include := func(id string, box mesh.Bounds) {
		if known, ok := boxes[id]; ok {
			box = box.Union(known)
		}
		boxes[id] = box
	}
	for _, record := range state.Scene.Objects() {
		if box, drawn := projection.Bounds(record, state.Library); drawn && !state.Play.Phase.Active() {
			owner := record.Owner
			if place.Objects.Get(owner) == nil {
				owner = expand.Source(owner)
			}
			include(owner, box)
			for ancestor := range place.Objects.Ancestors(owner) {
				include(ancestor.ID, box)
			}
		}
	}
	return func(id string) (low, high world.Vec3) {
		if box, ok := boxes[id]; ok {
			return world.Vec3(box.Min), world.Vec3(box.Max)
		}
		return place.Bounds(id)
	}
}
