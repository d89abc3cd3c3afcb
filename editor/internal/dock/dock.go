// Package dock lays out the editor's window: a toolbar, the outliner, the viewport above a dock of panels,
// the inspector and a status bar.
package dock

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// Panel is one tab of the dock.
type Panel struct {
	ID, Title string
	Icon      fyne.Resource
	Content   fyne.CanvasObject
}

// Layout holds the slots that panels are mounted in.
type Layout struct {
	tools, banners            *fyne.Container
	viewport, overlays        *fyne.Container
	inspector, tabs, visible  *fyne.Container
	viewportArea, dock, whole *fyne.Container
	dockEdge, outlinerEdge    *edge
	fold                      *widgets.ToolButton

	panels     []Panel
	tabOf      map[string]*widgets.Tab
	shown      string
	lastShown  string
	closeAside func()
	changed    func()
}

// New returns empty slots. changed is called when another panel of the dock comes into view.
func New(changed func()) *Layout {
	l := &Layout{
		tools: widgets.Line(1), banners: widgets.Column(0), tabs: widgets.TabBar(),
		viewport: container.NewStack(), overlays: container.NewStack(),
		inspector: container.NewStack(), visible: container.NewStack(),
		tabOf: map[string]*widgets.Tab{}, changed: changed,
	}
	l.viewportArea = container.NewStack(l.viewport, l.overlays)
	l.fold = widgets.NewToolButton(theme.Icon("chevron-up"), "Show or hide the panel", l.TogglePanels).With(widgets.Quiet)
	bar := container.NewBorder(nil, nil, nil, widgets.Inset(0, 4, l.fold), container.NewHScroll(l.tabs))
	l.dock = widgets.Frame(widgets.Backed(theme.Well, bar), widgets.Backed(theme.Panel, container.NewClip(l.visible)), nil)
	l.dockEdge = newEdge(bottom, 240, 28)
	l.dockEdge.folded = true
	l.outlinerEdge = newEdge(left, 232, 170)
	return l
}

// Fixtures are the parts of the window that are always there.
type Fixtures struct {
	// Toolbar is given the slot that it must hold.
	Toolbar                     func(slot fyne.CanvasObject) fyne.CanvasObject
	Outliner, Inspector, Status fyne.CanvasObject
}

// Assemble returns the window's content.
func (l *Layout) Assemble(f Fixtures) fyne.CanvasObject {
	l.inspector.Objects = []fyne.CanvasObject{f.Inspector}
	middle := l.dockEdge.split(l.dock, container.NewClip(l.viewportArea))
	middle = newEdge(right, 316, 280).split(widgets.Backed(theme.Panel, l.inspector), middle)
	middle = l.outlinerEdge.split(widgets.Backed(theme.Panel, f.Outliner), middle)
	top := widgets.Column(0, widgets.Backed(theme.Panel, f.Toolbar(l.tools)), l.banners, widgets.Gap(0, gutter))
	l.whole = widgets.Frame(top, middle, f.Status)
	return widgets.Backed(theme.Backdrop, l.whole)
}

// Relayout makes room for a banner that was shown, or takes it back.
func (l *Layout) Relayout() {
	if l.whole != nil {
		widgets.Arrange(l.whole)
	}
}

// ViewportArea is the viewport with its overlays.
func (l *Layout) ViewportArea() fyne.CanvasObject { return l.viewportArea }

// SetViewport fills the middle of the window.
func (l *Layout) SetViewport(content fyne.CanvasObject) { replace(l.viewport, content) }

// AddOverlay stacks an object over the viewport, at its full size.
func (l *Layout) AddOverlay(o fyne.CanvasObject) { l.overlays.Add(o) }

// AddTools adds one group to the toolbar.
func (l *Layout) AddTools(objects ...fyne.CanvasObject) {
	l.tools.Add(widgets.Divider())
	for _, o := range objects {
		l.tools.Add(o)
	}
}

// AddBanner adds a strip below the toolbar, which its owner shows and hides.
func (l *Layout) AddBanner(o fyne.CanvasObject) { l.banners.Add(o) }

// AddPanel adds a tab to the dock.
func (l *Layout) AddPanel(p Panel) {
	l.panels = append(l.panels, p)
	l.tabOf[p.ID] = widgets.NewTab(p.Icon, p.Title, func() { l.ShowPanel(p.ID) })
	l.tabs.Add(l.tabOf[p.ID])
}

// Panels lists the dock's tabs.
func (l *Layout) Panels() []Panel { return l.panels }

// SetBadge shows a count on a panel's tab.
func (l *Layout) SetBadge(id, badge string) {
	l.tabOf[id].SetBadge(badge)
	widgets.Arrange(l.tabs)
}

// PanelShown reports whether a panel is in view.
func (l *Layout) PanelShown(id string) bool { return l.shown == id }

// ShowPanel brings a panel into view. An unknown ID folds the dock down to its tabs.
func (l *Layout) ShowPanel(id string) {
	if id == l.shown {
		return
	}
	at := slices.IndexFunc(l.panels, func(p Panel) bool { return p.ID == id })
	l.lastShown, l.shown = l.shown, ""
	l.fold.SetIcon(theme.Icon("chevron-up"))
	l.visible.RemoveAll()
	if at >= 0 {
		l.shown = id
		l.fold.SetIcon(theme.Icon("chevron-down"))
		replace(l.visible, l.panels[at].Content)
	}
	for each, tab := range l.tabOf {
		tab.SetActive(each == l.shown)
	}
	l.expand(false)
	l.dockEdge.setFolded(at < 0)
	l.changed()
}

// Expanded reports whether the dock has the viewport's room.
func (l *Layout) Expanded() bool { return l.dockEdge.filling }

// SetExpanded gives the panel on show the viewport's room, and in a narrow window the outliner's, or takes it back.
// It lasts until another panel is shown.
func (l *Layout) SetExpanded(expanded bool) {
	if expanded = expanded && l.shown != ""; expanded != l.Expanded() {
		l.expand(expanded)
		l.changed()
	}
}

func (l *Layout) expand(expanded bool) {
	l.dockEdge.filling, l.outlinerEdge.yielding = expanded, expanded
	l.outlinerEdge.arrange()
	l.dockEdge.arrange()
}

// TogglePanels folds the dock, or unfolds it at the panel it last showed.
func (l *Layout) TogglePanels() {
	switch {
	case l.shown != "":
		l.ShowPanel("")
	case l.lastShown != "":
		l.ShowPanel(l.lastShown)
	case len(l.panels) > 0:
		l.ShowPanel(l.panels[0].ID)
	}
}

// Aside shows content in the inspector's place until the returned function is called. closed, which may be nil,
// is called when the user closes it or another aside replaces it.
func (l *Layout) Aside(title string, content fyne.CanvasObject, closed func()) (closeAside func()) {
	l.DismissAside()
	usual := l.inspector.Objects[0]
	var sheet fyne.CanvasObject
	closeAside = func() {
		if l.inspector.Objects[0] == sheet {
			l.closeAside = nil
			replace(l.inspector, usual)
		}
	}
	l.closeAside = func() {
		closeAside()
		if closed != nil {
			closed()
		}
	}
	button := widgets.NewToolButton(theme.Icon("close"), "Close", l.closeAside).With(widgets.Quiet)
	bar := container.NewBorder(nil, nil, widgets.Gap(6, 22), button, widgets.NewLabel(title, theme.Text).Bold())
	sheet = widgets.Frame(widgets.Backed(theme.Header, widgets.Inset(3, 3, bar)), content, nil)
	replace(l.inspector, sheet)
	return closeAside
}

// DismissAside closes the aside, if there is one, as its close button does.
func (l *Layout) DismissAside() {
	if l.closeAside != nil {
		l.closeAside()
	}
}

func replace(slot *fyne.Container, content fyne.CanvasObject) {
	slot.Objects = []fyne.CanvasObject{content}
	slot.Refresh()
}
