package passes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// maxContacts is how many moving things darken what is near them. It matches frame.wgsl.
const maxContacts = 4

// contacts gathers a sphere for each of the nearest things that the probes leave out because they move.
type contacts struct {
	spheres [maxContacts]vec4
	eye     mgl64.Vec3
}

func (c *contacts) add(center mgl64.Vec3, radius float64) {
	sphere := with(narrow(center.Sub(c.eye)), float32(radius*radius))
	apparent := func(s vec4) float32 { return s[3] / (s[0]*s[0] + s[1]*s[1] + s[2]*s[2] + 1) }
	for i, other := range c.spheres {
		if apparent(sphere) > apparent(other) {
			c.spheres[i], sphere = sphere, other
		}
	}
}

// footSphere returns the sphere that lies within a box, at its foot.
func footSphere(box mesh.Bounds) (mgl64.Vec3, float64) {
	size, center := box.Size(), box.Center()
	radius := min(size.X(), size.Y(), size.Z(), 3) / 2
	return mgl64.Vec3{center.X(), box.Min[1] + radius, center.Z()}, radius
}

// addRecord adds an object's sphere. A rig's is at the foot of its rest pose, since its bounds hold every pose and so reach below the floor.
func (c *contacts) addRecord(record *gpuscene.Record) {
	if record.Mix == nil || record.Batch.Geometry == nil {
		c.add(footSphere(record.Bounds))
		return
	}
	center, radius := footSphere(record.Batch.Geometry.Rig.Box())
	c.add(mgl64.TransformCoordinate(center, record.Placed), radius*mgl64.ExtractMaxScale(record.Placed))
}

func contactsOf(f *frame, moving func(func(id string) bool)) [maxContacts]vec4 {
	c := contacts{eye: f.camera.Eye}
	for _, actor := range f.scene.Source.Actors() {
		if _, wide := actor.Scale(); !actor.Seated {
			c.add(mgl64.Vec3(actor.Position).Add(mgl64.Vec3{0, 0.4 * wide, 0}), 0.33*wide)
		}
	}
	// An object's first record stands for all its parts.
	addOwner := func(id, owner string) {
		if records := f.scene.Owned(owner); len(records) > 0 && records[0].ID == id && records[0].CastShadow && records[0].Batch != nil {
			c.addRecord(records[0])
		}
	}
	for id := range moving {
		addOwner(id, f.scene.Source.Object(id).Owner)
	}
	for _, batch := range f.scene.Batches {
		for i := 0; batch.Geometry != nil && batch.Geometry.Features.Has(shader.Skinned) && i < len(batch.Records); i++ {
			addOwner(batch.Records[i].ID, batch.Records[i].Owner)
		}
	}
	return c.spheres
}
