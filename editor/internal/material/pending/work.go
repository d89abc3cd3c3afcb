package pending

import (
	"slices"

	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
)

const workFormat = 1

// Work is all the material work of one document that is not part of it yet. It is autosaved with the document.
type Work struct {
	Format int `json:"format" required:"true" range:"1,1"`
	// Edits has the newest last.
	Edits    []Edit `json:"edits"`
	Workshop *Draft `json:"workshop"`
}

// Draft is an open workshop.
type Draft struct {
	// For is what Use recipe gives the result to.
	For      Edit   `json:"for" required:"true"`
	Snapshot string `json:"snapshot" required:"true"`
}

// ParseWork reads what Marshal wrote.
func ParseWork(data []byte) (Work, error) {
	var work Work
	if _, problems := jsonfile.Decode("material draft", data, &work); problems.Err() != nil {
		return Work{}, problems
	}
	return work, nil
}

// Marshal returns the work as JSON, or nil when there is none.
func (w Work) Marshal() ([]byte, error) {
	if len(w.Edits) == 0 && w.Workshop == nil {
		return nil, nil
	}
	w.Format = workFormat
	return jsonfile.Encode(w)
}

// For returns what was kept for some objects, or else an edit that changes nothing.
func (w *Work) For(place string, objects []string) Edit {
	fresh := Edit{Place: place, Objects: slices.Clone(objects)}
	if at := slices.IndexFunc(w.Edits, fresh.sameTargets); at >= 0 {
		return w.Edits[at]
	}
	return fresh
}

// Keep remembers an edit in place of the last for its objects.
func (w *Work) Keep(e Edit) {
	w.Forget(e)
	w.Edits = append(w.Edits, e)
}

// Forget drops what was kept for an edit's objects.
func (w *Work) Forget(e Edit) { w.Edits = slices.DeleteFunc(w.Edits, e.sameTargets) }

// Unsaved lists the edits that would still change a world.
func (w *Work) Unsaved(in *world.World) []Edit {
	return slices.DeleteFunc(slices.Clone(w.Edits), func(e Edit) bool {
		place := e.PlaceIn(in)
		return place == nil || len(e.Targets(place)) == 0 || !e.Changes(place)
	})
}

func (e Edit) sameTargets(other Edit) bool {
	return e.Place == other.Place && slices.Equal(slices.Sorted(slices.Values(e.Objects)), slices.Sorted(slices.Values(other.Objects)))
}
