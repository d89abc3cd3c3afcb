package engine

import (
	"errors"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/renderproto"
	"github.com/atelier/atelier/world/surface"
)

// trouble is something that the renderer cannot draw. It stands until its recipe or object is edited.
type trouble struct {
	notice  renderproto.Notice
	problem diag.Problem
	recipe  *surface.Recipe
	object  *presentation.Object
}

type troubles []trouble

func (ts troubles) problems() diag.Problems {
	problems := make(diag.Problems, len(ts))
	for i, t := range ts {
		problems[i] = t.problem
	}
	return problems
}

// prune drops the troubles whose subjects have changed, and reports whether there were any.
func (ts *troubles) prune(scene *presentation.Scene) bool {
	before := len(*ts)
	*ts = without(*ts, func(t trouble) bool {
		return scene.Environment().Recipes[t.notice.Recipe] != t.recipe || scene.Object(t.notice.Object) != t.object
	})
	return len(*ts) != before
}

// problemOf places a notice in the document, given the scene that it is about.
func problemOf(notice renderproto.Notice, scene *presentation.Scene) diag.Problem {
	path := diag.Join("places", scene.Environment().Place)
	if object := scene.Object(notice.Object); object != nil {
		path = diag.Join(path, "objects", object.Owner)
	} else if notice.Recipe != "" {
		path = diag.Join(path, "surfaceGraphs", notice.Recipe)
		if notice.Node != "" {
			path = diag.Join(path, "nodes", notice.Node)
		}
	}
	return diag.Problem{Path: path, Message: notice.Message, Warning: true}
}

// report passes a notice to whoever is showing its subject.
func (g *graphics) report(notice renderproto.Notice) {
	if notice.BuildFailed && g.sabotage != nil && g.sabotage.kind == fault.CompileFail {
		g.survived("A shader failed to build, and the last good picture stayed")
	}
	claimed := false
	for _, c := range g.clients {
		if canvas, ok := c.(*Canvas); ok && notice.BuildFailed && canvas.scene.Environment().Recipes[notice.Recipe] != nil {
			canvas.unavailable(diag.Problems{problemOf(notice, canvas.scene)})
			claimed = true
		}
	}
	scene := g.viewport.scene
	t := trouble{
		notice: notice, problem: problemOf(notice, scene),
		recipe: scene.Environment().Recipes[notice.Recipe], object: scene.Object(notice.Object),
	}
	if t.recipe == nil && t.object == nil {
		if !claimed && !notice.Cleared {
			g.complain("Renderer", errors.New(notice.Message))
		}
		return
	}
	g.troubles = without(g.troubles, func(old trouble) bool { return old.recipe == t.recipe && old.object == t.object })
	if !notice.Cleared {
		g.troubles = append(g.troubles, t)
	}
	g.mark(ProblemsChanged)
}
