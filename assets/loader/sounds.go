package loader

import (
	"fmt"
	"path"
	"path/filepath"

	"github.com/atelier/atelier/assets/internal/assetfile"
	"github.com/atelier/atelier/assets/soundfile"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/world"
)

// IsSound reports whether a name is that of a WAV, Ogg or MP3 file.
func IsSound(name string) bool { return world.AssetKindOf(name) == world.SoundRef }

// CheckSound says why a sound cannot be played, as far as its header shows. The library keeps none of its samples.
func (l *Library) CheckSound(path string) error { return l.get(key{path, world.SoundRef}).err }

// ImportSound copies a sound into a world's folder, unless it is there, and returns its asset path.
func ImportSound(file, folder string) (string, error) {
	if inside, ok := within(folder, file); ok && New(folder).CheckSound(inside) == nil {
		return inside, nil
	}
	source, err := vicinityOf(file)
	if err != nil {
		return "", err
	}
	if err := soundfile.Check(source, source.name); err != nil {
		return "", fmt.Errorf("%s: %w", filepath.Base(file), err)
	}
	data, err := assetfile.Read(source, source.name, soundfile.MaxBytes)
	if err != nil {
		return "", err
	}
	return copyInto(folder, "sounds", []atomicfile.File{{Name: path.Base(source.name), Data: data}}, false)
}
