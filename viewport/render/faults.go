package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/viewport/render/internal/kit"
	"github.com/atelier/atelier/viewport/render/internal/painter"
	"github.com/atelier/atelier/viewport/render/internal/rack"
	"github.com/atelier/atelier/viewport/render/internal/roster"
)

// Fault is something that a renderer can do to itself, to try out what its owner does about it.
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
		r.kit.Destroy()
		r.hear(ErrLost)
	case FailBuild:
		r.doomed = append(r.doomed, r.failBuild())
	case HangBuild:
		hang := func(source string) string { <-r.closing; return source }
		r.doomed = append(r.doomed, doomed{Build: r.foundry.Doom(kit.Key{Program: kit.Wipe}, hang)})
	}
}

// doomed is a build that was spoiled on purpose, and the recipe in it, if any.
type doomed struct {
	*rack.Build
	key     kit.Key
	catalog roster.Catalog
}

func (r *Renderer) failBuild() doomed {
	for _, c := range slices.Backward(r.canvases) {
		if ids := slices.Sorted(maps.Keys(c.roster.Catalog)); c.painter.Interpret && len(ids) > 0 {
			recipe := c.roster.Catalog[ids[0]]
			key := painter.Style{Recipe: recipe}.Surface(0)
			build := r.foundry.Doom(key, func(source string) string { return spoilNode(recipe, source) })
			return doomed{build, key, roster.Catalog{recipe.ID: recipe}}
		}
	}
	return doomed{Build: r.foundry.Doom(kit.Key{Program: kit.Wipe}, func(source string) string { return source + "fn broken( {" })}
}

// spoilNode puts a mistake on the first line that comes from one of a recipe's nodes.
func spoilNode(recipe *roster.Recipe, source string) string {
	lines, at := strings.Split(source, "\n"), 0
	for at < len(lines)-1 && recipe.Node(at+1) == "" {
		at++
	}
	lines[at] += " injected_fault();"
	return strings.Join(lines, "\n")
}
