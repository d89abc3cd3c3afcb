package workshop

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
)

// breadcrumb shows the way to the open group, and remembers how each graph was being looked at.
type breadcrumb struct {
	workshop *Workshop
	// frame holds the bar above the canvas.
	frame, bar, steps *fyne.Container
	sharing           *widgets.Label
	titles            []string

	// open is the group on the canvas, and cameras has one for each other that has been; "" is the recipe.
	open    string
	cameras map[string]camera
}

type camera struct {
	centre geom.Point
	zoom   float64
}

func newBreadcrumb(w *Workshop) *breadcrumb {
	b := &breadcrumb{workshop: w, steps: widgets.Line(0), sharing: widgets.NewLabel("", theme.Cool), cameras: map[string]camera{}}
	b.bar = widgets.Backed(theme.Header, widgets.Inset(2, 6, container.NewBorder(nil, nil, widgets.Line(12, b.steps, widgets.Gap(0, 0)), nil, b.sharing)))
	b.bar.Hide()
	b.frame = widgets.Frame(b.bar, container.NewClip(w.view), nil)
	return b
}

// sync follows the draft into and out of groups. The view must be in step with it already.
func (b *breadcrumb) sync() {
	w := b.workshop
	graph, titles := w.state.Graph(), []string{"Recipe"}
	for _, id := range w.state.Draft().Trail() {
		titles = append(titles, widgets.Elide(draft.GroupTitle(id, graph.Groups()[id]), 150, theme.TextSize, fyne.TextStyle{}))
	}
	if !slices.Equal(titles, b.titles) || graph.Group() != b.open {
		b.show(titles)
	}
	if graph.Group() == b.open {
		return
	}
	b.cameras[b.open] = b.camera(b.open)
	b.open = graph.Group()
	if last := b.cameras[b.open]; last.zoom > 0 {
		w.view.LookAt(last.centre, last.zoom)
	} else {
		w.view.FitAll()
	}
}

// camera returns how a graph is or was being looked at. Its zoom is 0 if it has not been seen.
func (b *breadcrumb) camera(group string) (c camera) {
	if group != b.open || b.workshop.view.Size().IsZero() {
		return b.cameras[group]
	}
	c.centre, c.zoom = b.workshop.view.Looking()
	return c
}

func (b *breadcrumb) show(titles []string) {
	w := b.workshop
	b.titles, b.steps.Objects = titles, nil
	for depth, title := range titles {
		icon := theme.Icon("chevron-right")
		if depth == 0 {
			icon = theme.Icon("material")
		}
		step := widgets.NewButton(icon, title, func() {
			w.Focus()
			w.leaveTo(depth)
		}).With(widgets.Flat)
		step.SetActive(depth == len(titles)-1)
		b.steps.Add(step)
	}
	b.sharing.Set(w.sharing(w.state.Graph().Group()), theme.Cool)
	widgets.SetVisible(b.bar, len(titles) > 1)
	b.bar.Refresh()
	widgets.Arrange(b.frame)
}
