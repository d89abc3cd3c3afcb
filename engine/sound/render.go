package sound

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/soundproto"
)

// LongestRender is half an hour in ticks, which is 330 MiB.
const LongestRender = 30 * 60 * state.TicksPerSecond

// Render mixes some ticks into the content of a WAV file, with no sound device. A sound that cannot be played is an error.
func Render(ctx context.Context, folder string, ticks []state.Soundscape) ([]byte, error) {
	// The mixer answers one request, and then may exit.
	answers, exits := make(chan soundproto.Mixed, 1), make(chan error, 1)
	mixer, err := worker.Start[soundproto.Mix](worker.Spec{Kind: worker.Mixer, Files: true}, worker.Handler[soundproto.Mixed]{
		Report: func(mixed soundproto.Mixed) { answers <- mixed },
		Exit:   func(cause error) { exits <- errors.Join(errors.New("the mixer ended"), cause) },
	})
	if err != nil {
		return nil, err
	}
	defer func() {
		mixer.Kill()
		<-mixer.Done()
	}()
	mixer.Share(folder, loader.Dir(folder))
	wav := wavHeader(len(ticks) * soundproto.TickBytes)
	for second := range slices.Chunk(ticks, state.TicksPerSecond) {
		mixer.Send(soundproto.Mix{Folder: folder, Ticks: second})
		select {
		case mixed := <-answers:
			if wav = append(wav, mixed.Samples...); len(mixed.Problems) > 0 {
				return nil, fmt.Errorf("a sound cannot be played: %s", mixed.Problems[0])
			}
		case err := <-exits:
			return nil, err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return wav, nil
}

func wavHeader(length int) []byte {
	const size, pcm, channels, bits = 44, 1, 2, 16
	header := make([]byte, 0, size+length)
	for _, field := range []any{
		[]byte("RIFF"), uint32(size - 8 + length), []byte("WAVEfmt "), uint32(16), uint16(pcm), uint16(channels), uint32(soundproto.Rate),
		uint32(soundproto.Rate * soundproto.FrameBytes), uint16(soundproto.FrameBytes), uint16(bits), []byte("data"), uint32(length),
	} {
		header, _ = binary.Append(header, binary.LittleEndian, field) // It fails only for a type of no fixed size.
	}
	return header
}
