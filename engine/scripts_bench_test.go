package engine_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/world/store"
)

// BenchmarkScriptSaveToTick times from writing a script's file, during Play in real time, to seeing a tick of the new code.
func BenchmarkScriptSaveToTick(b *testing.B) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	folder, e := b.TempDir(), engine.New(engine.Options{NoGraphics: true, Store: store.New(b.TempDir())})
	defer e.Close()
	save := func(version int) {
		check(atomicfile.Write(filepath.Join(folder, "a.ts"), fmt.Appendf(nil, `export function update(api: any) { api.status("%d") }`, version)))
	}
	await := func(version int) {
		_, err := e.Await(b.Context(), func(s *engine.State) bool {
			return s.Play.State != nil && s.Play.State.Story.Status == fmt.Sprint(version)
		})
		check(err)
	}
	path := filepath.Join(folder, "a.world.json")
	save(0)
	check(atomicfile.Write(path, []byte(`{"format": 1, "places": [{"id": "a", "terrain": {}, "objects": [{"id": "a", "script": {"file": "a.ts"}}]}]}`)))
	check(e.Document.Open(b.Context(), path))
	check(e.Play.Start(play.Options{}))
	await(0)
	var samples []time.Duration
	for version := 1; b.Loop(); version++ {
		// Saves fall all over the tick's period.
		time.Sleep(time.Duration(200+version*7%33) * time.Millisecond)
		save(version)
		saved := time.Now()
		await(version)
		samples = append(samples, time.Since(saved))
	}
	reportP95(b, "save-to-tick", samples)
}
