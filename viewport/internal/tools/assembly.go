package tools

import (
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/world"
)

// holder returns the objects among which an ID is found: the place's own, or for a part, the effective ones.
func (c *Controller) holder(id string) world.Objects {
	if expand.Source(id) != id {
		return c.effective().Objects
	}
	return c.content.Place.Objects
}

// selectable returns the object that stands for an effective one: itself if it is authored or a prefab's part, and
// otherwise the one that it was made from. It is "" for what lies outside a prefab that is being edited.
func (c *Controller) selectable(id string) string {
	for strings.Contains(id, "/") && c.content.World.Find(c.content.Place, id) == nil {
		id = path.Dir(id)
	}
	if inside := c.content.Inside; c.holder(id).Get(id) == nil || inside != "" && !strings.HasPrefix(id, inside+"/") {
		return ""
	}
	return id
}

// assemblies lists the groups and instances that an object lies in, from the outermost, and last the object itself.
func (c *Controller) assemblies(id string) []string {
	if id = c.selectable(id); id == "" {
		return nil
	}
	chain := []string{id}
	for ancestor := range c.holder(id).Ancestors(id) {
		if ancestor.ID == c.content.Inside {
			break
		}
		if !ancestor.Drawn() || strings.HasPrefix(id, ancestor.ID+"/") {
			chain = append(chain, ancestor.ID)
		}
	}
	slices.Reverse(chain)
	return chain
}

// clicked returns what a click on an object selects: the outermost assembly that holds it but not the active object.
// With deeper, the active object counts as opened too, so that each further click goes one level in.
func (c *Controller) clicked(id string, deeper bool) string {
	chain, selection := c.assemblies(id), c.content.Selection
	if chain == nil {
		return ""
	}
	opened := map[string]bool{}
	if len(selection) > 0 {
		active := selection[len(selection)-1]
		opened[active] = deeper && len(selection) == 1
		for ancestor := range c.holder(active).Ancestors(active) {
			opened[ancestor.ID] = true
		}
	}
	for len(chain) > 1 && opened[chain[0]] {
		chain = chain[1:]
	}
	return chain[0]
}

// enclosed returns what a marquee around an object selects. Parts count as their instance, unless it is being edited.
func (c *Controller) enclosed(id string) string {
	if id = c.selectable(id); id == "" || c.content.Inside == "" {
		return expand.Source(id)
	}
	return c.content.Inside + "/" + expand.Source(id[len(c.content.Inside)+1:])
}
