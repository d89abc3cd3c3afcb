package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// A world's sidecars lie in one hidden folder beside it. Each can be lost without harm to the world.
const (
	sidecarFolder  = ".atelier"
	historySuffix  = ".history"
	viewSuffix     = ".view"
	commentsSuffix = ".comments"
	replacedSuffix = ".replaced"
)

func sidecar(worldPath, suffix string) string {
	return filepath.Join(filepath.Dir(worldPath), sidecarFolder, filepath.Base(worldPath)+suffix)
}

// writeSidecar lets nobody read the file who cannot read the world. It follows no link,
// because a world's folder may have come from anyone.
func writeSidecar(worldPath, suffix string, data []byte) error {
	path := sidecar(worldPath, suffix)
	folder := filepath.Dir(path)
	if os.Mkdir(folder, 0o777) == nil {
		if err := atomicfile.Write(filepath.Join(folder, ".gitignore"), []byte("*\n")); err != nil {
			return err
		}
	}
	for _, name := range []string{folder, path} {
		if info, err := os.Lstat(name); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return fmt.Errorf("cannot write %s: it is a link or a device", name)
		}
	}
	if isLink(worldPath) {
		// The real file may be private by its folder.
		return atomicfile.WritePrivate(path, data)
	}
	return atomicfile.WriteLike(path, data, worldPath)
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// keepSidecar writes a sidecar, or removes it for nil.
func keepSidecar(worldPath, suffix string, data []byte) error {
	if data == nil {
		_ = os.Remove(sidecar(worldPath, suffix)) // Usually there is none; a stale one is harmless.
		return nil
	}
	return writeSidecar(worldPath, suffix, data)
}

// restrictSidecars takes from a world's sidecars any permission that the world has lost since they were written.
func restrictSidecars(worldPath string) {
	model, err := os.Stat(worldPath)
	if err != nil || isLink(filepath.Dir(sidecar(worldPath, ""))) {
		return
	}
	for _, suffix := range []string{historySuffix, viewSuffix, commentsSuffix, replacedSuffix} {
		path := sidecar(worldPath, suffix)
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
			if allowed := info.Mode().Perm() & (model.Mode().Perm() | 0o600); allowed != info.Mode().Perm() {
				_ = os.Chmod(path, allowed) // Another user's file is theirs to restrict.
			}
		}
	}
}

// readHistory returns w's stored history, or else an empty one and a warning that says why.
func readHistory(path string, w *world.World, stampOf func(*world.World) (string, error)) (*edit.History, diag.Problems) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return edit.NewHistory(w), nil
	}
	history, err := parseHistory(path, w, stampOf)
	if err != nil {
		message := "the undo history starts afresh, as the stored one cannot be used: " + diag.From(err)[0].Message
		return edit.NewHistory(w), diag.Problems{{File: path, Message: message, Warning: true}}
	}
	return history, nil
}

func parseHistory(path string, w *world.World, stampOf func(*world.World) (string, error)) (*edit.History, error) {
	data, err := readRegular(path)
	if err != nil {
		return nil, err
	}
	stamp, err := stampOf(w)
	if err != nil {
		return nil, err
	}
	return edit.ParseHistory(data, w, stamp)
}

// canonicalHash stamps a saved world's history, so that reformatting the file keeps it.
func canonicalHash(w *world.World) (string, error) {
	canonical, err := world.Marshal(w)
	return hashOf(canonical), err
}

// readRegular refuses a pipe or a device, which could keep a reader waiting for ever.
func readRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file")
	}
	return jsonfile.ReadFile(path)
}

type viewFile struct {
	Format int                       `json:"format"`
	Views  map[string]jsontext.Value `json:"views"`
}

// readViews returns the stored view state. What cannot be read is simply not remembered.
func readViews(path string) map[string]jsontext.Value {
	var file viewFile
	if data, err := readRegular(path); err != nil || json.Unmarshal(data, &file) != nil || file.Format != 1 {
		return nil
	}
	return file.Views
}

// View returns the JSON that SetView last stored under a key, now or when the world was last open, or nil.
func (d *Document) View(key string) []byte {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.views[key]
}

// SetView remembers view state, such as a camera or the positions of cards, beside the world and never
// in it. Anything but JSON, such as nil, forgets the key.
func (d *Document) SetView(key string, state []byte) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	views := make(map[string]jsontext.Value, len(d.views)+1)
	maps.Copy(views, d.views)
	if views[key] = state; !jsontext.Value(state).IsValid() {
		delete(views, key)
	}
	d.views = views
	d.note(viewsPending)
}

func (d *Document) writeViews(views map[string]jsontext.Value) error {
	data, err := marshalReadable(viewFile{Format: 1, Views: views})
	if err != nil {
		return err
	}
	if path := d.Path(); path != "" {
		return writeSidecar(path, viewSuffix, data)
	}
	return atomicfile.WritePrivate(d.session.file(sessionViews), data)
}
