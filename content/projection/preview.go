package projection

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

const (
	// previewID names the previewed object, its recipe and their place.
	previewID  = "preview"
	previewFOV = 30
)

// Preview is one thing, alone and lit, drawn with a recipe.
type Preview struct {
	// Recipe is nil for the original surface.
	Recipe *surface.Recipe
	// Material is the surface that the recipe starts from: the object's, or the default, when nil.
	Material *world.Material
	// Shape is a sphere when empty.
	Shape world.Shape
	// Object stands in for Shape. A shape keeps its size, and a model is fitted to two metres.
	Object   *world.Object
	Lighting Lighting
	// Backdrop adds a floor for the shadow to fall on.
	Backdrop bool
}

// Scene returns the preview, centred on the origin. The library may be nil when no file is needed.
func (p Preview) Scene(assets Library) (*presentation.Scene, error) {
	projector := New(assets)
	subject, bottom := p.subject(projector.assets)
	place := world.NewPlace(previewID)
	place.Budget, place.Terrain = world.Extended, nil
	if p.Recipe != nil {
		place.SurfaceGraphs = map[string]*surface.Recipe{previewID: p.Recipe}
		subject.Material.Graph = previewID
	}
	objects := append(p.Lighting.apply(&place.Atmosphere, p.radius()), subject)
	if place.HasLook(previewID) {
		place.Atmosphere.Look, subject.Material.Graph, p.Backdrop = &world.Look{Graph: previewID}, "", true
		subject.Material.Color, subject.Material.Roughness = world.Color{0xd9, 0x6b, 0x3c}, 0.4
	}
	if p.Backdrop {
		floor := world.NewObject("floor")
		floor.Shape, floor.CastShadow = world.Plane, false
		floor.Position[1], floor.Scale = bottom-0.002*p.radius(), world.Vec3{400 * p.radius(), 1, 400 * p.radius()}
		floor.Material.Color, floor.Material.Roughness = world.Color{0x4a, 0x4c, 0x52}, 0.95
		objects = append(objects, floor)
	}
	place.Objects = world.NewObjects(objects...)
	return projector.Project(Input{World: &world.World{Places: []*world.Place{place}}, Place: previewID})
}

// subject returns the object to show, and the height of its underside.
func (p Preview) subject(assets Library) (object *world.Object, bottom float64) {
	object = world.NewObject(previewID)
	object.Shape = world.Sphere
	if p.Shape != "" {
		object.Shape = p.Shape
	}
	if given := p.Object; given != nil && given.Drawn() {
		object.Shape, object.Text, object.Model = given.Shape, given.Text, given.Model
		object.Steps, object.Bevel = given.Steps, given.Bevel
		object.Scale, object.Material = given.Scale, given.Material
	}
	if p.Material != nil {
		object.Material = *p.Material
	}
	object.Material.Graph = ""
	switch {
	case object.Shape == world.Plane:
		return object, 0
	case object.Model == "":
		return object, -math.Abs(object.Scale[1]) / 2
	}
	model, _, err := assets.Model(string(object.Model))
	if err != nil {
		object.Position[1] = -0.5
		return object, -0.5
	}
	box := model.Bounds().Transformed(object.Matrix())
	fit := 2 / max(box.Size().Len(), 1e-9)
	object.Scale, object.Position = world.Vec3(mgl64.Vec3(object.Scale).Mul(fit)), world.Vec3(box.Center().Mul(-fit))
	return object, -fit * box.Size()[1] / 2
}

// radius is that of a sphere around the subject.
func (p Preview) radius() float64 {
	shape, size := p.Shape, mgl64.Vec3{1, 1, 1}
	if given := p.Object; given != nil && given.Drawn() {
		if given.Model != "" {
			return 1
		}
		shape, size = given.Shape, mgl64.Vec3(given.Scale)
	}
	switch shape {
	case "", world.Sphere:
		return slices.Max([]float64{math.Abs(size[0]), math.Abs(size[1]), math.Abs(size[2])}) / 2
	case world.Plane:
		size[1] = 0
	}
	return size.Len() / 2
}

// Camera frames the subject in a square or wider picture. Yaw and pitch are degrees added to a
// three-quarter view, and a zoom above 1 comes closer.
func (p Preview) Camera(yaw, pitch, zoom float64) presentation.Camera {
	const margin = 1.12
	pitch += 18
	if p.Shape == world.Plane && p.Object == nil || p.Object != nil && p.Object.Shape == world.Plane {
		pitch += 34
	}
	distance := margin * p.radius() / math.Sin(mgl64.DegToRad(previewFOV)/2) / max(zoom, 0.01)
	eye := Heading(yaw+28, mgl64.Clamp(pitch, -89, 89)).Mul(-max(distance, 1.1*p.radius()))
	return presentation.Camera{Eye: presentation.Vec3(eye), FOV: previewFOV}
}

// Lighting is a preset for previews.
type Lighting uint8

// The lighting presets.
const (
	Studio Lighting = iota
	Daylight
	Sunset
	Night
)

// Lightings lists the presets.
func Lightings() []Lighting { return []Lighting{Studio, Daylight, Sunset, Night} }

func (l Lighting) String() string { return [...]string{"Studio", "Daylight", "Sunset", "Night"}[l] }

// apply sets the sky, and returns the lamps for a subject of some radius.
func (l Lighting) apply(sky *world.Atmosphere, radius float64) []*world.Object {
	*sky = fields.Default[world.Atmosphere]()
	sky.WindStrength, sky.SunAzimuth, sky.Bloom, sky.IndirectLight = 0, 205, 0.3, false
	lamp := func(id string, at mgl64.Vec3, color world.Color, strength float64) *world.Object {
		object, light := world.NewObject(id), fields.Default[world.Light]()
		at = at.Mul(radius)
		light.Color, light.Intensity, light.Range = color, min(strength*at.Dot(at), 1e5), min(4*at.Len(), 1000)
		object.Position, object.Light = world.Vec3(at), &light
		return object
	}
	switch l {
	case Studio:
		sky.SunColor, sky.SunElevation, sky.SunIntensity, sky.Clouds, sky.Ambient = world.Color{255, 250, 242}, 40, 2.6, 0.75, 0.85
		return []*world.Object{lamp("rim", mgl64.Vec3{3.5, 2.5, -4}, world.Color{214, 228, 255}, 2)}
	case Daylight:
		sky.SunElevation = 55
	case Sunset:
		sky.SunColor, sky.SunElevation, sky.SunAzimuth = world.Color{255, 190, 130}, 9, 225
	case Night:
		sky.SunElevation, sky.Bloom = -16, 0.6
		return []*world.Object{lamp("lantern", mgl64.Vec3{-2.2, 2, 3.2}, world.Color{255, 205, 150}, 0.9)}
	}
	return nil
}
