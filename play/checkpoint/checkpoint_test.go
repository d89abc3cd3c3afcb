package checkpoint

import (
	"slices"
	"strings"
	"testing"
)

func playOf(sections ...string) *Play {
	play := &Play{Tick: 1 << 60}
	for pair := range slices.Chunk(sections, 2) {
		play.Sections = append(play.Sections, Section{pair[0], 1, []byte(pair[1])})
	}
	return play
}

func TestCompareNamesTheEntityAndTheField(t *testing.T) {
	blob := `"` + strings.Repeat("A", 300)
	for want, c := range map[string][2]string{
		"part.position.y is 1 in one and 2 in the other":   {`{"position":[0,1,0]}`, `{"position":[0,2,0]}`},
		"crate.rotation.w is 1 in one and -1 in the other": {`[{"id":"crate","rotation":[0,0,0,1]}]`, `[{"id":"crate","rotation":[0,0,0,-1]}]`},
		"gate.travel is 3 in one and absent in the other":  {`[{"object":"gate","travel":3}]`, `[{"object":"gate"}]`},
		`part.1 is absent in one and "b" in the other`:     {`["a"]`, `["a","b"]`},
		"part.speed is 0 in one and -0 in the other":       {`{"speed":0}`, `{"speed":-0}`},
		"part.matrix.4 is 5 in one and 6 in the other":     {`{"matrix":[1,2,3,4,5]}`, `{"matrix":[1,2,3,4,6]}`},
		"part.z is 1 in one and 2 in the other":            {`{"native":` + blob + `","z":1}`, `{"native":` + blob + `B","z":2}`},
	} {
		if got := playOf("part", c[0]).Compare(playOf("part", c[1])); got == nil || got.String() != want {
			t.Errorf("got %v, want %s", got, want)
		}
		if got := playOf("part", c[0]).Compare(playOf("part", c[0])); got != nil {
			t.Errorf("equal plays differ: %v", got)
		}
	}
}

func TestTheDigestCoversTheTickAndEverySection(t *testing.T) {
	later, upgraded := playOf("a", "1"), playOf("a", "1")
	later.Tick++
	upgraded.Sections[0].Version++
	digests := map[string]bool{}
	plays := []*Play{playOf(), playOf("a", "1"), playOf("b", "1"), playOf("a", "2"), playOf("a", "1", "b", "1"), later, upgraded}
	for _, play := range plays {
		digests[play.Digest()] = true
	}
	if len(digests) != len(plays) {
		t.Errorf("%d plays have %d digests", len(plays), len(digests))
	}
}

func TestASealedCheckpointOpensAsItWas(t *testing.T) {
	want := &Checkpoint{Content: Content{"w", "a"}, Play: *playOf("part", `{"speed":-0,"tiny":5e-324}`), Session: Session{EventCursor: 1 << 60}}
	sealed, err := want.Seal()
	if err != nil {
		t.Fatal(err)
	}
	got, warning, err := Open(sealed)
	if err != nil || warning != "" || !got.Exact || got.Play.Digest() != want.Play.Digest() || got.Session != want.Session || got.Content != want.Content {
		t.Errorf("got %+v, %q, %v", got, warning, err)
	}
}

func TestAHandWrittenJourneyOfFormatOneIsPutInOrder(t *testing.T) {
	journey, err := ReadJourney([]byte(`{"format": 1, "place": "yard", "flags": ["b", "a", "b"], "inventory": ["key", "key"],
		"doors": [{"place": "yard", "object": "z"}, {"place": "yard", "object": "a"}, {"place": "yard", "object": "z", "open": true}]}`))
	if err != nil {
		t.Fatal(err)
	}
	want := playOf(
		"doors", `[{"object":"a","open":false,"place":"yard","reversed":false},{"object":"z","open":true,"place":"yard","reversed":false,"travel":15}]`,
		"flags", `["a","b"]`, "pickups", `{"inventory":["key"]}`, "routes", `{"yard":"0"}`)
	if difference := want.Compare(&Play{want.Tick, journey.Sections}); difference != nil || journey.Format != JourneyFormat {
		t.Errorf("format %d, and %v", journey.Format, difference)
	}
}
