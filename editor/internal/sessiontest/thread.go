package sessiontest

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets/widgettest"
)

// patience only ends a test that would otherwise hang.
const patience = time.Minute

// UIThread makes the test's goroutine the UI thread, for panels that work in the background.
type UIThread struct {
	t       testing.TB
	session *session.Session
	queue   chan func()
}

type queueApp struct {
	fyne.App
	queue chan func()
}

type queueDriver struct {
	fyne.Driver
	queue chan func()
}

func (a queueApp) Driver() fyne.Driver { return queueDriver{a.App.Driver(), a.queue} }

func (d queueDriver) DoFromGoroutine(do func(), _ bool) { d.queue <- do }

// NewUIThread queues what other goroutines ask the UI thread to do, from now on.
func NewUIThread(t testing.TB, s *session.Session) *UIThread {
	thread := &UIThread{t, s, make(chan func(), 4096)}
	fyne.SetCurrentApp(queueApp{fyne.CurrentApp(), thread.queue})
	return thread
}

// Await runs the UI thread until something holds.
func (u *UIThread) Await(what string, holds func() bool) {
	u.t.Helper()
	deadline, poll := time.After(patience), time.NewTicker(10*time.Millisecond)
	defer poll.Stop()
	for u.session.Sync(); !holds(); u.session.Sync() {
		select {
		case do := <-u.queue:
			do()
		case <-poll.C:
		case <-deadline:
			c := u.session.Window.Canvas()
			u.t.Fatalf("waiting for %s, with the dialog %q over %q", what, widgettest.Texts(c.Overlays().Top()), widgettest.Texts(c.Content()))
		}
	}
}
