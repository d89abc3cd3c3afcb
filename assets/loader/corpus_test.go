package loader

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/codec"
)

// expectations returns the corpus's table of models, each row by column name.
func expectations(t *testing.T) (folder string, rows []map[string]string) {
	t.Helper()
	corpus := os.Getenv("ATELIER_CORPUS")
	if corpus == "" {
		t.Skip("ATELIER_CORPUS is not set")
	}
	folder = filepath.Join(corpus, "gltf")
	text, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	table := csv.NewReader(strings.NewReader(string(text)))
	table.Comma = '\t'
	records, err := table.ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("%d rows, %v", len(records), err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return folder, rows
}

func TestPublicModelsMatchAnotherReader(t *testing.T) {
	folder, rows := expectations(t)
	SetDecoder(codec.Decode)
	for _, want := range rows {
		t.Run(want["path"], func(t *testing.T) {
			model, err := Inspect(filepath.Join(folder, want["path"]))
			if err != nil {
				t.Fatal(err)
			}
			// The other reader applies no morph weights.
			for i, part := range model.Model.Parts {
				model.Model.Parts[i].Mesh = part.Mesh.Morphed(make([]float32, len(part.Mesh.Targets)))
			}
			checkInfo(t, model.Info(), want)
			checkImport(t, model)
		})
	}
}

func checkInfo(t *testing.T, info Info, want map[string]string) {
	t.Helper()
	for column, got := range map[string]int{
		"triangles": info.Triangles, "materials": info.Materials, "skins": info.Skins, "max_joints": info.MaxJoints, "animations": info.Animations,
	} {
		if strconv.Itoa(got) != want[column] {
			t.Errorf("%s is %d, want %s", column, got, want[column])
		}
	}
	box := []string{want["min_x"], want["min_y"], want["min_z"], want["max_x"], want["max_y"], want["max_z"]}
	if skinned := want["skinned_rest_bbox"]; skinned != "-" {
		box = strings.Split(skinned, ",")
	}
	for i, got := range slices.Concat(info.Bounds.Min[:], info.Bounds.Max[:]) {
		if expected, err := strconv.ParseFloat(box[i], 64); err != nil || math.Abs(got-expected) > 1e-4 {
			t.Errorf("bound %d is %g, want %s", i, got, box[i])
		}
	}
}

func checkImport(t *testing.T, model *Candidate) {
	t.Helper()
	folder := t.TempDir()
	path, err := model.CopyInto(folder)
	if err != nil {
		t.Fatal(err)
	}
	if _, hash, err := New(folder).Model(path); err != nil || hash != model.Hash {
		t.Errorf("the copy at %s differs from the original: %v", path, err)
	}
}
