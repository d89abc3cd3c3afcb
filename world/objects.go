package world

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/persistent"
)

// Objects is the ordered, immutable collection of a place's objects. Its zero value is empty.
// Changing one object costs O(log n), and the new collection shares the rest with the old.
type Objects struct {
	byID   persistent.Map[objectID, ranked]
	byRank persistent.Map[rank, *Object]
	// byLink finds the objects that name something: a parent, a recipe, a key.
	byLink persistent.Map[link, *Object]

	count, drawn, lights int
}

type objectID string

func (id objectID) Compare(other objectID) int { return strings.Compare(string(id), string(other)) }

// rank orders objects. Ranks are handed out with gaps, so that an object fits between two others.
type rank uint64

const (
	rankSpacing rank = 1 << 32
	// rankStep is the most of a gap that one insertion takes, which leaves room for a long run of them.
	rankStep rank = 1 << 14
)

func (r rank) Compare(other rank) int { return cmp.Compare(r, other) }

type ranked struct {
	object *Object
	rank   rank
}

func init() {
	fields.StoredAs(func(s Objects) []*Object { return slices.AppendSeq(make([]*Object, 0, s.count), s.All()) }, loadObjects)
}

// loadObjects refuses, and leaves out, the objects that the collection cannot hold.
func loadObjects(list []*Object) (Objects, error) {
	var problems diag.Problems
	seen := make(map[string]bool, len(list))
	kept := make([]*Object, 0, len(list))
	for i, o := range list {
		switch {
		case o.ID == "":
			problems.Addf(strconv.Itoa(i)+".id", "an ID cannot be empty")
		case seen[o.ID]:
			problems.Addf(o.ID+".id", "the ID %q is used by an earlier object", o.ID)
		default:
			seen[o.ID], kept = true, append(kept, o)
		}
	}
	return distinctObjects(kept), problems.Err()
}

// NewObjects collects objects in order. Of several with one ID, the last takes the place of the first.
func NewObjects(list ...*Object) Objects {
	positions := make(map[string]int, len(list))
	distinct := make([]*Object, 0, len(list))
	for _, o := range list {
		if position, seen := positions[o.ID]; seen {
			distinct[position] = o
			continue
		}
		positions[o.ID], distinct = len(distinct), append(distinct, o)
	}
	return distinctObjects(distinct)
}

func distinctObjects(list []*Object) (s Objects) {
	byID := make([]persistent.Entry[objectID, ranked], len(list))
	byRank := make([]persistent.Entry[rank, *Object], len(list))
	byLink := make([]persistent.Entry[link, *Object], 0, len(list))
	var links []link
	for i, o := range list {
		r := rank(i+1) * rankSpacing
		byID[i].Key, byID[i].Value = objectID(o.ID), ranked{o, r}
		byRank[i].Key, byRank[i].Value = r, o
		links = o.appendLinks(links[:0], r)
		for _, l := range links {
			byLink = append(byLink, persistent.Entry[link, *Object]{Key: l, Value: o})
		}
		s.tally(o, 1)
	}
	s.byID, s.byRank, s.byLink = persistent.From(byID), persistent.From(byRank), persistent.From(byLink)
	return s
}

func (s *Objects) tally(o *Object, by int) {
	s.count += by
	s.drawn += by * o.instances()
	if o.Light != nil {
		s.lights += by
	}
}

// Len returns the number of objects.
func (s Objects) Len() int { return s.count }

// Get returns the object with an ID, or nil.
func (s Objects) Get(id string) *Object { return s.byID.Get(objectID(id)).object }

// All visits every object in the file's order, in which a child may come before its parent.
func (s Objects) All() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, o := range s.byRank.Ascend(0) {
			if !yield(o) {
				return
			}
		}
	}
}

// Compare orders two IDs as their objects are ordered.
func (s Objects) Compare(a, b string) int {
	return s.byID.Get(objectID(a)).rank.Compare(s.byID.Get(objectID(b)).rank)
}

// InOrder returns those of the objects that exist, once each and in order.
func (s Objects) InOrder(ids []string) []*Object {
	entries := make([]ranked, 0, len(ids))
	for _, id := range ids {
		if entry := s.byID.Get(objectID(id)); entry.object != nil {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b ranked) int { return a.rank.Compare(b.rank) })
	objects := make([]*Object, 0, len(entries))
	for _, entry := range slices.Compact(entries) {
		objects = append(objects, entry.object)
	}
	return objects
}

// Previous returns the ID of the object just before the given one, or "" for the first.
func (s Objects) Previous(id string) string {
	if previous := s.byRank.Before(s.byID.Get(objectID(id)).rank).Value; previous != nil {
		return previous.ID
	}
	return ""
}

// With returns the collection with o in place of the object that has its ID, or else at the end.
func (s Objects) With(o *Object) Objects {
	old := s.byID.Get(objectID(o.ID))
	switch old.object {
	case o:
		return s
	case nil:
		return s.put(o, s.byRank.Before(math.MaxUint64).Key+rankSpacing, nil)
	}
	return s.put(o, old.rank, old.object)
}

// WithAfter returns the collection with o just after the object previous: first if previous is "",
// and last if there is no such object.
func (s Objects) WithAfter(previous string, o *Object) Objects {
	s = s.Without(o.ID)
	anchor := s.byID.Get(objectID(previous))
	if previous != "" && anchor.object == nil {
		return s.With(o)
	}
	step := rankSpacing
	for following := range s.byRank.Ascend(anchor.rank + 1) {
		step = min((following-anchor.rank)/2, rankStep)
		break
	}
	if step == 0 {
		return distinctObjects(slices.Collect(s.All())).WithAfter(previous, o)
	}
	return s.put(o, anchor.rank+step, nil)
}

// put stores an object in place of an old one, which may be nil.
func (s Objects) put(o *Object, r rank, old *Object) Objects {
	s.byID, s.byRank = s.byID.With(objectID(o.ID), ranked{o, r}), s.byRank.With(r, o)
	links := o.appendLinks(nil, r)
	if old != nil {
		for _, l := range old.appendLinks(nil, r) {
			if !slices.Contains(links, l) {
				s.byLink = s.byLink.Without(l)
			}
		}
		s.tally(old, -1)
	}
	for _, l := range links {
		s.byLink = s.byLink.With(l, o)
	}
	s.tally(o, 1)
	return s
}

// Without returns the collection without one object. Its children stay.
func (s Objects) Without(id string) Objects {
	old := s.byID.Get(objectID(id))
	if old.object == nil {
		return s
	}
	s.byID, s.byRank = s.byID.Without(objectID(id)), s.byRank.Without(old.rank)
	for _, l := range old.object.appendLinks(nil, old.rank) {
		s.byLink = s.byLink.Without(l)
	}
	s.tally(old.object, -1)
	return s
}
