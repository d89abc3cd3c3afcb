// Package nativelib finds and installs wgpu-native, which Atelier loads at run time.
package nativelib

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/internal/prereq"
)

// Version is the release of wgpu-native that the binding's struct layouts match.
const Version = "27.0.4.0"

const overrideVariable = "ATELIER_WGPU_LIB"

func fileName() string {
	if runtime.GOOS == "darwin" {
		return "libwgpu_native.dylib"
	}
	return "libwgpu_native.so"
}

// UserPrefix is the folder that Install fills by default, with lib and include below it.
func UserPrefix() string { return filepath.Join(xdg.DataHome, "atelier", "wgpu-native-"+Version) }

// Candidates lists what to hand the dynamic loader, best first; the last is a bare name, for the system's
// own search. A library named in ATELIER_WGPU_LIB is the only candidate, so that a wrong path is noticed.
func Candidates() []string {
	if chosen := os.Getenv(overrideVariable); chosen != "" {
		if info, err := os.Stat(chosen); err == nil && info.IsDir() {
			chosen = filepath.Join(chosen, fileName())
		}
		return []string{chosen}
	}
	var folders, found []string
	if executable, err := os.Executable(); err == nil {
		folders = append(folders, filepath.Dir(executable), filepath.Join(filepath.Dir(executable), "..", "lib"))
	}
	for _, folder := range append(folders, filepath.Join(UserPrefix(), "lib")) {
		path := filepath.Join(folder, fileName())
		if _, err := os.Stat(path); err == nil {
			found = append(found, path)
		}
	}
	return append(found, fileName())
}

// Missing is the error for a library that is absent, unloadable or of another version.
func Missing(cause error) error {
	remedy := `Run "atelier doctor --install", or set ` + overrideVariable + " to the path of " + fileName() + "."
	if os.Getenv(overrideVariable) != "" {
		remedy = "Correct " + overrideVariable + `, or unset it and run "atelier doctor --install".`
	}
	return &prereq.Error{What: fmt.Sprintf("wgpu-native %s is not available: %v", Version, cause), Remedy: remedy}
}

// NoDriver is the error for a machine on which the library finds nothing to draw with.
func NoDriver(cause error) error {
	return &prereq.Error{
		What:   fmt.Sprintf("no graphics driver is available: %v", cause),
		Remedy: `Install a Vulkan driver. On Debian or Ubuntu, "sudo apt install libvulkan1 mesa-vulkan-drivers" includes one that needs no GPU.`,
	}
}
