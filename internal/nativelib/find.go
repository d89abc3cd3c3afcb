package nativelib

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/internal/prereq"
)

// prefix is the folder that Install fills, with lib, include and licenses below it.
func (l Library) prefix() string {
	return filepath.Join(xdg.DataHome, "atelier", strings.ToLower(l.Name)+"-"+l.Version)
}

func (l Library) installed(file string) string { return filepath.Join(l.prefix(), "lib", file) }

// entry is the file that the program loads.
func (l Library) entry() string {
	if l.shim != nil {
		return l.shimFile()
	}
	return l.file
}

// candidates lists what to hand the dynamic loader, best first; the last is a bare name, for the system's own
// search. A file named in the library's variable is the only candidate, so that a wrong path is noticed.
func (l Library) candidates() []string {
	entry := l.entry()
	if chosen := os.Getenv(l.variable); chosen != "" {
		if info, err := os.Stat(chosen); err == nil && info.IsDir() {
			chosen = filepath.Join(chosen, entry)
		}
		return []string{chosen}
	}
	var paths, found []string
	if executable, err := os.Executable(); err == nil {
		for _, folder := range []string{".", "lib", "../lib"} {
			paths = append(paths, filepath.Join(filepath.Dir(executable), folder, l.subfolder, entry))
		}
	}
	for _, path := range append(paths, l.installed(entry)) {
		if exists(path) {
			found = append(found, path)
		}
	}
	return append(found, entry)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Override is the environment variable that leads a process with another home folder to the same library.
func (l Library) Override() (name, value string) { return l.variable, l.candidates()[0] }

// loaded holds the path of each library that this process has opened, by name.
var loaded = struct {
	sync.Mutex
	paths map[string]string
}{paths: map[string]string{}}

// Open checks the processor, then hands load each place that the library may be, until it accepts one. It returns
// that path, or a *prereq.Error. Only success is remembered, so the next call finds a library installed meanwhile.
func (l Library) Open(load func(path string) error) (path string, err error) {
	loaded.Lock()
	defer loaded.Unlock()
	if loaded.paths[l.Name] == "" {
		loaded.paths[l.Name], err = l.open(load)
	}
	return loaded.paths[l.Name], err
}

// Loaded is the path that Open accepted, or "".
func (l Library) Loaded() string {
	loaded.Lock()
	defer loaded.Unlock()
	return loaded.paths[l.Name]
}

func (l Library) open(load func(path string) error) (string, error) {
	if err := l.CheckMachine(); err != nil {
		return "", err
	}
	// The loader keeps its error message for the thread that failed.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var refusals []error
	for _, path := range l.candidates() {
		err := load(path)
		if err == nil {
			return path, nil
		}
		refusals = append(refusals, err)
	}
	remedy := `Run "atelier doctor --install".`
	if os.Getenv(l.variable) != "" {
		remedy = "Correct " + l.variable + `, or unset it and run "atelier doctor --install".`
	} else if exists(l.installed(l.entry())) {
		remedy = "Delete " + l.prefix() + ` and run "atelier doctor --install".`
	}
	return "", &prereq.Error{What: fmt.Sprintf("%s is not available: %v", l, errors.Join(refusals...)), Remedy: remedy}
}

// NoDriver is the error for a machine on which wgpu-native finds nothing to draw with.
func NoDriver(cause error) error {
	return &prereq.Error{
		What:   fmt.Sprintf("no graphics driver is available: %v", cause),
		Remedy: `Install a Vulkan driver. On Debian or Ubuntu, "sudo apt install libvulkan1 mesa-vulkan-drivers" includes one that needs no GPU.`,
	}
}
