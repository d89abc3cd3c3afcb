//go:build nogui

package main

import "github.com/atelier/atelier/internal/prereq"

var errNoWindow = &prereq.Error{
	What:   "this build has no window: it was built with -tags nogui",
	Remedy: `Build without that tag ("make build") for the editor and the player. Every other command works: see "atelier --help".`,
}

func (editCommand) Run() error { return errNoWindow }

func (playCommand) Run() error { return errNoWindow }

func checkPlayer() error { return errNoWindow }

func checkDisplay() error { return errNoWindow }
