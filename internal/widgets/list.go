package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// List is rows of items. After a click it follows the arrow keys, Home, End and the page keys, and Enter taps.
type List struct {
	*Rows[*ItemRow]
	item func(index int) Item
	// cursor is the row that was last clicked or reached, or -1.
	cursor int
	keys   *KeyTarget
}

// NewList returns an empty list.
func NewList() *List {
	l := &List{cursor: -1}
	l.Rows, l.keys = NewRows(NewItemRow, l.fillRow), NewKeyTarget(l.key)
	l.sheet.Objects, l.step = append(l.sheet.Objects, l.keys), l.moveCursor
	return l
}

// SetItems replaces the items.
func (l *List) SetItems(items []Item) {
	l.SetSource(len(items), func(index int) Item { return items[index] })
}

// SetSource is SetItems for items that are made only as they are needed.
func (l *List) SetSource(count int, item func(index int) Item) {
	if l.item = item; l.cursor >= count || l.selected(count) >= 0 {
		l.cursor = -1
	}
	l.SetCount(count)
}

// selected returns the first of some rows whose item is Selected, or -1.
func (l *List) selected(count int) int {
	for index := range count {
		if l.item(index).Selected {
			return index
		}
	}
	return -1
}

func (l *List) fillRow(row *ItemRow, index int) {
	item := l.item(index)
	item.Selected = item.Selected || index == l.cursor
	row.pressed = func() {
		if l.keys.Focus(); l.selected(l.count) < 0 {
			l.cursor = index
			l.Update()
		}
	}
	row.Set(item)
}

func (l *List) moveCursor(by int) {
	if l.count == 0 {
		return
	}
	selected := l.selected(l.count)
	to := min(max(max(selected, l.cursor)+by, 0), l.count-1)
	reached := l.item(to).Tapped
	if selected < 0 {
		l.cursor, reached = to, l.item(to).Reached
	}
	l.Reveal(to)
	if reached != nil && to != selected {
		reached()
	}
}

func (l *List) key(event *fyne.KeyEvent) bool {
	page := max(int(l.Size().Height/theme.RowHeight)-1, 1)
	steps := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page, fyne.KeyHome: -l.count, fyne.KeyEnd: l.count}
	if by, moves := steps[event.Name]; moves {
		l.moveCursor(by)
		return true
	}
	if !IsEnter(event) || l.cursor < 0 || CanvasOf(l.keys).Overlays().Top() != nil || l.item(l.cursor).Tapped == nil {
		return false
	}
	l.item(l.cursor).Tapped()
	return true
}

// stepperIn returns what moves the cursor of the first list in some content, or nil.
func stepperIn(content fyne.CanvasObject) func(by int) {
	switch o := content.(type) {
	case *Scroll:
		return o.step
	case *fyne.Container:
		for _, child := range o.Objects {
			if step := stepperIn(child); step != nil && child.Visible() {
				return step
			}
		}
	}
	return nil
}

// KeyTarget is unseen, and holds the keyboard for a list or a grid. Keys that its owner has no use for go to the window.
type KeyTarget struct {
	widget.BaseWidget
	use func(*fyne.KeyEvent) bool
}

// NewKeyTarget returns a target whose keys go to use, which reports whether it used them.
func NewKeyTarget(use func(*fyne.KeyEvent) bool) *KeyTarget {
	k := &KeyTarget{use: use}
	k.ExtendBaseWidget(k)
	return k
}

// Focus takes the keyboard.
func (k *KeyTarget) Focus() {
	if c := CanvasOf(k); c != nil {
		c.Focus(k)
	}
}

// TypedKey implements fyne.Focusable.
func (k *KeyTarget) TypedKey(event *fyne.KeyEvent) {
	if c := CanvasOf(k); c != nil && !k.use(event) && c.OnTypedKey() != nil {
		c.OnTypedKey()(event)
	}
}

// TypedRune implements fyne.Focusable.
func (*KeyTarget) TypedRune(rune) {}

// FocusGained implements fyne.Focusable.
func (*KeyTarget) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (*KeyTarget) FocusLost() {}

// CreateRenderer implements fyne.Widget.
func (*KeyTarget) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(Gap(0, 0)) }
