package projection

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/animate"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// partSeparator joins an object's ID to the name of one of its records. No effective object's ID contains it.
const partSeparator = "/#"

var (
	unposed = mesh.PartPose{Matrix: mgl64.Ident4()}

	shadings = map[world.Shading]presentation.Shading{
		world.Lambert: presentation.Lambert, world.Phong: presentation.Phong,
		world.Toon: presentation.Toon, world.Unlit: presentation.Unlit, world.Matcap: presentation.Matcap,
	}
)

// records returns what draws an object: one record for a shape or a lamp, and one for each part of a model.
func (w *pass) records(object *world.Object, at placement) []*presentation.Object {
	if !object.Drawn() && object.Light == nil {
		return nil
	}
	authored, matrix := w.materialOf(object), at.matrix()
	pose := unposed.Under(matrix)
	base := w.baseRecord(object, authored, at)
	base.Matrix = presentation.Matrix(pose.Matrix)

	own := base
	own.Light = lightOf(object.Light)
	shaped := object.Drawn() && object.Shape != "" && object.Built == nil
	if shaped {
		own.Mesh = presentation.Mesh{Shape: string(object.Shape), Mirrored: pose.Mirrored}
		if object.Shape == world.Lettering {
			own.Mesh.Text = object.Text
		}
		w.layImage(&own, object, authored, at)
	} else {
		own.Water, own.Outline = nil, nil
	}
	if err := own.Matrix.Check(); err != nil {
		w.problems.objects[object.ID] = "is not drawn, because of its transform: " + err.Error()
		return nil
	}
	var records []*presentation.Object
	if shaped || object.Light != nil {
		records = append(records, &own)
	}
	if object.Drawn() && object.Built != nil {
		records = append(records, w.builtRecords(object, authored, at, pose)...)
	} else if object.Drawn() && object.Model != "" {
		records = append(records, w.modelRecords(object, authored, base, matrix)...)
	}
	return records
}

// ownerOf returns what picking and selection know an effective object as: itself, unless it is neither in the given
// place nor a part of an instance. Then it is its source.
func (w *pass) ownerOf(id string) string {
	source := expand.Source(id)
	if source == id {
		return id
	}
	if w.source == nil || w.source.ID != source {
		w.source = w.given.Objects.Get(source)
	}
	if o := w.source; o == nil || o.Prefab != "" || w.given.Objects.Get(id) != nil {
		return id
	}
	return source
}

// materialOf returns the material of the variant in force, or else the object's own.
func (w *pass) materialOf(object *world.Object) *world.Material {
	if w.state != nil && len(object.Variants) > 0 {
		live, _ := w.state.Object(object.ID)
		if i := live.Variant - 1; i >= 0 && i < len(object.Variants) && object.Variants[i].Material != nil {
			return object.Variants[i].Material
		}
	}
	return &object.Material
}

func (w *pass) baseRecord(object *world.Object, authored *world.Material, at placement) presentation.Object {
	roughness, metalness := authored.ShapeFactors()
	record := presentation.Object{
		ID: object.ID, Owner: w.ownerOf(object.ID), Motion: at.motion, Pivot: at.pivot,
		CastShadow: object.CastShadow, ReceiveShadow: object.ReceiveShadow,
		Material: presentation.Material{
			Color: linear(authored.Color, 1), Emission: linear(authored.Emission, authored.Glow),
			Roughness: float32(roughness), Metalness: float32(metalness), Opacity: float32(authored.Opacity),
			Shading: shadings[authored.Shading], Matcap: w.matcapOf(object, authored), Recipe: authored.Graph,
		},
	}
	if authored.Graph != "" {
		record.Material.Parameters = authored.Parameters
	}
	if water := object.Water; water != nil {
		record.Water = &presentation.Water{
			Color: linear(water.Color, 1), Clarity: float32(water.Clarity), Ripples: float32(water.Ripples),
		}
	}
	if outline := object.Outline; outline != nil {
		record.Outline = &presentation.Outline{Color: linear(outline.Color, 1), Priority: outline.Priority}
	}
	return record
}

func lightOf(light *world.Light) *presentation.Light {
	if light == nil {
		return nil
	}
	lamp := &presentation.Light{
		Color: linear(light.Color, 1), Intensity: float32(light.Intensity), Range: float32(light.Range),
		Shadows: light.Shadows, Directional: light.Kind == world.Directional,
	}
	if light.Kind == world.Spot {
		lamp.Angle = float32(light.Angle)
	}
	return lamp
}

func linear(color world.Color, strength float64) presentation.RGB {
	c := color.Linear()
	return presentation.RGB{float32(c[0] * strength), float32(c[1] * strength), float32(c[2] * strength)}
}

func (w *pass) modelRecords(
	object *world.Object, authored *world.Material, base presentation.Object, matrix mgl64.Mat4,
) []*presentation.Object {
	path := string(object.Model)
	model, err := animate.Object(object, w.assets)
	if err != nil {
		w.problems.models[object.ID] = missingFile{path, err}
		return []*presentation.Object{placeholder(base)}
	}
	layers, matrix := w.layers(object, &model), matrix.Mul4(model.Fit)
	if len(layers) > 0 {
		w.clips[object.ID] = true
	}
	poses := model.Place(layers, matrix)
	records, variant := make([]*presentation.Object, 0, len(poses)), slices.Index(model.Variants, object.ModelVariant)+1
	for i, part := range model.Parts {
		record, pose := base, poses[i]
		record.ID = PartID(object.ID, i)
		// A clip may hide a part by scaling it to nothing.
		if record.Matrix = presentation.Matrix(pose.Matrix); record.Matrix.Check() != nil {
			continue
		}
		record.Skin, record.Morph = drawablePalette(pose.Palette), drawableWeights(pose.Morph)
		if len(part.Joints) > 0 && record.Skin == nil {
			record.Mix = mixOf(layers, len(part.Joints))
		}
		if tinted, _ := model.Tinted(i); !tinted {
			record.Material.Color = presentation.RGB{1, 1, 1}
		}
		record.Mesh = presentation.Mesh{
			Model: presentation.Asset{Path: model.Name, Hash: model.Hash}, Part: i - part.Repeats, Variant: variant,
			Mirrored: pose.Mirrored, Skinned: len(part.Joints) > 0,
		}
		part.Material = part.MaterialIn(variant)
		applyToPart(&record.Material, part, object, authored)
		if object.Detail == world.TerrainDetail && !record.Mesh.Skinned && record.Motion == presentation.Still && !w.clips[object.ID] {
			record.Detail = presentation.TerrainDetail
		} else if object.Detail == world.AutoDetail {
			record.Detail = presentation.AutoDetail
		}
		records = append(records, &record)
	}
	return append(records, w.modelLamps(object, model.Rig, layers, base, matrix)...)
}

// OwnFactors returns the roughness and metalness that an object has where its material leaves them out:
// a shape's, or those of its model's first part.
func OwnFactors(object *world.Object, assets Library) (roughness, metalness float64) {
	if finder, ok := assets.(mapFinder); ok && object.Model == "" && object.Material.Image != "" && finder.Maps(string(object.Material.Image)).Roughness != "" {
		return 1, world.ShapeMetalness
	}
	if object.Model != "" {
		if model, _, err := assets.Model(string(object.Model)); err == nil && len(model.Parts) > 0 {
			return partFactors(model.Parts[0].MaterialIn(slices.Index(model.Variants, object.ModelVariant) + 1))
		}
	}
	return world.ShapeRoughness, world.ShapeMetalness
}

func partFactors(material *mesh.Material) (roughness, metalness float64) {
	return float64(min(max(material.Roughness, 0), 1)), float64(min(max(material.Metalness, 0), 1))
}

// applyToPart keeps the part's own factors where the material leaves them out, and gives it its recipe.
func applyToPart(material *presentation.Material, part mesh.Part, object *world.Object, authored *world.Material) {
	roughness, metalness := authored.Factors(partFactors(part.Material))
	material.Roughness, material.Metalness = float32(roughness), float32(metalness)
	for _, override := range object.Parts {
		if override.Name == part.Name && override.Graph != "" {
			material.Recipe, material.Parameters = override.Graph, override.Parameters
		}
	}
}

// drawablePalette shrinks to a speck any joint that a clip has flattened.
func drawablePalette(palette []mgl64.Mat4) []presentation.Matrix {
	const speck = 1e-6
	var skin []presentation.Matrix
	for _, joint := range palette {
		matrix := presentation.Matrix(joint)
		if matrix.Check() != nil {
			matrix = presentation.Matrix{0: speck, 5: speck, 10: speck, 15: 1}
			copy(matrix[12:15], joint[12:15])
		}
		if matrix.Check() != nil {
			matrix = presentation.Identity
		}
		skin = append(skin, matrix)
	}
	return skin
}

func drawableWeights(weights []float32) []float32 {
	weights = slices.Clone(weights)
	for i, weight := range weights {
		weights[i] = min(max(weight, -presentation.MaxMorphWeight), presentation.MaxMorphWeight)
	}
	return weights
}

// placeholder stands for a missing model: a pink metre cube, since the object's scale suits a mesh of unknown size.
func placeholder(base presentation.Object) *presentation.Object {
	matrix := mgl64.Mat4(base.Matrix)
	for axis := range 3 {
		matrix.SetCol(axis, matrix.Col(axis).Normalize())
	}
	base.ID += partSeparator + "missing"
	base.Matrix = presentation.Matrix(matrix.Mul4(mgl64.Translate3D(0, 0.5, 0)))
	base.Mesh, base.Water = presentation.Mesh{Shape: string(world.Box)}, nil
	base.Material = presentation.Material{
		Color: presentation.RGB{0.9, 0.05, 0.6}, Emission: presentation.RGB{0.25, 0, 0.15}, Roughness: 0.7, Opacity: 1,
	}
	return &base
}
