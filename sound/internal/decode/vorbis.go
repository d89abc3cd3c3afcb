package decode

import (
	"errors"
	"fmt"
	"io"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/atelier/atelier/assets/soundfile"
	"github.com/atelier/atelier/internal/nativelib"
)

// A decoder gets all of its memory at once, and touches what it needs. Its headers may hold a cover's picture.
const vorbisMemory, longestHeaders = 32 << 20, 16 << 20

type vorbisMemoryBlock struct {
	start *byte
	size  int32
}

var (
	vorbisOpen   func(data *byte, size int32, used, failure *int32, memory *vorbisMemoryBlock) uintptr
	vorbisDecode func(decoder uintptr, data *byte, size int32, channels *int32, samples ***float32, count *int32) int32
)

// LoadVorbis opens the library that decodes Ogg Vorbis, once, or returns a *prereq.Error.
func LoadVorbis() error {
	_, err := nativelib.STB.Open(func(path string) error {
		return nativelib.Bind(path, map[string]any{"stb_vorbis_open_pushdata": &vorbisOpen, "stb_vorbis_decode_frame_pushdata": &vorbisDecode})
	})
	return err
}

type vorbis struct {
	file    io.Reader
	decoder uintptr
	unread  []byte
	frames  []Frame
}

// more doubles what has been read ahead.
func (v *vorbis) more() error {
	const least = 1 << 14
	if len(v.unread) > longestHeaders {
		return errors.New("it is damaged, or its tags are too large")
	}
	grown := make([]byte, 2*len(v.unread)+least)
	kept := copy(grown, v.unread)
	length, err := io.ReadAtLeast(v.file, grown[kept:], 1)
	v.unread = grown[:kept+length]
	return err
}

func openVorbis(file *soundfile.File, stream *Stream) error {
	const needsMoreData = 1
	if err := LoadVorbis(); err != nil {
		return err
	}
	memory, err := unix.Mmap(-1, 0, vorbisMemory, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return err
	}
	v, closeFile := &vorbis{file: file}, stream.Close
	stream.Next, stream.Close = v.next, func() {
		closeFile()
		_ = unix.Munmap(memory) // It fails only for memory that is not mapped.
	}
	for {
		if err := v.more(); errors.Is(err, io.EOF) {
			return errors.New("it is cut short")
		} else if err != nil {
			return err
		}
		var used, failure int32
		if v.decoder = vorbisOpen(&v.unread[0], int32(len(v.unread)), &used, &failure, &vorbisMemoryBlock{&memory[0], vorbisMemory}); v.decoder != 0 {
			v.unread = v.unread[used:]
			return nil
		} else if failure != needsMoreData {
			return fmt.Errorf("it is damaged (Vorbis error %d)", failure)
		}
	}
}

func (v *vorbis) next() ([]Frame, error) {
	for {
		var used, channels, count int32
		var samples **float32
		if len(v.unread) > 0 {
			used = vorbisDecode(v.decoder, &v.unread[0], int32(len(v.unread)), &channels, &samples, &count)
		}
		if v.unread, v.frames = v.unread[used:], v.frames[:0]; count > 0 {
			each := unsafe.Slice(samples, channels)
			for i := range count {
				v.frames = append(v.frames, downmix(int(channels), func(channel int) float32 {
					// With more than two channels, Vorbis has the middle one second.
					if channels > 2 && channels != 4 && (channel == 1 || channel == 2) {
						channel = 3 - channel
					}
					return unsafe.Slice(each[channel], count)[i]
				}))
			}
			return v.frames, nil
		}
		if used > 0 {
			continue
		}
		if err := v.more(); err != nil {
			return nil, err
		}
	}
}
