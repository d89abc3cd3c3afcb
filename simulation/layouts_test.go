package simulation

import (
	"strings"
	"testing"

	"github.com/atelier/atelier/play/state"
)

func TestScattersAndSplinesAreSolid(t *testing.T) {
	const across = `"points": [[-9, 0, -3], [0, 0, -3], [9, 0, -3]]`
	onPlateau := func(object string) game {
		g := begin(t, `{"format": 1, "prefabs": {"bay": {"objects": [{"id": "rail", "shape": "box", "position": [0, 1, 0], "scale": [2, 2, 0.4]}]}},
			"places": [{"id": "yard", "terrain": {"size": 32, "cells": 16, "heights": [`+strings.Repeat(`"100*17", `, 16)+`"100*17"]}, "objects": [{"id": "it", `+object+`}]}]}`)
		g.hold(state.Input{Move: [2]float64{0, -1}}, 45)
		return g
	}
	for _, barrier := range []string{
		`"spline": {` + across + `, "profile": {}}`,
		`"spline": {` + across + `, "prefab": "bay", "fit": true}`,
		`"position": [0, 0, -3], "scatter": {"prefab": "bay", "count": 1, "size": [0, 0], "turn": 0}`,
	} {
		g := onPlateau(barrier)
		g.wantNear(barrier, g.feet()[2], -2.5, 0.1)
	}
	g := onPlateau(`"spline": {"points": [[0, 1, 0], [0, 2, -4], [0, 2, -15]], "smooth": false, "followGround": false, "path": {}}`)
	g.wantNear("the height on a raised path", g.feet()[1], 2, 0.05)
}
