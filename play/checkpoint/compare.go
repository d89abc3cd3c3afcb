package checkpoint

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
)

// Difference is one field that two plays disagree on, with its value in each.
type Difference struct {
	// Entity is an object's ID, or else the section's name.
	Entity, Field string
	A, B          string
}

func (d *Difference) String() string {
	return fmt.Sprintf("%s is %s in one and %s in the other", strings.TrimSuffix(d.Entity+"."+d.Field, "."), d.A, d.B)
}

// Compare returns the first difference between the plays of two sealed checkpoints. It is nil exactly
// when their digests are equal.
func Compare(a, b []byte) (*Difference, error) {
	first, _, err := Open(a)
	if err != nil {
		return nil, err
	}
	second, _, err := Open(b)
	if err != nil {
		return nil, err
	}
	return first.Play.Compare(&second.Play), nil
}

// Compare returns the first difference between two plays, or nil. A record with an "id" or an "object"
// is taken for that object's.
func (p *Play) Compare(other *Play) *Difference {
	if p.Digest() == other.Digest() {
		return nil
	}
	ours, theirs := p.flatten(), other.flatten()
	for _, name := range slices.Concat(ours.names, theirs.names) {
		if a, b := ours.values[name], theirs.values[name]; a != b {
			const absent, longest = "absent", 80
			return &Difference{name.entity, name.field, fmt.Sprintf("%.*s", longest, cmp.Or(a, absent)), fmt.Sprintf("%.*s", longest, cmp.Or(b, absent))}
		}
	}
	return &Difference{"play", "digest", p.Digest(), other.Digest()}
}

// fieldName tells records of one object apart by scope, which is the path to them.
type fieldName struct{ scope, entity, field string }

func (n fieldName) under(part string) fieldName {
	n.field = strings.TrimPrefix(n.field+"."+part, ".")
	return n
}

type flatPlay struct {
	names  []fieldName
	values map[fieldName]string
}

func (p *Play) flatten() *flatPlay {
	flat := &flatPlay{values: map[fieldName]string{}}
	flat.add(fieldName{"", "play", "tick"}, uint64(p.Tick))
	// The traveler comes first, as the likeliest cause of whatever else differs.
	traveler := slices.DeleteFunc(slices.Clone(p.Sections), func(s Section) bool { return s.Name != "traveler" })
	for _, section := range append(traveler, p.Sections...) {
		var data any
		// A section is valid JSON once it is in a Play; were it not, the digests would be reported.
		_ = json.Unmarshal(section.Data, &data)
		flat.add(fieldName{entity: section.Name}, data)
	}
	return flat
}

func (f *flatPlay) add(name fieldName, value any) {
	switch value := value.(type) {
	case map[string]any:
		f.addRecord(name, value)
	case []any:
		for i, item := range value {
			f.addItem(name, i, len(value), item)
		}
	case string:
		f.names, f.values[name] = append(f.names, name), strconv.Quote(value)
	default:
		f.names, f.values[name] = append(f.names, name), fmt.Sprint(value)
	}
}

// addRecord lists a position first and long opaque data last, so that the field named is one that people can read.
func (f *flatPlay) addRecord(name fieldName, record map[string]any) {
	rank := func(key string) int {
		if text, isText := record[key].(string); isText && len(text) > 256 {
			return 2
		} else if key == "position" {
			return 0
		}
		return 1
	}
	for _, key := range slices.SortedFunc(maps.Keys(record), func(a, b string) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a, b)) }) {
		f.add(name.under(key), record[key])
	}
}

// scriptData matches the path to data whose form is a script's own, where an "id" need not be an object's.
var scriptData = regexp.MustCompile(`(^|\.)(state|shared|data)\.`)

var axisNames = map[int]string{2: "xz", 3: "xyz", 4: "xyzw"}

func (f *flatPlay) addItem(list fieldName, i, length int, item any) {
	record, _ := item.(map[string]any)
	id, _ := record["id"].(string)
	object, _ := record["object"].(string)
	place, _ := record["place"].(string)
	_, isNumber := item.(float64)
	switch {
	case (id != "" || object != "") && !scriptData.MatchString(list.field):
		f.add(fieldName{scope: strings.Join([]string{list.scope, list.entity, list.field, place}, " "), entity: cmp.Or(id, object)}, item)
	case isNumber && axisNames[length] != "":
		f.add(list.under(axisNames[length][i:i+1]), item)
	default:
		f.add(list.under(strconv.Itoa(i)), item)
	}
}
