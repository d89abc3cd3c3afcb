package world

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// Prefab is objects that any number of instances show. They are its parts, and a part may itself be an instance.
type Prefab struct {
	SurfaceGraphs map[string]*surface.Recipe `json:"surfaceGraphs" limit:"1024" help:"The recipes that the parts use, by ID."`
	Objects       Objects                    `json:"objects" limit:"131072" help:"The parts, positioned from an instance's origin."`
}

var prefabPlace = NewPlace("")

// AsPlace returns a place that holds the prefab's parts and recipes, so that whatever checks, compares or edits
// a place serves a prefab too. It is nil for nil.
func (p *Prefab) AsPlace(id string) *Place {
	if p == nil {
		return nil
	}
	place := *prefabPlace
	place.ID, place.Budget, place.SurfaceGraphs, place.Objects = id, Extended, p.SurfaceGraphs, p.Objects
	return &place
}

// AsPrefab undoes AsPlace.
func (p *Place) AsPrefab() *Prefab {
	if p == nil {
		return nil
	}
	return &Prefab{SurfaceGraphs: p.SurfaceGraphs, Objects: p.Objects}
}

// WithPrefab returns the world with a prefab added or replaced, or for nil, removed. It validates nothing.
func (w *World) WithPrefab(id string, p *Prefab) *World {
	next := *w
	next.Prefabs = make(map[string]*Prefab, len(w.Prefabs)+1)
	maps.Copy(next.Prefabs, w.Prefabs)
	if next.Prefabs[id] = p; p == nil {
		delete(next.Prefabs, id)
	}
	return &next
}

// PrefabIDs lists the world's prefabs, sorted.
func (w *World) PrefabIDs() []string { return slices.Sorted(maps.Keys(w.Prefabs)) }

// ReplacedPrefabs lists, sorted, the prefabs that two worlds do not share.
func ReplacedPrefabs(old, next *World) (ids []string) {
	for id, prefab := range old.Prefabs {
		if next.Prefabs[id] != prefab {
			ids = append(ids, id)
		}
	}
	for id := range next.Prefabs {
		if _, known := old.Prefabs[id]; !known {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Holders visits all that holds objects, with its source path: each place, and then each prefab as a place.
func (w *World) Holders() iter.Seq2[string, *Place] {
	return func(yield func(string, *Place) bool) {
		for _, p := range w.Places {
			if !yield("places."+p.ID, p) {
				return
			}
		}
		for _, id := range w.PrefabIDs() {
			if p := w.Prefabs[id].AsPlace(id); p != nil && !yield("prefabs."+id, p) {
				return
			}
		}
	}
}

// PrefabsUsed lists, sorted, the prefabs that some objects name, those that these name, and so on.
func (w *World) PrefabsUsed(objects Objects) []string {
	used := map[string]bool{}
	for queue := objects.Named(PrefabRef); len(queue) > 0; queue = queue[1:] {
		if prefab := w.Prefabs[queue[0]]; prefab != nil && !used[queue[0]] {
			used[queue[0]], queue = true, append(queue, prefab.Objects.Named(PrefabRef)...)
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// CheckCycle returns an error that names the prefabs which would contain themselves, if the given one leads to any.
// Such a world is valid, so that it can be opened and mended, but those instances stay empty.
func (w *World) CheckCycle(id string) error {
	cycle := w.cycleFrom(id, nil, map[string]bool{})
	if cycle == nil {
		return nil
	}
	const mostNamed = 8
	if len(cycle) > mostNamed {
		cycle = slices.Replace(cycle, mostNamed-2, len(cycle)-1, "…")
	}
	return diag.Problem{Message: `the prefabs form a cycle: "` + cycle[0] + `" would contain itself (` + strings.Join(cycle, " → ") + ")"}
}

func (w *World) cycleFrom(id string, trail []string, onTrail map[string]bool) []string {
	switch open, seen := onTrail[id]; {
	case open:
		return append(trail[slices.Index(trail, id):], id)
	case seen || w.Prefabs[id] == nil:
		return nil
	}
	onTrail[id], trail = true, append(trail, id)
	for _, inner := range w.Prefabs[id].Objects.Named(PrefabRef) {
		if cycle := w.cycleFrom(inner, trail, onTrail); cycle != nil {
			return cycle
		}
	}
	onTrail[id] = false
	return nil
}

// Find returns an object of a place, or a part of one of its instances such as "post/bulb", or else nil.
// A part has its full ID and its overrides.
func (w *World) Find(p *Place, id string) *Object { return w.find(p.Objects, id) }

func (w *World) find(objects Objects, id string) *Object {
	if o := objects.Get(id); o != nil {
		return o
	}
	instance, prefab, local := w.descend(objects, id)
	if prefab == nil {
		return nil
	}
	part := w.find(prefab.Objects, local)
	if part == nil {
		return nil
	}
	part = part.AsPartOf(instance.ID, func(id string) bool { return w.holds(prefab.Objects, id) })
	if override, has := instance.Overrides[local]; has {
		part, _ = override.fit(part, func(string) *surface.Recipe { return nil })
	}
	return part
}

// holds reports whether find would find something.
func (w *World) holds(objects Objects, id string) bool {
	if objects.Get(id) != nil {
		return true
	}
	_, prefab, local := w.descend(objects, id)
	return prefab != nil && w.holds(prefab.Objects, local)
}

// descend splits a part's ID into its instance, with that one's prefab, and the ID within it.
func (w *World) descend(objects Objects, id string) (instance *Object, prefab *Prefab, local string) {
	owner, local, isPart := strings.Cut(id, "/")
	if !isPart {
		return nil, nil, ""
	}
	if instance = objects.Get(owner); instance == nil || instance.Prefab == "" {
		return nil, nil, ""
	}
	return instance, w.Prefabs[instance.Prefab], local
}

// AsPartOf returns a copy of an object with its full ID below an owner, and with those of the other parts that it
// names. With no parent among the parts, it is a child of the owner.
func (o *Object) AsPartOf(owner string, isPart func(id string) bool) *Object {
	own := new(*o)
	if o.namesObjects() {
		own = fields.Clone(o)
		for ref := range own.Refs() {
			if ref.Kind().IsObject() && isPart(ref.Name()) {
				ref.Set(owner + "/" + ref.Name())
			}
		}
	}
	return own.below(owner, o.Parent != "" && isPart(o.Parent))
}

// below changes an object's own ID and its parent's.
func (o *Object) below(owner string, parentIsPart bool) *Object {
	if o.ID = owner + "/" + o.ID; parentIsPart {
		owner += "/" + o.Parent
	}
	o.Parent = owner
	return o
}

func (o *Object) namesObjects() bool {
	for ref := range o.Refs() {
		if ref.Kind().IsObject() && ref.Name() != "" {
			return true
		}
	}
	return false
}

// ValidPartID reports whether id can be the ID of a part within an instance: "bulb", or "lamp/bulb".
func ValidPartID(id string) bool {
	for step := range strings.SplitSeq(id, "/") {
		if !ValidID(step) {
			return false
		}
	}
	return true
}

// Renamed returns the ID of an object once some have new ones, and whether it is among them or a part of one.
func Renamed(newIDs map[string]string, id string) (string, bool) {
	for end := len(id); end > 0; end = strings.LastIndexByte(id[:end], '/') {
		if name, renamed := newIDs[id[:end]]; renamed {
			return name + id[end:], true
		}
	}
	return id, false
}
