package projection

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

// drawProblems is what kept parts of the place from being drawn as authored.
type drawProblems struct {
	// objects, models and pictures are by object ID, and images by recipe ID.
	objects          map[string]string
	models, pictures map[string]missingFile
	images           map[string][]missingFile
	sky              *missingFile
	// expansion has paths from the world's root.
	expansion diag.Problems
}

type missingFile struct {
	path string
	err  error
}

// Problems returns the warnings about the scene last projected.
func (p *Projector) Problems() diag.Problems {
	if p.place == nil {
		return nil
	}
	problems := p.animationProblems()
	// A file is one problem, however many use it.
	reported := map[string]bool{}
	report := func(where, standIn string, file missingFile) {
		if reported[file.path] || errors.Is(file.err, loader.ErrNotDrawn) {
			return
		}
		reported[file.path] = true
		problems.Warnf(where, "%s stands in for %s: %v", standIn, file.path, file.err)
	}
	for _, id := range slices.Sorted(maps.Keys(p.problems.models)) {
		report(diag.Join("objects", expand.Source(id), "model"), "a placeholder", p.problems.models[id])
	}
	for _, id := range slices.Sorted(maps.Keys(p.problems.pictures)) {
		report(diag.Join("objects", expand.Source(id), "material.image"), "the plain colour", p.problems.pictures[id])
	}
	for _, id := range slices.Sorted(maps.Keys(p.problems.images)) {
		for _, file := range p.problems.images[id] {
			report(recipePath(id), "white", file)
		}
	}
	if file := p.problems.sky; file != nil {
		report("atmosphere.skyImage", "the plain sky", *file)
	}
	for id, message := range p.problems.objects {
		problems.Warnf(diag.Join("objects", expand.Source(id)), "%s %s", p.place.Objects.Get(id).Label(), message)
	}
	if len(p.overBudget) > 0 {
		problems = append(problems, p.budgetProblem())
	}
	slices.SortFunc(problems, func(a, b diag.Problem) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Message, b.Message))
	})
	return slices.Concat(p.travelerProblems(), problems.Under(diag.Join("places", p.place.ID)), p.problems.expansion)
}

func (p *Projector) budgetProblem() diag.Problem {
	first := slices.Min(slices.Collect(maps.Keys(p.overBudget)))
	subject := p.place.Objects.Get(first).Label() + " is"
	if others := len(p.overBudget) - 1; others > 0 {
		subject = fmt.Sprintf("%s and %d more are", p.place.Objects.Get(first).Label(), others)
	}
	problem := diag.Problem{
		Path: diag.Join("objects", expand.Source(first)), Warning: true,
		Message: fmt.Sprintf("%s not drawn: the models' parts and joints have used up the %s budget", subject, p.place.Budget),
	}
	if p.place.Budget != world.Extended {
		problem.Suggestion = world.ExtendAdvice
	}
	return problem
}

type noFiles struct{}

func (noFiles) Model(string) (*mesh.Model, string, error) { return nil, "", fs.ErrNotExist }

func (noFiles) Image(string) (*mesh.Image, error) { return nil, fs.ErrNotExist }
