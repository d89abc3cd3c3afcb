package presentation

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world/surface"
)

// maxLevel bounds colours, intensities and sizes, far above any useful value and far below float32's end.
const maxLevel = 1e6

// checker keeps the first broken rule.
type checker struct{ err error }

func (c *checker) require(holds bool, rule string) {
	if !holds && c.err == nil {
		c.err = errors.New(rule)
	}
}

func (c *checker) failf(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

func within[N int | float32 | float64](c *checker, what string, value, low, high N) {
	// Written this way round, NaN is outside.
	if inside := value >= low && value <= high; !inside {
		c.failf("%s is %v, outside %v to %v", what, value, low, high)
	}
}

func (c *checker) text(what, value string, minBytes, maxBytes int) {
	if len(value) < minBytes || len(value) > maxBytes || !utf8.ValidString(value) {
		c.failf("%s must be %d to %d bytes of UTF-8", what, minBytes, maxBytes)
	}
}

func (c *checker) color(what string, color RGB) {
	for _, level := range color {
		within(c, what, level, 0, maxLevel)
	}
}

func (c *checker) point(what string, point Vec3) {
	for _, coordinate := range point {
		within(c, what, coordinate, -maxCoordinate, maxCoordinate)
	}
}

func (c *checker) matrix(what string, matrix *Matrix) {
	if err := matrix.Check(); err != nil {
		c.failf("%s cannot be drawn: %w", what, err)
	}
}

func (c *checker) asset(asset Asset) {
	c.text("an asset's path", asset.Path, 1, maxTextBytes)
	c.text("an asset's hash", asset.Hash, 1, maxNameBytes)
}

// check applies the rules that hold whatever scene the patch is for.
func (p Patch) check() error {
	var c checker
	within(&c, "the number of objects", len(p.Objects), 0, maxObjects)
	within(&c, "the number of removals", len(p.Removed), 0, maxObjects)
	if p.Environment != nil {
		c.environment(p.Environment)
	}
	if p.Actors != nil {
		c.actors(*p.Actors)
	}
	if c.err != nil {
		return c.err
	}
	named := make(map[string]struct{}, len(p.Objects)+len(p.Removed))
	name := func(id string) {
		if _, twice := named[id]; twice {
			c.failf("object %q is named twice in one change", id)
		}
		named[id] = struct{}{}
	}
	for _, object := range p.Objects {
		if err := object.Check(); err != nil {
			return err
		}
		name(object.ID)
	}
	for _, id := range p.Removed {
		c.text("a removed ID", id, 1, maxNameBytes)
		name(id)
	}
	return c.err
}

// Check says why no scene can hold the object, or returns nil.
func (o *Object) Check() error {
	if o == nil {
		return errors.New("an object is missing")
	}
	var c checker
	c.text("the ID", o.ID, 1, maxNameBytes)
	c.text("the owner", o.Owner, 0, maxNameBytes)
	c.matrix("the matrix", &o.Matrix)
	c.mesh(o)
	c.variation(o)
	c.material(&o.Material)
	c.effects(o)
	if c.err != nil {
		return fmt.Errorf("object %.64q: %w", o.ID, c.err)
	}
	return nil
}

func (c *checker) mesh(o *Object) {
	mesh := &o.Mesh
	imported := mesh.Model != Asset{}
	c.require(mesh.Built != nil || !mesh.TwoSided, "only a built mesh chooses its sides")
	c.require(o.Material.Maps == nil || !imported, "a model has maps of its own")
	switch {
	case mesh.Built != nil:
		c.require(!imported && mesh.Shape == "" && mesh.Text == "" && mesh.Part == 0 && !mesh.Skinned, "a built mesh is neither a shape nor a model")
	case imported:
		c.asset(mesh.Model)
		within(c, "the part", mesh.Part, 0, math.MaxInt32)
		c.require(mesh.Shape == "" && mesh.Text == "", "a mesh is a shape or a model, not both")
	case mesh.Shape != "":
		c.text("the shape", mesh.Shape, 1, maxNameBytes)
		c.text("the text", mesh.Text, 0, maxTextBytes)
		c.require(mesh.Part == 0 && !mesh.Skinned, "only a model has parts and joints")
	default:
		c.require(*mesh == Mesh{}, "the mesh names neither a shape nor a model")
		c.require(o.Light != nil, "it has neither a mesh nor a light")
		c.require(o.Water == nil, "water needs a mesh")
	}
	c.require(mesh.Skinned == (len(o.Skin) > 0 || o.Mix != nil), "a skinned mesh and a palette go together")
	c.require(o.Mix == nil || len(o.Skin) == 0, "a record has a palette or a mix, not both")
	c.mix(o.Mix)
	within(c, "the palette's length", len(o.Skin), 0, MaxPalette)
	for i := range o.Skin {
		c.matrix("a joint", &o.Skin[i])
	}
	c.require(o.Motion <= Flicker, "the motion is unknown")
	c.point("the pivot", o.Pivot)
	c.require(o.Motion != Still || o.Pivot == Vec3{}, "only a record with motion has a pivot")
	c.require(o.Detail <= AutoDetail, "the detail is unknown")
	c.require(o.Detail != TerrainDetail || imported && !mesh.Skinned && o.Motion == Still,
		"terrain detail is for imported meshes without skin or motion")
}

func (c *checker) variation(o *Object) {
	c.require(o.Mesh.Model != Asset{} || o.Mesh.Variant == 0 && len(o.Morph) == 0, "only a model has variants and morph targets")
	within(c, "the variant", o.Mesh.Variant, 0, math.MaxInt32)
	within(c, "the number of morph weights", len(o.Morph), 0, mesh.MaxTargets)
	for _, weight := range o.Morph {
		within(c, "a morph weight", weight, -MaxMorphWeight, MaxMorphWeight)
	}
}

func (c *checker) material(m *Material) {
	c.color("the colour", m.Color)
	c.color("the emission", m.Emission)
	within(c, "the roughness", m.Roughness, 0, 1)
	within(c, "the metalness", m.Metalness, 0, 1)
	within(c, "the opacity", m.Opacity, 0, 1)
	if c.require(m.Shading <= Matcap, "the shading is unknown"); m.Matcap != (Asset{}) {
		c.require(m.Shading == Matcap, "only matcap shading has a matcap")
		c.asset(m.Matcap)
	}
	c.text("the recipe's ID", m.Recipe, 0, maxNameBytes)
	if m.Maps != nil {
		for i, asset := range m.Maps.assets() {
			if i == 0 || *asset != (Asset{}) {
				c.asset(*asset)
			}
		}
	}
	c.parameters(m.Parameters)
}

func (c *checker) parameters(values map[string]surface.Value) {
	within(c, "the number of parameters", len(values), 0, maxParameters)
	for name, value := range values {
		c.text("a parameter's name", name, 1, maxNameBytes)
		c.require(value.Type == surface.Float || value.Type == surface.Vec3, "a parameter is neither a number nor a triple")
		c.point("a parameter", value.XYZ)
	}
}

func (c *checker) effects(o *Object) {
	if light := o.Light; light != nil {
		c.color("the light's colour", light.Color)
		within(c, "the light's intensity", light.Intensity, 0, maxLevel)
		within(c, "the light's range", light.Range, 0, maxLevel)
		within(c, "the light's angle", light.Angle, 0, 90)
	}
	if water := o.Water; water != nil {
		c.color("the water's colour", water.Color)
		within(c, "the water's clarity", water.Clarity, 0, maxLevel)
		within(c, "the water's ripples", water.Ripples, 0, 1)
	}
	if outline := o.Outline; outline != nil {
		c.color("the outline's colour", outline.Color)
		within(c, "the outline's priority", outline.Priority, 0, maxLevel)
	}
}

func (c *checker) actors(actors []Actor) {
	within(c, "the number of travelers", len(actors), 0, MaxActors)
	for i := 0; i < len(actors) && c.err == nil; i++ {
		actor := &actors[i]
		c.text("a traveler's ID", actor.ID, 1, maxNameBytes)
		c.text("a traveler's name", actor.Name, 0, maxNameBytes)
		c.color("a traveler's colour", actor.Color)
		c.point("a traveler's position", actor.Position)
		within(c, "a traveler's yaw", actor.Yaw, -maxCoordinate, maxCoordinate)
		within(c, "a traveler's height", actor.Height, 0, maxCoordinate)
		within(c, "a traveler's width", actor.Width, 0, maxCoordinate)
		c.figure(&actor.Figure)
		c.mix(actor.Mix)
		if stamp := actor.Stamp; stamp != nil {
			c.text("a stamp's stream", stamp.Stream, 1, maxNameBytes)
			within(c, "a stamp's time", stamp.TimeMs, 0, 1<<53)
		}
		if actorIndex(actors[:i], actor.ID) >= 0 {
			c.failf("traveler %q is named twice", actor.ID)
		}
	}
}

func (c *checker) environment(e *Environment) {
	c.text("the place", e.Place, 0, maxNameBytes)
	within(c, "the instance limit", e.Limits.Instances, 0, ExtendedLimits.Instances)
	within(c, "the light limit", e.Limits.Lights, 0, ExtendedLimits.Lights)
	within(c, "the skin matrix limit", e.Limits.SkinMatrices, 0, ExtendedLimits.SkinMatrices)
	c.sky(&e.Sky)
	c.look(e)
	if e.Terrain != nil {
		c.terrain(e.Terrain)
	}
	within(c, "the number of recipes", len(e.Recipes), 0, maxRecipes)
	for id, recipe := range e.Recipes {
		c.text("a recipe's ID", id, 1, maxNameBytes)
		if err := checkRecipe(recipe); err != nil {
			c.failf("recipe %.64q: %w", id, err)
		}
	}
	within(c, "the number of images", len(e.Images), 0, maxImages)
	for path, image := range e.Images {
		c.text("an image's path", path, 1, maxTextBytes)
		c.asset(image)
	}
}

func (c *checker) sky(s *Sky) {
	within(c, "the sun's elevation", s.SunElevation, -90, 90)
	within(c, "the sun's azimuth", s.SunAzimuth, -360, 360)
	c.color("the sun's colour", s.SunColor)
	within(c, "the sun's intensity", s.SunIntensity, 0, maxLevel)
	within(c, "the ambient light", s.Ambient, 0, maxLevel)
	if s.Image != (Asset{}) {
		c.asset(s.Image)
	}
	within(c, "the turn of the sky's image", s.ImageTurn, -360, 360)
	within(c, "the scale of the sky's image", s.ImageScale, 0, maxLevel)
	within(c, "the cloud cover", s.Clouds, 0, 1)
	within(c, "the fog", s.Fog, 0, 1)
	if s.FogColor != nil {
		c.color("the fog's colour", *s.FogColor)
	}
	within(c, "the occlusion", s.Occlusion, 0, 16)
	within(c, "the bloom", s.Bloom, 0, 16)
	within(c, "the exposure", s.Exposure, -16, 16)
	within(c, "the adaptation", s.Adaptation, 0, 16)
	c.text("the grade", s.Grade, 0, maxNameBytes)
	within(c, "the wind's heading", s.WindHeading, -360, 360)
	within(c, "the wind's strength", s.WindStrength, 0, 1)
}

func (c *checker) terrain(t *Terrain) {
	within(c, "the terrain's size", t.Size, 1e-3, maxLevel)
	within(c, "the terrain's cells", t.Cells, 1, maxCells)
	c.require(bits.OnesCount(uint(t.Cells)) == 1, "the terrain's cells are not a power of two")
	for _, color := range t.Colors {
		c.color("a terrain colour", color)
	}
	for _, material := range t.Materials {
		c.text("a paint's recipe", material.Recipe, 0, maxNameBytes)
		within(c, "a paint's tile", material.Tile, 0, maxLevel)
		c.require(material.Recipe == "" || material.Tile >= 1e-3, "a paint with a recipe needs a tile")
	}
	within(c, "the number of further foliage layers", len(t.MoreFoliage), 0, maxMoreFoliage)
	for _, foliage := range t.FoliageLayers() {
		within(c, "the foliage's distance", foliage.Distance, 0, maxPlantDistance)
		c.text("the foliage's deck", foliage.Deck, 0, maxNameBytes)
		within(c, "the number of blades", foliage.Blades, 0, maxBlades)
		within(c, "the foliage's height", foliage.Height, 0, maxLevel)
	}
	for layer, grid := range t.layers() {
		c.require(len(*grid) == 0 || len(*grid) == t.Cells+1, "a terrain grid has the wrong number of rows")
		for _, row := range *grid {
			c.require(len(row) == 0 || len(row) == t.Cells+1, "a terrain row has the wrong number of samples")
			if layer > len(t.Paint) {
				c.require(len(row) == 0 || slices.Min(row) >= -255 && slices.Max(row) <= 255, "a foliage sample is outside -255 to 255")
			} else {
				c.require(layer == 0 || isCover(row), "a paint sample is outside 0 to 255")
			}
		}
	}
}

func isCover(row []int16) bool {
	var all int16
	for _, sample := range row {
		all |= sample
	}
	return all&^0xff == 0
}

// layers lists the terrain's grids: heights, three paints, then what is cleared of each layer of foliage.
func (t *Terrain) layers() []*Grid {
	grids := []*Grid{&t.Heights, &t.Paint[0], &t.Paint[1], &t.Paint[2]}
	for _, foliage := range t.FoliageLayers() {
		grids = append(grids, &foliage.Cleared)
	}
	return grids
}

func actorIndex(actors []Actor, id string) int {
	for i := range actors {
		if actors[i].ID == id {
			return i
		}
	}
	return -1
}
