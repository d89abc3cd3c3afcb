package controls

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
)

// numberKeyboard is the part of a Number that takes the focus. Only one of stop and entry shows at a
// time, so that Tab and Shift+Tab both pass through the field in one press. The entry is costly, and is
// made on first use.
type numberKeyboard struct {
	stop   *tabStop
	entry  *textEntry
	typing bool
	// offered is the text that typing began with; leaving it as it is commits nothing.
	offered string
	// previous had the focus before the field took it.
	previous fyne.Focusable
}

func (n *Number) tabStop() *tabStop {
	if n.keyboard.stop == nil {
		n.keyboard.stop = &tabStop{owner: n}
		n.keyboard.stop.ExtendBaseWidget(n.keyboard.stop)
	}
	return n.keyboard.stop
}

func (n *Number) startTyping() {
	keys := &n.keyboard
	if keys.typing {
		return
	}
	if keys.entry == nil {
		keys.entry = newTextEntry(n.stopTyping)
	}
	keys.typing, keys.offered, n.refusal = true, exactText(n.value), nil
	if n.mixed {
		keys.offered = ""
	}
	keys.entry.SetText(keys.offered)
	n.Refresh()
	n.takeFocus(keys.entry)
	keys.entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (n *Number) stopTyping(how ending) {
	keys := &n.keyboard
	if !keys.typing {
		return
	}
	keys.typing = false
	if how != endedByLeaving {
		n.returnFocus()
	}
	n.Refresh()
	if how != endedByEscape && keys.entry.Text != keys.offered {
		n.accept(keys.entry.Text)
	}
}

func (n *Number) takeFocus(target fyne.Focusable) {
	on := widgets.CanvasOf(n)
	if on == nil {
		return
	}
	switch focused := on.Focused().(type) {
	case *tabStop, *textEntry:
		n.keyboard.previous = nil
	default:
		n.keyboard.previous = focused
	}
	on.Focus(target)
}

func (n *Number) returnFocus() {
	on := widgets.CanvasOf(n)
	if on == nil {
		return
	}
	on.Unfocus()
	if n.keyboard.previous != nil {
		on.Focus(n.keyboard.previous)
		n.keyboard.previous = nil
	}
}

// tabStop is invisible. Tab lands on it to start typing, and it hears Escape during a scrub.
type tabStop struct {
	widget.BaseWidget
	owner *Number
}

func (t *tabStop) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

func (t *tabStop) FocusGained() {
	if t.owner.scrub == nil {
		t.owner.startTyping()
	}
}

func (t *tabStop) FocusLost()     {}
func (t *tabStop) TypedRune(rune) {}

func (t *tabStop) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeyEscape {
		t.owner.cancelScrub()
	}
}

// ending is how typing stopped.
type ending uint8

const (
	endedByEnter ending = iota
	endedByEscape
	endedByLeaving
)

// textEntry is an entry that says when typing stops.
type textEntry struct {
	widgets.TextField
	onEnd func(ending)
}

func newTextEntry(onEnd func(ending)) *textEntry {
	entry := &textEntry{onEnd: onEnd}
	entry.ExtendBaseWidget(entry)
	entry.OnSubmitted = func(string) { onEnd(endedByEnter) }
	return entry
}

func (e *textEntry) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeyEscape {
		e.onEnd(endedByEscape)
		return
	}
	e.TextField.TypedKey(event)
}

func (e *textEntry) FocusLost() {
	e.TextField.FocusLost()
	e.onEnd(endedByLeaving)
}
