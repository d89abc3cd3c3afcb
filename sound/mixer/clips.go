package mixer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/atelier/atelier/sound/internal/decode"
	"github.com/atelier/atelier/sound/synth"
)

// A sound of up to longestKept frames, some 20 seconds, is kept once it has been heard through, while all of those have
// fewer than allKept. Any other streams from its file each time.
const longestKept, allKept = 1 << 20, 32 << 20

// retryTicks is how long a sound that has failed is left alone.
const retryTicks = 150

type clip struct {
	rate   int
	frames []decode.Frame
}

// clips opens sounds by their paths or presets' names.
type clips struct {
	files fs.FS
	kept  map[string]clip
	size  int
	// failed holds the tick of each sound's last failure, and problems says why for those that had not failed before.
	failed   map[string]int
	tick     int
	problems []string
}

func (c *clips) fail(source string, why error) {
	if _, known := c.failed[source]; !known {
		c.problems = append(c.problems, fmt.Sprintf("%s: %v", source, why))
	}
	c.failed[source] = c.tick
}

// open returns nil for a sound that cannot be played.
func (c *clips) open(source string) *decode.Stream {
	if since, failed := c.failed[source]; failed && c.tick-since < retryTicks {
		return nil
	}
	if _, known := c.kept[source]; !known {
		if samples := synth.Preset(source); samples != nil {
			frames := make([]decode.Frame, len(samples))
			for i, sample := range samples {
				frames[i] = decode.Frame{sample, sample}
			}
			c.kept[source] = clip{synth.Rate, frames}
		}
	}
	if whole, known := c.kept[source]; known {
		return &decode.Stream{Rate: whole.rate, Close: func() {}, Next: func() (frames []decode.Frame, err error) {
			if frames, whole.frames = whole.frames, nil; len(frames) == 0 {
				err = io.EOF
			}
			return frames, err
		}}
	}
	stream, err := decode.Open(c.files, source)
	if err != nil {
		c.fail(source, err)
		return nil
	}
	c.record(source, stream)
	return stream
}

// record keeps what a stream gives, if that turns out to be short.
func (c *clips) record(source string, stream *decode.Stream) {
	next, kept, long := stream.Next, c.kept, false
	var heard []decode.Frame
	stream.Next = func() ([]decode.Frame, error) {
		frames, err := next()
		switch _, known := kept[source]; {
		case err != nil && !errors.Is(err, io.EOF):
			c.fail(source, err)
		case err != nil && !long && len(heard) == 0:
			c.fail(source, errors.New("it holds no sound"))
		case long || known || len(heard) > longestKept || c.size+len(heard) > allKept:
			heard, long = nil, true
		case err != nil:
			kept[source], c.size = clip{stream.Rate, heard}, c.size+len(heard)
		default:
			heard = append(heard, frames...)
		}
		return frames, err
	}
}
