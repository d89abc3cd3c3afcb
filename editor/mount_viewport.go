package editor

import (
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/stage"
)

func mountViewport(s *session.Session) { stage.Mount(s) }
