package presentation

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation/internal/wire"
	"github.com/atelier/atelier/world/surface"
)

// AppendBinary appends the form in which a message crosses between processes.
func (m *Message) AppendBinary(buffer []byte) ([]byte, error) {
	c := wire.Writer(buffer)
	codeMessage(c, m)
	return c.Finish()
}

// UnmarshalBinary reads what AppendBinary writes, and keeps no reference to data.
func (m *Message) UnmarshalBinary(data []byte) error {
	var read Message
	c := wire.Reader(data)
	codeMessage(c, &read)
	if _, err := c.Finish(); err != nil {
		return fmt.Errorf("reading a presentation message: %w", err)
	}
	*m = read
	return nil
}

func codeFormat(c *wire.Coder) int {
	format := Format
	if c.Ints(&format); !knownFormat(format) {
		c.Fail(unknownFormat(format))
	}
	return format
}

func codeMessage(c *wire.Coder, m *Message) {
	format := codeFormat(c)
	kind := uint8(slices.Index(kinds, m.Kind))
	if wire.Byte(c, &kind); int(kind) >= len(kinds) {
		c.Fail(fmt.Errorf("%d is not a kind of message", kind))
	} else if c.Reading() {
		m.Kind = kinds[kind]
	}
	c.Uint64(&m.Generation)
	c.Uint64(&m.Revision)
	c.Uint64(&m.Sequence)
	wire.Optional(c, &m.body.Environment, func(c *wire.Coder, e *environmentChange) { codeEnvironment(c, e, format) })
	wire.List(c, &m.body.Objects, maxObjects, func(c *wire.Coder, object **Object) { wire.Optional(c, object, codeObject) })
	if slices.ContainsFunc(m.body.Objects, namesBuilt) {
		wire.List(c, &m.body.Meshes, maxObjects, codeCarriedMesh)
	}
	wire.List(c, &m.body.Removed, maxObjects, codeName)
	wire.List(c, &m.body.Actors, MaxActors, func(c *wire.Coder, actor *Actor) { codeActor(c, actor, format) })
	wire.List(c, &m.body.Poses, MaxActors, codePose)
}

func codeName(c *wire.Coder, name *string) { c.String(name, maxNameBytes) }

func codeRGB(c *wire.Coder, color *RGB) { c.Float32s(&color[0], &color[1], &color[2]) }

func codeVec3(c *wire.Coder, v *Vec3) { c.Float64s(&v[0], &v[1], &v[2]) }

// codeMatrix leaves out the last row, which every valid matrix shares.
func codeMatrix(c *wire.Coder, m *Matrix) {
	if c.Reading() {
		m[15] = 1
	}
	for column := 0; column < 16; column += 4 {
		c.Float64s(&m[column], &m[column+1], &m[column+2])
	}
}

func codeAsset(c *wire.Coder, asset *Asset) {
	c.String(&asset.Path, maxTextBytes)
	codeName(c, &asset.Hash)
}

func codeObject(c *wire.Coder, o *Object) {
	codeName(c, &o.ID)
	codeName(c, &o.Owner)
	codeMatrix(c, &o.Matrix)
	codeName(c, &o.Mesh.Shape)
	c.String(&o.Mesh.Text, maxTextBytes)
	codeAsset(c, &o.Mesh.Model)
	c.Ints(&o.Mesh.Part)
	built, mapped, varied := o.Mesh.Built != nil, o.Material.Maps != nil, o.Mesh.Variant != 0 || len(o.Morph) > 0 || o.Mix != nil
	if c.Flags(&o.Mesh.Mirrored, &o.Mesh.Skinned, &o.CastShadow, &o.ReceiveShadow, &o.Mesh.TwoSided, &built, &mapped, &varied); built {
		codeMeshHash(c, &o.Mesh.Built)
	}
	if varied {
		c.Ints(&o.Mesh.Variant)
		wire.List(c, &o.Morph, mesh.MaxTargets, func(c *wire.Coder, weight *float32) { c.Float32s(weight) })
		wire.Optional(c, &o.Mix, codeMix)
	}
	if mapped {
		wire.Optional(c, &o.Material.Maps, func(c *wire.Coder, maps *Maps) {
			for _, asset := range maps.assets() {
				codeAsset(c, asset)
			}
		})
	}
	if wire.Byte(c, &o.Motion); o.Motion != Still {
		codeVec3(c, &o.Pivot)
	}
	wire.Byte(c, &o.Detail)
	codeMaterial(c, &o.Material)
	wire.List(c, &o.Skin, MaxPalette, codeMatrix)
	wire.Optional(c, &o.Light, func(c *wire.Coder, light *Light) {
		codeRGB(c, &light.Color)
		c.Float32s(&light.Intensity, &light.Range, &light.Angle)
		c.Flags(&light.Shadows, &light.Directional)
	})
	wire.Optional(c, &o.Water, func(c *wire.Coder, water *Water) {
		codeRGB(c, &water.Color)
		c.Float32s(&water.Clarity, &water.Ripples)
	})
	wire.Optional(c, &o.Outline, func(c *wire.Coder, outline *Outline) {
		codeRGB(c, &outline.Color)
		c.Ints(&outline.Priority)
	})
}

func codeMaterial(c *wire.Coder, m *Material) {
	codeRGB(c, &m.Color)
	codeRGB(c, &m.Emission)
	c.Float32s(&m.Roughness, &m.Metalness, &m.Opacity)
	// The shading's top bit says that a matcap follows.
	const hasMatcap = 0x80
	shading := m.Shading
	if m.Matcap != (Asset{}) {
		shading |= hasMatcap
	}
	if wire.Byte(c, &shading); c.Reading() {
		m.Shading = shading &^ hasMatcap
	}
	if shading&hasMatcap != 0 {
		codeAsset(c, &m.Matcap)
	}
	codeName(c, &m.Recipe)
	codeParameters(c, &m.Parameters)
}

func codeParameters(c *wire.Coder, values *map[string]surface.Value) {
	wire.Map(c, values, maxParameters, maxNameBytes, func(c *wire.Coder, value *surface.Value) {
		wire.Byte(c, &value.Type)
		codeVec3(c, (*Vec3)(&value.XYZ))
	})
}

func codeActor(c *wire.Coder, actor *Actor, format int) {
	codeName(c, &actor.Name)
	codeRGB(c, &actor.Color)
	if format >= 2 {
		c.Float64s(&actor.Height, &actor.Width)
		figured := actor.Figure != Figure{}
		if c.Flags(&actor.Seated, &figured); figured {
			codeFigure(c, &actor.Figure)
		}
	}
	p := actor.pose()
	if codePose(c, &p); c.Reading() {
		*actor = p.on(*actor)
	}
}

func codePose(c *wire.Coder, p *pose) {
	codeName(c, &p.ID)
	codeVec3(c, &p.Position)
	c.Float64s(&p.Yaw)
	mixed := p.Mix != nil
	if c.Flags(&p.Grounded, &mixed); mixed {
		wire.Optional(c, &p.Mix, codeMix)
	}
	wire.Optional(c, &p.Stamp, func(c *wire.Coder, stamp *Stamp) {
		codeName(c, &stamp.Stream)
		c.Uint64(&stamp.Sequence)
		c.Float64s(&stamp.TimeMs)
	})
}

func codeEnvironment(c *wire.Coder, e *environmentChange, format int) {
	codeName(c, &e.Place)
	c.Ints(&e.Limits.Instances, &e.Limits.Lights, &e.Limits.SkinMatrices)
	wire.Optional(c, &e.Sky, func(c *wire.Coder, s *Sky) { codeSky(c, s, format) })
	wire.Optional(c, &e.Terrain, func(c *wire.Coder, t *terrainChange) { codeTerrain(c, t, format) })
	looked := e.Look.Recipe != ""
	if c.Flags(&e.NoTerrain, &looked); looked {
		codeLook(c, &e.Look)
	}
	wire.Map(c, &e.Recipes, maxRecipes, maxNameBytes, codeRecipe)
	wire.List(c, &e.RemovedRecipes, maxRecipes, codeName)
	wire.Optional(c, &e.Images, func(c *wire.Coder, images *map[string]Asset) {
		wire.Map(c, images, maxImages, maxTextBytes, codeAsset)
	})
}

func codeSky(c *wire.Coder, s *Sky, format int) {
	codeRGB(c, &s.SunColor)
	c.Float32s(&s.SunElevation, &s.SunAzimuth, &s.SunIntensity, &s.Ambient, &s.Clouds, &s.Fog,
		&s.Occlusion, &s.Bloom, &s.Exposure, &s.WindHeading, &s.WindStrength)
	c.Flags(&s.SunShadows)
	wire.Optional(c, &s.FogColor, codeRGB)
	codeName(c, &s.Grade)
	if format >= 2 {
		c.Flags(&s.IndirectLight)
		codeAsset(c, &s.Image)
		c.Float32s(&s.ImageTurn, &s.ImageScale, &s.Adaptation)
	}
}

func codeTerrain(c *wire.Coder, t *terrainChange, format int) {
	c.Float32s(&t.Settings.Size)
	c.Ints(&t.Settings.Cells)
	for i := range t.Settings.Colors {
		codeRGB(c, &t.Settings.Colors[i])
	}
	codeFoliage := func(c *wire.Coder, foliage *Foliage) {
		codeName(c, &foliage.Deck)
		c.Ints(&foliage.Blades)
		c.Float32s(&foliage.Height)
		if format >= 2 {
			c.Float32s(&foliage.Distance)
		}
	}
	planted := t.Settings.Foliage != nil
	if format >= 2 {
		c.Flags(&planted, &t.Settings.Island)
	} else {
		c.Flags(&planted)
	}
	if planted {
		if c.Reading() {
			t.Settings.Foliage = &Foliage{}
		}
		codeFoliage(c, t.Settings.Foliage)
	}
	if format >= 2 {
		wire.List(c, &t.Settings.MoreFoliage, maxMoreFoliage, codeFoliage)
		for i := range t.Settings.Materials {
			codeName(c, &t.Settings.Materials[i].Recipe)
			c.Float32s(&t.Settings.Materials[i].Tile)
		}
	}
	wire.List(c, &t.Rows, maxTerrainRows, func(c *wire.Coder, row *terrainRow) {
		c.Ints(&row.Layer, &row.Z)
		wire.List(c, &row.Samples, maxCells+1, wire.Int16)
	})
}

func codeRecipe(c *wire.Coder, recipe *encodedRecipe) {
	var text string
	if c.Reading() {
		c.String(&text, maxRecipeBytes)
		c.Fail(recipe.UnmarshalJSON([]byte(text)))
		return
	}
	data, err := recipe.MarshalJSON()
	c.Fail(err)
	text = string(data)
	c.String(&text, maxRecipeBytes)
}
