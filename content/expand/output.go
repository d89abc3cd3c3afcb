package expand

import (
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
	list := make([]*world.Object, 0, input.Len()+l.parts)
	for o := range input.All() {
		object, parts := l.effective(o)
		list = append(append(list, object), parts...)
	}
	return world.NewObjects(list...)
}

// patch brings the last output up to what assemble would return. Previous holds the expansions that were redone.
func (l *layer) patch(input world.Objects, changes []world.ObjectChange, previous map[string]*expansion) world.Objects {
	output := l.output.Objects
	var touched []string
	inPlace := idSet{}
	for id, old := range previous {
		touched = append(touched, id)
		if inPlace[id] = sameParts(old, l.expansions[id]); old != nil && !inPlace[id] {
			for _, part := range old.Parts {
				output = output.Without(part.ID)
			}
		}
	}
	for _, change := range changes {
		if touched = append(touched, change.ID); change.After == nil {
			output = output.Without(change.ID)
		}
	}
	touched = slices.DeleteFunc(touched, func(id string) bool { return input.Get(id) == nil })
	slices.SortFunc(touched, input.Compare)
	for _, id := range slices.Compact(touched) {
		object, parts := l.effective(input.Get(id))
		if l.input.Objects.Get(id) != nil {
			output = output.With(object)
		} else {
			output = output.WithAfter(l.lastOf(input.Previous(id)), object)
		}
		if _, redone := previous[id]; redone {
			output = withParts(output, id, parts, inPlace[id])
		}
	}
	return output
}

func withParts(output world.Objects, after string, parts []*world.Object, inPlace bool) world.Objects {
	for _, part := range parts {
		if inPlace {
			output = output.With(part)
		} else {
			output, after = output.WithAfter(after, part), part.ID
		}
	}
	return output
}

// lastOf returns the ID of the last part of an object, or else its own.
func (l *layer) lastOf(id string) string {
	if e := l.expansions[id]; e != nil && len(e.Parts) > 0 {
		return e.Parts[len(e.Parts)-1].ID
	}
	return id
}

func sameParts(a, b *expansion) bool {
	return a != nil && b != nil && slices.EqualFunc(a.Parts, b.Parts, func(a, b *world.Object) bool { return a.ID == b.ID })
}
