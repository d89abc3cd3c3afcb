// Package preferences stores Fyne's preferences, in Fyne's file and format, without Fyne's own saving.
//
// Fyne empties the file before it writes it, at each change and again at exit, and watches it meanwhile. Its watcher,
// or that of another editor, can then read the empty file, and logs "Preferences load error". Fyne sets up neither
// the saving nor the watcher for an application that has no ID when it is made.
package preferences

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"

	"fyne.io/fyne/v2"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/atomicfile"
)

// valueMap is the part of Fyne's preferences that gives access to all of their values.
type valueMap interface {
	ReadValues(func(map[string]any))
	WriteValues(func(map[string]any))
}

// Keep loads preferences from a folder, and saves each change there. Values must be strings, numbers or booleans.
func Keep(preferences fyne.Preferences, folder string) {
	path, values := filepath.Join(folder, "preferences.json"), preferences.(valueMap)
	known := read(path)
	values.WriteValues(func(into map[string]any) { maps.Copy(into, known) })
	preferences.AddChangeListener(func() {
		// Only what changed here is written over the file, which another editor may have changed too.
		stored := read(path)
		values.ReadValues(func(now map[string]any) {
			for key, value := range now {
				if !reflect.DeepEqual(value, known[key]) {
					stored[key] = value
				}
			}
			maps.DeleteFunc(stored, func(key string, _ any) bool { return known[key] != nil && now[key] == nil })
			known = maps.Clone(now)
		})
		if err := write(path, stored); err != nil {
			fyne.LogError("Cannot save the preferences", err)
		}
	})
}

// read returns no values for a missing or damaged file, which costs only the defaults coming back.
func read(path string) map[string]any {
	var values map[string]any
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &values) != nil || values == nil {
		return map[string]any{}
	}
	return values
}

func write(path string, values map[string]any) error {
	// A remembered folder whose name is not UTF-8 is forgotten, and must not take the other preferences with it.
	data, err := json.Marshal(values, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}
