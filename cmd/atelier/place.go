package main

import (
	"fmt"
	"strings"

	"github.com/atelier/atelier/world"
)

// placeInWorld is the arguments of a command that works on one place.
type placeInWorld struct {
	World string `arg:"" help:"A NAME.world.json file."`
	Place string `placeholder:"ID" help:"The place; the one where play begins by default."`
}

// load reads the world, prints its warnings and finds the place.
func (a *placeInWorld) load(terminal *console) (*world.World, *world.Place, error) {
	loaded, problems := world.Load(a.World)
	if loaded == nil {
		return nil, nil, problems
	}
	printProblems(terminal, problems)
	if a.Place == "" {
		return loaded, loaded.StartPlace(), nil
	}
	if place := loaded.Place(a.Place); place != nil {
		return loaded, place, nil
	}
	var known []string
	for _, place := range loaded.Places {
		known = append(known, place.ID)
	}
	return nil, nil, fmt.Errorf("%s has no place %q, only %s", a.World, a.Place, strings.Join(known, ", "))
}
