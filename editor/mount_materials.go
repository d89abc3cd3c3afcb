package editor

import (
	"github.com/atelier/atelier/editor/internal/material"
	"github.com/atelier/atelier/editor/internal/session"
)

func mountMaterials(s *session.Session) { material.Mount(s) }
