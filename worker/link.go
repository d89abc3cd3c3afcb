// Package worker runs parts of Atelier that may hang or abort as child processes of the same executable.
//
// Parent and child exchange gob frames on descriptors of their own, because the native libraries print
// to standard output. The child's first frame announces its kind and version.
package worker

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/atelier/atelier/internal/buildinfo"
)

// Kind names a worker on its command line.
type Kind string

// The workers.
const (
	Simulation Kind = "simulation"
	Renderer   Kind = "renderer"
	Builder    Kind = "builder"
	Decoder    Kind = "decoder"
	Compute    Kind = "compute"
	Benchmark  Kind = "benchmark"
	Mixer      Kind = "mixer"
	Speaker    Kind = "speaker"
)

// Subcommand is the first argument of a worker's command line; its Kind is the second.
const Subcommand = "worker"

// The child's descriptors. The lifeline carries nothing: it closes when the parent is gone.
const (
	commandDescriptor = 3 + iota
	reportDescriptor
	lifelineDescriptor
	sharedDescriptor
	filesDescriptor
)

type greeting struct {
	Version string
}

// Link is the child's end of its connection.
type Link[Command, Report any] struct {
	commands *gob.Decoder

	mu      sync.Mutex
	reports *gob.Encoder
}

// NewLink connects a worker's main to any pair of streams.
func NewLink[Command, Report any](commands io.Reader, reports io.Writer) *Link[Command, Report] {
	return &Link[Command, Report]{commands: gob.NewDecoder(commands), reports: gob.NewEncoder(reports)}
}

// Receive waits for the next command. It returns io.EOF once the parent has hung up.
func (l *Link[Command, Report]) Receive() (Command, error) {
	var command Command
	err := l.commands.Decode(&command)
	return command, err
}

// Send writes one report. It is safe from any goroutine.
func (l *Link[Command, Report]) Send(report Report) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.reports.Encode(&report)
}

// Serve runs main as the worker that Start spawned. The process exits as soon as its parent is gone,
// whatever main is doing.
func Serve[Command, Report any](main func(*Link[Command, Report]) error) error {
	for descriptor := commandDescriptor; descriptor <= lifelineDescriptor; descriptor++ {
		if !isPipe(descriptor) {
			return errors.New("workers are started by Atelier itself, not from the command line")
		}
	}
	go exitWhenOrphaned(os.NewFile(lifelineDescriptor, "lifeline"))

	link := NewLink[Command, Report](os.NewFile(commandDescriptor, "commands"), os.NewFile(reportDescriptor, "reports"))
	if err := link.reports.Encode(greeting{Version: buildinfo.Version()}); err != nil {
		return fmt.Errorf("greeting the parent: %w", err)
	}
	if err := main(link); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func exitWhenOrphaned(lifeline *os.File) {
	_, _ = io.Copy(io.Discard, lifeline)
	os.Exit(0)
}
