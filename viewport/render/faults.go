package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/passes"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
)

// Fault is a failure that can be injected, to test how the renderer's owner recovers.
type Fault uint8

// The faults.
const (
	// LoseDevice destroys the device, as a driver reset would.
	LoseDevice Fault = iota + 1
	// FailBuild gives the compiler a broken shader, which ends in a notice. While a canvas previews a recipe,
	// the mistake is in one of its nodes.
	FailBuild
	// HangBuild starts a build that never ends, which ends in [ErrLate].
	HangBuild
)

// Inject makes a fault happen now.
func (r *Renderer) Inject(fault Fault) {
	switch fault {
	case LoseDevice:
		r.gpu.Destroy()
		r.workEnded(ErrLost)
	case FailBuild:
		r.faultyBuilds = append(r.faultyBuilds, r.failBuild())
	case HangBuild:
		hang := func(source string) string { <-r.closing; return source }
		r.faultyBuilds = append(r.faultyBuilds, faultyBuild{Build: r.builder.BuildFaulty(passes.Style{}.Caster(), hang)})
	}
}

// faultyBuild is a build that was corrupted on purpose, and the recipe in it, if any.
type faultyBuild struct {
	*pipelines.Build
	key     gpushared.Key
	recipes gpuscene.Recipes
}

func (r *Renderer) failBuild() faultyBuild {
	for _, c := range slices.Backward(r.canvases) {
		if ids := slices.Sorted(maps.Keys(c.scene.Recipes)); c.passes.Interpret && len(ids) > 0 {
			recipe := c.scene.Recipes[ids[0]]
			key := passes.Style{Recipe: recipe}.Surface(passes.Conditions{})
			build := r.builder.BuildFaulty(key, func(source string) string { return corruptNode(recipe, source) })
			return faultyBuild{build, key, gpuscene.Recipes{recipe.ID: recipe}}
		}
	}
	return faultyBuild{Build: r.builder.BuildFaulty(passes.Style{}.Caster(), func(source string) string { return source + "fn broken( {" })}
}

// corruptNode puts a mistake on the first line that comes from one of a recipe's nodes.
func corruptNode(recipe *gpuscene.Recipe, source string) string {
	lines, at := strings.Split(source, "\n"), 0
	for at < len(lines)-1 && recipe.Node(at+1) == "" {
		at++
	}
	lines[at] += " injected_fault();"
	return strings.Join(lines, "\n")
}
