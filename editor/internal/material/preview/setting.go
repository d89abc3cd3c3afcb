package preview

import (
	"maps"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// setting is an object among its neighbours, under its place's own sky and lights.
type setting struct {
	scene   *presentation.Scene
	records []*presentation.Object
	bounds  []mesh.Bounds
	// yaw and pitch are those of the viewport's line of sight to the object.
	yaw, pitch float64
}

// newSetting returns nil if the scene does not draw the object.
func newSetting(scene *presentation.Scene, object string, assets projection.Library, eye world.Vec3) *setting {
	s := &setting{scene: scene}
	for _, record := range scene.Objects() {
		if record.Owner != object && !strings.HasPrefix(record.Owner, object+"/") {
			continue
		}
		if box, drawn := projection.Bounds(record, assets); drawn {
			s.records, s.bounds = append(s.records, record), append(s.bounds, box)
		}
	}
	if len(s.records) == 0 {
		return nil
	}
	sight := s.bounds[0].Center().Sub(mgl64.Vec3(eye))
	s.yaw, s.pitch = mgl64.RadToDeg(math.Atan2(-sight[0], -sight[2])), mgl64.RadToDeg(math.Atan2(-sight[1], math.Hypot(sight[0], sight[2])))
	return s
}

// with returns the place's scene with the object wearing a recipe of a studio's, or none for "", and the ID that the
// recipe has there.
func (s *setting) with(studio *presentation.Environment, recipe string) (*presentation.Scene, string, error) {
	environment, id := *s.scene.Environment(), recipe
	environment.Limits, environment.Recipes, environment.Images = studio.Limits, map[string]*surface.Recipe{}, map[string]presentation.Asset{}
	maps.Copy(environment.Recipes, s.scene.Environment().Recipes)
	maps.Copy(environment.Images, s.scene.Environment().Images)
	maps.Copy(environment.Images, studio.Images)
	if recipe != "" {
		for environment.Recipes[id] != nil {
			id += "_"
		}
		environment.Recipes[id] = studio.Recipes[recipe]
	}
	patch := presentation.Patch{Environment: &environment}
	for _, record := range s.records {
		worn := *record
		worn.Material.Recipe, worn.Material.Parameters = id, nil
		patch.Objects = append(patch.Objects, &worn)
	}
	scene, err := s.scene.Apply(patch)
	return scene, id, err
}

// camera orbits the object, with some of its surroundings in the picture at a zoom of 1.
func (s *setting) camera(yaw, pitch, zoom, aspect float64) presentation.Camera {
	const fill = 0.7
	return projection.Frame(s.bounds, projection.Heading(s.yaw+yaw, mgl64.Clamp(s.pitch+pitch, -89, 89)), aspect, fill*zoom)
}
