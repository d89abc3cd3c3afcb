package jsonfile

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
)

type finish string

func (finish) Values() []string { return []string{"matte", "gloss"} }

type tile struct {
	ID     string     `json:"id" required:"true"`
	Size   [2]float64 `json:"size" default:"[1,1]" range:"-10,10"`
	Finish finish     `json:"finish" default:"matte"`
	Count  int        `json:"count"`
	Sealed bool       `json:"sealed" default:"true"`
	Next   *tile      `json:"next"`
}

type floor struct {
	Format int                `json:"format" required:"true" range:"1,2"`
	Name   string             `json:"name" limit:"20"`
	Tiles  []tile             `json:"tiles" limit:"2000"`
	Prices map[string]float64 `json:"prices"`
}

const cleanFloor = `{
  "format": 1,
  "name": "Ноль // 床",
  "tiles": [
    {"id": "a", "size": [2, 0.5], "finish": "gloss"},
    {"id": "b", "count": 3, "sealed": false}
  ],
  "prices": {"a": 1e-7, "b": -0}
}
`

func problemsIn(text string, check func(*floor) diag.Problems) string {
	return Read("f.json", []byte(text), new(floor), check).Error()
}

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(cleanFloor)
		return text
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanFloor) }
	for name, text := range map[string]string{
		"clean":           cleanFloor,
		"byte order mark": "\uFEFF" + cleanFloor,
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"CRLF":            replace("\n", "\r\n"),
		"comments":        "// top\r" + replace(`"tiles"`, `/* "x": [ */ "tiles"`, "false}", "false}, // last") + "// end",
		"trailing commas": replace("0.5]", "0.5,]", "-0}", "-0,},"),
		"whole floats":    replace(`"format": 1`, `"format": 1.0`, `: 3`, `: 0.3e1`),
		"letter case":     replace("gloss", "GLOSS"),
		"escapes":         replace(`"name"`, `"n\u0061me"`, "//", `\/\/`),
		"defaults given":  replace(`"count"`, `"finish": "matte", "next": null, "count"`),
		"schema":          replace(`"format"`, `"$schema": "x.json", "format"`),
	} {
		t.Run(name, func(t *testing.T) {
			var read floor
			problems := Read("f.json", []byte(text), &read, nil)
			if problems != nil {
				t.Fatalf("problems: %v", problems)
			}
			written, err := Encode(read)
			if diff := cmp.Diff(cleanFloor, string(written)); err != nil || diff != "" {
				t.Fatal(err, diff)
			}
		})
	}
}

func TestEveryIndependentProblemIsReportedWithItsPlace(t *testing.T) {
	got := problemsIn(`{"format": 1, "name": "é", "name": 2,
 "tiles": [{"sise": [1, 1], "id": "a", "finish": "glos"},
  {"id": "b", "size": [11, "2"], "count": 1.5},
  {"size": [1]}, {"idd": "d"}],
 "prices": {"a.b": 1, "c": 1e999}}`, func(*floor) (found diag.Problems) {
		found.Addf("tiles.a.finish", "follows from the misspelling")
		found.Addf("tiles.3.id", "follows from the misspelling")
		found.Addf("tiles.b.sealed", "points at the tile, as the field is left out")
		found.Warnf("prices.a.b", "cheap")
		return found
	})
	want := `f.json:1:28: name: duplicate key "name"
f.json:2:13: tiles.a.sise: unknown field "sise" (did you mean "size"?)
f.json:2:50: tiles.a.finish: "glos" is not one of matte, gloss (did you mean "gloss"?)
f.json:3:3: tiles.b.sealed: points at the tile, as the field is left out
f.json:3:24: tiles.b.size.0: must be from -10 to 10, not 11
f.json:3:28: tiles.b.size.1: expected a number, found the text "2" (remove the quotes)
f.json:3:43: tiles.b.count: expected a whole number, found 1.5
f.json:4:3: tiles.2.id: the required field "id" is missing
f.json:4:12: tiles.2.size: expected a list of 2 items, found 1
f.json:4:19: tiles.3.idd: unknown field "idd" (did you mean "id"?)
f.json:5:20: warning: prices.a.b: cheap
f.json:5:28: prices.c: must be a finite number`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
}

func TestUnreadableFilesGetOneProblem(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                        "f.json:1:1: the file is empty",
		`{"format": 1, "name": "a`:   "f.json:1:25: the file ends before its JSON does",
		"{\"format\": 1\n \"a\": 1}": "f.json:2:2: not valid JSON",
		`{"tiles": [,]}`:             "not valid JSON",
		`{} {}`:                      "f.json:1:4: not valid JSON: more text follows",
		`{} /* open`:                 "f.json:1:4: this comment is never closed",
		`{'format': 1}`:              "straight double quotes",
		"{\"name\": \"caf\xe9\"}":    "save the file as UTF-8",
		`{"name": "a\models"}`:       "write a backslash as",
		"glTF\x02\x00\x00\x00":       "f.json:1:1: not valid JSON",
		"{\x00}\x00":                 "save the file as UTF-8",
		`[1]`:                        "expected an object, found a list",
		`{"wings": 2, "format": 3}`:  "f.json:1:24: format: format 3 is newer than this version of Atelier, which reads up to format 2",
		strings.Repeat("[", 65):      "f.json:1:65: nested deeper than the limit of 64 levels",
		`{"format": 1, "tiles": [` + strings.Repeat(`{"id":"a"},`, 2001) + `]}`: "tiles: holds more than the limit of 2000 items",
	} {
		got := problemsIn(text, func(*floor) diag.Problems { return diag.Problems{{Message: "checked"}} })
		if !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%.40q gave %q, want only %q", text, got, want)
		}
	}
}

func TestTheReportIsBounded(t *testing.T) {
	lines := strings.Split(problemsIn(`{"format": 1, "tiles": [`+strings.Repeat("{},", 1500)+"]}", nil), "\n")
	if len(lines) != maxProblems+1 || !strings.Contains(lines[maxProblems], "stopped here") {
		t.Fatalf("%d lines, the last being %q", len(lines), lines[len(lines)-1])
	}
	problems := Read("f.json", []byte(cleanFloor), new(floor), func(*floor) (found diag.Problems) {
		for range maxProblems + 5 {
			found.Warnf("name", "odd")
		}
		found.Addf("name", "wrong")
		return found
	})
	if len(problems) != maxProblems+1 || problems.Err() == nil {
		t.Fatalf("%d problems, refused: %t", len(problems), problems.Err() != nil)
	}
}

func TestManyTinyItemsAreRefusedBeforeTheyFillMemory(t *testing.T) {
	var into []*struct{ Padding [1 << 20]byte }
	d := decoder{cursor: cursor{text: []byte("[{},{},{},{}]")}, spent: maxDecodedBytes - 2<<20}
	d.value(reflect.ValueOf(&into).Elem(), fields.LayoutOf(reflect.TypeOf(into)), &fields.Field{})
	if len(into) > 2 || len(d.faults) != 1 || !strings.Contains(d.faults[0].problem.Message, "too many items") {
		t.Fatalf("read %d items with %v", len(into), d.faults)
	}
}

func TestReadFileRefusesWhatItCannotHold(t *testing.T) {
	folder := t.TempDir()
	huge := filepath.Join(folder, "huge.json")
	if err := errors.Join(os.WriteFile(huge, nil, 0o600), os.Truncate(huge, MaxBytes+1)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{huge: "limit of 128 MiB", folder: "a folder", huge + "x": "no such file"} {
		if _, err := ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("ReadFile(%s) = %v, want %q", path, err, want)
		}
	}
}

func TestEncodeRefusesWhatJSONCannotHold(t *testing.T) {
	for _, value := range []floor{{Prices: map[string]float64{"a": math.NaN()}}, {Name: "\xff"}} {
		if written, err := Encode(value); err == nil {
			t.Errorf("wrote %s", written)
		}
	}
}

func TestASchemaSurvivesFormatting(t *testing.T) {
	marked := withSchema([]byte(cleanFloor), "floor.schema.json")
	source, problems := Decode("f.json", marked, new(floor))
	if problems != nil || source.schema() != "floor.schema.json" || !bytes.Equal(withSchema(marked, "other"), marked) {
		t.Fatalf("%v in %s", problems, marked)
	}
	if diff := cmp.Diff([]string{"$schema", "format", "name", "tiles", "prices"}, source.Keys()); diff != "" {
		t.Fatal(diff)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(cleanFloor))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Add([]byte(`/**/{"format":1,"tiles":[{"id":"\"","next":{"id":"]"},},null],"prices":{"":2,"":3}}//`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second floor
		if Read("f.json", data, &first, nil).Err() != nil {
			return
		}
		written, err := Encode(first)
		if err != nil {
			t.Fatal(err)
		}
		if problems := Read("f.json", written, &second, nil); problems != nil || !fields.Equal(first, second) {
			t.Fatalf("%s read back as %+v with %v", written, second, problems)
		}
		if problems := fields.Check(first); problems != nil {
			t.Fatalf("the reader passed what Check refuses: %v", problems)
		}
	})
}
