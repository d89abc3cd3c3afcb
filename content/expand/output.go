package expand

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/world"
)

// effective returns what stands for an object in the layer's output, and the parts that follow it there.
func (l *layer) effective(o *world.Object) (*world.Object, []*world.Object) {
	e := l.expansions[o.ID]
	switch {
	case e == nil:
		return o, nil
	case e.Object == nil:
		return o, e.Parts
	}
	return e.Object, e.Parts
}

// assemble builds the layer's output from nothing.
func (l *layer) assemble(input world.Objects) world.Objects {
	list := make([]*world.Object, 0, input.Len()+l.load.added.Objects)
	for o := range input.All() {
		object, parts := l.effective(o)
		list = append(append(list, object), parts...)
	}
	return world.NewObjects(list...)
}

// patch brings the last output up to what assemble would return. Previous holds the expansions that were redone.
func (l *layer) patch(input world.Objects, changes []world.ObjectChange, previous map[string]*expansion) world.Objects {
	var removed []string
	touched := slices.AppendSeq(make([]string, 0, len(previous)+len(changes)), maps.Keys(previous))
	for _, change := range changes {
		if touched = append(touched, change.ID); change.After == nil {
			removed = append(removed, change.ID)
		}
	}
	placed := make([]world.Placed, 0, len(touched))
	for _, o := range input.InOrder(touched) {
		object, parts := l.effective(o)
		old, redone := previous[o.ID]
		switch {
		case old != nil && old.Object == object:
			// Only its parts differ, as when its prefab is edited.
		case l.input.Objects.Get(o.ID) == nil:
			placed = append(placed, world.Placed{Object: object, After: l.lastOf(input.Previous(o.ID))})
		case l.output.Objects.Get(o.ID) != object:
			placed = append(placed, world.Placed{Object: object})
		}
		if redone {
			removed, placed = appendParts(removed, placed, o.ID, old.parts(), parts)
		}
	}
	for id, old := range previous {
		if old != nil && l.expansions[id] == nil && input.Get(id) == nil {
			removed, _ = appendParts(removed, nil, id, old.Parts, nil)
		}
	}
	return l.output.Objects.Spliced(removed, placed)
}

func (e *expansion) parts() []*world.Object {
	if e == nil {
		return nil
	}
	return e.Parts
}

// appendParts adds what turns an object's old parts into its new ones. Those that come in their old order stay in
// their places, and the rest are put in anew.
func appendParts(removed []string, placed []world.Placed, owner string, old, parts []*world.Object) ([]string, []world.Placed) {
	var positions map[string]int
	after, next := owner, 0
	for _, part := range parts {
		at, known := next, next < len(old) && old[next].ID == part.ID
		if !known && next < len(old) {
			if positions == nil {
				positions = positionsOf(old)
			}
			at, known = positions[part.ID]
		}
		stays := known && at >= next
		if stays {
			removed, next = appendIDs(removed, old[next:at]), at+1
		}
		if !stays || old[at] != part {
			placed = append(placed, world.Placed{Object: part, After: after})
		}
		after = part.ID
	}
	return appendIDs(removed, old[next:]), placed
}

func positionsOf(objects []*world.Object) map[string]int {
	positions := make(map[string]int, len(objects))
	for i, o := range objects {
		positions[o.ID] = i
	}
	return positions
}

func appendIDs(ids []string, objects []*world.Object) []string {
	for _, o := range objects {
		ids = append(ids, o.ID)
	}
	return ids
}

// lastOf returns the ID of the last part of an object, or else its own.
func (l *layer) lastOf(id string) string {
	if e := l.expansions[id]; e != nil && len(e.Parts) > 0 {
		return e.Parts[len(e.Parts)-1].ID
	}
	return id
}
