// Package console is the panel that lists what a play's scripts have logged, their faults and what they cost.
package console

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/hud"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/play/state"
)

const panelID = "console"

type console struct {
	session          *session.Session
	rows             *widgets.List
	costs            *widgets.List
	empty, unmatched fyne.CanvasObject
	filter           *widgets.Entry
	faults           *widgets.Check
	// all is the play's lines as last seen, and shown those that pass the filter.
	all, shown []state.Log
	measured   []state.ScriptCost
	// stale means that the lists are behind, as they are while the panel is out of view.
	stale bool
}

// Mount adds the panel.
func Mount(s *session.Session) {
	c := &console{session: s, costs: widgets.NewList(), filter: widgets.NewEntry("Filter")}
	c.empty = widgets.Empty(theme.Icon("console"), "What scripts log during Play is listed here.")
	c.rows, c.unmatched = widgets.NewList(), widgets.NoMatches()
	c.faults = widgets.NewCheck("Faults only", func(bool) { c.show() })
	c.filter.OnChanged = func(string) { c.show() }
	side := widgets.Frame(widgets.Column(2, c.filter, c.faults, widgets.Inset(2, 8, widgets.Caption("Cost of each script a tick"))), c.costs.Scroll, nil)
	content := container.NewBorder(nil, nil, nil, widgets.Sized(176, 0, side), container.NewStack(c.rows.Scroll, c.empty, c.unmatched))
	s.AddPanel(session.Panel{ID: panelID, Title: "Console", Icon: theme.Icon("console"), Content: widgets.Inset(4, 4, content)})
	s.OnChange(c.follow)
}

// same compares two versions of a list that is only ever appended to, cut or replaced.
func same(a, b []state.Log) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] && a[len(a)-1] == b[len(b)-1])
}

func (c *console) follow(change session.Change) {
	run := c.session.State().Play
	if !same(run.Console, c.all) {
		c.all, c.stale = run.Console, true
		c.session.SetBadge(panelID, badge(c.all))
	}
	if change.Opened {
		c.measured, c.stale = nil, true
	} else if run.State != nil && !slices.Equal(run.State.Scripts.Costs, c.measured) {
		c.measured, c.stale = run.State.Scripts.Costs, true
	}
	if c.stale && c.session.PanelShown(panelID) {
		c.show()
	}
}

func badge(lines []state.Log) string {
	faults := 0
	for _, line := range lines {
		if line.Fault {
			faults++
		}
	}
	if faults == 0 {
		return ""
	}
	return strconv.Itoa(faults)
}

// show fills the lists. It keeps the newest line in view, unless the user has scrolled away from it.
func (c *console) show() {
	atEnd := c.rows.Offset.Y+c.rows.Size().Height >= float32(len(c.shown)-1)*theme.RowHeight || c.rows.Size().IsZero()
	c.shown, c.stale = c.all, false
	if wanted := strings.ToLower(c.filter.Text); wanted != "" || c.faults.Checked() {
		c.shown = slices.DeleteFunc(slices.Clone(c.all), func(line state.Log) bool {
			return c.faults.Checked() && !line.Fault || !strings.Contains(strings.ToLower(line.Text+" "+line.File+" "+c.objectName(line)), wanted)
		})
	}
	widgets.SetVisible(c.empty, len(c.all) == 0)
	widgets.SetVisible(c.unmatched, len(c.all) > 0 && len(c.shown) == 0)
	if c.rows.SetSource(len(c.shown), func(index int) widgets.Item { return c.item(c.shown[index]) }); atEnd && len(c.shown) > 0 {
		c.rows.Reveal(len(c.shown) - 1)
	}
	var items []widgets.Item
	for _, cost := range slices.SortedStableFunc(slices.Values(c.measured), func(a, b state.ScriptCost) int { return cmp.Compare(b.Steps, a.Steps) }) {
		items = append(items, widgets.Item{
			Title: fmt.Sprintf("%s ×%d", path.Base(cost.File), cost.Objects), Detail: fmt.Sprintf("%.3f ms", cost.Ms),
			Tapped: func() { c.session.OpenScript(cost.File, 0, 0) },
		})
	}
	c.costs.SetItems(items)
}

// objectName is the ID of an object that the world does not have, as when a script spawned it.
func (c *console) objectName(line state.Log) string {
	if place := c.session.World().Place(line.Place); place != nil && place.Objects.Get(line.Object) != nil {
		return place.Objects.Get(line.Object).Label()
	}
	return line.Object
}

func (c *console) item(line state.Log) widgets.Item {
	item := widgets.Item{Title: line.Text, Detail: fmt.Sprintf("%.16s  ·  tick %d", c.objectName(line), line.Tick), Tapped: func() { c.visit(line) }}
	if line.Fault {
		item.Icon = theme.Tint(theme.Icon("error"), theme.Bad)
	}
	return item
}

// visit goes to a line's tick if there is a play, to its object and to its place in the script.
func (c *console) visit(line state.Log) {
	s := c.session
	if hud.Live(s)() {
		if err := s.Play.Rewind(uint64(line.Tick)); err != nil {
			s.Refuse("Cannot rewind", err)
		}
	}
	if s.World().Place(line.Place) != nil {
		s.Reveal(line.Place, line.Object)
	}
	s.OpenScript(line.File, line.Line, 1)
}
