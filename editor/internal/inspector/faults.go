package inspector

import (
	"slices"
	"strings"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
)

// faults returns all the errors that the form shows of the selection.
func (in *inspector) faults() [3]diag.Problem {
	return [...]diag.Problem{in.objectFault(), in.generator().buildFault(), in.profileGenerator().buildFault()}
}

// objectFault returns the selected object's first error, leaving those of scripts to their own sections.
func (in *inspector) objectFault() diag.Problem {
	if len(in.selected) != 1 {
		return diag.Problem{}
	}
	state := in.session.State()
	own := diag.Join("places", state.Place, "objects", in.selected[0].ID) + "."
	for _, problem := range state.Problems {
		field, isOwn := strings.CutPrefix(problem.Path+".", own)
		inScript := func(name string) bool { return name == "script" || name == "generator" }
		if isOwn && !problem.Warning && !slices.ContainsFunc(strings.Split(field, "."), inScript) {
			return problem
		}
	}
	return diag.Problem{}
}

func objectFaultRows(problem diag.Problem) form.Part {
	return form.Fixed(widgets.Inset(4, 10, widgets.Paragraph(session.Capitalize(problem.Message)+".", theme.Bad)))
}
