// Command setup installs the native libraries for the build scripts, which need them before atelier is built.
// It runs in the root of the repository.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"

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

func setUp(library nativelib.Library) error {
	err := library.Install(context.Background(), os.Stderr)
	if err == nil && *libraries != "" {
		err = library.Bundle(*libraries)
	}
	if err == nil && *licences != "" {
		err = library.BundleLicences(*licences)
	}
	return err
}
