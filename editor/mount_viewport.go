package editor

import (
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/viewportpanel"
)

func mountViewport(s *session.Session) { viewportpanel.Mount(s) }
