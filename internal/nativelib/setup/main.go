// Command setup installs the native libraries for the build scripts, which need them before atelier is built.
// It runs in the root of the repository.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/nativelib"
)

var (
	libraries = flag.String("libraries", "", "also copy the libraries below this `folder`")
	licences  = flag.String("licences", "", "also copy their licences below this `folder`")
)

func main() {
	flag.Parse()
	for _, library := range []nativelib.Library{
		nativelib.WGPU,
		nativelib.Jolt.WithShim(os.DirFS("simulation/physics/shim")),
		nativelib.Recast.WithShim(os.DirFS("simulation/navigation/recast/shim")),
		nativelib.Draco.WithShim(os.DirFS("assets/codec/shim")),
		nativelib.Meshopt,
		nativelib.STB,
		nativelib.Chipmunk,
	} {
		if err := library.CheckPlatform(); err != nil {
			fmt.Fprintln(os.Stderr, err) // The program is of use without it.
		} else if err := setUp(library); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(3)
		}
	}
}

func copyInto(folder string, read func() (map[string][]byte, error)) error {
	found, err := read()
	if err != nil {
		return err
	}
	var files []atomicfile.File
	for name, data := range found {
		files = append(files, atomicfile.File{Name: name, Data: data})
	}
	return atomicfile.WriteAll(folder, files)
}

func setUp(library nativelib.Library) error {
	err := library.Install(context.Background(), os.Stderr)
	if err == nil && *libraries != "" {
		err = copyInto(*libraries, library.Files)
	}
	if err == nil && *licences != "" {
		err = copyInto(*licences, library.Licences)
	}
	return err
}
