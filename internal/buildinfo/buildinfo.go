// Package buildinfo says which release of Atelier is running.
package buildinfo

import "runtime/debug"

// version is set by the Makefile at link time.
var version string

// Version returns the release's name: the Makefile's, else the module's, else "devel".
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
