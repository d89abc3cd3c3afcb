package session

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

// Notify shows a passing message.
func (s *Session) Notify(text string) { s.toasts.Notify(text) }

// Refuse shows, for a while, why something that the user asked for cannot be.
func (s *Session) Refuse(title string, err error) {
	var lines []string
	for _, problem := range diag.From(err) {
		lines = append(lines, s.Explain(problem).String())
	}
	s.toasts.Refuse(title, strings.Join(lines, "\n"))
}

// Offer is Refuse with a button that sets the matter right.
func (s *Session) Offer(title, text, button string, act func()) {
	s.toasts.Offer(title, text, button, act)
}

// KeepClear keeps toasts above something at the foot of the viewport. top returns how far up that reaches, or 0.
func (s *Session) KeepClear(top func() float32) { s.toasts.Obstacles = append(s.toasts.Obstacles, top) }

// Fail shows an error until the user dismisses it.
func (s *Session) Fail(doing string, err error) { s.toasts.Fail(doing, err.Error()) }

func (s *Session) showNotices() {
	const failure = "Something went wrong"
	for _, notice := range s.state.Notices {
		switch {
		case notice.ID <= s.notice:
			continue
		case notice.Withdrawn:
			s.toasts.Dismiss(failure, notice.Text)
		case notice.Error:
			s.toasts.Fail(failure, notice.Text)
		default:
			s.Notify(notice.Text)
		}
		s.notice = notice.ID
	}
}

func (s *Session) toastAnchor() fyne.CanvasObject {
	if s.page() != nil || s.Expanded() {
		return nil
	}
	return s.ViewportArea()
}

// Explanation is a problem in the user's terms: names in place of IDs.
type Explanation struct {
	// Place and Object are IDs, empty when the problem lies in neither.
	Place, Object string
	Subject, Text string
}

func (e Explanation) String() string {
	if e.Subject == "" {
		return e.Text
	}
	return e.Subject + ": " + e.Text
}

// Explain finds what in the world a problem is about.
func (s *Session) Explain(problem diag.Problem) Explanation {
	e := Explanation{Subject: problem.Path, Text: Capitalize(problem.Message)}
	if problem.Suggestion != "" {
		e.Text += " (" + problem.Suggestion + ")"
	}
	parts := strings.Split(problem.Path, ".")
	if len(parts) < 2 || parts[0] != "places" || s.World() == nil || s.World().Place(parts[1]) == nil {
		return e
	}
	place := s.World().Place(parts[1])
	e.Place, parts = place.ID, parts[2:]
	if len(parts) >= 2 && parts[0] == "objects" {
		object := place.Objects.Get(parts[1])
		if parts = parts[2:]; object != nil {
			e.Object, parts = object.ID, append([]string{object.Label()}, parts...)
		}
	}
	e.Subject = strings.Join(parts, " › ")
	return e
}

// Capitalize returns text with its first letter in upper case.
func Capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// progressDelay keeps quick work from flashing a progress bar.
const progressDelay = 200 * time.Millisecond

// Background runs work on its own goroutine, with a progress bar and a Cancel button. done is called on the UI thread.
func (s *Session) Background(title string, work func(ctx context.Context, progress func(fraction float64)) error, done func(error)) {
	ctx, cancel := context.WithCancel(context.Background())
	s.OnClose(cancel)
	advance, remove := func(float64) {}, func() {}
	var latest atomic.Pointer[float64]
	latest.Store(new(0.0))
	delay := time.AfterFunc(progressDelay, func() {
		fyne.Do(func() {
			if ctx.Err() == nil {
				advance, remove = s.toasts.Progress(title, cancel)
				advance(*latest.Load())
			}
		})
	})
	progress := func(fraction float64) {
		if int(fraction*100) != int(*latest.Swap(&fraction)*100) {
			fyne.Do(func() { advance(fraction) })
		}
	}
	go func() {
		err := work(ctx, progress)
		delay.Stop()
		fyne.Do(func() {
			cancel()
			remove()
			s.Sync()
			done(err)
		})
	}()
}

// Succeeded reports whether background work ended well, and shows its error unless the user cancelled it.
func (s *Session) Succeeded(doing string, err error) bool {
	if err != nil && !errors.Is(err, context.Canceled) {
		s.Fail(doing, err)
	}
	return err == nil
}

// PlaceName returns what people call a place: its name, or else its ID.
func PlaceName(place *world.Place) string { return cmp.Or(place.Name, place.ID) }
