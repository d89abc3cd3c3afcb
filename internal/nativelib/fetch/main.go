// Command fetch installs wgpu-native for the build scripts, which need it before atelier is built,
// and prints the folder that holds it.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/atelier/atelier/internal/nativelib"
)

func main() {
	if _, err := nativelib.Install(context.Background(), os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(3)
	}
	fmt.Println(nativelib.UserPrefix())
}
