package editor

import (
	"cmp"
	"context"

	"github.com/atelier/atelier/editor/internal/rooms"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/room"
	"github.com/atelier/atelier/room/protocol"
)

func mountRooms(s *session.Session) { rooms.Mount(s) }

// joinAsPlayer opens the room's world in the engine.
func joinAsPlayer(ctx context.Context, e *engine.Engine, invitation protocol.Invitation, options PlayOptions) (*room.Member, error) {
	joining := room.Options{Invitation: invitation, Name: cmp.Or(options.Name, rooms.Name()), Progress: options.Progress}
	if options.World != "" {
		joining.Nearby = realpath.Dir(options.World)
	}
	return room.Join(ctx, e, joining)
}
