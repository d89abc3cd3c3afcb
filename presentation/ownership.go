package presentation

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// A scene owns all that it holds: what it is given, it copies, unless it already has an equal value.

func samePointee[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

func copyPointee[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

func sameObject(a, b *Object) bool {
	return a == b || a.Matrix == b.Matrix && a.ID == b.ID && a.Owner == b.Owner && a.Mesh == b.Mesh &&
		a.Motion == b.Motion && a.Pivot == b.Pivot && a.Detail == b.Detail &&
		a.CastShadow == b.CastShadow && a.ReceiveShadow == b.ReceiveShadow &&
		sameMaterial(&a.Material, &b.Material) && slices.Equal(a.Skin, b.Skin) && a.Mix.Equal(b.Mix) && slices.Equal(a.Morph, b.Morph) &&
		samePointee(a.Light, b.Light) && samePointee(a.Water, b.Water) && samePointee(a.Outline, b.Outline)
}

func sameMaterial(a, b *Material) bool {
	return a.Color == b.Color && a.Emission == b.Emission && a.Roughness == b.Roughness &&
		a.Metalness == b.Metalness && a.Opacity == b.Opacity && a.Shading == b.Shading && a.Matcap == b.Matcap &&
		a.Recipe == b.Recipe && maps.Equal(a.Parameters, b.Parameters) && samePointee(a.Maps, b.Maps)
}

func copyObject(o *Object) *Object {
	own := *o
	own.Skin, own.Mix, own.Morph = slices.Clone(o.Skin), o.Mix.clone(), slices.Clone(o.Morph)
	own.Material.Parameters, own.Material.Maps = maps.Clone(o.Material.Parameters), copyPointee(o.Material.Maps)
	own.Light, own.Water, own.Outline = copyPointee(o.Light), copyPointee(o.Water), copyPointee(o.Outline)
	return &own
}

func sameActor(a, b Actor) bool {
	pointees := samePointee(a.Stamp, b.Stamp) && a.Mix.Equal(b.Mix)
	a.Stamp, b.Stamp, a.Mix, b.Mix = nil, nil, nil, nil
	return pointees && a == b
}

func copyActors(actors []Actor) []Actor {
	own := slices.Clone(actors)
	for i := range own {
		own[i].Stamp, own[i].Mix = copyPointee(own[i].Stamp), own[i].Mix.clone()
	}
	return own
}

func sameSky(a, b Sky) bool {
	fogs := samePointee(a.FogColor, b.FogColor)
	a.FogColor, b.FogColor = nil, nil
	return fogs && a == b
}

// adoptEnvironment returns a copy of next that shares every unchanged part with old: old itself, if all are.
func adoptEnvironment(old, next *Environment) *Environment {
	own := Environment{
		Place: next.Place, Limits: next.Limits, Sky: next.Sky,
		Terrain: adoptTerrain(old.Terrain, next.Terrain),
		Recipes: adoptRecipes(old.Recipes, next.Recipes),
		Images:  maps.Clone(next.Images),
		Look:    Look{next.Look.Recipe, maps.Clone(next.Look.Parameters)},
	}
	own.Sky.FogColor = copyPointee(own.Sky.FogColor)
	if own.Place == old.Place && own.Limits == old.Limits && sameSky(own.Sky, old.Sky) && own.Terrain == old.Terrain &&
		maps.Equal(own.Recipes, old.Recipes) && maps.Equal(own.Images, old.Images) && own.Look.Equal(old.Look) {
		return old
	}
	return &own
}

func adoptRecipes(old, next map[string]*surface.Recipe) map[string]*surface.Recipe {
	own := maps.Clone(next)
	for id, recipe := range next {
		if own[id] = old[id]; old[id] == nil || old[id] != recipe && !old[id].Equal(recipe) {
			own[id] = recipe.Clone()
		}
	}
	return own
}

func adoptTerrain(old, next *Terrain) *Terrain {
	if next == nil || next == old {
		return next
	}
	own, base := *next, old
	if base == nil || base.Cells != next.Cells {
		base = &Terrain{}
	}
	var same bool
	own.Heights, same = adoptGrid(base.Heights, next.Heights)
	for i := range own.Paint {
		var samePaint bool
		own.Paint[i], samePaint = adoptGrid(base.Paint[i], next.Paint[i])
		same = same && samePaint
	}
	own.Foliage = adoptFoliage(base.Foliage, next.Foliage)
	own.MoreFoliage, same = slices.Clone(next.MoreFoliage), same && len(next.MoreFoliage) == len(base.MoreFoliage)
	for i := range own.MoreFoliage {
		var before *Foliage
		if i < len(base.MoreFoliage) {
			before = &base.MoreFoliage[i]
		}
		layer := adoptFoliage(before, &next.MoreFoliage[i])
		own.MoreFoliage[i], same = *layer, same && layer == before
	}
	if same && base == old && own.Size == old.Size && own.Island == old.Island && own.Colors == old.Colors && own.Materials == old.Materials && own.Foliage == old.Foliage {
		return old
	}
	return &own
}

func adoptFoliage(old, next *Foliage) *Foliage {
	if next == nil {
		return nil
	}
	own, base := *next, old
	if base == nil {
		base = &Foliage{}
	}
	var same bool
	own.Cleared, same = adoptGrid(base.Cleared, next.Cleared)
	if same && base == old && own.Deck == old.Deck && own.Blades == old.Blades && own.Height == old.Height && own.Distance == old.Distance {
		return old
	}
	return &own
}

func adoptGrid(old, next Grid) (own Grid, same bool) {
	own, same = old, true
	for z := range max(len(old), len(next)) {
		if sameRow(old.row(z), next.row(z)) {
			continue
		}
		if same {
			own, same = make(Grid, max(len(old), len(next))), false
			copy(own, old)
		}
		own[z] = slices.Clone(next.row(z))
	}
	return own, same
}

func (g Grid) row(z int) []int16 {
	if z < len(g) && len(g[z]) > 0 {
		return g[z]
	}
	return nil
}

func sameRow(a, b []int16) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}
