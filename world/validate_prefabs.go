package world

import (
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/fields"
)

var maxPrefabs = fields.Named[World]("prefabs").Limit

// checkPrefabs checks each prefab that differs from the old world's, as it would a place.
func (v *validator) checkPrefabs(old *World) {
	if len(v.world.Prefabs) > maxPrefabs {
		v.problems.Addf("prefabs", "holds more than the limit of %d prefabs", maxPrefabs)
	}
	for _, id := range ReplacedPrefabs(old, v.world) {
		path := "prefabs." + id
		v.partsChanged = v.partsChanged || old.Prefabs[id] != nil
		switch prefab, listed := v.world.Prefabs[id]; {
		case !listed:
			v.refuseReferrers(PrefabRef, id, id)
		case prefab == nil:
			v.problems.Addf(path, "the prefab is missing")
		default:
			if v.checkID(path, id); ValidID(id) {
				(&placeValidator{validator: v, place: prefab.AsPlace(id), path: path}).since(old.Prefabs[id].AsPlace(id))
			}
		}
	}
}

// TakesParts reports whether a change may take a part from an instance, or make one no longer a pickup.
func (c ObjectChange) TakesParts() bool {
	return c.Before != nil && c.Before.Prefab != "" &&
		(c.After == nil || c.After.Prefab != c.Before.Prefab || !fields.Equal(c.Before.Overrides, c.After.Overrides))
}

// checkLinksToParts checks every reference to a part of an instance, in whichever place or prefab.
func (v *validator) checkLinksToParts() {
	for path, p := range v.world.Holders() {
		for _, kind := range []RefKind{ObjectRef, PickupRef} {
			for _, target := range slices.DeleteFunc(p.Objects.Named(kind), func(id string) bool { return !strings.Contains(id, "/") }) {
				v.refuseReferrersIn(path, p, kind, target, target)
			}
		}
	}
}
