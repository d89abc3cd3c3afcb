package loader

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/world"
)

// IsScript reports whether a name is that of a TypeScript or JavaScript file.
func IsScript(name string) bool { return scriptfile.Is(name) }

// Script returns a script's text with that of its imports. One that is missing or broken has a Source too.
func (l *Library) Script(path string) *scriptfile.Source {
	return l.get(key{path, world.ScriptRef}).script
}

// Scripts returns every script that a play of the world could run.
func (l *Library) Scripts(w *world.World) scriptfile.Set {
	return scriptfile.Gather(w.Scripts(), l.Script)
}

// Draft replaces the text that the library reads in place of script files, and returns the assets that this changes.
// A draft lasts until its file is forgotten.
func (l *Library) Draft(texts map[string]string) (changed []string) {
	l.mutex.Lock()
	old := l.drafts
	l.drafts = maps.Clone(texts)
	l.mutex.Unlock()
	for _, file := range slices.Concat(slices.Sorted(maps.Keys(old)), slices.Sorted(maps.Keys(texts))) {
		before, had := old[file]
		if after, has := texts[file]; had != has || before != after {
			changed = append(append(changed, file), l.drop(file)...)
		}
	}
	return changed
}

// withMentions lists something of a script, and of each model and script that it may spawn.
func (l *Library) withMentions(path string, ofScript func(*scriptfile.Source) []string, ofModel func(string) []string) []string {
	scripts := scriptfile.Gather([]string{path}, l.Script)
	var names []string
	for _, source := range scripts {
		names = append(names, ofScript(source)...)
	}
	for _, model := range scripts.Models() {
		names = append(names, ofModel(model)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// scriptCopier copies a script to the same path where it can, since scripts name files by their paths. Otherwise the
// script and its imports get a folder of their own.
func scriptCopier(folder, asset string) (func(to string) (string, error), error) {
	assets := New(folder)
	source := assets.Script(asset)
	if why := source.Unreadable[asset]; why != "" {
		return nil, fmt.Errorf("%s: %s", asset, why)
	}
	var own, mentioned []atomicfile.File
	for _, name := range assets.Files(asset) {
		data, err := bounded.ReadFile(assets.dir, name, 1<<30)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		switch _, imported := source.Files[name]; {
		case name == asset:
			own = slices.Insert(own, 0, atomicfile.File{Name: name, Data: data})
		case imported:
			own = append(own, atomicfile.File{Name: name, Data: data})
		default:
			mentioned = append(mentioned, atomicfile.File{Name: name, Data: data})
		}
	}
	return func(to string) (string, error) {
		if all := slices.Concat(own, mentioned); output.Fits(to, all) {
			return asset, new(output.Guard).WriteAll(to, all)
		}
		if !output.Fits(to, mentioned) {
			return "", fmt.Errorf("%s names models or scripts by paths at which %s has other files: rename those first", asset, to)
		}
		copied, err := copyInto(to, "scripts", own, true)
		return copied, cmp.Or(err, new(output.Guard).WriteAll(to, mentioned))
	}, nil
}
