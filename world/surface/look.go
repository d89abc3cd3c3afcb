package surface

import (
	"slices"

	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// ReadsSceneNormals reports whether the recipe is a look that needs the picture's normals.
func (r *Recipe) ReadsSceneNormals() bool {
	if r.Kind != LookKind {
		return false
	}
	p, _ := resolve(r).lower()
	return slices.ContainsFunc(p.Needed(p.Outputs[ops.Color]), func(i int) bool {
		step := &p.Steps[i]
		return step.Kernel == ops.Scene && step.Mode == ops.SceneNormal || step.Kind == program.Input && step.Index == ops.SourceIndex("normal")
	})
}
