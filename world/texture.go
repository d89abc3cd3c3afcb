package world

import (
	"maps"
	"slices"
	"strings"
)

// Texture is an image that a script draws. Wherever an image is named, it is written as the script's path and the
// values of any of its props: "scripts/sign.ts?text=Inn&size=40". Each such name is one variant of the script.
type Texture struct {
	File string
	// Props holds each value as text, which the kind of the script's prop gives its meaning.
	Props map[string]string
}

// The escapes keep a value from ending early, and from being cleaned as a path is. Any other % stands for itself.
var (
	escapeProp   = strings.NewReplacer("%", "%25", "&", "%26", "=", "%3D", "/", "%2F", `\`, "%5C", ":", "%3A", "\n", "%0A")
	unescapeProp = strings.NewReplacer("%25", "%", "%26", "&", "%3D", "=", "%2F", "/", "%5C", `\`, "%3A", ":", "%0A", "\n", "%20", " ", "%23", "#")
)

// ParseTexture reads the name of an image, and reports whether a script draws it.
func ParseTexture(image string) (Texture, bool) {
	file, query, _ := strings.Cut(image, "?")
	if AssetKindOf(file) != ScriptRef {
		return Texture{}, false
	}
	t := Texture{File: file, Props: map[string]string{}}
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(pair, "="); name != "" {
			t.Props[unescapeProp.Replace(name)] = unescapeProp.Replace(value)
		}
	}
	return t, true
}

// String returns the texture's name as an image, with its props in order.
func (t Texture) String() string {
	name, separator := t.File, "?"
	for _, prop := range slices.Sorted(maps.Keys(t.Props)) {
		name, separator = name+separator+escapeProp.Replace(prop)+"="+escapeProp.Replace(t.Props[prop]), "&"
	}
	return name
}

// FileOf returns the file that an asset's name refers to, which for a texture is its script.
func FileOf(name string) string {
	if t, drawn := ParseTexture(name); drawn {
		return t.File
	}
	return name
}

// Relocated returns an asset's name with another file, and any props that it had.
func Relocated(name, file string) string { return file + name[len(FileOf(name)):] }

// Textures lists the names of the world's images that scripts draw, sorted.
func (w *World) Textures() []string {
	names := slices.DeleteFunc(append(w.named(ImageRef), w.recipeImages()...), func(name string) bool { return AssetKindOf(FileOf(name)) != ScriptRef })
	slices.Sort(names)
	return slices.Compact(names)
}
