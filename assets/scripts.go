package assets

import (
	"embed"
	"io/fs"
	"path"
	"slices"
)

//go:embed scripts
var scripts embed.FS

// Scripts holds the shipped scripts, at the paths that they have in a world's folder.
func Scripts() fs.FS { return scripts }

// Script is a shipped script.
type Script struct {
	Name, Summary string
	// Body is the kind of body that the script needs its object to have, or "" for any.
	Body string

	folder string
}

// Path returns where the script lies among the shipped ones. A behaviour has the same path in a world's folder.
func (s Script) Path() string { return path.Join("scripts", s.folder, s.Name+".ts") }

// Text returns the script's source.
func (s Script) Text() []byte {
	text, err := scripts.ReadFile(s.Path())
	if err != nil {
		panic(err)
	}
	return text
}

// BehaviourLibrary is the module that the ready-made behaviours import.
var BehaviourLibrary = Script{Name: "common", folder: "behaviours"}

// Behaviours lists the ready-made behaviours.
func Behaviours() []Script {
	const folder = "behaviours"
	return []Script{
		{"collectible", "Adds to a counter when it is touched", "trigger", folder},
		{"counter", "Acts when a counter reaches a number", "", folder},
		{"hazard", "Hurts what touches it", "trigger", folder},
		{"health", "Counts damage, and ends the game", "", folder},
		{"checkpoint", "Becomes where the traveler respawns", "trigger", folder},
		{"button", "Activates another object", "", folder},
		{"timer", "Counts down, and then acts", "", folder},
		{"spawner", "Makes copies of an object", "", folder},
		{"follower", "Moves towards the traveler", "kinematic", folder},
		{"goal", "Wins the game", "trigger", folder},
	}
}

// ScriptTemplates lists what a new script can start from, simplest first.
func ScriptTemplates() []Script {
	const folder = "templates"
	return []Script{
		{"blank", "Logs a line when play starts", "", folder},
		{"touch", "Scores when the traveler touches it", "trigger", folder},
		{"motion", "Turns a little every tick", "kinematic", folder},
		{"conversation", "Asks a question, with choices", "", folder},
		{"sequence", "Vanishes, waits and comes back", "", folder},
	}
}

// GeneratorLibrary is the module that the ready-made generators import.
var GeneratorLibrary = Script{Name: "common", folder: "generators"}

// Generators lists the ready-made generators. The last is a start for a new one.
func Generators() []Script {
	const folder = "generators"
	return []Script{
		{"tree", "An oak, a birch, a pine or a cypress", "", folder},
		{"bush", "A bush in flower", "", folder},
		{"rock", "A mossy boulder", "", folder},
		{"fence", "Pickets, rails or boards", "", folder},
		{"house", "A house with a door and stairs", "", folder},
		{"custom", "A tower, to make your own from", "", folder},
	}
}

// GeneratorsFor lists the files to copy into a world's folder for those of its scripts that are ready-made generators.
func GeneratorsFor(paths []string) (files []Script) {
	for _, generator := range Generators() {
		if slices.Contains(paths, generator.Path()) {
			files = append(files, generator)
		}
	}
	if files == nil {
		return nil
	}
	return append([]Script{GeneratorLibrary}, files...)
}

// Textures lists the ready-made texture scripts. The last is a start for a new one.
func Textures() []Script {
	const folder = "textures"
	return []Script{
		{"sign", "A painted sign", "", folder},
		{"tiles", "Glazed tiles", "", folder},
		{"custom", "Spots, to make your own from", "", folder},
	}
}
