package scripts

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/world/edit"
)

// successor returns the new name of a prop that has gone: the only new one of its kind where it was the only
// one to go, or else the new one of its kind in its position. It is "" if there is none.
func successor(before, after []scripting.Prop, index int) string {
	changed := func(props, others []scripting.Prop) (names []string) {
		for _, prop := range props {
			if prop.Kind == before[index].Kind && !declares(others, prop.Name) {
				names = append(names, prop.Name)
			}
		}
		return names
	}
	switch added := changed(after, before); {
	case len(added) == 1 && len(changed(before, after)) == 1:
		return added[0]
	case len(before) == len(after) && slices.Contains(added, after[index].Name):
		return after[index].Name
	}
	return ""
}

func declares(props []scripting.Prop, name string) bool {
	return slices.ContainsFunc(props, func(prop scripting.Prop) bool { return prop.Name == name })
}

// carryValues makes the objects' values follow the props that a save has renamed, and tells of those left behind.
func (m *manager) carryValues(f *file, savedBefore string) {
	w := m.session.Document.State().World
	if !slices.Contains(w.Scripts(), f.name) {
		f.lastGood = nil
		return
	}
	if f.lastGood == nil {
		f.lastGood = m.folder.compile(f.name, map[string]string{f.name: savedBefore})
	}
	before, after := f.lastGood.Props, m.folder.compile(f.name, nil)
	if after.Problems.Err() != nil {
		return
	}
	f.lastGood = after
	var ops []edit.Op
	var notes []string
	for i, prop := range before {
		if declares(after.Props, prop.Name) {
			continue
		}
		to := successor(before, after.Props, i)
		move := edit.RenameProp(f.name, prop.Name, to)
		switch moved, _ := move(w); {
		case moved == w:
		case to == "":
			notes = append(notes, fmt.Sprintf("The script no longer has “%s”. Its values are kept, and the inspector lists them.", prop.Name))
		default:
			ops, notes = append(ops, move), append(notes, fmt.Sprintf("The values of “%s” moved to “%s”.", prop.Name, to))
		}
	}
	if len(notes) > 0 && (len(ops) == 0 || m.session.ApplyAsStored(edit.New("Rename props of "+f.title(), ops...))) {
		m.session.Notify(strings.Join(notes, " "))
	}
}

// PropHelp returns the /** comment */ before a prop's declaration.
func PropHelp(text, name string) string {
	if match := regexp.MustCompile(`/\*\*\s*(.*?)\s*\*/\s*` + regexp.QuoteMeta(name) + `\s*:`).FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
