package simulation

import (
	"fmt"
	"os"
	"testing"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

func TestAScriptChangesTheLookThatIsShown(t *testing.T) {
	content := must(kernel.Load(must(os.ReadFile("testdata/conformance/looks.world.json"))(t), loader.New("testdata/conformance")))(t)
	s := must(assemble(content).begin(Start{}))(t)
	defer s.Close()
	view, projector := s.View(), projection.New(nil)
	const own = "tint [0 0 1] 0"
	for _, want := range []string{own, "tint [1 0 0] 1", "tint [1 0 0] 1", " [0 0 0] 0", " [0 0 0] 0", own, own, "tint [0 0 1] 0.4", "tint [0 0 1] 0.45"} {
		must(s.StepLogged(state.InputLog{}))(t)
		look := must(projector.Project(projection.Input{World: s.World(), State: view.State()}))(t).Environment().Look
		if got := fmt.Sprint(look.Recipe, " ", look.Parameters["color"].XYZ, " ", look.Parameters["strength"].XYZ[0]); got != want {
			t.Errorf("tick %s shows %q, not %q", s.Tick(), got, want)
		}
	}
}
