package windowtest

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
)

func names(elements []element) []string {
	var found []string
	for _, e := range elements {
		if e.Name != "" {
			found = append(found, e.Name)
		}
	}
	return slices.Compact(found)
}

// Texts lists every text and name in the top dialog, or else in the window.
func (w *Window) Texts() []string { return names(w.look().Top) }

// Shows reports whether a text is there now.
func (w *Window) Shows(text string) bool { return slices.Contains(w.Texts(), text) }

// Wait waits for a text, which may be scrolled out of view.
func (w *Window) Wait(text string) {
	w.t.Helper()
	w.Until(fmt.Sprintf("%q", text), func() bool { return w.Shows(text) })
}

// WaitGone waits until a text is no longer there.
func (w *Window) WaitGone(text string) {
	w.t.Helper()
	w.Until(fmt.Sprintf("%q to go", text), func() bool { return !w.Shows(text) })
}

// WaitPrefix waits for a text that starts with prefix, and returns it.
func (w *Window) WaitPrefix(prefix string) (text string) {
	w.t.Helper()
	w.Until(fmt.Sprintf("%q…", prefix), func() bool {
		texts := w.Texts()
		at := slices.IndexFunc(texts, func(each string) bool { return strings.HasPrefix(each, prefix) })
		if at >= 0 {
			text = texts[at]
		}
		return at >= 0
	})
	return text
}

// Find waits for an enabled text, scrolls to it and returns where it is. Of several, it prefers one that takes clicks.
func (w *Window) Find(text string) image.Rectangle {
	w.t.Helper()
	return w.find(text, func(element) bool { return true }, true).Box
}

// FindIn is Find within the columns that a named area, such as "Outliner", spans.
func (w *Window) FindIn(area, text string) image.Rectangle {
	w.t.Helper()
	var bounds image.Rectangle
	w.Until(fmt.Sprintf("the area %q", area), func() bool {
		for _, e := range w.look().Top {
			if e.Name == area && e.Box.Dy() > bounds.Dy() {
				bounds = e.Box
			}
		}
		return !bounds.Empty()
	})
	return w.find(text, func(e element) bool { return e.centre().In(bounds) || !e.inView() && e.Clip.In(bounds.Inset(-1)) }, true).Box
}

// find returns an element once two looks in a row show it in the same place.
func (w *Window) find(text string, allowed func(element) bool, preferControl bool) (found element) {
	w.t.Helper()
	w.Until(fmt.Sprintf("%q", text), func() bool {
		earlier, _ := best(w.last.Top, text, allowed, preferControl)
		var ok bool
		if found, ok = best(w.look().Top, text, allowed, preferControl); ok && !found.inView() {
			w.scrollTowards(found)
			return false
		}
		return ok && found == earlier
	})
	return found
}

func best(elements []element, text string, allowed func(element) bool, preferControl bool) (element, bool) {
	matches := slices.DeleteFunc(slices.Clone(elements), func(e element) bool { return e.Name != text || e.Disabled || !allowed(e) })
	if len(matches) == 0 {
		return element{}, false
	}
	rank := func(e element) int {
		preferred := e.InControl == preferControl
		return slices.Index([]bool{preferred && e.inView(), preferred, e.inView(), true}, true)
	}
	return slices.MinFunc(matches, func(a, b element) int { return cmp.Compare(rank(a), rank(b)) }), true
}

// scrollTowards turns the wheel in the margin of the element's scroller, where no control can take it.
func (w *Window) scrollTowards(e element) {
	const pixelsPerNotch = 50
	margin := image.Pt(e.Clip.Min.X+3, Centre(e.Clip).Y)
	distance := e.centre().Y - margin.Y
	w.Scroll(margin, distance/pixelsPerNotch+cmp.Compare(distance, 0))
}

// Controls returns the controls to the right of a label, from left to right.
func (w *Window) Controls(label string) []image.Rectangle {
	w.t.Helper()
	name := w.find(label, func(e element) bool { return len(controlsBeside(w.last.Top, e)) > 0 }, false)
	return controlsBeside(w.last.Top, name)
}

func controlsBeside(elements []element, label element) []image.Rectangle {
	var boxes []image.Rectangle
	for _, e := range elements {
		level := e.Box.Min.Y <= label.centre().Y && label.centre().Y < e.Box.Max.Y
		inside := slices.ContainsFunc(boxes, func(box image.Rectangle) bool { return e.centre().In(box) })
		if e.Control && level && !inside && e.Clip == label.Clip && e.Box.Min.X >= label.Box.Max.X {
			boxes = append(boxes, e.Box)
		}
	}
	slices.SortFunc(boxes, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	return boxes
}

// Beside returns the first control to the right of a label.
func (w *Window) Beside(label string) image.Rectangle {
	w.t.Helper()
	return w.Controls(label)[0]
}

// TextsIn lists the texts that lie within a rectangle.
func (w *Window) TextsIn(area image.Rectangle) []string {
	return names(slices.DeleteFunc(slices.Clone(w.look().Top), func(e element) bool { return !e.centre().In(area) || !e.inView() }))
}

// OffScreen lists the controls that reach past the window's sides, or past those of the panel that holds them.
func (w *Window) OffScreen() []string {
	var cut []string
	for _, e := range w.look().Top {
		if e.Control && (e.Box.Min.X < e.Clip.Min.X-1 || e.Box.Max.X > e.Clip.Max.X+1) {
			cut = append(cut, fmt.Sprintf("%q at %v", e.Name, e.Box))
		}
	}
	return cut
}

// Shortened lists the names whose widgets show only their beginning, with an ellipsis.
func (w *Window) Shortened() (cut []string) {
	texts := w.Texts()
	for i := 1; i < len(texts); i++ {
		if start, elided := strings.CutSuffix(texts[i], "…"); elided && strings.HasPrefix(texts[i-1], start) && len(texts[i-1]) > len(start) {
			cut = append(cut, texts[i-1])
		}
	}
	return cut
}
