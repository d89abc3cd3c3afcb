package codeedit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// FindBar finds and replaces text in an editor. It is hidden until it is opened.
type FindBar struct {
	View fyne.CanvasObject
	// OnToggled is called when the bar appears or goes, so that its container can be laid out.
	OnToggled func()

	editor             *Editor
	query, replacement *widgets.Entry
	count              *widgets.Label
	matchCase          bool
}

// NewFindBar returns the bar of an editor.
func NewFindBar(e *Editor) *FindBar {
	f := &FindBar{editor: e, query: widgets.NewEntry("Find"), replacement: widgets.NewEntry("Replace with"), count: widgets.NewLabel("", theme.Muted).Small()}
	f.query.OnChanged = func(string) { f.step(0) }
	f.query.OnKey = f.keys(f.Next)
	f.replacement.OnKey = f.keys(f.replace)
	tool := func(icon, tip string, tapped func()) fyne.CanvasObject {
		return widgets.NewToolButton(theme.Icon(icon), tip, tapped).With(widgets.Quiet)
	}
	cased := widgets.NewButton(nil, "Aa", nil).With(widgets.Quiet)
	cased.SetTip("Match case")
	cased.OnTapped = func() {
		f.matchCase = !f.matchCase
		cased.SetActive(f.matchCase)
		f.step(0)
	}
	finding := widgets.Line(0, widgets.Sized(58, 0, f.count), cased, tool("chevron-up", "Previous match", func() { f.step(-1) }), tool("chevron-down", "Next match", func() { f.step(1) }))
	replacing := widgets.Line(0, widgets.NewButton(nil, "One", f.replace).With(widgets.Quiet), widgets.NewButton(nil, "All", f.replaceAll).With(widgets.Quiet), tool("close", "Close", f.Close))
	f.View = widgets.Backed(theme.Panel, widgets.Inset(3, 4, container.NewGridWithColumns(2,
		container.NewBorder(nil, nil, nil, finding, f.query), container.NewBorder(nil, nil, nil, replacing, f.replacement))))
	f.View.Hide()
	return f
}

func (f *FindBar) keys(enter func()) func(*fyne.KeyEvent) bool {
	return func(event *fyne.KeyEvent) bool {
		switch {
		case event.Name == fyne.KeyEscape:
			f.Close()
		case event.Name == fyne.KeyF3:
			f.Next()
		case widgets.IsEnter(event):
			enter()
		default:
			return false
		}
		return true
	}
}

// Open shows the bar and gives it the keyboard. A selection within one line is what it looks for.
func (f *FindBar) Open() {
	f.View.Show()
	call(f.OnToggled)
	if selected := f.editor.SelectedText(); selected != "" && len(selected) < 200 && !strings.Contains(selected, "\n") {
		f.query.SetText(selected)
	}
	f.step(0)
	if c := widgets.CanvasOf(f.editor); c != nil {
		widgets.Adopt()
		f.query.Edit(c)
	}
}

// Close hides the bar, and gives the keyboard back to the editor.
func (f *FindBar) Close() {
	f.View.Hide()
	call(f.OnToggled)
	f.editor.matches = nil
	f.editor.Focus()
	f.editor.Refresh()
}

// Next selects the next match, or with Shift held the previous one.
func (f *FindBar) Next() {
	if widgets.Held(shift) {
		f.step(-1)
	} else {
		f.step(1)
	}
}

func (f *FindBar) pattern() *regexp.Regexp {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(f.query.Text, ""))
	if f.matchCase {
		return regexp.MustCompile(quoted)
	}
	return regexp.MustCompile("(?i)" + quoted)
}

// step selects the match before the selection, at it or after it, going round at the ends.
func (f *FindBar) step(by int) {
	e := f.editor
	if e.matches = nil; f.query.Text != "" {
		e.matches = f.pattern().FindAllStringIndex(e.buffer.text, -1)
	}
	count := len(e.matches)
	if count == 0 {
		if f.count.Set("", theme.Muted); f.query.Text != "" {
			f.count.Set("None", theme.Bad)
		}
		e.Refresh()
		return
	}
	from, to := e.buffer.selection()
	at, onMatch := slices.BinarySearchFunc(e.matches, from, func(match []int, offset int) int { return match[0] - offset })
	if by < 0 || onMatch && from < to {
		at += by
	}
	at = (at + count) % count
	f.count.Set(fmt.Sprintf("%d of %d", at+1, count), theme.Muted)
	e.jump(e.matches[at][0], e.matches[at][1])
}

func (f *FindBar) replace() {
	if f.step(0); len(f.editor.matches) > 0 {
		f.editor.do(func(b *Buffer) { b.replace(b.anchor, b.cursor, f.replacement.Text) })
		f.step(0)
	}
}

func (f *FindBar) replaceAll() {
	if f.step(0); len(f.editor.matches) > 0 {
		f.editor.do(func(b *Buffer) { b.SetText(f.pattern().ReplaceAllLiteralString(b.text, f.replacement.Text)) })
		f.step(0)
	}
}
