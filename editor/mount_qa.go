package editor

import "github.com/atelier/atelier/editor/internal/session"

func mountQA(*session.Session) {}
