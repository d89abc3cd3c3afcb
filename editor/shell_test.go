package editor

import (
	"testing"

	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/world"
)

func TestNoTwoCommandsShareAnIDOrAShortcut(t *testing.T) {
	s := sessiontest.New(t, world.New("Empty"))
	mountAll(s)
	owners := map[string]string{}
	for _, c := range s.Commands() {
		for _, claim := range []string{c.ID, c.Keys, c.OtherKeys} {
			if owner, taken := owners[claim]; taken && claim != "" {
				t.Errorf("%q and %q both have %s", owner, c.Title, claim)
			}
			owners[claim] = c.Title
		}
	}
}
