package fields

import (
	"iter"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type mode string

func (mode) Values() []string { return []string{"on", "off"} }

type joint struct {
	Other string  `json:"other" ref:"object" required:"true"`
	Slack float64 `json:"slack" default:"2" range:"0,10"`
}

type thing struct {
	ID      string           `json:"id"`
	Mode    mode             `json:"mode" default:"on"`
	Size    [2]float64       `json:"size" default:"[1,2]" range:"0,5"`
	Tags    []string         `json:"tags" default:"[\"a\"]" limit:"2"`
	Weight  float64          `json:"weight" default:"-1" range:"0,1"`
	Parent  string           `json:"parent" ref:"object"`
	Friends []string         `json:"friends" ref:"object"`
	Joint   *joint           `json:"joint"`
	Ropes   []joint          `json:"ropes"`
	Named   map[string]joint `json:"named"`
	Inner   *thing           `json:"inner"`
	Scratch int              `json:"-"`
}

var thingLayout = LayoutOf(reflect.TypeFor[*thing]())

func linked() *thing {
	return &thing{
		Parent: "a", Friends: []string{"a", "b", "a"}, Joint: &joint{Other: "a"}, Ropes: []joint{{Other: "a"}, {Other: "b"}},
		Named: map[string]joint{"y": {Other: "b"}, "x": {Other: "a"}}, Inner: &thing{Joint: &joint{Other: "b"}},
	}
}

func refs(value *thing) iter.Seq[Ref] {
	return func(yield func(Ref) bool) { thingLayout.VisitRefs(value, yield) }
}

func refList(value *thing) string {
	var list []string
	for ref := range refs(value) {
		list = append(list, ref.Path()+"="+ref.Name())
	}
	return strings.Join(list, " ")
}

func TestRefsAreFoundAtAnyDepthInTheFilesOrder(t *testing.T) {
	const want = "parent=a friends.0=a friends.1=b friends.2=a joint.other=a ropes.0.other=a ropes.1.other=b " +
		"named.x.other=a named.y.other=b inner.parent= inner.joint.other=b"
	if got := refList(linked()); got != want {
		t.Errorf("got %s", got)
	}
	for ref := range refs(&thing{Joint: &joint{Slack: 3}}) {
		if slack := ref.Sibling("slack"); slack.IsValid() != (ref.Field.Name == "other") || slack.IsValid() && slack.Float() != 3 {
			t.Errorf("beside %s stands %v", ref.Path(), slack)
		}
	}
}

func TestRefsCanBeSetWhereverTheyLie(t *testing.T) {
	value := linked()
	for ref := range refs(value) {
		if ref.Name() == "a" {
			ref.Set("c")
		}
	}
	if got, want := refList(value), strings.ReplaceAll(refList(linked()), "=a", "=c"); got != want {
		t.Errorf("got %s", got)
	}
}

func TestDroppingARequiredRefRemovesWhatHoldsIt(t *testing.T) {
	value := linked()
	thingLayout.DropRefs(value, func(ref Ref) bool { return ref.Name() == "a" })
	if got := refList(value); got != "parent= friends.0=b ropes.0.other=b named.y.other=b inner.parent= inner.joint.other=b" {
		t.Errorf("got %s", got)
	}
}

func TestDefaultsComeFromTagsAndAreNotShared(t *testing.T) {
	first := Default[thing]()
	if first.Mode != "on" || first.Size != [2]float64{1, 2} || first.Weight != -1 || Default[joint]().Slack != 2 {
		t.Errorf("got %+v", first)
	}
	if first.Tags[0] = "changed"; Default[thing]().Tags[0] != "a" {
		t.Error("two defaults share a list")
	}
}

func TestEqualMeansWrittenAlike(t *testing.T) {
	if !Equal(thing{Tags: []string{}, Scratch: 1}, thing{}) || !Equal(linked(), linked()) {
		t.Error("values that are written alike differ")
	}
	if Equal(thing{Weight: math.Copysign(0, -1)}, thing{}) || Equal(thing{Joint: &joint{}}, thing{}) {
		t.Error("values that are written differently are equal")
	}
}

type anonymous thing

func (anonymous) JSONNames() map[string]string { return map[string]string{"ID": "-", "Mode": "state"} }

func TestJSONNamesReplaceTags(t *testing.T) {
	if names := LayoutOf(reflect.TypeFor[anonymous]()).Names(); names[0] != "state" || !Equal(anonymous{ID: "a"}, anonymous{ID: "b"}) {
		t.Errorf("got %v", names)
	}
}

func TestCheckNamesEachFault(t *testing.T) {
	value := Default[thing]()
	if problems := Check(&value); problems != nil {
		t.Fatal(problems)
	}
	value.ID, value.Mode, value.Size[1], value.Tags, value.Weight = "\xff", "of", 6, []string{"a", "b", "c"}, math.NaN()
	value.Ropes = []joint{{Slack: 11}}
	var paths []string
	for _, problem := range Check(&value) {
		paths = append(paths, problem.Path)
	}
	if want := []string{"id", "mode", "size.1", "tags", "weight", "ropes.0.slack"}; !slices.Equal(paths, want) {
		t.Errorf("got %v, want %v", paths, want)
	}
}

func TestAMalformedTagPanics(t *testing.T) {
	type numberAsRef struct {
		N int `json:"n" ref:"object"`
	}
	defer func() {
		if message, _ := recover().(string); !strings.Contains(message, "numberAsRef.N") {
			t.Errorf("got %q", message)
		}
	}()
	LayoutOf(reflect.TypeFor[numberAsRef]())
}
