package browser

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/world"
)

// A world's folder may be a whole home directory, so a scan has limits.
const (
	deepest     = 4
	mostEntries = 20000
)

// file is one version of a model, an image or a script in the world's folder.
type file struct {
	path           string
	size, modified int64
}

// listing is what a scan found. Scripts holds the generators and all that they might import.
type listing struct {
	folder                  string
	models, images, scripts []file
	generators              []string
}

// scan lists a folder's assets, and those that a world uses wherever in the folder they are. It compiles the
// scripts only if they differ from an earlier listing's.
func scan(folder string, w *world.World, earlier listing) listing {
	dir, found := loader.Dir(folder), listing{folder: folder}
	names := walk(dir)
	for _, used := range w.Assets() {
		names[string(used)] = true
	}
	for _, name := range loader.WithoutMaps(slices.Sorted(maps.Keys(names))) {
		info, err := dir.Stat(name)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		switch f := (file{name, info.Size(), info.ModTime().UnixNano()}); {
		case loader.IsModel(name):
			found.models = append(found.models, f)
		case loader.IsImage(name):
			found.images = append(found.images, f)
		default:
			found.scripts = append(found.scripts, f)
		}
	}
	if found.generators = earlier.generators; folder != earlier.folder || !slices.Equal(found.scripts, earlier.scripts) {
		library := loader.New(folder)
		found.generators = nil
		for _, script := range found.scripts {
			if scripting.Compile(library.Script(script.path)).Has(api.Generate) {
				found.generators = append(found.generators, script.path)
			}
		}
	}
	return found
}

// walk returns the names of the assets in a folder, looking in the nearest folders first. It takes scripts only from
// the folder that new ones go to, and follows no links to folders.
func walk(dir fs.FS) map[string]bool {
	names, seen := map[string]bool{}, 0
	for queue := []string{"."}; len(queue) > 0 && seen < mostEntries; queue = queue[1:] {
		entries, _ := fs.ReadDir(dir, queue[0]) // What cannot be read is left out.
		for _, entry := range entries[:min(len(entries), mostEntries-seen)] {
			switch name := path.Join(queue[0], entry.Name()); {
			case entry.Name()[0] == '.' || entry.Name() == "node_modules":
			case entry.IsDir():
				if strings.Count(name, "/") < deepest {
					queue = append(queue, name)
				}
			case loader.IsModel(name), loader.IsImage(name), loader.IsScript(name) && strings.HasPrefix(name, "scripts/") && !strings.HasSuffix(name, ".d.ts"):
				names[name] = true
			}
		}
		seen += len(entries)
	}
	return names
}

func (l listing) equal(other listing) bool {
	return l.folder == other.folder && slices.Equal(l.models, other.models) && slices.Equal(l.images, other.images) && slices.Equal(l.scripts, other.scripts)
}
