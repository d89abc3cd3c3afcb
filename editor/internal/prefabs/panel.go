package prefabs

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
)

const panelID = "prefabs"

func icon() fyne.Resource { return theme.Tint(theme.Icon("prefab"), theme.Good) }

// panel lists the world's prefabs.
type panel struct {
	commands
	list    *widgets.List
	empty   fyne.CanvasObject
	buttons []*widgets.ToolButton
	chosen  string
	listed  *world.World
}

func mountPanel(c commands) {
	p := &panel{commands: c, list: widgets.NewList(), empty: widgets.Empty(theme.Icon("prefab"), "No prefabs yet. Select some objects, and choose Object > Make a prefab.")}
	p.buttons = []*widgets.ToolButton{
		widgets.NewButton(theme.Icon("add"), "Place an instance", func() { p.place(p.chosen, p.DropPoint()) }).With(widgets.Primary),
		widgets.NewButton(nil, "Edit in place", func() { p.edit(p.chosen) }),
		widgets.NewToolButton(theme.Icon("select"), "Select its instances", p.selectInstances),
		widgets.NewToolButton(theme.Icon("rename"), "Rename the prefab…", func() { p.rename(p.chosen, p.choose) }),
		widgets.NewToolButton(theme.Icon("trash"), "Delete the prefab", func() { p.remove(p.chosen) }),
	}
	bar := widgets.Line(4)
	for _, button := range p.buttons {
		bar.Add(button)
	}
	c.AddPanel(session.Panel{
		ID: panelID, Title: "Prefabs", Icon: theme.Icon("prefab"),
		Content: widgets.Frame(widgets.Inset(4, 6, container.NewBorder(nil, nil, bar, c.Button("prefab.make"))),
			container.NewStack(widgets.Inset(2, 6, p.list.Scroll), p.empty), nil),
	})
	c.OnChange(func(change session.Change) {
		if instance := c.instance(); change.Selection && instance != nil {
			p.chosen, p.listed = instance.Prefab, nil
		}
		if c.PanelShown(panelID) && p.listed != c.State().Document.World {
			p.choose(p.chosen)
		}
	})
}

// choose lists the prefabs with one marked: the given one, or the first if there is no such prefab.
func (p *panel) choose(chosen string) {
	w := p.State().Document.World
	ids := w.PrefabIDs()
	if p.listed, p.chosen = w, chosen; w.Prefabs[chosen] == nil && len(ids) > 0 {
		p.chosen = ids[0]
	}
	items := make([]widgets.Item, len(ids))
	for i, id := range ids {
		items[i] = widgets.Item{
			Icon: icon(), Title: id, Selected: id == p.chosen,
			Detail: counted(w.Prefabs[id].Objects.Len(), "part") + "  ·  " + counted(instanceCount(w, id), "instance"),
			Tapped: func() { p.choose(id) }, DoubleTapped: func() { p.place(id, p.DropPoint()) },
		}
	}
	p.list.SetItems(items)
	widgets.SetVisible(p.empty, len(ids) == 0)
	for _, button := range p.buttons {
		button.SetEnabled(len(ids) > 0)
	}
}

func (p *panel) selectInstances() {
	var ids []string
	for o := range p.World().Place(p.Place().ID).Objects.Naming(world.PrefabRef, p.chosen) {
		ids = append(ids, o.ID)
	}
	if p.Select(ids...); ids == nil {
		p.Notify("This place has no instance of its own of " + p.chosen + ".")
	}
}
