package windowtest

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
)

// menuBarHeight is in pixels, at a scale of 1.
const menuBarHeight = 22

var (
	randomChords = []string{
		"Escape", "Escape", "Return", "Tab", "Delete", "Down", "Left", "F2", "F5", "F6", "w", "e", "r", "f", "m", "space",
		"ctrl+z", "ctrl+shift+z", "ctrl+d", "ctrl+c", "ctrl+v", "ctrl+g", "ctrl+shift+g", "ctrl+a", "ctrl+h", "ctrl+j", "ctrl+k",
	}
	randomTexts = []string{"0", "-1", "0,5", "1e9", "NaN", "2*(3+1)", "#0af", "key", "a b", "\"{", "door", "light"}
)

// ActAtRandom clicks, drags or types once, as a restless user might, and returns what it did. It leaves alone whatever
// has one of the avoided words in its name, and leaves a dialog or list that shows one, so a test decides what it can reach.
func (w *Window) ActAtRandom(random *rand.Rand, avoided []string) string {
	w.t.Helper()
	seen := w.look()
	targets, barred := reachable(seen, avoided)
	// Keys could walk an open menu to what is avoided.
	menuOpen := slices.ContainsFunc(seen.Menu, func(e element) bool { return e.Name != "" && e.Box.Min.Y > menuBarHeight })
	roll := random.IntN(100)
	switch {
	case len(targets) == 0 || seen.Overlaid && barred:
		w.Key("Escape")
		return "Escape"
	case roll < 25 && !menuOpen:
		chord := randomChords[random.IntN(len(randomChords))]
		w.Key(chord)
		return chord
	case roll < 35 && !menuOpen:
		text := randomTexts[random.IntN(len(randomTexts))]
		w.Type(text)
		return "type " + text
	}
	target := targets[random.IntN(len(targets))]
	switch {
	case roll < 45 && !menuOpen:
		to := target.centre().Add(image.Pt(random.IntN(161)-80, random.IntN(61)-10))
		w.Drag(target.centre(), image.Pt(max(to.X, 0), max(to.Y, 0)))
		return "drag " + target.Name
	case roll < 50 && !menuOpen:
		w.RightClickAt(target.centre())
		return "right-click " + target.Name
	}
	w.ClickAt(target.centre())
	return "click " + target.Name
}

// reachable lists what may be clicked, in an order that a seed can repeat, and says whether anything was left out.
func reachable(seen sight, avoided []string) (targets []element, barred bool) {
	all := slices.Concat(seen.Top, seen.Menu)
	var off []image.Rectangle
	for _, e := range all {
		if slices.ContainsFunc(avoided, func(word string) bool { return strings.Contains(strings.ToLower(e.Name), word) }) {
			// An open menu's row takes clicks well to the right of its text.
			off = append(off, image.Rect(e.Box.Min.X-30, e.Box.Min.Y-4, e.Box.Max.X+4, e.Box.Max.Y+4))
			if e.Box.Min.Y > menuBarHeight {
				off[len(off)-1].Max.X += 300
			}
		}
	}
	targets = slices.DeleteFunc(all, func(e element) bool {
		return !e.InControl || e.Disabled || !e.inView() || slices.ContainsFunc(off, e.centre().In)
	})
	slices.SortFunc(targets, func(a, b element) int {
		return cmp.Or(cmp.Compare(a.centre().Y, b.centre().Y), cmp.Compare(a.centre().X, b.centre().X), cmp.Compare(a.Name, b.Name))
	})
	return targets, len(off) > 0
}
