package demo

import (
	"context"
	"fmt"
	"time"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/qa/drill"
	"github.com/atelier/atelier/recovery"
)

const stallTick = 38

var leap = &play.InputLog{
	Inputs: state.InputLog{
		{Tick: 1, Input: state.Input{Move: [2]float64{0, -1}}},
		{Tick: 30, Input: state.Input{Move: [2]float64{0, -1}, Jump: true}},
		{Tick: 60},
	},
	Checkpoints: []state.Tick{20},
	Until:       90,
}

// recoverStall plays the leap twice, once with a stall at its top, and checks that both end alike.
func (d *demo) recoverStall(ctx context.Context) error {
	d.Progress("Stalling the simulation mid-jump")
	policy := recovery.DefaultPolicy()
	policy.Watchdog = time.Second
	d.Play.Configure(policy)
	start := func() error { return d.Play.Start(play.Options{InputLog: leap, Paused: true}) }
	runTo := func(tick state.Tick) func() error { return func() error { return d.Play.RunTo(tick) } }

	clean, err := d.settle(ctx, start, runTo(leap.Until))
	if err != nil {
		return err
	}
	recovered, err := d.settle(ctx, start, runTo(stallTick),
		func() error { return d.Graphics.AwaitFrame(ctx) },
		func() error { return d.Faults.Inject(fault.Fault{Kind: fault.Stall}) })
	if err != nil {
		return err
	}
	end, err := d.settle(ctx, runTo(leap.Until))
	if err != nil {
		return err
	}
	if end.Play.Digest != clean.Play.Digest {
		return fmt.Errorf("the recovered run ends in digest %.12s, and the clean one in %.12s", end.Play.Digest, clean.Play.Digest)
	}
	record := recovered.Play.Recoveries[len(recovered.Play.Recoveries)-1]
	d.Recovery = fmt.Sprintf("The simulation was stalled mid-jump, at tick %d. The watchdog noticed in %d ms.\n"+
		"A new worker restored tick %d, replayed to tick %d and had a frame verified in %d ms.\n"+
		"The run ends in the same state as one with no stall: digest %.12s.",
		stallTick, record.Detect.Milliseconds(), record.RestoredTick, record.ResumedTick, record.Recover.Milliseconds(), end.Play.Digest)
	if err := d.draw(ctx, "recovered.png", recovered.Scene, d.view(behind(recovered.Play.State.Traveler))); err != nil {
		return err
	}
	return d.keepDrill()
}

// settle gives each order in turn, and lets play come to rest after it.
func (d *demo) settle(ctx context.Context, orders ...func() error) (now *engine.State, err error) {
	for _, order := range orders {
		if err := order(); err != nil {
			return nil, err
		}
		if now, err = d.Await(ctx, func(s *engine.State) bool { return s.Play.AtRest }); err != nil {
			return nil, err
		}
		if now.Play.Phase == play.Failed {
			return nil, now.Play.Err
		}
	}
	return now, nil
}

// behind looks at the traveler from the path, low enough to show the gap under the feet.
func behind(traveler state.Traveler) presentation.Camera {
	x, y, z := traveler.Position[0], traveler.Position[1], traveler.Position[2]
	return presentation.Camera{Eye: presentation.Vec3{x + 0.6, y + 0.7, z + 4.5}, Target: presentation.Vec3{x, y + 0.4, z}, FOV: projection.DefaultFOV}
}

func (d *demo) keepDrill() error {
	recording, err := d.Play.Recording()
	if err != nil {
		return err
	}
	plan, err := drill.FromRecording(recording)
	if err != nil {
		return err
	}
	plan.Drill.World = worldFile
	text, err := drillfile.Marshal(&plan.Drill)
	d.keep("stall"+drillfile.Extension, text)
	return err
}
