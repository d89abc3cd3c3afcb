package objects

import (
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/world"
)

// SetImage gives a material an image, or none. Its first image also clears its colour, which would tint it.
func SetImage(m *world.Material, image world.AssetPath) {
	if m.Image == "" && image != "" {
		m.Color = world.Color{0xff, 0xff, 0xff}
	}
	m.Image = image
}

// Imageable returns those of some objects, and of the members of groups among them, that can take an image.
func Imageable(s *session.Session, ids []string) (shapes []string) {
	objects := s.Place().Objects
	for _, o := range objects.Roots(ids...) {
		if o.Drawn() && o.Model == "" {
			shapes = append(shapes, o.ID)
			continue
		}
		for child := range objects.Children(o.ID) {
			shapes = append(shapes, Imageable(s, []string{child.ID})...)
		}
	}
	return shapes
}
