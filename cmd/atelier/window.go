//go:build !nogui

package main

import (
	"context"

	"github.com/atelier/atelier/editor"
)

func (c editCommand) Run(ctx context.Context) error {
	return editor.Run(ctx, editor.Options{World: c.World})
}

func (c playCommand) Run(ctx context.Context) error {
	return editor.Play(ctx, editor.PlayOptions{World: c.World, Room: c.Room})
}

func checkDisplay() error { return editor.CheckDisplay() }
