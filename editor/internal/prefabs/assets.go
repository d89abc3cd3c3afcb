package prefabs

import (
	"context"
	"image"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/browser"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/tile"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
)

func icon() fyne.Resource { return theme.Tint(theme.Icon("prefab"), theme.Good) }

func keyOf(prefab string) browser.Key { return browser.Key{Kind: browser.Prefab, ID: prefab} }

// listIn keeps the world's prefabs in the asset browser, where that of a selected instance is chosen.
func (c commands) listIn(b *browser.Browser) {
	var listed *world.World
	chosen := ""
	c.OnChange(func(change session.Change) {
		if instance := c.instance(); change.Selection && instance != nil {
			chosen = instance.Prefab
		}
		if !b.Shown() {
			return
		}
		if w := c.State().Document.World; w != listed {
			var assets []browser.Asset
			for _, id := range w.PrefabIDs() {
				assets = append(assets, c.asset(b, w, id))
			}
			listed = w
			b.Set(browser.Prefab, assets)
		}
		if chosen != "" {
			b.Choose(keyOf(chosen))
			chosen = ""
		}
	})
}

func (c commands) asset(b *browser.Browser, w *world.World, id string) browser.Asset {
	prefab, document := w.Prefabs[id], c.State().Document
	version := []any{document.Folder, prefab}
	for _, nested := range w.PrefabsUsed(prefab.Objects) {
		version = append(version, w.Prefabs[nested])
	}
	return browser.Asset{
		Key: keyOf(id), Title: id, Version: version,
		About: counted(prefab.Objects.Len(), "part") + "  ·  " + counted(instanceCount(w, id), "instance"),
		Use:   func() { c.place(id) },
		Draw:  func(ctx context.Context, size image.Point) (*image.RGBA, error) { return c.draw(ctx, w, id, size) },
		Actions: []browser.Action{
			{Icon: "prefab", Title: "Edit in place", Run: func() { c.edit(id) }},
			{Icon: "select", Title: "Select its instances", Run: func() { c.selectInstances(id) }},
			{Icon: "rename", Title: "Rename the prefab…", Run: func() { c.rename(id, func(to string) { b.Reveal(keyOf(to)) }) }},
			{Icon: "trash", Title: "Delete the prefab", Run: func() { c.remove(id) }},
		},
	}
}

// draw returns a picture of one instance. It runs off the UI thread.
func (c commands) draw(ctx context.Context, w *world.World, id string, size image.Point) (*image.RGBA, error) {
	instance := world.NewObject("instance")
	instance.Prefab = id
	var roots []string
	for o := range w.Prefabs[id].Objects.Children("") {
		roots = append(roots, o.ID)
	}
	if low, _ := w.Prefabs[id].AsPlace(id).Bounds(roots...); len(roots) > 0 {
		instance.Position[1] = max(-low[1], 0)
	}
	alone, own := tile.OnFloor(&arrangement.Arrangement{Prefabs: w.Prefabs, Objects: world.NewObjects(instance)}), c.Engine.State().Library
	library, err := tile.Generated(ctx, alone, own.Folder())
	if err != nil {
		return nil, err
	}
	if !tile.MayGenerate() {
		library = own
	}
	return tile.SnapshotWith(ctx, c.Engine, library, alone, size)
}

func (c commands) selectInstances(prefab string) {
	var ids []string
	for o := range c.World().Place(c.Place().ID).Objects.Naming(world.PrefabRef, prefab) {
		ids = append(ids, o.ID)
	}
	if c.Select(ids...); ids == nil {
		c.Notify("This place has no instance of its own of " + prefab + ".")
	}
}
