package world

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/persistent"
)

// Placed is an object with the ID of the one that it is to follow, which is "" for the first.
type Placed struct {
	Object *Object
	After  string
}

// Spliced returns the collection without some objects, and then with others. One whose ID it holds takes that one's
// place, and the rest go where they say. They must be distinct, and come in the order that they are to have.
// For many objects it is much quicker than a call of Without, With or WithAfter for each.
func (s Objects) Spliced(removed []string, placed []Placed) Objects {
	s = s.withoutAll(removed)
	next := s
	byID := make([]persistent.Entry[objectID, ranked], 0, len(placed))
	byRank := make([]persistent.Entry[rank, *Object], 0, len(placed))
	byLink := make([]persistent.Entry[link, *Object], 0, len(placed))
	var links, oldLinks, unlinked []link
	var last ranked
	for _, each := range placed {
		o, old := each.Object, s.byID.Get(objectID(each.Object.ID))
		r := old.rank
		if old.object == nil {
			if r = s.rankAfter(each.After, last); r == 0 {
				return s.renumberedWith(placed)
			}
		}
		last, links = ranked{o, r}, o.appendLinks(links[:0], r)
		if old.object != nil {
			oldLinks = old.object.appendLinks(oldLinks[:0], r)
			unlinked = append(unlinked, slices.DeleteFunc(oldLinks, func(l link) bool { return slices.Contains(links, l) })...)
			next.tally(old.object, -1)
		}
		next.tally(o, 1)
		byID = append(byID, persistent.Entry[objectID, ranked]{Key: objectID(o.ID), Value: last})
		byRank = append(byRank, persistent.Entry[rank, *Object]{Key: r, Value: o})
		for _, l := range links {
			byLink = append(byLink, persistent.Entry[link, *Object]{Key: l, Value: o})
		}
	}
	next.byID, next.byRank, next.byLink = s.byID.WithAll(byID), s.byRank.WithAll(byRank), s.byLink.WithoutAll(unlinked).WithAll(byLink)
	return next
}

// rankAfter returns a free rank just after an object, which may be the last one placed, or 0 if there is none.
func (s Objects) rankAfter(previous string, last ranked) rank {
	anchor := last
	if last.object == nil || last.object.ID != previous {
		if anchor = s.byID.Get(objectID(previous)); anchor.object == nil && previous != "" {
			anchor.rank = max(last.rank, s.byRank.Before(math.MaxUint64).Key)
		}
	}
	for following := range s.byRank.Ascend(anchor.rank + 1) {
		if step := min((following-anchor.rank)/2, rankStep); step > 0 {
			return anchor.rank + step
		}
		return 0
	}
	return anchor.rank + rankSpacing
}

func (s Objects) renumberedWith(placed []Placed) Objects {
	following := map[string]*Object{}
	var replaced []Placed
	for _, each := range placed {
		if s.Get(each.Object.ID) == nil {
			following[each.After] = each.Object
		} else {
			replaced = append(replaced, each)
		}
	}
	list := make([]*Object, 0, s.count+len(following))
	appendFollowers := func(id string) {
		for o := following[id]; o != nil; o = following[o.ID] {
			list = append(list, o)
		}
	}
	appendFollowers("")
	for o := range s.Spliced(nil, replaced).All() {
		list = append(list, o)
		appendFollowers(o.ID)
	}
	return distinctObjects(list)
}

// partsOf visits the IDs such as "post/bulb" that lie below an owner's.
func (s Objects) partsOf(owner string) iter.Seq[string] {
	return func(yield func(string) bool) {
		prefix := owner + "/"
		for id := range s.byID.Ascend(objectID(prefix)) {
			if !strings.HasPrefix(string(id), prefix) || !yield(string(id)) {
				return
			}
		}
	}
}

// HasParts reports whether the collection holds any part of an object.
func (s Objects) HasParts(owner string) bool {
	for range s.partsOf(owner) {
		return true
	}
	return false
}

// WithoutParts returns the collection without the parts of some objects.
func (s Objects) WithoutParts(owners ...string) Objects {
	var ids []string
	for _, owner := range owners {
		ids = slices.AppendSeq(ids, s.partsOf(owner))
	}
	return s.withoutAll(ids)
}

func (s Objects) withoutAll(ids []string) Objects {
	var keys []objectID
	var ranks []rank
	var links []link
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if old := s.byID.Get(objectID(id)); old.object != nil {
			keys, ranks = append(keys, objectID(id)), append(ranks, old.rank)
			links = append(links, old.object.appendLinks(nil, old.rank)...)
			s.tally(old.object, -1)
		}
	}
	s.byID, s.byRank, s.byLink = s.byID.WithoutAll(keys), s.byRank.WithoutAll(ranks), s.byLink.WithoutAll(links)
	return s
}
