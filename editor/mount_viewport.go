package editor

import "github.com/atelier/atelier/editor/internal/session"

func mountViewport(*session.Session) {}
