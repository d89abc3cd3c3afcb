package outliner

import (
	"slices"
	"strings"

	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/world"
)

// line is one row of the outline.
type line struct {
	id    string
	depth int
}

// outline is the rows that a place shows, given which objects are unfolded and what is being searched for.
// It is listed again only when an edit changes the rows, so that moving an object costs nothing here.
type outline struct {
	place    *world.Place
	unfolded map[string]bool
	query    string
	lines    []line
	indexOf  map[string]int
}

// follow takes a newer version of the place.
func (o *outline) follow(place *world.Place) {
	changes := world.Diff(o.place, place)
	o.place = place
	if changes.Reordered || slices.ContainsFunc(changes.Objects, o.movesRows) {
		o.list()
	}
}

func (o *outline) movesRows(c world.ObjectChange) bool {
	if c.Before == nil || c.After == nil || c.Before.Parent != c.After.Parent {
		return true
	}
	return o.query != "" && o.matches(c.Before) != o.matches(c.After)
}

func (o *outline) reset(place *world.Place) {
	o.place, o.unfolded = place, map[string]bool{}
	o.list()
}

func (o *outline) search(query string) {
	o.query = strings.ToLower(strings.TrimSpace(query))
	o.list()
}

// matches looks in an object's name and kind, and at the whole of its ID.
func (o *outline) matches(object *world.Object) bool {
	return strings.Contains(strings.ToLower(object.Label()), o.query) ||
		strings.Contains(objects.KindOf(object).Name, o.query) || strings.EqualFold(object.ID, o.query)
}

func (o *outline) list() {
	o.lines, o.indexOf = o.lines[:0], nil
	if o.query == "" {
		o.listBelow("", 0)
		return
	}
	for object := range o.place.Objects.All() {
		if o.matches(object) {
			o.lines = append(o.lines, line{id: object.ID})
		}
	}
}

func (o *outline) listBelow(parent string, depth int) {
	for child := range o.place.Objects.Children(parent) {
		o.lines = append(o.lines, line{child.ID, depth})
		if o.unfolded[child.ID] {
			o.listBelow(child.ID, depth+1)
		}
	}
}

// index returns an object's row, or −1.
func (o *outline) index(id string) int {
	if o.indexOf == nil {
		o.indexOf = make(map[string]int, len(o.lines))
		for i, l := range o.lines {
			o.indexOf[l.id] = i
		}
	}
	if i, ok := o.indexOf[id]; ok {
		return i
	}
	return -1
}

func (o *outline) object(index int) *world.Object { return o.place.Objects.Get(o.lines[index].id) }

// foldable reports whether a row has an arrow.
func (o *outline) foldable(id string) bool {
	for range o.place.Objects.Children(id) {
		return o.query == ""
	}
	// An instance's parts are in the place only once it has been unfolded.
	object := o.place.Objects.Get(id)
	return o.query == "" && object != nil && object.Prefab != ""
}

func (o *outline) setUnfolded(id string, unfolded bool) {
	o.unfolded[id] = unfolded
	o.list()
}

// expose unfolds all that an object lies in.
func (o *outline) expose(id string) {
	changed := false
	for ancestor := range o.place.Objects.Ancestors(id) {
		changed = changed || !o.unfolded[ancestor.ID]
		o.unfolded[ancestor.ID] = true
	}
	if changed {
		o.list()
	}
}

// span lists the objects from one row to another, in that order.
func (o *outline) span(from, to int) []string {
	var ids []string
	for _, l := range o.lines[min(from, to) : max(from, to)+1] {
		ids = append(ids, l.id)
	}
	if from > to {
		slices.Reverse(ids)
	}
	return ids
}
