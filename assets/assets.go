// Package assets holds the worlds, recipes, arrangements and scripts that ship with Atelier, as bytes.
package assets

import "embed"

// Sample names the template that the editor opens when it is given no world.
const Sample = "garden"

//go:embed worlds/*.world.json
var worlds embed.FS

// Templates returns the names of the worlds that a new one can start from, simplest first.
func Templates() []string { return []string{"empty", "meadow", Sample, "keep"} }

// Template returns the text of a world file, which needs no other file beside it but those of GeneratorsFor.
func Template(name string) ([]byte, bool) {
	text, err := worlds.ReadFile("worlds/" + name + ".world.json")
	return text, err == nil
}
