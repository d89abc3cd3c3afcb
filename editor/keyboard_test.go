package editor_test

import (
	"image"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

// X key codes, named after what a US keyboard has there.
const (
	keyQ, keyLeftBracket, keyRightBracket          = "24", "34", "35"
	keyA, keyS, keyD, keyH, keyK, keyZ, keyX, keyM = "38", "39", "40", "43", "45", "52", "53", "58"
)

func TestToolKeysAndBracketsWorkOnEveryLayout(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "terrain": {"size": 32, "cells": 16}, "objects": []}]}`)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	for _, c := range []struct{ layout, selectTool string }{{"ru", keyQ}, {"de", keyQ}, {"fr", keyA}, {"gr", keyQ}, {"us", keyQ}} {
		t.Log(c.layout)
		w.SetLayout(c.layout)
		w.Key(keyH)
		w.Wait("3.0 m")
		w.Key(keyLeftBracket)
		w.Wait("2.4 m")
		w.Key(keyRightBracket)
		w.Wait("3.0 m")
		w.Key(c.selectTool)
		w.WaitGone("Strength")
	}
}

func TestCommandsAndTheWorkshopAnswerToOtherScripts(t *testing.T) {
	path := windowtest.WriteWorld(t, urnYard)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.SetLayout("ru")
	w.Key("ctrl+" + keyK)
	w.Wait("Type a command")
	w.Key("Escape")
	w.ClickIn("Outliner", "urn")
	w.Key(keyM)
	w.Click("Procedural surface")
	w.Click("Open visual workshop")
	w.Wait("Surface card")

	w.MoveTo(w.Find("Node canvas").Min.Add(image.Pt(20, 30)))
	w.Key("shift+" + keyA)
	w.Wait("Add a node")
	w.SetLayout("us")
	w.Enter("colour")
	w.Wait("tint card")
	w.SetLayout("ru")
	w.Key(keyX)
	w.WaitGone("tint card")
	w.Key("ctrl+" + keyZ)
	w.Wait("tint card")
	w.Click("Remove 1 unused")
	w.Click("Use recipe")
	w.Click("Discard")
	w.Key("ctrl+" + keyD)
	w.Until("the copy", w.Dirty)
	w.Key("ctrl+" + keyS)
	w.WaitSaved(path)

	// This key types a semicolon.
	w.SetLayout("gr")
	w.KeyToExit("ctrl+" + keyQ)
}
