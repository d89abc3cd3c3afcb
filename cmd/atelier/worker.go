package main

import (
	"github.com/atelier/atelier/simulation/simworker"
	"github.com/atelier/atelier/viewport/renderworker"
	"github.com/atelier/atelier/worker"
)

type workerCommands struct {
	Worker workerCommand `cmd:"" hidden:"" help:"Run as a child process of Atelier."`
}

type workerCommand struct {
	Kind worker.Kind `arg:"" enum:"simulation,renderer"`
}

func (c *workerCommand) Run() error {
	if c.Kind == worker.Renderer {
		return worker.Serve(renderworker.Main)
	}
	return worker.Serve(simworker.Main)
}
