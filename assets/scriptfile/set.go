package scriptfile

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"

	"github.com/atelier/atelier/world"
)

// Set is scripts by their paths. It is never changed.
type Set map[string]*Source

// Gather returns some scripts, with all those that they mention.
func Gather(paths []string, read func(path string) *Source) Set {
	set := Set{}
	for paths = slices.Clone(paths); len(paths) > 0; paths = paths[1:] {
		if set[paths[0]] != nil {
			continue
		}
		source := read(paths[0])
		set[paths[0]] = source
		for _, mention := range source.Mentions {
			if Is(mention) {
				paths = append(paths, mention)
			}
		}
	}
	return set
}

// Script returns one of the scripts, or a source that says it is missing.
func (s Set) Script(path string) *Source {
	if source := s[path]; source != nil {
		return source
	}
	return &Source{Path: path}
}

// Models lists the models and images that the scripts mention, sorted.
func (s Set) Models() (paths []string) {
	for _, source := range s {
		paths = append(paths, source.Mentions...)
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), Is)
}

// Texts returns the text of each file of the scripts.
func (s Set) Texts() map[string]string {
	texts := map[string]string{}
	for _, source := range s {
		maps.Copy(texts, source.Files)
	}
	return texts
}

// quotedPath matches a string that may be a path from the world's folder. An import's begins with a dot.
var quotedPath = regexp.MustCompile("[\"'`]([^\"'`\\\\$\\n.][^\"'`\\\\$\\n]{0,999}\\.\\w{2,4})[\"'`]")

// quotedTexture matches a string that may be a script's path with values for its props. One that is computed ends at its $.
var quotedTexture = regexp.MustCompile("[\"'`]([^\"'`\\\\$\\n.?][^\"'`\\\\$\\n?]{0,999}\\?[^\"`\\\\$\\n]{0,999}?)(\\$|[\"'`](?:[^\\w]|$))")

func mentions(files map[string]string) (paths, variants []string) {
	for _, text := range files {
		for _, match := range quotedTexture.FindAllStringSubmatch(text, -1) {
			if texture, drawn := world.ParseTexture(match[1]); drawn && fs.ValidPath(texture.File) {
				if paths = append(paths, texture.File); match[2] != "$" {
					variants = append(variants, match[1])
				}
			}
		}
		for _, match := range quotedPath.FindAllStringSubmatch(text, -1) {
			if kind := world.AssetKindOf(match[1]); kind != "" && fs.ValidPath(match[1]) && world.FileOf(match[1]) == match[1] {
				paths = append(paths, match[1])
			}
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	slices.Sort(variants)
	variants = slices.Compact(variants)
	return paths[:min(len(paths), maxMentions)], variants[:min(len(variants), maxMentions)]
}

const maxMentions = 4096
