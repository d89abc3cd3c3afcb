package status

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
)

const (
	problemsPanel = "problems"
	// checkPause lets a run of edits pass before the whole world is checked again.
	checkPause = 250 * time.Millisecond
)

type problemList struct {
	session  *session.Session
	list     *widgets.List
	empty    fyne.CanvasObject
	checked  *world.World
	checking bool
	warnings diag.Problems
}

// MountProblems adds the list of what is wrong with the world. A click goes to the object.
func MountProblems(s *session.Session) {
	p := &problemList{session: s, list: widgets.NewList(), empty: widgets.Empty(theme.Icon("check"), "No problems.")}
	s.AddPanel(session.Panel{ID: problemsPanel, Title: "Problems", Icon: theme.Icon("warning"), Content: container.NewStack(widgets.Inset(4, 4, p.list.Scroll), p.empty)})
	s.OnChange(func(change session.Change) {
		if change.Opened {
			p.warnings = nil
		}
		if change.Opened || !slices.Equal(s.State().Problems, change.Before.Problems) {
			p.show()
		}
		p.check()
	})
}

// check validates the whole world off the UI thread, as an edit's own check looks for errors only.
func (p *problemList) check() {
	if p.checking || p.checked == p.session.State().Document.World {
		return
	}
	p.checking = true
	time.AfterFunc(checkPause, func() {
		checked := p.session.Document.State().World
		warnings := append(world.Validate(checked), expand.CheckCycles(checked)...)
		fyne.Do(func() {
			p.session.Sync()
			p.checking, p.checked, p.warnings = false, checked, warnings
			p.show()
			p.check()
		})
	})
}

func (p *problemList) show() {
	// What the reader said about the places and prefabs is out of date after an edit, and among the fresh warnings otherwise.
	fromReader := func(problem diag.Problem) bool {
		return problem.Line > 0 && (strings.HasPrefix(problem.Path, "places.") || strings.HasPrefix(problem.Path, "prefabs."))
	}
	var items []widgets.Item
	for _, problem := range append(slices.DeleteFunc(slices.Clone(p.session.State().Problems), fromReader), p.warnings...) {
		items = append(items, p.item(problem))
	}
	badge := ""
	if len(items) > 0 {
		badge = strconv.Itoa(len(items))
	}
	p.session.SetBadge(problemsPanel, badge)
	widgets.SetVisible(p.empty, len(items) == 0)
	p.list.SetItems(items)
}

func (p *problemList) item(problem diag.Problem) widgets.Item {
	about := p.session.Explain(problem)
	item := widgets.Item{Icon: theme.Tint(theme.Icon("error"), theme.Bad), Title: about.String()}
	if problem.Warning {
		item.Icon = theme.Tint(theme.Icon("warning"), theme.Warn)
	}
	if about.Place != "" {
		item.Detail = session.PlaceName(p.session.World().Place(about.Place))
		item.Tapped = func() { p.session.Reveal(about.Place, about.Object) }
		if problem.Suggestion == world.ExtendAdvice {
			item.Action, item.Act = session.ExtendTitle, func() { extendBudget(p.session, about.Place) }
		}
	}
	return item
}
