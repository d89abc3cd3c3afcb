package store

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// comments is the comments of a world's file. They are no part of the world, so that they cost an edit
// nothing; they find their members by ID, and only have to be told of IDs that change.
type comments struct {
	jsonfile.Comments
	// of is the world whose IDs they use.
	of *world.World
}

var worldType = reflect.TypeFor[world.World]()

// reread returns the comments of a file that holds w, and those of the receiver's that an undo could need.
func (c comments) reread(data []byte, w *world.World) comments {
	return comments{jsonfile.ReadComments(data, worldType, func() ([]byte, error) { return world.Marshal(w) }, c.Comments), w}
}

// following returns the comments for an edited world, in which places, prefabs, recipes and nodes may have other IDs.
func (c comments) following(next *world.World) comments {
	old := c.of
	if c.of = next; c.Empty() || old == next {
		return c
	}
	formerly := renames(placesByID(old), placesByID(next), samePlace)
	for _, p := range next.Places {
		before := old.Place(p.ID)
		if from, renamed := formerly[p.ID]; renamed {
			before, c.Comments = old.Place(from), c.Renamed("places", from, p.ID)
		}
		if before != nil && before != p {
			c.followRecipes("places", before, p)
		}
	}
	formerly = renames(old.Prefabs, next.Prefabs, func(a, b *world.Prefab) bool { return a == b })
	for id, prefab := range next.Prefabs {
		if from, renamed := formerly[id]; renamed {
			c.Comments = c.Renamed("prefabs", from, id)
		} else if before := old.Prefabs[id]; before != nil && before != prefab {
			c.followRecipes("prefabs", before.AsPlace(id), prefab.AsPlace(id))
		}
	}
	return c
}

func (c *comments) followRecipes(holders string, old, next *world.Place) {
	formerly := renames(old.SurfaceGraphs, next.SurfaceGraphs, (*surface.Recipe).Equal, mostNodesShared)
	for id, recipe := range next.SurfaceGraphs {
		before := old.SurfaceGraphs[id]
		if from, renamed := formerly[id]; renamed {
			before, c.Comments = old.SurfaceGraphs[from], c.Renamed("surfaceGraphs", from, id, holders, next.ID)
		}
		if before == nil || before == recipe {
			continue
		}
		for to, from := range renames(nodesByID(before), nodesByID(recipe), sameButForID, sameOp) {
			c.Comments = c.Renamed("nodes", from, to, holders, next.ID, "surfaceGraphs", id)
			for user := range next.Objects.UsingRecipe(id) {
				c.Comments = c.Renamed("parameters", from, to, holders, next.ID, "objects", user.ID)
			}
		}
	}
}

// renames maps each new ID to the one that has gone in its favour. The tests are tried in turn, the surest first.
func renames[T any](old, next map[string]T, tests ...func(old, next T) bool) map[string]string {
	onlyIn := func(a, b map[string]T) (ids []string) {
		for id := range a {
			if _, shared := b[id]; !shared {
				ids = append(ids, id)
			}
		}
		slices.Sort(ids)
		return ids
	}
	gone, formerly := onlyIn(old, next), map[string]string{}
	for _, alike := range tests {
		for _, id := range onlyIn(next, old) {
			i := slices.IndexFunc(gone, func(from string) bool { return alike(old[from], next[id]) })
			if _, paired := formerly[id]; i >= 0 && !paired {
				formerly[id] = gone[i]
				gone = slices.Delete(gone, i, i+1)
			}
		}
	}
	return formerly
}

func placesByID(w *world.World) map[string]*world.Place {
	places := make(map[string]*world.Place, len(w.Places))
	for _, p := range w.Places {
		places[p.ID] = p
	}
	return places
}

func samePlace(old, next *world.Place) bool {
	for o := range next.Objects.All() {
		if old.Objects.Get(o.ID) != nil {
			return true
		}
	}
	return old.Objects.Len() == 0 && old.Name == next.Name
}

func nodesByID(r *surface.Recipe) map[string]surface.Node {
	nodes := make(map[string]surface.Node, len(r.Nodes))
	for _, node := range r.Nodes {
		nodes[node.ID] = node
	}
	return nodes
}

func mostNodesShared(old, next *surface.Recipe) bool {
	known, shared := nodesByID(old), 0
	for _, node := range next.Nodes {
		if _, kept := known[node.ID]; kept {
			shared++
		}
	}
	return 2*shared > max(len(old.Nodes), len(next.Nodes))
}

func sameButForID(old, next surface.Node) bool {
	old.ID = next.ID
	return fields.Equal(old, next)
}

func sameOp(old, next surface.Node) bool { return old.Op == next.Op }

// commentsFor returns the document's comments as they stand in a world.
func (d *Document) commentsFor(w *world.World) comments {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.comments.following(w)
}

type commentsFile struct {
	Format   int               `json:"format"`
	Comments jsonfile.Comments `json:"comments"`
}

// marshal returns nil when there is nothing to keep.
func (c comments) marshal() ([]byte, error) {
	if c.Empty() {
		return nil, nil
	}
	return marshalReadable(commentsFile{Format: 1, Comments: c.Comments})
}

// marshalReadable refuses to write what readRegular would refuse to read.
func marshalReadable(value any) ([]byte, error) {
	data, err := json.Marshal(value, json.Deterministic(true))
	if len(data) > jsonfile.MaxBytes {
		return nil, fmt.Errorf("it would be larger than the limit of %d MiB", jsonfile.MaxBytes>>20)
	}
	return data, err
}

// readComments returns stored comments, or none if they cannot be read.
func readComments(path string, of *world.World) comments {
	var file commentsFile
	if data, err := readRegular(path); err != nil || json.Unmarshal(data, &file) != nil || file.Format != 1 {
		return comments{of: of}
	}
	return comments{file.Comments, of}
}
