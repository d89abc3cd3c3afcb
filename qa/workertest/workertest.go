// Package workertest lets a test binary stand in for the executable whose workers an engine spawns.
package workertest

import (
	"errors"
	"fmt"
	"os"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/builder"
	"github.com/atelier/atelier/content/decoding"
	"github.com/atelier/atelier/simulation/simworker"
	"github.com/atelier/atelier/sound/mixworker"
	"github.com/atelier/atelier/viewport/computeworker"
	"github.com/atelier/atelier/viewport/renderworker"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/soundproto"
)

// SoundFile names the environment variable with a file that takes the speaker's samples. Without it there is no device.
const SoundFile = "ATELIER_TEST_SOUND_FILE"

// speaker keeps tests from sounding on the machine's own device.
func speaker(link *worker.Link[soundproto.Play, soundproto.Trouble]) error {
	file, err := os.OpenFile(os.Getenv(SoundFile), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return link.Send(soundproto.Trouble{Why: "there is no device"})
	}
	for err == nil {
		var play soundproto.Play
		if play, err = link.Receive(); err == nil {
			_, err = file.Write(play.Samples)
		}
	}
	return errors.Join(err, file.Close())
}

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
	case worker.Mixer:
		err = worker.Serve(mixworker.Main)
	case worker.Speaker:
		err = worker.Serve(speaker)
	default:
		err = worker.Serve(simworker.Main)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "atelier:", err)
		os.Exit(1)
	}
	os.Exit(0)
}
