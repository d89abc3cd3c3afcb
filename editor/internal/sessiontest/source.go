package sessiontest

import (
	"fmt"
	"testing"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/world"
)

// Parse is New for the text of a world file.
func Parse(t testing.TB, source string) *session.Session {
	t.Helper()
	w, problems := world.Parse(t.Name(), []byte(source))
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return New(t, w)
}

// Undo takes back the last edit.
func Undo(t testing.TB, s *session.Session) {
	t.Helper()
	if err := s.Document.Undo(); err != nil {
		t.Fatal(err)
	}
	s.Sync()
}

// Expect fails the test unless a value prints as want.
func Expect(t testing.TB, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Fatalf("%s: got %s, want %s", what, text, want)
	}
}
