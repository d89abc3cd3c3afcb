// Package soundproto is the messages between the engine and the two sound workers. The mixer reads the world's files,
// so it is confined; the speaker needs the system's sound server, so it is given nothing but samples.
package soundproto

import "github.com/atelier/atelier/play/state"

// Samples are 16-bit stereo, little-endian, at Rate frames a second.
const (
	Rate       = 48000
	FrameBytes = 4
	TickBytes  = FrameBytes * Rate / state.TicksPerSecond
)

// Mix asks the mixer for some ticks, and is answered by Mixed.
type Mix struct {
	// Folder holds the sounds. Another one, or Restart, ends every voice and has the files read again.
	Folder  string
	Restart bool
	Ticks   []state.Soundscape
	Volumes state.Volumes
}

// Mixed is the samples of a Mix.
type Mixed struct {
	Samples []byte
	// Problems names the sounds that failed for the first time, and Sounding says whether any has more to give.
	Problems []string
	Sounding bool
}

// Play gives the speaker samples to follow the last.
type Play struct{ Samples []byte }

// Trouble says why the speaker is about to end.
type Trouble struct{ Why string }
