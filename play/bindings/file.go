package bindings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/atomicfile"
)

const format = 1

type file struct {
	Format int `json:"format"`
	Settings
}

// Path returns where the user's settings are kept.
func Path() string { return filepath.Join(xdg.ConfigHome, "atelier", "controls.json") }

// Load reads settings. A missing file gives the defaults, and so does one that cannot be read, with an error.
func Load(path string) (Settings, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Default(), nil
	} else if err != nil {
		return Default(), err
	}
	settings, err := parse(data)
	if err != nil {
		return Default(), fmt.Errorf("%s: %w", path, err)
	}
	return settings, nil
}

func parse(data []byte) (Settings, error) {
	read := file{Settings: Default()}
	err := json.Unmarshal(data, &read, json.RejectUnknownMembers(true))
	switch {
	case read.Format > format || err == nil && read.Format != format:
		return Settings{}, fmt.Errorf("format %d is unknown; this build reads format %d", read.Format, format)
	case err != nil:
		return Settings{}, err
	case read.Sensitivity < MinSensitivity || read.Sensitivity > MaxSensitivity:
		return Settings{}, fmt.Errorf("sensitivity: %g is not from %g to %g", read.Sensitivity, MinSensitivity, MaxSensitivity)
	}
	// A control that this build lacks is kept, for the build that has it.
	for name, binding := range read.Changed {
		if at := slices.IndexFunc(binding.Keys[:], Reserved); at >= 0 {
			return Settings{}, fmt.Errorf("bindings.%s: the key %s cannot be bound", name, binding.Keys[at])
		}
		if button := binding.Button; button == Start || button != "" && !slices.Contains(Buttons, button) {
			return Settings{}, fmt.Errorf("bindings.%s: %q is not a button that can be bound", name, button)
		}
	}
	return read.Settings, nil
}

// Save writes settings. A file that Load refuses is first moved aside, and kept names where it went.
func Save(path string, settings Settings) (kept string, err error) {
	data, err := json.Marshal(file{format, settings}, json.Deterministic(true), jsontext.WithIndent("  "))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	if _, refused := Load(path); refused != nil {
		if kept, err = moveAside(path); err != nil {
			return "", err
		}
	}
	return kept, atomicfile.Write(path, append(data, '\n'))
}

func moveAside(path string) (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.unreadable-%d", path, n)
		if _, err := os.Lstat(aside); err != nil {
			return aside, os.Rename(path, aside)
		}
	}
}
