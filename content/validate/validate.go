// Package validate checks and formats any file that people write, knowing its kind by its content.
package validate

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/surface"
)

// Kind is one authored format.
type Kind struct {
	Name string
	Type reflect.Type
	// marks are the names at the top of a file that tell this kind from the others.
	marks []string
	parse func(path string, data []byte) (*content, diag.Problems)
}

// content is a file that has been accepted.
type content struct {
	marshal func() ([]byte, error)
	// checkNeighbours finds the problems with the other files that this one names.
	checkNeighbours func(folder string) diag.Problems
}

// Kinds lists the authored formats. Each one listed here is validated, formatted and given a schema.
func Kinds() []Kind {
	return []Kind{
		newKind("world", []string{"places", "start"}, world.Parse, world.Marshal, checkWorld),
		newKind("recipe", []string{"nodes", "outputs"}, surface.ParseFile, (*surface.File).Marshal, checkRecipe),
		newKind("arrangement", []string{"objects", "surfaceGraphs", "origin", "about"}, arrangement.Parse, arrangement.Marshal, checkArrangement),
		newKind("drill", []string{"ticks", "world", "faults", "inputs"}, drillfile.Parse, drillfile.Marshal, checkDrill),
	}
}

func newKind[T any](
	name string, marks []string,
	parse func(path string, data []byte) (*T, diag.Problems),
	marshal func(*T) ([]byte, error),
	checkNeighbours func(value *T, folder string) diag.Problems,
) Kind {
	return Kind{name, reflect.TypeFor[T](), marks, func(path string, data []byte) (*content, diag.Problems) {
		value, problems := parse(path, data)
		return &content{
			func() ([]byte, error) { return marshal(value) },
			func(folder string) diag.Problems { return checkNeighbours(value, folder) },
		}, problems
	}}
}

// File is an authored file that has been read and accepted.
type File struct {
	Kind Kind
	Data []byte

	path    string
	source  *jsonfile.Source
	content *content
}

// Read reads a file of any kind, and nothing else. The file is nil unless the problems are all warnings.
func Read(path string) (*File, diag.Problems) {
	data, err := jsonfile.ReadFile(path)
	if err != nil {
		return nil, diag.From(err)
	}
	source, problems := jsonfile.Scan(path, data)
	if !source.Readable() {
		return nil, problems
	}
	kind, known := kindOf(path, source.Keys())
	if !known {
		return nil, source.Locate(diag.Problems{{
			Message: `this is not a file of Atelier's: a world has "places", a recipe "nodes", a drill "ticks" and an arrangement "objects"`,
		}})
	}
	content, problems := kind.parse(path, data)
	if problems.Err() != nil {
		return nil, problems
	}
	return &File{Kind: kind, Data: data, path: path, source: source, content: content}, problems
}

// kindOf weighs the evidence: each name that marks a kind, each near miss, and last the file's own name.
func kindOf(path string, keys []string) (best Kind, known bool) {
	const mostKeys, exact, near, named = 64, 4, 2, 1
	bestScore := 0
	for _, kind := range Kinds() {
		score := 0
		for _, key := range keys[:min(len(keys), mostKeys)] {
			if slices.Contains(kind.marks, key) {
				score += exact
			} else if slices.Contains(keys, "format") && key != "format" && key != "name" && diag.Suggest(key, kind.marks) != "" {
				score += near
			}
		}
		if strings.HasSuffix(strings.ToLower(path), "."+kind.Name+".json") {
			score += named
		}
		if score > bestScore {
			best, bestScore = kind, score
		}
	}
	return best, bestScore > 0
}

// CheckNeighbours finds the problems with the models, images, scripts and worlds that the file names.
func (f *File) CheckNeighbours() diag.Problems {
	var own, inScripts diag.Problems
	for _, problem := range f.content.checkNeighbours(realpath.Dir(f.path)) {
		if loader.IsScript(problem.File) {
			problem.File = filepath.Join(filepath.Dir(f.path), problem.File)
			inScripts = append(inScripts, problem)
		} else {
			own = append(own, problem)
		}
	}
	return append(f.source.Locate(own), inScripts...)
}

// Canonical returns the file in canonical form, with its comments.
func (f *File) Canonical() ([]byte, error) {
	data, err := f.content.marshal()
	if err != nil {
		return nil, err
	}
	return jsonfile.Reformat(f.source, data, f.Kind.Type)
}

func checkDrill(d *drillfile.Drill, folder string) diag.Problems {
	return d.CheckWorlds(folder, products.Effective)
}
