// Package nativelib describes the native libraries that Atelier uses, and finds and installs those that it loads
// at run time.
package nativelib

import (
	"io/fs"
	"runtime"
	"strings"
)

// Library is one row of the table below.
type Library struct {
	Name, Version string
	// Licence is an SPDX expression. The texts come with the library, or else from systemLicence.
	Licence       string
	systemLicence string

	// packages are its conda-forge packages, and release is its makers' download, for machines with no conda client.
	packages []string
	release  release
	// systemPackage is the Debian package to copy it from instead, for a library that has neither.
	systemPackage string
	// headers maps a path in a package to one below include, or to "".
	headers func(name string) string

	// file is the shared library, or an archive to link into the shim. It is empty for one that is linked into the program.
	file string
	// variable names the environment variable that overrides the search.
	variable string
	// subfolder keeps it apart from other builds of the same name, wherever it is bundled.
	subfolder string
	// platform is the only system that it runs on, if set, and extensions are what it needs of the processor.
	platform   string
	extensions []string
	// flags compile its shim, and the library itself when the release is source code.
	flags []string
	shim  fs.FS
}

const (
	wgpuVersion = "27.0.4.0"
	joltVersion = "5.5.0"
)

var (
	// WGPU draws. When it is loaded, wgpuGetVersion must give this version, which the binding's structs match.
	WGPU = Library{
		Name: "wgpu-native", Version: wgpuVersion,
		Licence: "MIT OR Apache-2.0", systemLicence: "/usr/share/common-licenses/Apache-2.0",
		packages: []string{"wgpu-native=" + wgpuVersion, "webgpu-headers"},
		release:  release{url: "https://github.com/gfx-rs/wgpu-native/releases/download/v" + wgpuVersion + "/wgpu-" + wgpuPlatform() + "-release.zip"},
		headers:  headersNamed("webgpu.h", "wgpu.h"),
		file:     sharedLibrary("wgpu_native"), variable: "ATELIER_WGPU_LIB",
	}

	// Jolt simulates 3D places, through a shim: see WithShim. When it is loaded, the shim must give the hash of
	// its sources, and Jolt must confirm its version and the options that it was built with.
	Jolt = Library{
		Name: "Jolt", Version: joltVersion,
		Licence:  "MIT",
		packages: []string{"jolt-physics=" + joltVersion},
		release: release{
			url:     "https://github.com/jrouwe/JoltPhysics/archive/refs/tags/v" + joltVersion + ".zip",
			sha256:  "4ab8853237bcb65b6162e2cf5001a05dc53d5128c2e8eedb5052b76e99de4617",
			sources: "JoltPhysics-" + joltVersion + "/Jolt",
			flags:   []string{"-DJPH_BUILD_SHARED_LIBRARY"},
		},
		headers: headersBelow("Jolt"),
		file:    sharedLibrary("Jolt"), variable: "ATELIER_JOLT_LIB", subfolder: "atelier-jolt-" + joltVersion,
		platform: "linux/amd64", extensions: []string{"AVX2", "BMI1", "POPCNT", "LZCNT", "F16C"},
		// The definitions must be those that the library was built with, or the process aborts.
		flags: strings.Fields(`-std=c++17 -O2 -fPIC -fno-rtti -fno-exceptions -ffp-contract=off -fvisibility=hidden -pthread
			-DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM
			-mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -mfpmath=sse -Wno-psabi`),
	}

	// Recast makes navigation meshes, through a shim. When it is loaded, the shim must give the hash of its sources.
	Recast = Library{
		Name: "Recast", Version: "1",
		Licence: "Zlib", systemLicence: "/usr/share/doc/librecast-dev/copyright",
		systemPackage: "librecast-dev",
		file:          "libRecast.so.1", variable: "ATELIER_RECAST_LIB", subfolder: "atelier-recast-1",
		flags: strings.Fields("-std=c++17 -O2 -fPIC -ffp-contract=off -fvisibility=hidden"),
	}

	// Draco decodes compressed models. It is linked into its shim, which must give the hash of its sources when it is loaded.
	Draco = Library{
		Name: "Draco", Version: "1",
		Licence: "Apache-2.0", systemLicence: "/usr/share/doc/libdraco-dev/copyright",
		systemPackage: "libdraco-dev",
		file:          "libdraco.a", variable: "ATELIER_DRACO_LIB", subfolder: "atelier-draco-1",
		flags: strings.Fields("-std=c++17 -O2 -fPIC -fvisibility=hidden -Wl,--exclude-libs,ALL"),
	}

	// Meshopt decodes compressed models and simplifies meshes. Its interface is C, so it needs no shim.
	Meshopt = Library{
		Name: "meshopt", Version: "0",
		Licence: "MIT", systemLicence: "/usr/share/doc/libmeshoptimizer-dev/copyright",
		systemPackage: "libmeshoptimizer-dev",
		file:          sharedLibrary("meshoptimizer"), variable: "ATELIER_MESHOPT_LIB", subfolder: "atelier-meshopt-0",
	}

	// STB decodes Ogg Vorbis. When it is loaded, it must have the decoder's functions.
	STB = Library{
		Name: "stb", Version: "0",
		Licence: "MIT OR Unlicense", systemLicence: "/usr/share/doc/libstb0/copyright",
		systemPackage: "libstb0",
		file:          "libstb.so.0", variable: "ATELIER_STB_LIB", subfolder: "atelier-stb-0",
	}

	// Chipmunk solves the contacts of 2D places. It is the system's libchipmunk-dev, linked into the program,
	// and its version is asserted when the binding is compiled.
	Chipmunk = Library{
		Name: "Chipmunk2D", Version: "7.0.3",
		Licence: "MIT", systemLicence: "/usr/share/doc/libchipmunk-dev/copyright",
	}
)

func (l Library) String() string { return l.Name + " " + l.Version }

func sharedLibrary(name string) string {
	if runtime.GOOS == "darwin" {
		return "lib" + name + ".dylib"
	}
	return "lib" + name + ".so"
}

func wgpuPlatform() string {
	return strings.NewReplacer("darwin", "macos", "amd64", "x86_64", "arm64", "aarch64").Replace(runtime.GOOS + "-" + runtime.GOARCH)
}
