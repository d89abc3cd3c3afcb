package edit

import (
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

// migrateChange fits a stored change of an object to the object as it is read today. Earlier releases left a
// roughness or a metalness out of a patch when it had a shape's value, even if the world's file spelled it out.
// They did the same with a box collider, which was the default.
func migrateChange(change swap[*world.Object], current *world.Object) swap[*world.Object] {
	if change.Before == nil || current == nil {
		return change
	}
	change = fields.Clone(change)
	if current.Collider == world.BoxCollider && change.Before.Collider == world.AutoCollider {
		if change.Before.Collider = world.BoxCollider; change.After != nil && change.After.Collider == world.AutoCollider {
			change.After.Collider = world.BoxCollider
		}
	}
	before, after := factorsOf(change.Before), factorsOf(change.After)
	for key, now := range factorsOf(current) {
		if *now != key.shapeValue || before[key] == nil || *before[key] != world.Unset {
			continue
		}
		if *before[key] = *now; after[key] != nil && *after[key] == world.Unset {
			*after[key] = *now
		}
	}
	return change
}

// factor is the roughness or the metalness of an object's own material, which is variant −1, or of a variant's.
type factor struct {
	variant    int
	shapeValue float64
}

func factorsOf(o *world.Object) map[factor]*float64 {
	factors := map[factor]*float64{}
	add := func(variant int, m *world.Material) {
		if m != nil {
			factors[factor{variant, world.ShapeRoughness}], factors[factor{variant, world.ShapeMetalness}] = &m.Roughness, &m.Metalness
		}
	}
	if o != nil {
		add(-1, &o.Material)
		for i, variant := range o.Variants {
			add(i, variant.Material)
		}
	}
	return factors
}
