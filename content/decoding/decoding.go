// Package decoding decompresses models in a confined worker, and keeps the results in the user's cache directory.
package decoding

import (
	"errors"
	"fmt"
	"time"

	"golang.org/x/sys/unix"

	"github.com/atelier/atelier/assets/codec"
	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/worker"
)

const (
	longestDecode = 3 * time.Minute
	// mostMemory ends a stream that claims far more than the limits on a model.
	mostMemory = 8 << 30
)

// Result is the worker's answer to a list of streams.
type Result struct {
	Decoded [][]byte
	Fault   diag.Problem
	Missing *prereq.Error
}

// Decode is a [gltf.Decoder]. Each model that is not in the cache gets a worker of its own.
func Decode(streams []gltf.Stream) ([][]byte, error) {
	file := cacheFile(streams)
	if decoded, found := readCache(file); found {
		return decoded, nil
	}
	result, err := inWorker(streams)
	switch {
	case err != nil:
		return nil, fmt.Errorf("it cannot be decompressed: %w", err)
	case result.Missing != nil:
		return nil, result.Missing
	case result.Fault.Message != "":
		return nil, result.Fault
	}
	writeCache(file, result.Decoded)
	return result.Decoded, nil
}

func inWorker(streams []gltf.Stream) (Result, error) {
	results, exit := make(chan Result, 1), make(chan error, 1)
	process, err := worker.Start[[]gltf.Stream](worker.Spec{Kind: worker.Decoder, Files: true}, worker.Handler[Result]{
		Exit: func(err error) { exit <- err },
		Report: func(result Result) {
			select {
			case results <- result:
			default:
			}
		},
	})
	if err != nil {
		return Result{}, err
	}
	defer func() {
		process.Kill()
		<-process.Done()
	}()
	process.Send(streams)
	select {
	case result := <-results:
		return result, nil
	case err := <-exit:
		return Result{}, err
	case <-time.After(longestDecode):
		return Result{}, fmt.Errorf("it took longer than %v", longestDecode)
	}
}

// Main is the worker. It loads the libraries that its streams need, and is confined before it reads one.
func Main(link *worker.Link[[]gltf.Stream, Result]) error {
	streams, err := link.Receive()
	if err != nil {
		return err
	}
	var result Result
	if missing, lacking := errors.AsType[*prereq.Error](codec.LoadFor(streams)); lacking {
		result.Missing = missing
	} else if err := confine(); err != nil {
		return err
	} else if result.Decoded, err = codec.Decode(streams); err != nil {
		result.Fault = diag.From(err)[0]
	}
	if err := link.Send(result); err != nil {
		return err
	}
	_, err = link.Receive()
	return err
}

func confine() error {
	// This fails only where the limit is lower already.
	_ = unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: mostMemory, Max: mostMemory})
	_, err := worker.Confine()
	return err
}

// InProcess makes a worker that is about to be confined decode for itself, since it will not be able to start another.
func InProcess() {
	codec.Load()
	loader.SetDecoder(codec.Decode)
}
