package expand

import (
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

var maxObjects = fields.Named[world.Place]("objects").Limit

type idSet map[string]bool

// layer is one run of an expander over a place, kept up to date as that place changes.
type layer struct {
	expander      Expander
	input, output *world.Place
	// expansions is keyed by the expanded object's ID, and failed holds those that have problems.
	expansions map[string]*expansion
	failed     idSet
	// parts and replaced count the objects that the expansions add, and those that they replace.
	parts, replaced int
	readers         map[dependency]idSet
	watches         map[dependency]*watch
	overflowed      bool
}

// expansion is a Result whose parts have their full IDs.
type expansion struct {
	Result
	read []dependency
}

// update returns the place with this layer's expander applied.
func (l *layer) update(s scope) *world.Place {
	fresh := l.input == nil
	var changes world.Changes
	var dirty idSet
	if fresh {
		dirty = l.reset(s.place)
	} else {
		changes = world.Diff(l.input, s.place)
		dirty = l.invalidated(s, changes)
	}
	if l.input == s.place && len(dirty) == 0 {
		return l.output
	}
	previous := make(map[string]*expansion, len(dirty))
	for id := range dirty {
		previous[id] = l.release(id)
	}
	for id := range dirty {
		if l.expand(s, id); l.parts > 0 && s.place.Objects.Len()+l.parts > maxObjects {
			*l = layer{expander: l.expander, overflowed: true}
			return s.place
		}
	}
	output := s.place
	if l.changesAnything() {
		output = new(*s.place)
		if fresh || changes.Reordered {
			output.Objects = l.assemble(s.place.Objects)
		} else {
			output.Objects = l.patch(s.place.Objects, changes.Objects, previous)
		}
	}
	l.input, l.output = s.place, output
	return output
}

// reset empties the layer, and returns the objects of the place that ask for its expander.
func (l *layer) reset(place *world.Place) idSet {
	*l = layer{
		expander: l.expander, expansions: map[string]*expansion{}, failed: idSet{},
		readers: map[dependency]idSet{}, watches: map[dependency]*watch{},
	}
	dirty := idSet{}
	for o := range place.Objects.All() {
		l.markAsked(dirty, o)
	}
	return dirty
}

func (l *layer) markAsked(dirty idSet, o *world.Object) {
	if l.expander.Applies(o) {
		dirty[o.ID] = true
	}
	if l.expander.AppliesToParent != nil && l.expander.AppliesToParent(o) {
		dirty[o.Parent] = true
	}
}

// invalidated returns the objects whose expansion may differ now.
func (l *layer) invalidated(s scope, changes world.Changes) idSet {
	dirty := idSet{}
	for _, change := range changes.Objects {
		if l.expansions[change.ID] != nil || change.Before == nil && l.expander.AppliesToParent != nil {
			dirty[change.ID] = true
		}
		// An earlier layer's part may take, or free, the ID of one of this layer's.
		if slash := strings.LastIndexByte(change.ID, '/'); slash >= 0 && (change.Before == nil || change.After == nil) {
			dirty[change.ID[:slash]] = true
		}
		maps.Copy(dirty, l.readers[dependency{onObject, change.ID}])
		for _, o := range []*world.Object{change.Before, change.After} {
			if o != nil {
				l.markAsked(dirty, o)
				maps.Copy(dirty, l.readers[dependency{onChildren, o.Parent}])
			}
		}
	}
	if changes.Reordered {
		for key, readers := range l.readers {
			if key.kind == onChildren {
				maps.Copy(dirty, readers)
			}
		}
	}
	for key, w := range l.watches {
		if w.read(s) != w.last {
			maps.Copy(dirty, l.readers[key])
		}
	}
	return dirty
}

// release forgets an object's expansion, and returns it.
func (l *layer) release(id string) *expansion {
	old := l.expansions[id]
	if old == nil {
		return nil
	}
	for _, key := range old.read {
		if delete(l.readers[key], id); len(l.readers[key]) == 0 {
			delete(l.readers, key)
			delete(l.watches, key)
		}
	}
	delete(l.expansions, id)
	delete(l.failed, id)
	l.count(old, -1)
	return old
}

func (l *layer) count(e *expansion, by int) {
	l.parts += by * len(e.Parts)
	if e.Object != nil {
		l.replaced += by
	}
}

func (l *layer) changesAnything() bool { return l.parts+l.replaced > 0 }

func (l *layer) applies(objects world.Objects, o *world.Object) bool {
	if l.expander.AppliesToParent != nil {
		for child := range objects.Children(o.ID) {
			if l.expander.AppliesToParent(child) {
				return true
			}
		}
	}
	return l.expander.Applies(o)
}

func (l *layer) expand(s scope, id string) {
	o := s.place.Objects.Get(id)
	if o == nil || !l.applies(s.place.Objects, o) {
		return
	}
	in := Inputs{scope: s, watches: l.watches}
	e := &expansion{Result: l.expander.Expand(&in, o)}
	e.read = in.read
	e.qualify(id, s.place.Objects)
	for _, key := range e.read {
		if l.readers[key] == nil {
			l.readers[key] = idSet{}
		}
		l.readers[key][id] = true
	}
	if l.expansions[id] = e; len(e.Problems) > 0 {
		l.failed[id] = true
	}
	l.count(e, 1)
}

// qualify gives the parts their full IDs, and drops those whose ID is invalid or taken.
func (e *expansion) qualify(owner string, existing world.Objects) {
	local, kept := make(idSet, len(e.Parts)), make([]*world.Object, 0, len(e.Parts))
	e.Problems = slices.Clip(e.Problems)
	for _, part := range e.Parts {
		if !world.ValidID(part.ID) || local[part.ID] || existing.Get(owner+"/"+part.ID) != nil {
			e.Problems.Addf("", "the part %.60q is left out: its ID is invalid, or used by another part", part.ID)
			continue
		}
		local[part.ID], kept = true, append(kept, part)
	}
	for i, part := range kept {
		kept[i] = qualified(part, owner, local)
	}
	e.Parts = kept
}

// qualified returns a part with its full ID, and with those of the other parts that it names.
func qualified(part *world.Object, owner string, local idSet) *world.Object {
	namesPart := func(ref world.Ref) bool {
		return (ref.Kind() == world.ObjectRef || ref.Kind() == world.PickupRef) && local[ref.Name()]
	}
	own := new(*part)
	for ref := range part.Refs() {
		if namesPart(ref) {
			own = fields.Clone(part)
			break
		}
	}
	for ref := range own.Refs() {
		if namesPart(ref) {
			ref.Set(owner + "/" + ref.Name())
		}
	}
	if own.ID, own.Parent = owner+"/"+part.ID, owner; local[part.Parent] {
		own.Parent += "/" + part.Parent
	}
	return own
}

func (l *layer) problems() (problems diag.Problems) {
	if l.overflowed {
		problems.Addf("objects", "expanding would make more than the limit of %d objects", maxObjects)
	}
	for id := range l.failed {
		problems = append(problems, l.expansions[id].Problems.Under(diag.Join("objects", Source(id)))...)
	}
	return problems
}

func (l *layer) missingProducts() (hashes []string) {
	for key, w := range l.watches {
		if key.kind == onProduct && w.last == (*Product)(nil) {
			hashes = append(hashes, key.name)
		}
	}
	return hashes
}
