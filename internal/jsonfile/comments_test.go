package jsonfile

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/atelier/atelier/internal/fields"
)

type hall struct {
	Format int                `json:"format" required:"true" range:"1,1"`
	Name   string             `json:"name"`
	Door   tile               `json:"door"`
	Tiles  []tile             `json:"tiles"`
	Prices map[string]float64 `json:"prices"`
	Signs  []string           `json:"signs"`
}

var hallType = reflect.TypeFor[hall]()

const commentedHall = `// The hall.
/* Two
   lines. */
{ // opening
  "format": 1,
  "name": "", // no name yet
  "tiles": [
    // above a
    {"id": "a", "count": 2}, // beside a
    {
      "id": "b",
      "size": [
        1, // wide
        1
      ],
      "sealed": true, /* the default */ // on purpose
      "next": null // none
    }
    // below b
  ],
  "prices": {
    "oak": 2 // dear
  },
  "signs": [
    "Way in", // first
    "Way out", // second
    "Mind the step" // third
  ]
}
// The end.
`

type failer interface {
	Helper()
	Fatal(args ...any)
}

func reformat(t failer, text string) (string, hall) {
	t.Helper()
	var value hall
	source, problems := Decode("hall", []byte(text), &value)
	if problems != nil {
		t.Fatal(problems, "\n", text)
	}
	canonical, err := Encode(value)
	if err == nil {
		canonical, err = Reformat(source, canonical, hallType)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(canonical), value
}

func commentsOf(t *testing.T, text string, earlier Comments) (Comments, hall) {
	t.Helper()
	_, value := reformat(t, text)
	return ReadComments([]byte(text), hallType, func() ([]byte, error) { return Encode(value) }, earlier), value
}

func written(t *testing.T, c Comments, value hall) string {
	t.Helper()
	canonical, err := Encode(value)
	if err == nil {
		canonical, err = c.Apply(canonical, hallType)
	}
	if err != nil {
		t.Fatal(err)
	}
	if again, read := reformat(t, string(canonical)); again != string(canonical) || !fields.Equal(read, value) {
		t.Fatalf("this is not canonical, or means something else:\n%s", canonical)
	}
	return string(canonical)
}

func TestFormattingKeepsCommentsBesideTheirMembers(t *testing.T) {
	for _, text := range []string{commentedHall, strings.ReplaceAll(commentedHall, "\n", "\r\n")} {
		if got, _ := reformat(t, text); got != commentedHall {
			t.Fatal(cmp.Diff(commentedHall, got))
		}
	}
	got, _ := reformat(t, "{\"signs\": [\"x\"] /* caf\xe9 */, /* n */ \"name\": /* m */ \"A\", \"$schema\": \"s\", // s\n\"format\": 1.0,}")
	want := "{\n  \"$schema\": \"s\", // s\n  \"format\": 1,\n  /* n */\n  /* m */\n  \"name\": \"A\",\n  \"signs\": [\"x\"] /* caf\xe9 */\n}\n"
	if got != want {
		t.Fatal(cmp.Diff(want, got))
	}
}

func TestNoCommentIsLostWhereverItStands(t *testing.T) {
	tokens := strings.Fields(`{ "signs" : [ "a" , "a" , ] , "door" : { "id" : "" , "next" : null } , "prices" : null , "format" : 1 , "tiles" :
		[ { "count" : 0 , "id" : "b" , "size" : [ 1.0 , 2 ] , "next" : { "id" : "c" } } , { "id" : "" } ] , "name" : "//" }`)
	_, want := reformat(t, strings.Join(tokens, ""))
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		var marks []string
		for _, token := range append(slices.Clone(tokens), "") {
			form := rapid.SampledFrom([]string{"", "", "", "", "\n", "// %s\n", "/* %s */", "\n/* %s\n*/\n", "/*%s*//**/"}).Draw(t, "gap")
			if strings.Contains(form, "%s") {
				marks = append(marks, fmt.Sprintf("<%d>", len(marks)))
				form = fmt.Sprintf(form, marks[len(marks)-1])
			}
			text.WriteString(form + token)
		}
		once, _ := reformat(t, text.String())
		twice, got := reformat(t, once)
		if once != twice || !fields.Equal(got, want) || slices.ContainsFunc(marks, func(mark string) bool { return strings.Count(once, mark) != 1 }) {
			t.Fatalf("%s\nbecame\n%s\nand then\n%s", text.String(), once, twice)
		}
	})
}

func TestCommentsFollowTheirMembersThroughEdits(t *testing.T) {
	comments, original := commentsOf(t, commentedHall, Comments{})
	for name, c := range map[string]struct {
		edit      func(*hall)
		want, not string
	}{
		"reordered":     {func(h *hall) { slices.Reverse(h.Tiles) }, "},\n    // above a\n    {\"id\": \"a\", \"count\": 2} // beside a\n    // below b", ""},
		"deleted":       {func(h *hall) { h.Tiles = h.Tiles[1:] }, "// below b", "above a"},
		"set":           {func(h *hall) { h.Name = "Great" }, `"name": "Great", // no name yet`, ""},
		"tuple":         {func(h *hall) { h.Tiles[1].Size = [2]float64{3, 1} }, "3, // wide", ""},
		"entry deleted": {func(h *hall) { h.Prices = nil }, "", "prices"},
		"items moved":   {func(h *hall) { slices.Reverse(h.Signs) }, `"Way in" // first`, ""},
		"item replaced": {func(h *hall) { h.Signs[1] = "Exit" }, `"Exit", // second`, ""},
		"item edited, another deleted": {
			func(h *hall) { h.Signs = []string{"Way in", "Mind the gap"} }, `"Mind the gap" // third`, "second",
		},
	} {
		edited := fields.Clone(original)
		c.edit(&edited)
		got := written(t, comments, edited)
		if !strings.Contains(got, c.want) || c.not != "" && strings.Contains(got, c.not) {
			t.Errorf("%s:\n%s", name, got)
		}
		// The edit is undone after the file has been written, kept and read again.
		var kept Comments
		data, err := json.Marshal(comments)
		if err = errors.Join(err, json.Unmarshal(data, &kept)); err != nil {
			t.Fatal(err)
		}
		if reread, _ := commentsOf(t, got, kept); written(t, reread, original) != commentedHall {
			t.Errorf("%s, then undone: %s", name, cmp.Diff(commentedHall, written(t, reread, original)))
		}
	}
}

func TestACommentThatIsDeletedFromTheFileStaysDeleted(t *testing.T) {
	earlier, value := commentsOf(t, commentedHall, Comments{})
	plain := written(t, Comments{}, value)
	if now, _ := commentsOf(t, plain, earlier); written(t, now, value) != plain {
		t.Fatal(written(t, now, value))
	}
}

func TestKeptCommentsCannotAddMembersToAFile(t *testing.T) {
	forged, _ := json.Marshal(note{beside: beside{Opening: []comment{comment(`/**/ "name": "x",`)}}})
	if err := json.Unmarshal(forged, new(Comments)); err == nil {
		t.Fatal("accepted")
	}
}

func TestWhatIndentingWouldMakeUnreadableIsWrittenCompactly(t *testing.T) {
	value := hall{Format: 1, Door: fields.Default[tile](), Name: strings.Repeat("x", MaxBytes-200), Signs: slices.Repeat([]string{"a"}, 30)}
	comments, _ := commentsOf(t, `{"format": 1, "signs": ["a"] // kept`+"\n}", Comments{})
	text, err := Encode(value)
	if err == nil {
		text, err = comments.Apply(text, hallType)
	}
	var read hall
	if problems := Read("hall", text, &read, nil); err != nil || problems != nil || len(read.Signs) != 30 || !strings.HasSuffix(string(text), "// kept\n}\n") {
		t.Fatal(err, problems)
	}
	value.Signs = slices.Repeat(value.Signs, 2)
	if _, err := Encode(value); !errors.Is(err, errTooLargeToWrite) {
		t.Fatal(err)
	}
}

func TestWhatWouldNeedTooMuchMemoryToReadIsNotWritten(t *testing.T) {
	type heavy struct{ Padding [1 << 20]byte }
	if _, err := Encode(slices.Repeat([]*heavy{new(heavy)}, maxDecodedBytes>>20+1)); err == nil {
		t.Fatal("written")
	}
}
