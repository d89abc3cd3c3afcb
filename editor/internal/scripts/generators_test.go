package scripts

import (
	"testing"

	"github.com/atelier/atelier/engine"
)

func TestAReadyMadeGeneratorIsAddedAndBuilt(t *testing.T) {
	s := inNewWorld(t).session
	s.Run("add.generated.rock")
	s.Sync()
	now, err := s.Engine.Await(t.Context(), func(now *engine.State) bool { return !now.Document.Building })
	if err != nil || now.Problems.Err() != nil || len(now.Scene.Objects()) != 2 || s.Selected()[0].Generator == nil {
		t.Fatalf("got %v, %v and %d records", err, now.Problems, len(now.Scene.Objects()))
	}
}
