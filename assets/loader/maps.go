package loader

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/world"
)

// Maps holds the paths of the images that go with a colour image. One that is not there is "".
type Maps struct{ Normal, Roughness, Occlusion string }

func (m Maps) paths() []string {
	return slices.DeleteFunc([]string{m.Normal, m.Roughness, m.Occlusion}, func(path string) bool { return path == "" })
}

// The words by which a file's name tells what it holds. A normal map marked DX has its green reversed, and is passed over.
var (
	colorWords     = []string{"base color", "base colour", "basecolor", "color", "colour", "col", "albedo", "diffuse", "diff"}
	normalWords    = []string{"normal gl", "nor gl", "normalgl", "normal", "nor", "nrm"}
	roughnessWords = []string{"roughness", "rough"}
	occlusionWords = []string{"ambient occlusion", "ambientocclusion", "occlusion", "ao"}
)

// Maps returns the maps beside an image, such as brick_normal.png for brick.png or brick_color.jpg.
func (l *Library) Maps(image string) Maps {
	if IsScript(world.FileOf(image)) {
		return Maps{}
	}
	return l.get(key{path: image}).maps
}

func findMaps(files fs.FS, image string) Maps {
	entries, _ := fs.ReadDir(files, path.Dir(image)) // An image in a folder that cannot be listed has no maps.
	set, _ := withoutWord(image, colorWords)
	find := func(words []string) string {
		for _, entry := range entries {
			name := path.Join(path.Dir(image), entry.Name())
			if rest, found := withoutWord(name, words); found && rest == set && name != image && IsImage(name) {
				return name
			}
		}
		return ""
	}
	return Maps{find(normalWords), find(roughnessWords), find(occlusionWords)}
}

// WithoutMaps returns those of some files that are not a map of an image among them.
func WithoutMaps(files []string) []string {
	set := func(image string, words []string) (string, bool) {
		rest, found := withoutWord(image, words)
		return path.Join(path.Dir(image), rest), found
	}
	coloured := map[string]bool{}
	for _, file := range files {
		if name, _ := set(file, colorWords); IsImage(file) {
			coloured[name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(image string) bool {
		return IsImage(image) && slices.ContainsFunc([][]string{normalWords, roughnessWords, occlusionWords}, func(words []string) bool {
			name, found := set(image, words)
			return found && coloured[name]
		})
	})
}

// withoutWord returns the words of a file's name, less the first of some that is among them.
func withoutWord(name string, words []string) (rest string, found bool) {
	stem := strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	rest = " " + strings.Join(strings.FieldsFunc(stem, func(r rune) bool { return strings.ContainsRune("_-. ", r) }), " ") + " "
	for _, word := range words {
		if at := strings.LastIndex(rest, " "+word+" "); at >= 0 {
			return rest[:at] + rest[at+len(word)+1:], true
		}
	}
	return rest, false
}

// imageDependencies lists an image, its maps, and the plainest names under which a map that it lacks could arrive.
func imageDependencies(image string, maps Maps) []string {
	names := append([]string{image}, maps.paths()...)
	for _, word := range []string{"_normal", "_roughness", "_ao"} {
		if name := strings.TrimSuffix(image, path.Ext(image)) + word + path.Ext(image); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
