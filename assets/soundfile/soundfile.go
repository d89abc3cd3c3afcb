// Package soundfile reads the headers of WAV, Ogg Vorbis and MP3 files. It decodes nothing, so the editor may call it.
package soundfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/atelier/atelier/assets/internal/assetfile"
)

// The limits of a sound.
const (
	MaxBytes    = 1 << 30
	MaxChannels = 8
	LowestRate  = 4000
	HighestRate = 384000
)

// Format is how a file is encoded. It goes by the content, whatever the name says.
type Format uint8

// The formats.
const (
	WAV Format = iota
	Vorbis
	MP3
)

// File is an open sound, which must be closed. It reads from the first sample of a WAV, the first frame of an MP3,
// or the start of an Ogg.
type File struct {
	io.Reader
	io.Closer
	Format         Format
	Rate, Channels int
	// Bits and Float describe a WAV's samples.
	Bits  int
	Float bool
}

// Open reads a sound's header. Its errors give the cause alone.
func Open(files fs.FS, name string) (*File, error) {
	info, err := fs.Stat(files, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fs.ErrNotExist
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > MaxBytes:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", MaxBytes>>20)
	}
	opened, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	file := &File{Closer: opened}
	if err = file.readHeader(bufio.NewReaderSize(opened, 1<<15)); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it is cut short")
	}
	if err == nil && (file.Channels < 1 || file.Channels > MaxChannels || file.Rate < LowestRate || file.Rate > HighestRate) {
		err = fmt.Errorf("it has %d channels at %d Hz; the limits are 1 to %d channels and %d to %d Hz", file.Channels, file.Rate, MaxChannels, LowestRate, HighestRate)
	}
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return file, nil
}

// Check is Open for a sound that is not to be played now.
func Check(files fs.FS, name string) error {
	file, err := Open(files, name)
	if err != nil {
		return err
	}
	return file.Close()
}

func (f *File) readHeader(in *bufio.Reader) error {
	f.Reader = in
	start, _ := in.Peek(64) // A short file is found out below.
	switch {
	case len(start) == 0:
		return errors.New("it is empty")
	case bytes.HasPrefix(start, []byte("RIFF")):
		return f.readWAV(in)
	case bytes.HasPrefix(start, []byte("OggS")):
		return f.readOgg(in)
	case bytes.HasPrefix(start, []byte("ID3")) || start[0] == 0xff:
		return f.readMP3(in)
	}
	if err := assetfile.CheckPointer(start); err != nil {
		return err
	}
	return errors.New("it is not a WAV, Ogg Vorbis or MP3 file")
}

// readWAV follows the extensible form to its real encoding, as audio editors write it for 24 and 32 bits.
func (f *File) readWAV(in *bufio.Reader) error {
	const pcm, float, extensible = 1, 3, 0xfffe
	little := binary.LittleEndian
	if _, err := in.Discard(12); err != nil {
		return err
	}
	for {
		var chunk struct {
			Name [4]byte
			Size uint32
		}
		if err := binary.Read(in, little, &chunk); err != nil {
			return err
		}
		switch body, _ := in.Peek(26); {
		case string(chunk.Name[:]) == "data" && f.Bits == 0:
			return errors.New("its samples come before their format")
		case string(chunk.Name[:]) == "data":
			// A recorder that was cut off leaves the size at 0.
			if chunk.Size > 0 {
				f.Reader = io.LimitReader(in, int64(chunk.Size))
			}
			return nil
		case string(chunk.Name[:]) == "fmt " && len(body) >= 16:
			encoding := little.Uint16(body)
			if encoding == extensible && len(body) == 26 {
				encoding = little.Uint16(body[24:])
			}
			f.Channels, f.Rate, f.Bits, f.Float = int(little.Uint16(body[2:])), int(little.Uint32(body[4:])), int(little.Uint16(body[14:])), encoding == float
			if encoding == pcm && f.Bits%8 == 0 && f.Bits >= 8 && f.Bits <= 32 || f.Float && (f.Bits == 32 || f.Bits == 64) {
				break
			}
			return fmt.Errorf("its samples have encoding %#x with %d bits: save it as PCM or floating point", encoding, f.Bits)
		}
		if _, err := in.Discard(int(chunk.Size) + int(chunk.Size%2)); err != nil {
			return err
		}
	}
}

func (f *File) readOgg(in *bufio.Reader) error {
	// The first page has one segment, which is the identification header.
	const pageHeader = 28
	page, err := in.Peek(pageHeader + 16)
	if err != nil {
		return err
	}
	packet := page[pageHeader:]
	if !bytes.HasPrefix(packet, []byte("\x01vorbis")) {
		return errors.New("it is an Ogg file of Opus or another codec: save it as Ogg Vorbis")
	}
	f.Format, f.Channels, f.Rate = Vorbis, int(packet[11]), int(binary.LittleEndian.Uint32(packet[12:]))
	return nil
}

func (f *File) readMP3(in *bufio.Reader) error {
	const tagHeader, mostPadding = 10, 1 << 16
	for padding := 0; padding < mostPadding; {
		head, err := in.Peek(tagHeader)
		if err != nil {
			return err
		}
		skip := 1
		switch version, rate := head[1]>>3&3, head[2]>>2&3; {
		case bytes.HasPrefix(head, []byte("ID3")):
			skip = tagHeader + (int(head[6]&0x7f)<<21 | int(head[7]&0x7f)<<14 | int(head[8]&0x7f)<<7 | int(head[9]&0x7f))
		case head[0] != 0xff || head[1]&0xe6 != 0xe2 || version == 1 || rate == 3:
			padding++
		case version == 0:
			return errors.New("it is an MP3 of less than 16 kHz: save it at a higher rate")
		default:
			// The decoder always gives two channels.
			f.Format, f.Channels, f.Rate = MP3, 2, []int{44100, 48000, 32000}[rate]>>(3-version)
			return nil
		}
		if _, err := in.Discard(skip); err != nil {
			return err
		}
	}
	return errors.New("it has no MP3 frame")
}
