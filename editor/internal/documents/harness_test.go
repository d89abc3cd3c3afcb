package documents

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const yard = `{"format": 1, "name": "Yard", "places": [{"id": "yard", "objects": [{"id": "statue", "model": "statue.glb"}]}]}`

// user works the File menu of an editor that has the yard open.
type user struct {
	*session.Session
	t      *testing.T
	path   string
	thread *sessiontest.UIThread
	quit   bool
}

func newUser(t *testing.T) *user {
	u := &user{t: t, path: filepath.Join(t.TempDir(), "yard.world.json")}
	u.Session = sessiontest.New(t, world.New("Scratch"))
	u.thread = sessiontest.NewUIThread(t, u.Session)
	u.write(u.path, yard)
	u.must(u.Document.Open(t.Context(), u.path))
	Mount(u.Session)
	RegisterQuit(u.Session)
	u.Window.SetOnClosed(func() { u.quit = true })
	u.Sync()
	u.Show(canvas.NewRectangle(nil))
	return u
}

func (u *user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) beside(name string) string { return filepath.Join(filepath.Dir(u.path), name) }

func (u *user) write(path, text string) {
	u.t.Helper()
	u.must(os.WriteFile(path, []byte(text), 0o666))
}

func (u *user) wantIn(path, piece string) {
	u.t.Helper()
	if data, err := os.ReadFile(path); err != nil || !strings.Contains(string(data), piece) {
		u.t.Fatalf("%s lacks %q: %s, %v", path, piece, data, err)
	}
}

func (u *user) rename(name string) {
	u.Apply(edit.New("Rename", edit.UpdateWorld(func(w *world.World) { w.Name = name })))
}

// await runs the UI thread until something holds.
func (u *user) await(what string, holds func() bool) {
	u.t.Helper()
	u.thread.Await(what, holds)
}

func (u *user) awaitSaved() {
	u.t.Helper()
	u.await("the save", func() bool { return !u.State().Document.Dirty })
}

func (u *user) dialog() fyne.CanvasObject { return u.Window.Canvas().Overlays().Top() }

func visit(object fyne.CanvasObject, each func(fyne.CanvasObject)) {
	if object == nil || !object.Visible() {
		return
	}
	each(object)
	var parts []fyne.CanvasObject
	switch o := object.(type) {
	case *fyne.Container:
		parts = o.Objects
	case fyne.Widget:
		renderer := test.WidgetRenderer(o)
		renderer.Layout(o.Size())
		parts = renderer.Objects()
	}
	for _, part := range parts {
		visit(part, each)
	}
}

func textIn(object fyne.CanvasObject) string {
	var words []string
	visit(object, func(part fyne.CanvasObject) {
		if text, is := part.(*canvas.Text); is {
			words = append(words, strings.Fields(text.Text)...)
		}
	})
	return strings.Join(words, " ")
}

func (u *user) see(text string) {
	u.t.Helper()
	u.await(text, func() bool { return strings.Contains(textIn(u.dialog()), text) })
}

// press waits for a button in the dialog on top.
func (u *user) press(title string) {
	u.t.Helper()
	var found fyne.Tappable
	u.await("the button "+title, func() bool {
		visit(u.dialog(), func(part fyne.CanvasObject) {
			if button, is := part.(*widgets.ToolButton); is && textIn(button) == title {
				found = button
			}
		})
		return found != nil
	})
	test.Tap(found)
}

// choose types a path into the file chooser, and presses its button.
func (u *user) choose(path, verb string) {
	u.t.Helper()
	visit(u.dialog(), func(part fyne.CanvasObject) {
		if entry, is := part.(*widgets.Entry); is {
			entry.SetText(path)
		}
	})
	u.press(verb)
}
