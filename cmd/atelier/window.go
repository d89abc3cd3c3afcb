//go:build !nogui

package main

import (
	"context"

	"github.com/atelier/atelier/content/pack"
	"github.com/atelier/atelier/editor"
)

func (c editCommand) Run(ctx context.Context) error {
	if game := pack.Beside(); game != "" && c.World == "" {
		return editor.Play(ctx, editor.PlayOptions{World: game, Quality: c.Quality, Packed: true})
	}
	runtime, err := gameRuntime()
	if err != nil {
		return err
	}
	return editor.Run(ctx, editor.Options{World: c.World, Quality: c.Quality, Runtime: &runtime})
}

func (c playCommand) Run(ctx context.Context, terminal *console) error {
	invitation, err := c.invitation()
	if err != nil {
		return err
	}
	options := editor.PlayOptions{World: c.World, Room: invitation, Name: c.Name, Quality: c.Quality}
	if invitation != "" {
		if bar := progressOn(terminal, "downloading"); bar != nil {
			options.Progress = func(done, total int64) { bar(int(done), int(total)) }
		}
	}
	return editor.Play(ctx, options)
}

func checkPlayer() error { return nil }

func checkDisplay() error { return editor.CheckDisplay() }
