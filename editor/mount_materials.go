package editor

import "github.com/atelier/atelier/editor/internal/session"

func mountMaterials(*session.Session) {}
