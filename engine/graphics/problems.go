package graphics

import (
	"errors"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/renderproto"
	"github.com/atelier/atelier/world/surface"
)

// drawProblem is something that the renderer cannot draw. It stands until its recipe or object is edited.
type drawProblem struct {
	notice  renderproto.Notice
	problem diag.Problem
	recipe  *surface.Recipe
	object  *presentation.Object
}

type drawProblems []drawProblem

func (ts drawProblems) problems() diag.Problems {
	problems := make(diag.Problems, len(ts))
	for i, t := range ts {
		problems[i] = t.problem
	}
	return problems
}

// prune drops the problems whose subjects have changed, and reports whether there were any.
func (ts *drawProblems) prune(scene *presentation.Scene) bool {
	before := len(*ts)
	*ts = shared.Without(*ts, func(t drawProblem) bool {
		return scene.Environment().Recipes[t.notice.Recipe] != t.recipe || scene.Object(t.notice.Object) != t.object
	})
	return len(*ts) != before
}

// problemOf places a notice in the document, given the scene that it is about.
func problemOf(notice renderproto.Notice, scene *presentation.Scene) diag.Problem {
	path := diag.Join("places", scene.Environment().Place)
	if object := scene.Object(notice.Object); object != nil {
		path = diag.Join(path, "objects", expand.Source(object.Owner))
	} else if notice.Recipe != "" {
		path = diag.Join(path, "surfaceGraphs", notice.Recipe)
		if notice.Node != "" {
			path = diag.Join(path, "nodes", notice.Node)
		}
	}
	return diag.Problem{Path: path, Message: notice.Message, Warning: true}
}

// report passes a notice to whoever is showing its subject.
func (g *Supervisor) report(notice renderproto.Notice) {
	if notice.BuildFailed && g.injection != nil && g.injection.Kind == fault.CompileFail {
		g.survived("A shader failed to build, and the last good picture stayed")
	}
	claimed := false
	for _, c := range g.clients {
		if canvas, ok := c.(*liveCanvas); ok && notice.BuildFailed && canvas.scene.Environment().Recipes[notice.Recipe] != nil {
			canvas.unavailable(diag.Problems{problemOf(notice, canvas.scene)})
			claimed = true
		}
	}
	scene := g.viewport.scene
	t := drawProblem{
		notice: notice, problem: problemOf(notice, scene),
		recipe: scene.Environment().Recipes[notice.Recipe], object: scene.Object(notice.Object),
	}
	if t.recipe == nil && t.object == nil {
		if !claimed && !notice.Cleared {
			g.NotifyError("Renderer", errors.New(notice.Message))
		}
		return
	}
	g.drawProblems = shared.Without(g.drawProblems, func(old drawProblem) bool { return old.recipe == t.recipe && old.object == t.object })
	if !notice.Cleared {
		g.drawProblems = append(g.drawProblems, t)
	}
	g.Mark(shared.ProblemsChanged)
}
