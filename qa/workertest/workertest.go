// Package workertest lets a test binary stand in for the executable whose workers an engine spawns.
package workertest

import (
	"fmt"
	"os"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/builder"
	"github.com/atelier/atelier/content/decoding"
	"github.com/atelier/atelier/simulation/simworker"
	"github.com/atelier/atelier/viewport/computeworker"
	"github.com/atelier/atelier/viewport/renderworker"
	"github.com/atelier/atelier/worker"
)

// RunIfWorker is the first call of TestMain. In a process that was spawned as a worker it never returns.
func RunIfWorker() {
	loader.SetDecoder(decoding.Decode)
	if len(os.Args) != 3 || os.Args[1] != worker.Subcommand {
		return
	}
	var err error
	switch worker.Kind(os.Args[2]) {
	case worker.Renderer:
		err = worker.Serve(renderworker.Main)
	case worker.Builder:
		err = worker.Serve(builder.Main)
	case worker.Decoder:
		err = worker.Serve(decoding.Main)
	case worker.Compute:
		err = worker.Serve(computeworker.Main)
	default:
		err = worker.Serve(simworker.Main)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "atelier:", err)
		os.Exit(1)
	}
	os.Exit(0)
}
