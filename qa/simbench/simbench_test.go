package simbench

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var keep = flag.String("keep", "", "a folder to write the benchmark's worlds to")

func keepWorld(b *testing.B, name string, world []byte) {
	if *keep != "" {
		if err := os.WriteFile(filepath.Join(*keep, name+".world.json"), world, 0o644); err != nil {
			b.Fatal(err)
		}
	}
}

// town has crates around the spawn, some in the traveler's way.
func town(crates, standing int) []byte {
	var objects []string
	for i := range crates {
		objects = append(objects, fmt.Sprintf(`{"id": "crate-%d", "shape": "box", "body": "dynamic", "position": [%g, 0.5, %g], "rotation": [0, %d, 0]}`,
			i, float64(i%14)*2.5-13.75, float64(i/14)*2.5-16.25, i*37%90))
	}
	return place(objects, staticObjects(standing))
}

// staticObjects are the ground, and pillars on a grid away from the spawn.
func staticObjects(count int) []string {
	objects := []string{`{"id": "ground", "shape": "box", "position": [0, -0.5, 0], "scale": [900, 1, 900]}`}
	for i := range count - 1 {
		objects = append(objects, fmt.Sprintf(`{"id": "pillar-%d", "shape": %q, "position": [%d, 2, %d], "scale": [1, 4, 1]}`,
			i, []string{"box", "cylinder", "arch"}[i%3], i%120*3-180, i/120*3+22))
	}
	return objects
}

func place(props, standing []string) []byte {
	objects := slices.Concat(standing, props)
	return []byte(`{"format": 1, "places": [{"id": "town", "budget": "extended", "objects": [` + strings.Join(objects, ",\n") + `]}]}`)
}

func TestACheckpointsSizeFollowsWhatMovesAndNotWhatStands(t *testing.T) {
	size := func(crates, statics int) int {
		result, err := Measure(t.Context(), town(crates, statics), nil, 3)
		if err != nil || result.Objects != crates+statics {
			t.Fatalf("got %+v, %v", result, err)
		}
		return result.Bytes
	}
	if few, usual, many := size(200, 128), size(200, 1281), size(400, 128); usual != few || usual > 100_000 || many < few*3/2 {
		t.Errorf("%d bytes; %d with ten times the static objects; %d with twice the crates", few, usual, many)
	}
}

func BenchmarkCheckpoint(b *testing.B) {
	for _, statics := range []int{1281, 12810} {
		name, world := fmt.Sprintf("town-%d", 200+statics), town(200, statics)
		keepWorld(b, name, world)
		b.Run(name, func(b *testing.B) {
			result, err := Measure(b.Context(), world, nil, b.N)
			if err != nil {
				b.Fatal(err)
			}
			for unit, value := range map[string]float64{
				"tick-ms": result.TickMs, "capture-ms": result.CaptureMs, "seal-ms": result.SealMs,
				"restore-ms": result.RestoreMs, "load-ms": result.LoadMs, "bytes": float64(result.Bytes),
			} {
				b.ReportMetric(value, "p95-"+unit)
			}
		})
	}
}
