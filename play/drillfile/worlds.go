package drillfile

import (
	"path/filepath"
	"strings"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Worlds is what a drill is played in.
type Worlds struct {
	// Versions is the first world, then what each edit makes of it.
	Versions []*world.World
	// Folder holds their assets.
	Folder string
	// File holds exactly the first world, if any file does.
	File string
}

// FolderExpander is an Expander that is told where the world's files are, so that it can run the generators.
type FolderExpander func(w *world.World, folder string) (effective *world.World, complete bool)

// CheckWorlds finds the problems with the worlds that a drill in a folder names, as problems of the drill's.
func (d *Drill) CheckWorlds(folder string, expand FolderExpander) diag.Problems {
	worlds, own, others := d.LoadWorlds(folder, expand)
	for _, problem := range others {
		if !problem.Warning {
			own.Addf("world", "%v", problem)
		}
	}
	return append(own, CheckModels(worlds.Versions, loader.New(worlds.Folder))...)
}

// CheckModels names each model of the drill's worlds that does not load, at the first world that uses it.
func CheckModels(worlds []*world.World, assets *loader.Library) (problems diag.Problems) {
	checked := map[world.AssetPath]bool{}
	for i, w := range worlds {
		field := "world"
		if i > 0 {
			field = at("edits", i-1)
		}
		for _, asset := range w.Assets() {
			if checked[asset] || !loader.IsModel(string(asset)) {
				continue
			}
			checked[asset] = true
			if _, _, err := assets.Model(string(asset)); err != nil {
				problems.Addf(field, "a model cannot be loaded: %v", err)
			}
		}
	}
	return problems
}

// LoadWorlds reads the drill's worlds. The drill's own problems have only paths; those of other files are located.
func (d *Drill) LoadWorlds(folder string, expand FolderExpander) (worlds Worlds, own, others diag.Problems) {
	load := func(field, name string) (*world.World, string) {
		path := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		data, err := jsonfile.ReadFile(path)
		if err != nil {
			own.Addf(field, "%v", err)
			return nil, ""
		}
		w, problems := world.Parse(path, data)
		others = append(others, problems...)
		return w, path
	}
	first, path := load("world", d.World)
	if first == nil {
		return worlds, own, others
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	inFolder := func(w *world.World) (*world.World, bool) { return expand(w, realpath.Dir(path)) }
	versions, problems := d.ApplyEdits(first, inFolder, func(field, name string) *world.World {
		w, _ := load(field, name)
		return w
	})
	return Worlds{Versions: versions, Folder: realpath.Dir(path), File: path}, append(own, problems...), others
}

// ApplyEdits returns the first world and the world after each edit, and checks the names that the drill uses. Load reports its own failures.
func (d *Drill) ApplyEdits(first *world.World, expand Expander, load func(field, name string) *world.World) ([]*world.World, diag.Problems) {
	worlds := []*world.World{first}
	var problems diag.Problems
	for i, change := range d.Edits {
		var op edit.Op
		if change.Patch != nil {
			op = change.Patch.patch.Op()
		} else if change.World == "" {
			op = edit.Replace(worlds[i])
		} else if w := load(at("edits", i, "world"), change.World); w != nil {
			op = edit.Replace(w)
		} else {
			return worlds, problems
		}
		next, err := edit.Apply(worlds[i], edit.New("", op))
		if err != nil {
			problems.Addf(at("edits", i), "the edit no longer fits the world: %v", diag.From(err)[0])
			return worlds, problems
		}
		worlds = append(worlds, next)
	}
	return worlds, d.checkNames(worlds, expand)
}
