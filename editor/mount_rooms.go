package editor

import "github.com/atelier/atelier/editor/internal/session"

func mountRooms(*session.Session) {}
