package gpuscene

import (
	"hash/fnv"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
)

// The audiences of an instance, as cull.wgsl's bits.
const (
	ForCamera = 1
	ForLights = 2
)

// maxShadowChanges is how many changed boxes are told apart before they are merged into one.
const maxShadowChanges = 256

// Record is an object as it is drawn.
type Record struct {
	*presentation.Object
	// Batch is nil for a lamp without a mesh.
	Batch *Batch
	// Slot numbers the record's instance.
	Slot int
	// Placed is the object's matrix and Glow the strength of its light, after its motion.
	Placed mgl64.Mat4
	Glow   float32
	Bounds mesh.Bounds

	place            int
	skin, parameters span
	casting, unseen  bool
	// sourced marks a record of the source scene, as against a part of a traveler.
	sourced bool
	// faded marks a solid thing that is see-through only to this camera, and so keeps its shadow.
	faded bool
}

// instance is cull.wgsl's Instance.
type instance struct {
	rows                     [3]Texel
	color                    presentation.RGB
	opacity                  float32
	emission                 presentation.RGB
	roughness                float32
	metalness, shadowed      float32
	recipe, parameters, skin float32
	audience                 uint32
	scale, shadowGap         float32
	sphere                   Texel
}

// Fixed reports whether the record moves only when the source scene changes.
func (r *Record) Fixed() bool {
	return r.sourced && r.Motion != presentation.Bob && r.Motion != presentation.Spin
}

// rowsOf returns the top three rows of an affine matrix.
func rowsOf(m *mgl64.Mat4) (rows [3]Texel) {
	for i := range rows {
		rows[i] = Texel{float32(m[i]), float32(m[4+i]), float32(m[8+i]), float32(m[12+i])}
	}
	return rows
}

// move applies the record's cosmetic motion at a time.
func (r *Record) move(time float64) {
	r.Placed, r.Glow = mgl64.Mat4(r.Matrix), 1
	switch pivot := mgl64.Vec3(r.Pivot); r.Motion {
	case presentation.Bob:
		r.Placed[13] += 0.08 * math.Sin(time*2+pivot.X()*1.7+pivot.Z()*1.1)
	case presentation.Spin:
		turn := mgl64.Translate3D(pivot.Elem()).Mul4(mgl64.HomogRotate3DY(time * 1.2))
		r.Placed = turn.Mul4(mgl64.Translate3D(pivot.Mul(-1).Elem())).Mul4(r.Placed)
	case presentation.Flicker:
		hash := fnv.New32a()
		hash.Write([]byte(r.Owner))
		t := time + float64(hash.Sum32()%1024)
		r.Glow = float32(1 + 0.09*math.Sin(t*7.3) + 0.06*math.Sin(t*12.9) + 0.04*math.Sin(t*23.1))
	case presentation.Still:
	}
}

// write brings a record's instance up to date. Reshaped says that its shadow may differ too.
func (r *Scene) write(record *Record, reshaped bool) {
	record.move(r.time)
	batch, material := record.Batch, &record.Material
	if batch == nil || batch.Geometry == nil {
		record.Bounds = frustum.Around(mgl64.Vec3{}, 0.5).Transformed(record.Placed)
		return
	}
	r.setCasting(record, false, reshaped)
	in := instance{
		rows: rowsOf(&record.Placed), color: material.Color, opacity: material.Opacity,
		roughness: material.Roughness, metalness: material.Metalness,
	}
	for i, channel := range material.Emission {
		in.emission[i] = channel * record.Glow
	}
	if water := record.Water; water != nil {
		in.color, in.emission = water.Color, presentation.RGB{water.Clarity, water.Ripples}
	}
	if record.ReceiveShadow {
		in.shadowed = 1
	}
	r.measure(record, &in)
	r.bindRecipe(record, &in)
	r.setCasting(record, record.CastShadow && !batch.Water && !batch.Geometry.Clear && (material.Opacity >= 0.5 || record.faded), reshaped)
	if record.casting {
		in.audience |= ForLights
	}
	if !record.unseen {
		in.audience |= ForCamera
	}
	r.setInstance(record.Slot, &in)
}

// measure stores the record's morph weights and joints, and finds the box and the sphere around it.
func (r *Scene) measure(record *Record, in *instance) {
	batch := record.Batch
	morphed, source := batch.Geometry.Bounds, batch.Geometry.Source
	if len(record.Morph) > 0 {
		morphed = source.MorphedBounds(record.Morph)
	}
	local, weights := morphed, (len(source.Targets)+3)/4
	r.texels = append(r.texels[:0], make([]Texel, weights)...)
	for i := range source.Targets {
		r.texels[weights-1-i/4][i%4] = source.Change(record.Morph, i)
	}
	for i := range record.Skin {
		joint := (*mgl64.Mat4)(&record.Skin[i])
		rows, begun := rowsOf(joint), i > 0
		r.texels = append(r.texels, rows[:]...)
		grow(&local, &begun, morphed.Transformed(*joint))
	}
	length := len(r.texels)
	if record.Mix != nil {
		figure := batch.Geometry.Rig
		slack := morphed.Size().Sub(batch.Geometry.Bounds.Size()).Len()
		local, length = frustum.Grown(figure.Reach(record.Mesh.Part), slack), length+3*len(figure.Parts[record.Mesh.Part].Joints)
	}
	r.Skins.records.keep(record, record.Mix != nil)
	r.Table.putLeading(&record.skin, r.texels, length)
	reach := float64(batch.Geometry.Sway)
	if batch.Recipe != nil {
		reach += float64(batch.Recipe.Reach)
	}
	if batch.Recipe != nil && len(batch.Geometry.Levels) > 1 {
		in.shadowGap = batch.Recipe.Reach
	}
	record.Bounds = frustum.Grown(local.Transformed(record.Placed), reach)
	center := record.Bounds.Center()
	in.sphere = Texel{float32(center[0]), float32(center[1]), float32(center[2]), max(float32(record.Bounds.Size().Len()/2), 1e-6)}
	in.skin, in.scale = float32(record.skin.at+weights), float32(mgl64.ExtractMaxScale(record.Placed))
}

// bindRecipe points an instance at its recipe's data and its own parameters.
func (r *Scene) bindRecipe(record *Record, in *instance) {
	recipe := record.Batch.Recipe
	if recipe == nil {
		return
	}
	var overrides []Texel
	if len(record.Material.Parameters) > 0 {
		overrides = recipe.bundle.Overrides(recipe.ID, record.Material.Parameters)
	}
	r.Table.put(&record.parameters, overrides)
	in.recipe, in.parameters = recipe.Addresses()
	if len(overrides) > 0 {
		in.parameters = float32(record.parameters.at)
	}
}

func (r *Scene) setCasting(record *Record, casting, reshaped bool) {
	if casting == record.casting {
		return
	}
	if record.casting = casting; casting {
		record.Batch.Casters++
	} else {
		record.Batch.Casters--
	}
	if reshaped {
		r.InvalidateShadows(record.Bounds)
	}
}

// InvalidateShadows notes that shadows may have changed within a box.
func (r *Scene) InvalidateShadows(box mesh.Bounds) {
	if last := len(r.ShadowChanges) - 1; last+1 == maxShadowChanges {
		r.ShadowChanges[last] = r.ShadowChanges[last].Union(box)
		return
	}
	r.ShadowChanges = append(r.ShadowChanges, box)
}
