package edit

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/atelier/atelier/world"
)

// numbered matches the number that an earlier copy gave to a name or an ID.
var numbered = regexp.MustCompile(`[ -]\d{1,6}$`)

// labels hands out names that no object of a place has.
type labels struct {
	taken map[string]bool
	// last remembers each stem's newest number, so that naming many copies does not search from 2 each time.
	last map[string]int
}

func labelsOf(objects world.Objects) labels {
	l := labels{taken: make(map[string]bool, objects.Len()), last: map[string]int{}}
	for o := range objects.All() {
		l.taken[o.Label()] = true
	}
	return l
}

func (l labels) claim(wanted string) string {
	name, stem := wanted, numbered.ReplaceAllString(wanted, "")
	for l.taken[name] {
		l.last[stem] = max(l.last[stem], 1) + 1
		name = stem + " " + strconv.Itoa(l.last[stem])
	}
	l.taken[name] = true
	return name
}

// freeID returns wanted if it is free, or else the first free one of "wanted-2", "wanted-3" and so on.
func freeID(wanted string, taken func(string) bool) string {
	const longestStem = 41
	id, stem := wanted, numbered.ReplaceAllString(wanted, "")
	stem = strings.ToValidUTF8(stem[:min(len(stem), longestStem)], "")
	for number := 2; taken(id); number++ {
		id = stem + "-" + strconv.Itoa(number)
	}
	return id
}

var notForIDs = regexp.MustCompile(`[^a-z0-9_]+`)

// idFrom makes an ID of any text. valid says which IDs will do, and kind stands in for, or before, the rest.
func idFrom(text, kind string, valid func(string) bool) string {
	if valid(text) {
		return text
	}
	id := notForIDs.ReplaceAllString(strings.ToLower(text), "-")
	if id = strings.Trim(id[:min(len(id), 40)], "-"); valid(id) {
		return id
	}
	return strings.TrimSuffix(kind+"-"+id, "-")
}
