package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/workshop/internal/parts"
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

func (in *Inspector) findingRows(findings []editstate.Finding) []fyne.CanvasObject {
	var rows []fyne.CanvasObject
	for _, finding := range findings {
		ink := theme.ColorNameError
		if finding.Warning {
			ink = theme.ColorNameWarning
		}
		text := parts.Paragraph(finding.Text, ink)
		if finding.Card != "" {
			show := parts.NewButton("Show", func() { in.hooks.Reveal(finding.Card) })
			text = container.NewBorder(nil, nil, nil, container.NewVBox(show), text)
		}
		rows = append(rows, text)
	}
	if len(rows) > 0 {
		rows = slices.Insert(rows, 0, fyne.CanvasObject(parts.Heading("Problems")))
	}
	return rows
}

func explain(text string) fyne.CanvasObject { return parts.Paragraph(text, theme.ColorNamePlaceHolder) }

// resultRows say what a node yields: its type, its proven range, and its value at the probed point.
func (in *Inspector) resultRows(id string) []fyne.CanvasObject {
	result, probed := parts.NewLabel("", parts.Plain()), parts.NewLabel("", parts.Plain())
	in.follow(func() {
		info := in.state.Draft().Analysis().Nodes[id]
		result.Set(fmt.Sprintf("%s, %s", info.Type, info.Range), parts.Plain())
		if value, ok := in.state.Probed(id); ok {
			probed.Set(strings.Join(strings.Fields(draft.ValueText(value)), " "), theme.Color(theme.ColorNamePrimary))
		} else {
			probed.Set("Click the preview", parts.Muted())
		}
	})
	return []fyne.CanvasObject{parts.Row("Result", result), parts.Row("Probed", probed)}
}
