package scripts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/atelier/atelier/editor/internal/dock"
	"github.com/atelier/atelier/editor/internal/documents"
	"github.com/atelier/atelier/editor/internal/history"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets/widgettest"
)

const (
	coinPath = "scripts/coin.ts"
	coin     = "import { objectRef } from \"atelier\"\nexport const props = { worth: 1, opens: objectRef() }\n"
	yard     = `{"format": 1, "places": [{"id": "yard", "objects": [{"id": "gate", "name": "Old gate", "shape": "box"},
	 {"id": "coin", "shape": "sphere", "script": {"file": "scripts/coin.ts", "props": {"worth": 5}, "links": [{"prop": "opens", "object": "gate"}]}}]},
	 {"id": "cellar", "objects": [{"id": "gem", "script": {"file": "scripts/coin.ts", "props": {"worth": 9}}}]}]}`
)

// user works the script panel of an editor.
type user struct {
	*manager
	*sessiontest.UIThread
	t    testing.TB
	quit bool
}

// inNewWorld has a world that has never been saved.
func inNewWorld(t testing.TB) *user {
	s := sessiontest.Parse(t, `{"format": 1, "places": [{"id": "yard", "objects": [{"id": "gate", "name": "Old gate", "shape": "box"}]}]}`)
	u := &user{t: t, UIThread: sessiontest.NewUIThread(t, s)}
	documents.Mount(s)
	documents.RegisterQuit(s)
	history.RegisterUndo(s)
	objects.RegisterEdits(s)
	u.manager = mount(s)
	s.Window.SetOnClosed(func() { u.quit = true })
	s.Window.SetMainMenu(s.MainMenu())
	blank := func() fyne.CanvasObject { return canvas.NewRectangle(nil) }
	s.Show(s.Assemble(dock.Fixtures{Toolbar: func(tools fyne.CanvasObject) fyne.CanvasObject { return tools }, Outliner: blank(), Inspector: blank(), Status: blank()}))
	return u
}

// inYard has the yard open from the disk, and the coin's script in the panel.
func inYard(t testing.TB) *user {
	u, home := inNewWorld(t), folder(t.TempDir())
	u.must(home.write(coinPath, coin))
	u.must(home.write("yard.world.json", yard))
	u.must(u.session.Document.Open(t.Context(), home.path("yard.world.json")))
	u.session.Sync()
	u.open(coinPath, 0, 0)
	return u
}

func (u *user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) control(key fyne.KeyName) {
	u.panel.code.TypedShortcut(&desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault})
}

// retype replaces the text, as by pasting.
func (u *user) retype(text string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	u.control(fyne.KeyA)
	u.control(fyne.KeyV)
}

// writeOutside changes a file in place, and keeps its time.
func (u *user) writeOutside(name, text string) {
	path := u.folder.path(name)
	u.must(os.MkdirAll(filepath.Dir(path), 0o777))
	before, missing := os.Stat(path)
	if u.must(os.WriteFile(path, []byte(text), 0o666)); missing == nil {
		u.must(os.Chtimes(path, before.ModTime(), before.ModTime()))
	}
}

func (u *user) wantOnDisk(name, want string) {
	u.t.Helper()
	if got, err := u.folder.read(name); got != want {
		u.t.Fatalf("%s holds %q, want %q: %v", name, got, want, err)
	}
}

func (u *user) wantText(want string) {
	u.t.Helper()
	sessiontest.Expect(u.t, "the text", u.current.buffer.Text(), want)
}

// top is the dialog, or else the window's content.
func (u *user) top() fyne.CanvasObject {
	if dialog := u.session.Window.Canvas().Overlays().Top(); dialog != nil {
		return dialog
	}
	return u.session.Window.Canvas().Content()
}

func (u *user) tap(text string) {
	u.t.Helper()
	widgettest.Tap(u.t, u.top(), text)
}

func (u *user) sees(piece string) {
	u.t.Helper()
	u.Await(piece, func() bool {
		return slices.ContainsFunc(widgettest.Texts(u.top()), func(text string) bool { return strings.Contains(text, piece) })
	})
}
