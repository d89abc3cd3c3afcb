package expand

import (
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

type idSet map[string]bool

// layer is one run of an expander over a place, kept up to date as that place changes.
type layer struct {
	expander      Expander
	input, output *world.Place
	// expansions is keyed by the expanded object's ID, and failed holds those that have problems.
	expansions map[string]*expansion
	failed     idSet
	paths      map[string]*layout.Path
	// replaced counts the objects that the expansions replace, and refused the expansions that the budget has no room for.
	replaced, refused int
	load              load
	readers           map[dependency]idSet
	watches           map[dependency]*watch
	problems          diag.Problems
}

// expansion is a Result whose parts have their full IDs.
type expansion struct {
	Result
	source *world.Object
	read   []dependency
	size   world.Size
	// refusal says why the parts were left out, if they were.
	refusal diag.Problem
}

func (e *expansion) refused() bool { return e.refusal.Message != "" }

// comparison remembers a difference, since the layers that change nothing all see the same one.
type comparison struct {
	old, next *world.Place
	changes   world.Changes
	// asking holds the changed objects that now ask for some expander, once it has been worked out.
	asking    []*world.Object
	hasAsking bool
}

// askers spares each idle layer a look at every change.
func (c *comparison) askers(expanders []Expander) []*world.Object {
	if !c.hasAsking {
		c.hasAsking = true
		for _, change := range c.changes.Objects {
			if change.After != nil && asks(expanders, change.After) {
				c.asking = append(c.asking, change.After)
			}
		}
	}
	return c.asking
}

func (c *comparison) diff(old, next *world.Place) world.Changes {
	if old == next {
		return world.Changes{}
	}
	if c.old != old || c.next != next {
		*c = comparison{old: old, next: next, changes: world.Diff(old, next)}
	}
	return c.changes
}

// update returns the place with this layer's expander applied.
func (l *layer) update(s scope, last *comparison, all []Expander) *world.Place {
	if l.input == s.place && len(l.watches) == 0 {
		return l.output
	}
	var changes world.Changes
	var dirty idSet
	fresh := l.input == nil
	if fresh {
		dirty = l.reset(s.place)
	} else {
		if changes = last.diff(l.input, s.place); l.idle(changes) {
			dirty = idSet{}
			for _, o := range last.askers(all) {
				l.markAsked(dirty, o)
			}
		} else {
			dirty = l.invalidated(s, changes)
		}
	}
	if l.input == s.place && len(dirty) == 0 {
		return l.output
	}
	if len(dirty)+len(l.expansions) == 0 {
		l.input, l.output = s.place, s.place
		return s.place
	}
	previous := l.redo(s, dirty)
	output := s.place
	if l.changesAnything() {
		output = new(*s.place)
		output.Terrain = l.terrain(s.place.Terrain, len(previous) > 0)
		if output.SurfaceGraphs = l.load.catalog(); fresh || changes.Reordered {
			output.Objects = l.assemble(s.place.Objects)
		} else {
			output.Objects = l.patch(s.place.Objects, changes.Objects, previous)
		}
	}
	l.input, l.output = s.place, output
	return output
}

// redo expands objects again, and returns the earlier expansions of all that it did.
func (l *layer) redo(s scope, dirty idSet) map[string]*expansion {
	previous := make(map[string]*expansion, len(dirty))
	for id := range dirty {
		previous[id] = l.release(id)
	}
	l.load.follow(s.place)
	for id := range dirty {
		l.expand(s, id, previous[id])
	}
	if l.refused > 0 || l.load.refusal(world.Size{}).Message != "" {
		l.readmit(s, previous)
	}
	if len(previous) > 0 {
		l.problems = l.collectProblems()
	}
	return previous
}

// reset empties the layer, and returns the objects of the place that ask for its expander.
func (l *layer) reset(place *world.Place) idSet {
	*l = layer{
		expander: l.expander, expansions: map[string]*expansion{}, failed: idSet{}, paths: map[string]*layout.Path{}, load: load{recipes: map[string]*usedRecipe{}},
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

// idle reports whether some changes can only matter to the layer by asking for its expander.
func (l *layer) idle(changes world.Changes) bool {
	// A new object may be the parent that an unchanged child has been asking for.
	added := func(change world.ObjectChange) bool { return change.Before == nil }
	return len(l.expansions) == 0 && len(changes.Objects) > 0 && (l.expander.AppliesToParent == nil || !slices.ContainsFunc(changes.Objects, added))
}

// invalidated returns the objects whose expansion may differ now.
func (l *layer) invalidated(s scope, changes world.Changes) idSet {
	dirty := idSet{}
	for _, change := range changes.Objects {
		if l.expansions[change.ID] != nil || change.Before == nil && l.expander.AppliesToParent != nil {
			dirty[change.ID] = true
		}
		// An earlier layer's part may take, or free, the ID of one of this layer's.
		if change.Before == nil || change.After == nil {
			l.markOwners(dirty, change.ID)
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
		switch {
		case w.read(s) == w.last:
		case len(dirty) == 0 && l.readers[key] != nil:
			dirty = maps.Clone(l.readers[key])
		default:
			maps.Copy(dirty, l.readers[key])
		}
	}
	return dirty
}

func (l *layer) markOwners(dirty idSet, id string) {
	for slash := strings.LastIndexByte(id, '/'); slash >= 0; slash = strings.LastIndexByte(id, '/') {
		if id = id[:slash]; l.expansions[id] != nil {
			dirty[id] = true
		}
	}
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
	delete(l.paths, id)
	l.count(old, -1)
	return old
}

func (l *layer) count(e *expansion, by int) {
	if e.refused() {
		l.refused += by
	} else {
		l.load.count(e.size, by)
	}
	if e.Object != nil {
		l.replaced += by
	}
}

func (l *layer) changesAnything() bool { return l.load.added.Objects+l.replaced > 0 }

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

func (l *layer) expand(s scope, id string, earlier *expansion) {
	o := s.place.Objects.Get(id)
	if o == nil || !l.applies(s.place.Objects, o) {
		return
	}
	in := Inputs{scope: s, watches: l.watches, earlier: earlier, load: &l.load}
	e := &expansion{Result: l.expander.Expand(&in, o), source: o}
	in.admit(e.Result)
	if e.read, e.size, e.refusal = in.read, in.reserved, in.refusal; e.refused() {
		e.Result = Result{Object: e.Object, Problems: diag.Problems{e.refusal}}
	}
	e.qualify(id, s.place.Objects)
	for _, key := range e.read {
		if l.readers[key] == nil {
			l.readers[key] = idSet{}
		}
		l.readers[key][id] = true
	}
	if l.expansions[id] = e; len(e.Problems)+len(e.ChildProblems) > 0 {
		l.failed[id] = true
	}
	if e.path != nil {
		l.paths[id] = e.path
	}
	l.count(e, 1)
}

// qualify gives the parts their full IDs, and drops those whose ID is invalid or taken.
func (e *expansion) qualify(owner string, existing world.Objects) {
	if len(e.Parts) == 0 {
		return
	}
	e.Problems = slices.Clip(e.Problems)
	if e.instance == nil && e.copies == nil {
		local, kept := make(idSet, len(e.Parts)), make([]*world.Object, 0, len(e.Parts))
		for _, part := range e.Parts {
			if !world.ValidID(part.ID) || local[part.ID] {
				e.leaveOut(part.ID)
				continue
			}
			local[part.ID], kept = true, append(kept, part)
		}
		for i, part := range kept {
			kept[i] = part.AsPartOf(owner, func(id string) bool { return local[id] })
		}
		e.Parts = kept
	}
	if existing.HasParts(owner) {
		e.Parts = slices.DeleteFunc(slices.Clone(e.Parts), func(part *world.Object) bool {
			taken := existing.Get(part.ID) != nil
			if taken {
				e.leaveOut(part.ID[len(owner)+1:])
			}
			return taken
		})
	}
}

func (e *expansion) leaveOut(id string) {
	e.Problems.Addf("", "the part %.60q is left out: its ID is invalid, or used by another part", id)
}

// collectProblems lists each problem once for an authored object, however many of its parts have it.
func (l *layer) collectProblems() diag.Problems {
	found := map[diag.Problem]bool{}
	for id := range l.failed {
		for _, problem := range l.expansions[id].Problems {
			problem.Path = diag.Join("objects", Source(id), problem.Path)
			found[problem] = true
		}
		for child, problem := range l.expansions[id].ChildProblems {
			problem.Path = diag.Join("objects", Source(child), problem.Path)
			found[problem] = true
		}
	}
	return slices.Collect(maps.Keys(found))
}
