package widgets

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/internal/widgets/widgettest"
)

func TestAPasteIsTakenWholeOrRefusedWithItsLimit(t *testing.T) {
	long := strings.Repeat("é", 5000)
	wrapped := func(e *Entry) { e.MultiLine, e.Wrapping = true, fyne.TextWrapWord }
	for name, c := range map[string]struct {
		setUp                 func(*Entry)
		pasted, want, message string
	}{
		"a full line": {pasted: long[:2*1022], want: "ab" + long[:2*1022]},
		"one more":    {pasted: long[:2*1023], want: "ab", message: "That would make 1025 characters, and this field takes up to 1024."},
		"over a selection": {
			setUp: func(e *Entry) { e.TypedShortcut(&fyne.ShortcutSelectAll{}) }, pasted: long[:2*1024], want: long[:2*1024],
		},
		"a long paragraph": {setUp: wrapped, pasted: long, want: "ab" + long},
		"too much text":    {setUp: wrapped, pasted: strings.Repeat("x\n", 40000), want: "ab", message: "takes up to 65536."},
		"a long unwrapped line": {
			setUp: func(e *Entry) { e.MultiLine = true }, pasted: "a\n" + long, want: "ab", message: "One line has 5000 characters",
		},
		"past the field's own limit": {setUp: func(e *Entry) { e.Limit = 4 }, pasted: "cde", want: "ab", message: "takes up to 4."},
		"reformatted":                {setUp: func(e *Entry) { e.Reformat = func(string) string { return "!" } }, pasted: long, want: "ab!"},
		"short, so left as it is":    {setUp: func(e *Entry) { e.Reformat = func(string) string { return "!" } }, pasted: "c", want: "abc"},
		"beyond reformatting": {
			setUp: func(e *Entry) { e.Reformat = func(string) string { return "" } }, pasted: long, want: "ab", message: "takes up to 1024.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			field, on := focusedField(t)
			if c.setUp != nil {
				c.setUp(field)
			}
			clipboard := fyne.CurrentApp().Clipboard()
			clipboard.SetContent(c.pasted)
			field.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
			if field.Text != c.want || clipboard.Content() != c.pasted {
				t.Errorf("the field has %d bytes, want %d; the clipboard has %d", len(field.Text), len(c.want), len(clipboard.Content()))
			}
			if said := message(on); !strings.Contains(said, c.message) || (said == "") != (c.message == "") {
				t.Errorf("the message is %q, want %q", said, c.message)
			}
		})
	}
}

func TestTypingStopsAtTheLimitAndGoesOnAfterTheMessage(t *testing.T) {
	field, on := focusedField(t)
	var commits []string
	field.Limit, field.OnCommit = 3, func(text string) { commits = append(commits, text) }
	field.TypedRune('c')
	field.TypedRune('d')
	if said := message(on); field.Text != "abc" || !strings.Contains(said, "up to 3 characters") {
		t.Fatalf("the field has %q, and the message is %q", field.Text, said)
	}
	widgettest.Tap(t, on.Overlays().Top(), "OK")
	if on.Focused() != field || len(commits) > 0 {
		t.Fatalf("after the message %T has the focus, and the commits are %q", on.Focused(), commits)
	}
	if field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn}); !slices.Equal(commits, []string{"abc"}) {
		t.Errorf("the commits are %q", commits)
	}
}

// focusedField returns a field in which "ab" has been typed.
func focusedField(t *testing.T) (*Entry, fyne.Canvas) {
	test.NewTempApp(t)
	field := NewEntry("")
	window := test.NewTempWindow(t, field)
	window.Resize(fyne.NewSize(500, 300))
	window.Canvas().Focus(field)
	field.TypedRune('a')
	field.TypedRune('b')
	return field, window.Canvas()
}

func message(on fyne.Canvas) string { return strings.Join(widgettest.Texts(on.Overlays().Top()), " ") }
