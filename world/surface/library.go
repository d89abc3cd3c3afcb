package surface

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

// library resolves each of some groups once.
type library struct {
	groups Groups
	graphs map[string]*graph
	// trail is the groups being resolved, outermost first.
	trail []string
}

func newLibrary(groups Groups) *library { return &library{groups: groups} }

// resolve returns a group's graph, or nil if there is no such group.
func (l *library) resolve(id string) *graph {
	group := l.groups[id]
	if group == nil || l.graphs[id] != nil {
		return l.graphs[id]
	}
	l.trail = append(l.trail, id)
	g := l.graphOf(l.groups.inside(id), NewestFormat)
	l.trail = l.trail[:len(l.trail)-1]
	g.instance = g.describe(id, group)
	if l.graphs == nil {
		l.graphs = map[string]*graph{}
	}
	l.graphs[id] = g
	return g
}

// attach gives an instance its group's ports.
func (l *library) attach(v *vertex) {
	v.entry = nil
	if at := slices.Index(l.trail, v.node.Group); at >= 0 {
		v.cycle = strings.Join(l.trail[at:], " → ") + " → " + v.node.Group
	} else if v.inner = l.resolve(v.node.Group); v.inner != nil {
		v.entry = v.inner.instance
	}
}

// fault says why an instance has no group.
func (l *library) fault(v *vertex) (message, suggestion string) {
	if v.cycle != "" {
		return "a group cannot hold itself: " + v.cycle, ""
	}
	return fmt.Sprintf("there is no group %.60q", v.node.Group), diag.Suggest(v.node.Group, l.groups.ids())
}

// describe returns the entry of the group's instances.
func (g *graph) describe(id string, group *Group) *ops.Entry {
	entry := *ops.Find(string(GroupOp))
	entry.Title, entry.Help = cmp.Or(group.Title, id), group.Help
	for _, v := range g.inOrder() {
		port := Port{Name: v.node.ID, Label: v.node.ID, Help: v.node.Help, Type: max(v.result, Float)}
		switch {
		case v.duplicate:
		case v.node.Op == GroupOutput:
			entry.Results = append(entry.Results, port)
		case v.node.Op == GroupInput:
			if port.Optional, port.Unwired = true, v.node.A.Node; port.Unwired == "" {
				port.Default = cmp.Or(v.node.A.Value, v.node.Value)
				port.Fallback = port.Default
			}
			if usual := v.node.parameter(); v.node.Min != nil || v.node.Max != nil {
				port.Min, port.Max = usual.Min, usual.Max
			}
			port.Color = port.Type == Vec3 && port.Unwired == "" && port.Min == 0 && port.Max == 1
			entry.Ports = append(entry.Ports, port)
		}
	}
	if len(entry.Results) > 0 {
		entry.Result = entry.Results[0].Type
	}
	for _, v := range g.order {
		if v.entry != nil && v.entry.Only != GroupKind {
			entry.Only = cmp.Or(entry.Only, v.entry.Only)
		}
	}
	return &entry
}

// ordered returns the groups with their nodes in canonical order.
func (l *library) ordered() Groups {
	sorted := maps.Clone(l.groups)
	for _, id := range l.groups.ids() {
		group := *l.groups[id]
		group.Nodes = l.resolve(id).nodes()
		sorted[id] = &group
	}
	return sorted
}

// problems reports every group, under its ID.
func (l *library) problems() (problems diag.Problems) {
	for _, id := range slices.Sorted(maps.Keys(l.groups)) {
		if !ValidID(id) {
			problems = append(problems, diag.Problem{Path: id, Message: fmt.Sprintf("%.60q is not a valid ID", id), Suggestion: idRule})
		}
		if g := l.resolve(id); g == nil {
			problems.Addf(id, "the group is missing")
		} else if most := LimitsOf(NewestFormat).Nodes; len(g.order) > most {
			problems.Addf(id, "%d nodes is %d over a group's limit of %d", len(g.order), len(g.order)-most, most)
		} else {
			problems = append(problems, g.graphProblems().Under(id)...)
		}
	}
	return problems
}
