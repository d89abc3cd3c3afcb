// Package decode turns sound files into samples, a little at a time. Only a confined worker may use it.
package decode

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"math"

	"github.com/hajimehoshi/go-mp3"

	"github.com/atelier/atelier/assets/soundfile"
)

// Frame is one moment's left and right samples, from −1 to 1.
type Frame [2]float32

// Stream is a sound that is being decoded. It must be closed.
type Stream struct {
	Rate int
	// Next returns some frames, which last until the next call, or io.EOF.
	Next  func() ([]Frame, error)
	Close func()
}

// Open begins to decode a file.
func Open(files fs.FS, name string) (*Stream, error) {
	file, err := soundfile.Open(files, name)
	if err != nil {
		return nil, err
	}
	stream := &Stream{Rate: file.Rate, Close: func() { _ = file.Close() }} // It was only read.
	switch file.Format {
	case soundfile.Vorbis:
		err = openVorbis(file, stream)
	case soundfile.MP3:
		// Given a Seeker, the decoder would first read the whole file for its length.
		if file.Reader, err = mp3.NewDecoder(file.Reader); err == nil {
			file.Bits, stream.Next = 16, samplesOf(file)
		}
	default:
		stream.Next = samplesOf(file)
	}
	if err != nil {
		stream.Close()
		return nil, err
	}
	return stream, nil
}

// downmix keeps the first two channels on their sides, and puts any others in the middle.
func downmix(channels int, sample func(channel int) float32) Frame {
	frame := Frame{sample(0), sample(min(1, channels-1))}
	for channel := 2; channel < channels; channel++ {
		middle := sample(channel) / 2
		frame[0], frame[1] = frame[0]+middle, frame[1]+middle
	}
	for side, value := range frame {
		// One bad number in a file of floats must not silence the whole mix.
		if !(value > -16 && value < 16) {
			frame[side] = 0
		}
	}
	return frame
}

func samplesOf(file *soundfile.File) func() ([]Frame, error) {
	const atOnce = 1152
	var data []byte
	frames := make([]Frame, atOnce)
	return func() ([]Frame, error) {
		width := file.Bits / 8
		if data == nil {
			data = make([]byte, atOnce*width*file.Channels)
		}
		length, err := io.ReadFull(file, data)
		count := length / (width * file.Channels)
		if count == 0 && errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, io.EOF
		} else if count == 0 {
			return nil, err
		}
		for i := range count {
			frames[i] = downmix(file.Channels, func(channel int) float32 {
				return sampleOf(data[(i*file.Channels+channel)*width:][:width], file.Float)
			})
		}
		return frames[:count], nil
	}
}

func sampleOf(bytes []byte, float bool) float32 {
	switch {
	case float && len(bytes) == 4:
		return math.Float32frombits(binary.LittleEndian.Uint32(bytes))
	case float:
		return float32(math.Float64frombits(binary.LittleEndian.Uint64(bytes)))
	case len(bytes) == 1:
		return float32(bytes[0])/128 - 1
	}
	var bits uint32
	for _, b := range bytes {
		bits = bits>>8 | uint32(b)<<24
	}
	return float32(int32(bits)) / (1 << 31)
}
