package pending

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

// GroupUsers lists the recipes of a place that use one of its groups, however deeply.
func GroupUsers(place *world.Place, group string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(place.SurfaceGraphs)), func(id string) bool {
		own := place.SurfaceGraphs[id].Groups[group]
		return own == nil || !own.Equal(place.SurfaceGroups[group])
	})
}

func (s *Surface) setSource(place *world.Place, source *surface.Recipe) {
	if s.Source, s.OwnGroups = source, nil; source == nil {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(source.Groups)) {
		if !source.Groups[id].Equal(place.SurfaceGroups[id]) {
			s.OwnGroups = append(s.OwnGroups, id)
		}
	}
}

// current returns the source with the place's version of each group that the edit has not changed. Otherwise saving it
// would undo what has been done to them through another recipe.
func (s Surface) current(place *world.Place) *surface.Recipe {
	source := s.Source
	if source == nil {
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(s.Source.Groups)) {
		if shared := place.SurfaceGroups[id]; shared != nil && !slices.Contains(s.OwnGroups, id) && !shared.Equal(source.Groups[id]) {
			source = source.WithGroup(id, shared, nil)
			source.Groups = source.Groups.Including(place.SurfaceGroups)
			source = source.WithoutUnused()
			source.Groups = source.Groups.UsedBy(source.Nodes)
		}
	}
	return source
}

// RenamingPorts says that the source last given renamed the ports of some groups. Other recipes' wires follow.
func (e Edit) RenamingPorts(place *world.Place, byGroup map[string]edit.Renames) Edit {
	if len(byGroup) == 0 {
		return e
	}
	next, all := e.surface(place), map[string]edit.Renames{}
	maps.Copy(all, next.RenamedPorts)
	for group, renames := range byGroup {
		all[group] = all[group].Then(renames)
	}
	next.RenamedPorts, e.Surface = all, &next
	return e
}

// portChanges gives, for each of the place's groups that the edit changes, the new name of every port that does not
// keep its own: "" for one that has gone.
func (e Edit) portChanges(place *world.Place) map[string]edit.Renames {
	_, source := e.Recipe(place)
	changes := map[string]edit.Renames{}
	for _, id := range e.Surface.OwnGroups {
		before, after, renames := place.SurfaceGroups[id], source.Groups[id], edit.Renames{}
		if before == nil || after == nil {
			continue
		}
		for _, port := range before.Nodes {
			to := e.Surface.RenamedPorts[id].Follow(port.ID)
			switch kept := slices.ContainsFunc(after.Nodes, func(n surface.Node) bool { return n.ID == to && n.Op == port.Op }); {
			case port.Op != surface.GroupInput && port.Op != surface.GroupOutput:
			case !kept:
				renames[port.ID] = ""
			case to != port.ID:
				renames[port.ID] = to
			}
		}
		if len(renames) > 0 {
			changes[id] = renames
		}
	}
	return changes
}

// portLosses lists the values and wires that the place's other recipes and groups have on ports that the edit removes.
func (e Edit) portLosses(place *world.Place) (losses []Loss) {
	edited, source := e.Recipe(place)
	changes := e.portChanges(place)
	for _, id := range slices.Sorted(maps.Keys(place.SurfaceGraphs)) {
		if recipe := place.SurfaceGraphs[id]; id != edited {
			losses = append(losses, lostLinks("Recipe "+id, recipe, changes)...)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(place.SurfaceGroups)) {
		if source.Groups[id] == nil {
			losses = append(losses, lostLinks("Group "+id, &surface.Recipe{Nodes: place.SurfaceGroups[id].Nodes}, changes)...)
		}
	}
	return losses
}

func lostLinks(holder string, recipe *surface.Recipe, changes map[string]edit.Renames) (losses []Loss) {
	instances := map[string]edit.Renames{}
	for _, node := range recipe.Nodes {
		instances[node.ID] = changes[node.Group]
	}
	gone := func(node, port string) bool {
		to, changed := instances[node][port]
		return changed && to == ""
	}
	check := func(name string, link surface.Link, inputGone bool) {
		if inputGone || gone(link.Node, link.Output) {
			losses = append(losses, Loss{Holder: holder, Parameter: name, Value: link.Value, Wire: link.Wire(), Why: "the group's port has gone"})
		}
	}
	for _, node := range recipe.Nodes {
		for port, link := range node.Links() {
			check(node.ID+"."+port, link, gone(node.ID, port))
		}
	}
	for _, port := range recipe.OutputPorts() {
		check(port.Name, surface.ParseLink(recipe.Outputs.Get(port.Name)), false)
	}
	return losses
}
