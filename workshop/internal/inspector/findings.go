package inspector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
)

// mostFindings keeps the panel quick to build for a graph that is broken all over.
const mostFindings = 12

// findings lists the selected card's problems, or those of the whole recipe when nothing is selected.
func (in *Inspector) findings() []editstate.Finding {
	selection := in.state.Selection()
	findings := slices.DeleteFunc(in.state.Findings(), func(f editstate.Finding) bool {
		return len(selection) > 0 && !slices.Contains(selection, f.Card)
	})
	if len(selection) == 1 {
		for i := range findings {
			findings[i].Card = ""
		}
	}
	return findings[:min(len(findings), mostFindings)]
}

// findingsKey changes with the findings, and is empty when there are none.
func (in *Inspector) findingsKey() string {
	if findings := in.findings(); len(findings) > 0 {
		return fmt.Sprint(findings)
	}
	return ""
}

func (in *Inspector) findingRows(string) form.Part {
	rows := []form.Part{heading("Problems")}
	for _, finding := range in.findings() {
		ink := theme.Bad
		if finding.Warning {
			ink = theme.Warn
		}
		row := form.Fixed(widgets.Paragraph(finding.Text, ink))
		if finding.Card != "" {
			row = form.Beside(row, widgets.Column(0, widgets.NewButton(nil, "Show", func() { in.hooks.Reveal(finding.Card) })))
		}
		rows = append(rows, row)
	}
	return form.Spaced(rowGap, rows...)
}

// resultRows say what a node yields: its type, its proven range, and its value at the probed point.
func (in *Inspector) resultRows(id string) []form.Part {
	result, probed := widgets.NewLabel("", theme.Text), widgets.NewLabel("", theme.Text)
	return []form.Part{
		form.Titled("Result", form.Part{View: result, Update: func() {
			info := in.state.Draft().Analysis().Nodes[id]
			result.Set(fmt.Sprintf("%s, %s", info.Type, info.Range), theme.Text)
		}}),
		form.Titled("Probed", form.Part{View: probed, Update: func() {
			if value, ok := in.state.Probed(id); ok {
				probed.Set(strings.Join(strings.Fields(draft.ValueText(value)), " "), theme.Accent)
			} else {
				probed.Set("Click the preview", theme.Muted)
			}
		}}),
	}
}
