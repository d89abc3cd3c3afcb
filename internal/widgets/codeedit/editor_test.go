package codeedit

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"pgregory.net/rapid"

	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/internal/widgets/widgettest"
)

var named = map[string]chord{
	"enter": {fyne.KeyReturn, 0}, "back": {fyne.KeyBackspace, 0}, "delete": {fyne.KeyDelete, 0}, "tab": {fyne.KeyTab, 0}, "untab": {fyne.KeyTab, shift},
	"left": {fyne.KeyLeft, 0}, "up": {fyne.KeyUp, 0}, "down": {fyne.KeyDown, 0}, "home": {fyne.KeyHome, 0}, "escape": {fyne.KeyEscape, 0},
	"selectdown": {fyne.KeyDown, shift}, "selectword": {fyne.KeyRight, control | shift}, "backword": {fyne.KeyBackspace, control},
	"undo": {fyne.KeyZ, control}, "redo": {fyne.KeyY, control}, "cut": {fyne.KeyX, control}, "paste": {fyne.KeyV, control},
	"comment": {fyne.KeySlash, control}, "duplicate": {fyne.KeyD, control}, "raise": {fyne.KeyUp, alt}, "lower": {fyne.KeyDown, alt},
}

// open returns an editor on a text in which | is the cursor.
func open(text string) *Editor {
	e := New()
	e.Resize(fyne.NewSize(600, 340))
	e.SetBuffer(NewBuffer(strings.Replace(text, "|", "", 1)))
	e.buffer.moveTo(max(strings.Index(text, "|"), 0), false)
	return e
}

// work presses each named key, and types any other word.
func work(e *Editor, words ...string) {
	for _, word := range words {
		if keys, known := named[word]; known {
			e.press(keys.key, keys.modifiers)
			continue
		}
		for _, r := range word {
			e.TypedRune(r)
		}
	}
}

func expect(t *testing.T, e *Editor, want string) {
	t.Helper()
	if b := e.buffer; b.text[:b.cursor]+"|"+b.text[b.cursor:] != want {
		t.Errorf("got %q with the cursor at %d, want %q", b.text, b.cursor, want)
	}
}

func TestKeysEditAsInOtherCodeEditors(t *testing.T) {
	test.NewTempApp(t)
	for _, c := range []struct{ before, keys, after string }{
		{"|", "f(){ enter a enter }", "f(){\n  a\n}|"},
		{"{\n\tif(a){|}\n}", "enter", "{\n\tif(a){\n\t\t|\n\t}\n}"},
		{"  a\n    |b", "back", "  a\n  |b"},
		{"é世|", "back left x", "x|é"},
		{"|a\nb\nc", "selectdown selectdown tab", "  a\n  b|\nc"},
		{"   a|", "untab untab", "a|"},
		{"|  a\n\n    b\n", "selectdown selectdown selectdown comment", "  // a\n\n  //   b|\n"},
		{"  // a|", "comment", "  a|"},
		{"a|\nb", "duplicate lower", "a\nb\na|"},
		{"a\nb|", "raise raise", "b|\na"},
		{"abcd|\na\nabcdef", "down down", "abcd\na\nabcd|ef"},
		{"  ab|", "home x", "  x|ab"},
		{"|one two", "selectword cut selectword left paste paste", "oneone| two"},
		{"a|\nb", "cut", "|b"},
		{"api.state|", "backword backword", "api|"},
		{"|", "one enter two undo", "one\n|"},
		{"abc|", "back back undo", "abc|"},
		{"|", "one undo redo", "one|"},
	} {
		e := open(c.before)
		work(e, strings.Fields(c.keys)...)
		expect(t, e, c.after)
	}
}

func TestAnyEditsAreUndoneAndRedoneExactly(t *testing.T) {
	test.NewTempApp(t)
	words := strings.Fields("enter back delete tab untab left up down home selectdown selectword backword undo cut paste comment duplicate raise lower { } é ab")
	rapid.Check(t, func(t *rapid.T) {
		const start = "if (a) {\n\tb()\n}\n"
		e := open(start)
		work(e, append(rapid.SliceOfN(rapid.SampledFrom(append(words, " ")), 0, 40).Draw(t, "keys"), "x")...)
		end, steps := e.buffer.text, len(e.buffer.undo)
		for _, pass := range [][2]string{{"undo", start}, {"redo", end}} {
			for range steps {
				work(e, pass[0])
			}
			if e.buffer.text != pass[1] {
				t.Fatalf("%s gives %q, want %q", pass[0], e.buffer.text, pass[1])
			}
		}
	})
}

func TestAnEditPastTheLimitIsRefusedWhole(t *testing.T) {
	test.NewTempApp(t).Clipboard().SetContent("1\r\n2")
	e, refusals := open("ab|"), 0
	e.Limit, e.OnFull = 6, func() { refusals++ }
	work(e, "paste", "paste")
	if expect(t, e, "ab1\n2|"); refusals != 1 {
		t.Errorf("%d refusals", refusals)
	}
}

func TestCompletionNarrowsAndLeavesEnterAloneAfterAWholeName(t *testing.T) {
	test.NewTempApp(t)
	e := open("|")
	e.Complete = func(text string, cursor int, _ bool) (options []Completion, typed int) {
		word := text[strings.LastIndex(text[:cursor], "\n")+1 : cursor]
		for _, option := range []Completion{{Name: "spin"}, {Name: "spawn", Before: "spawn(", After: ")", Help: "Adds an object."}} {
			if strings.HasPrefix(option.Name, word) {
				options = append(options, option)
			}
		}
		return options, len(word)
	}
	if work(e, "spin", "enter", "sp", "down"); !widgettest.Shows(e, "Adds an object.") {
		t.Errorf("it shows %q", widgettest.Texts(e))
	}
	work(e, "enter")
	expect(t, e, "spin\nspawn(|)")
}

func TestTheMouseSelectsWhereTheTextIsDrawn(t *testing.T) {
	test.NewTempApp(t)
	e := open("one\n\t世界 word end")
	at := fyne.PointEvent{Position: e.pointOf(strings.Index(e.buffer.text, "ord")).AddXY(1, 5)}
	e.MouseDown(&desktop.MouseEvent{PointEvent: at, Button: desktop.MouseButtonPrimary})
	e.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(0, -30)}})
	if got := e.SelectedText(); got != "one\n\t世界 w" {
		t.Errorf("a drag selects %q", got)
	}
}

func TestFindGoesRoundAndReplaceAllIsOneStep(t *testing.T) {
	test.NewTempApp(t)
	e := open("a.b |A.b axb a.b")
	f := NewFindBar(e)
	f.Open()
	f.query.SetText("a.b")
	expect(t, e, "a.b A.b| axb a.b")
	f.Next()
	f.Next()
	expect(t, e, "a.b| A.b axb a.b")
	f.replacement.SetText("$1")
	widgettest.Tap(t, f.View, "One")
	widgettest.Tap(t, f.View, "All")
	expect(t, e, "$1 $1 |axb $1")
	work(e, "undo")
	expect(t, e, "$1 A.b| axb a.b")
}

func TestOnlyTheLinesInViewAreDrawn(t *testing.T) {
	test.NewTempApp(t)
	e := open(strings.Repeat("line\n", 4999) + "last" + strings.Repeat(" and on", 10000))
	e.SetMarks([]Mark{{Line: 5000, Column: 1, Text: "Wrong", Color: theme.Bad}})
	e.GoTo(5000, 1)
	if drawn := strings.Join(widgettest.Texts(e), "\n"); !strings.Contains(drawn, "last and on") || !strings.Contains(drawn, "5000") || len(drawn) > 400 {
		t.Errorf("it draws %.500q", drawn)
	}
}
