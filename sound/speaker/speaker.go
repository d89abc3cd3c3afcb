// Package speaker is the main of the worker that holds the sound device.
package speaker

import (
	"errors"
	"fmt"
	"sync"

	"github.com/gen2brain/malgo"

	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/soundproto"
)

// Main plays samples on the system's usual device, until the engine hangs up or the device is lost.
func Main(link *worker.Link[soundproto.Play, soundproto.Trouble]) error {
	var waiting queue
	ended := make(chan error, 2)
	lost := func(why error) { ended <- link.Send(soundproto.Trouble{Why: why.Error()}) }
	if err := openDevice(&waiting, sync.OnceFunc(func() { lost(errors.New("the sound device was lost")) })); err != nil {
		lost(fmt.Errorf("no sound device can be opened: %w", err))
	}
	go func() {
		for {
			play, err := link.Receive()
			if err != nil {
				ended <- err
				return
			}
			waiting.add(play.Samples)
		}
	}()
	return <-ended
}

// openDevice leaves the device open for as long as the process lasts.
func openDevice(waiting *queue, stopped func()) error {
	// Left to choose, the library would fall back on a device that plays nothing.
	backends := []malgo.Backend{malgo.BackendWasapi, malgo.BackendCoreaudio, malgo.BackendPulseaudio, malgo.BackendAlsa, malgo.BackendJack}
	context, err := malgo.InitContext(backends, malgo.ContextConfig{}, nil)
	if err != nil {
		return err
	}
	config := malgo.DefaultDeviceConfig(malgo.Playback)
	config.SampleRate, config.Playback.Format, config.Playback.Channels, config.Alsa.NoMMap = soundproto.Rate, malgo.FormatS16, 2, 1
	device, err := malgo.InitDevice(context.Context, config, malgo.DeviceCallbacks{Data: func(out, _ []byte, _ uint32) { waiting.take(out) }, Stop: stopped})
	if err != nil {
		return err
	}
	return device.Start()
}
