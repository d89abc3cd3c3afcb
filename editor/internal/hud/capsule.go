package hud

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/qa/drill"
)

// leaveCapsule keeps a play that cannot go on, for the player to send to the game's creator.
func (c *cards) leaveCapsule() {
	s := c.session
	recording, err := s.Play.Recording()
	if err != nil {
		return // It never began, so there is nothing to repeat.
	}
	name := session.FileName(s.World().Name) + time.Now().Format("-2006-01-02-150405") + drill.CapsuleExtension
	path := filepath.Join(xdg.StateHome, "atelier", "capsules", name)
	s.Background("Saving what happened", func(ctx context.Context, _ func(float64)) error {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		return drill.SaveCapsule(ctx, recording, path)
	}, func(err error) {
		if s.Succeeded("Cannot save what happened", err) {
			c.capsule = path
			c.show(s.State().Play)
		}
	})
}
