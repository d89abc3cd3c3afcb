package editor

import (
	"github.com/atelier/atelier/editor/internal/hud"
	"github.com/atelier/atelier/editor/internal/qa"
	"github.com/atelier/atelier/editor/internal/session"
)

func mountQA(s *session.Session) {
	hud.Mount(s, hud.Creator)
	qa.Mount(s)
}
