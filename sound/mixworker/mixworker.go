// Package mixworker is the main of the worker that mixes.
package mixworker

import (
	"github.com/atelier/atelier/sound/mixer"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/soundproto"
)

// CheckLibraries opens what the mixer needs, or returns a *prereq.Error.
func CheckLibraries() error { return mixer.LoadLibraries() }

// Main confines the process, then mixes until the engine hangs up.
func Main(link *worker.Link[soundproto.Mix, soundproto.Mixed]) error {
	_ = mixer.LoadLibraries() // Each sound that needs one says that it is missing.
	folders, err := worker.Confine()
	if err != nil {
		return err
	}
	m, folder := mixer.New(folders("")), ""
	for {
		request, err := link.Receive()
		if err != nil {
			return err
		}
		if request.Restart || request.Folder != folder {
			m.Close()
			m, folder = mixer.New(folders(request.Folder)), request.Folder
		}
		samples := make([]byte, 0, len(request.Ticks)*soundproto.TickBytes)
		for i := range request.Ticks {
			samples = m.Mix(samples, &request.Ticks[i], request.Volumes)
		}
		if err := link.Send(soundproto.Mixed{Samples: samples, Problems: m.TakeProblems(), Sounding: m.Sounding()}); err != nil {
			return err
		}
	}
}
