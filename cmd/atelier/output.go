package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/world"
)

// inputs adds one group of a command's inputs to its guard.
type inputs func(*output.Guard)

// outputFile is a file that a command may write.
type outputFile struct {
	path  string
	guard output.Guard
}

// claimOutput refuses, before the time is spent, a file that cannot be written, is authored, or is among
// the inputs. For "", which stands for a flag that was left out, it returns nil.
func claimOutput(path string, all ...inputs) (*outputFile, error) {
	if path == "" {
		return nil, nil
	}
	file := &outputFile{path: path}
	// Listing the inputs can mean reading every model, and a new file replaces none of them.
	if _, err := os.Stat(path); err == nil {
		for _, protect := range all {
			protect(&file.guard)
		}
	}
	return file, file.guard.Check(path)
}

func (f *outputFile) write(data []byte) error { return f.guard.Write(f.path, data) }

func fileInputs(paths ...string) inputs {
	return func(guard *output.Guard) { guard.Protect(paths...) }
}

// assetInputs is the files of every place's models and images, whether or not they load.
func assetInputs(w *world.World, assets *loader.Library) inputs {
	return func(guard *output.Guard) {
		for _, asset := range w.Assets() {
			guard.ProtectIn(assets.Folder(), assets.Dependencies(string(asset))...)
		}
	}
}

func worldInputs(path string) inputs {
	return func(guard *output.Guard) {
		guard.Protect(path)
		if w, _ := world.Load(path); w != nil {
			assetInputs(w, loader.New(realpath.Dir(path)))(guard)
		}
	}
}

// drillInputs goes as far as each drill can be read: its run reports what is wrong with it.
func drillInputs(paths []string) inputs {
	return func(guard *output.Guard) {
		guard.Protect(paths...)
		for _, path := range paths {
			data, _ := jsonfile.ReadFile(path)
			d, _ := drillfile.Parse(path, data)
			if d == nil {
				continue
			}
			// Only the files matter here, so nothing is expanded.
			worlds, _, _ := d.LoadWorlds(realpath.Dir(path), func(w *world.World, _ string) (*world.World, bool) { return w, false })
			assets := loader.New(worlds.Folder)
			for _, w := range worlds.Versions {
				assetInputs(w, assets)(guard)
			}
		}
	}
}

func (r *usedRecipe) inputs(guard *output.Guard) {
	guard.ProtectIn(r.assets.Folder(), r.Images()...)
}

// storeInputs is every file in a relay's store, except invitations that were written there.
func storeInputs(folder string) inputs {
	return func(guard *output.Guard) {
		const longestInvitations = 1 << 20
		files := os.DirFS(folder)
		_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error { // A store that is missing holds nothing.
			if filepath.Dir(name) == "." {
				if text, err := bounded.ReadFile(files, name, longestInvitations); err == nil && bytes.Contains(text, []byte(" traveler ")) {
					return nil
				}
			}
			guard.ProtectIn(folder, name)
			return nil
		})
	}
}
