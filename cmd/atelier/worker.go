package main

import (
	"github.com/atelier/atelier/builder"
	"github.com/atelier/atelier/content/decoding"
	"github.com/atelier/atelier/qa/simbench"
	"github.com/atelier/atelier/simulation/simworker"
	"github.com/atelier/atelier/sound/mixworker"
	"github.com/atelier/atelier/sound/speaker"
	"github.com/atelier/atelier/viewport/computeworker"
	"github.com/atelier/atelier/viewport/renderworker"
	"github.com/atelier/atelier/worker"
)

type workerCommands struct {
	Worker workerCommand `cmd:"" hidden:"" help:"Run as a child process of Atelier."`
}

type workerCommand struct {
	Kind worker.Kind `arg:"" enum:"simulation,renderer,builder,compute,decoder,benchmark,mixer,speaker"`
}

func (c *workerCommand) Run() error {
	switch c.Kind {
	case worker.Renderer:
		return worker.Serve(renderworker.Main)
	case worker.Builder:
		return worker.Serve(builder.Main)
	case worker.Decoder:
		return worker.Serve(decoding.Main)
	case worker.Compute:
		return worker.Serve(computeworker.Main)
	case worker.Benchmark:
		return worker.Serve(simbench.Main)
	case worker.Mixer:
		return worker.Serve(mixworker.Main)
	case worker.Speaker:
		return worker.Serve(speaker.Main)
	default:
		return worker.Serve(simworker.Main)
	}
}
