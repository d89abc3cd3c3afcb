package widgets

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestAPasteFillsALineAndNoMore(t *testing.T) {
	clipboard := test.NewTempApp(t).Clipboard()
	field := &TextField{}
	field.ExtendBaseWidget(field)
	expect := func(pasted, want string) {
		t.Helper()
		clipboard.SetContent(pasted)
		field.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
		if field.Text != want || clipboard.Content() != pasted {
			t.Fatalf("the field has %d bytes, want %d; the clipboard has %d of %d", len(field.Text), len(want), len(clipboard.Content()), len(pasted))
		}
	}
	long, full := strings.Repeat("é", 5000), "ab"+strings.Repeat("é", maxLineLength-2)
	expect("ab", "ab")
	expect(long, full)
	expect("c", full)
	field.TypedShortcut(&fyne.ShortcutSelectAll{})
	expect("c", "c")
	field.MultiLine, field.Wrapping = true, fyne.TextWrapWord
	expect(long, "c"+long)

	replace := func(pasted, want string) {
		t.Helper()
		field.SetText("")
		expect(pasted, want)
	}
	field.Wrapping = fyne.TextWrapOff
	replace("a\n"+long, "a\n"+strings.Repeat("é", maxLineLength))
	field.Reformat = func(string) string { return "laid out" }
	replace("short", "short")
	replace(long, "laid out")
	field.Reformat = func(string) string { return "" }
	replace(long, strings.Repeat("é", maxLineLength))
}
