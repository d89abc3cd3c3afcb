package document

import (
	"slices"
	"time"

	"github.com/atelier/atelier/content/validate"
	"github.com/atelier/atelier/engine/shared"
)

// spawnCheckDelay keeps the check, which visits every object, out of a run of edits.
const spawnCheckDelay = 400 * time.Millisecond

// checkSpawnsSoon looks for buried spawns beside the loop, once the edits pause.
func (w *Workspace) checkSpawnsSoon() {
	w.spawnCheck.Set(w.Loop, spawnCheckDelay, func() {
		checked, library, events := w.history.World(), w.library, w.Loop
		events.Go(func() {
			problems := validate.CheckSpawns(checked, library)
			events.Post(func() {
				if checked == w.history.World() && !slices.Equal(problems, w.spawnProblems) {
					w.spawnProblems = problems
					w.Mark(shared.ProblemsChanged)
				}
			})
		})
	})
}
