// Package simbench measures what ticks and checkpoints cost in a world.
package simbench

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/atelier/atelier/internal/buildinfo"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation"
	"github.com/atelier/atelier/simulation/kernel"
)

const (
	// warmUp is long enough for authored props to settle.
	warmUp         = 2 * state.TicksPerSecond
	ticksPerSample = 5
)

// Result holds the 95th percentile of each cost.
type Result struct {
	TickMs float64 `json:"tickMs"`
	// CaptureMs is taken from the tick loop, and SealMs is spent beside it.
	CaptureMs float64 `json:"captureMs"`
	SealMs    float64 `json:"sealMs"`
	// RestoreMs covers verifying the checkpoint and compiling its place. A new worker first spends
	// LoadMs on reading the world.
	RestoreMs float64 `json:"restoreMs"`
	LoadMs    float64 `json:"loadMs"`
	Bytes     int     `json:"bytes"`
	Objects   int     `json:"objects"`
	Samples   int     `json:"samples"`
	// What was measured: the build, its simulation profile and the SHA-256 of the world.
	Atelier string `json:"atelier"`
	Profile string `json:"profile"`
	World   string `json:"world"`
}

// series is one cost's samples, in milliseconds.
type series []float64

func (s *series) since(began time.Time) {
	*s = append(*s, float64(time.Since(began).Nanoseconds())/1e6)
}

func (s series) mean() float64 {
	var sum float64
	for _, sample := range s {
		sum += sample
	}
	return sum / float64(len(s))
}

func p95[T int | float64](samples []T) T {
	return slices.Sorted(slices.Values(samples))[int(math.Ceil(0.95*float64(len(samples))))-1]
}

type meter struct {
	tick, capture, seal, restore, load series
	sealed                             [][]byte
	sizes                              []int
}

// Measure plays a world file's content with a traveler who runs in circles and jumps. Samples must be positive.
func Measure(ctx context.Context, world []byte, models kernel.Assets, samples int) (Result, error) {
	s, content, err := begin(world, models)
	if err != nil {
		return Result{}, err
	}
	defer s.Close()
	for err == nil && s.Tick() < warmUp {
		err = s.Step(state.Input{})
	}
	var m meter
	for i := 0; err == nil && i < samples; i++ {
		err = cmp.Or(ctx.Err(), m.playAndCapture(s))
	}
	// Restores come afterwards, as they would in another process, so that their garbage is not charged to ticks.
	for i := 0; err == nil && i < samples; i++ {
		err = cmp.Or(ctx.Err(), m.loadAndRestore(world, models, m.sealed[i]))
	}
	if err != nil {
		return Result{}, err
	}
	return Result{
		TickMs: p95(m.tick), CaptureMs: p95(m.capture), SealMs: p95(m.seal), RestoreMs: p95(m.restore), LoadMs: p95(m.load),
		Bytes: p95(m.sizes), Objects: content.World.StartPlace().Objects.Len(), Samples: samples,
		Atelier: buildinfo.Version(), Profile: checkpoint.Profile, World: checkpoint.Hash(world),
	}, nil
}

func (m *meter) playAndCapture(s *simulation.Simulation) error {
	for range ticksPerSample {
		in, began := circling(s.Tick()), time.Now()
		if err := s.Step(in); err != nil {
			return err
		}
		m.tick.since(began)
	}
	began := time.Now()
	captured, err := s.Capture()
	if err != nil {
		return err
	}
	m.capture.since(began)
	began = time.Now()
	point, err := captured.Checkpoint()
	if err != nil {
		return err
	}
	sealed, err := point.Seal()
	m.seal.since(began)
	m.sealed, m.sizes = append(m.sealed, sealed), append(m.sizes, len(sealed))
	return err
}

func (m *meter) loadAndRestore(world []byte, models kernel.Assets, sealed []byte) error {
	began := time.Now()
	content, err := kernel.Load(world, models)
	if err != nil {
		return err
	}
	m.load.since(began)
	began = time.Now()
	restored, _, err := simulation.Restore(content, sealed)
	if m.restore.since(began); err == nil {
		restored.Close()
	}
	return err
}

// circling runs a lap every six seconds, and jumps every other second.
func circling(tick state.Tick) state.Input {
	sin, cos := math.Sincos(tick.Seconds() * math.Pi / 3)
	return state.Input{Move: [2]float64{sin, -cos}, Run: true, Jump: tick%(2*state.TicksPerSecond) == 0}
}
