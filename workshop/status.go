package workshop

import (
	"fmt"
	"image/color"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

// statusBar says what is under the pointer or what just happened, and how the recipe stands against its limits.
type statusBar struct {
	workshop           *Workshop
	bar                *fyne.Container
	line, format, zoom *widgets.Label
	problems, unused   *widgets.ToolButton
	nodes, depth, cost *controls.Meter

	// message stays up while the graph is that which it was about, and gives way to hints.
	message, hinted string
	refusal         bool
	about           *draft.Graph
}

func newStatusBar(w *Workshop) *statusBar {
	s := &statusBar{
		workshop: w, line: widgets.NewLabel("", theme.Muted), format: widgets.NewLabel("", theme.Muted), zoom: widgets.NewLabel("100%", theme.Muted),
		nodes: controls.NewMeter("Nodes"), depth: controls.NewMeter("Depth"), cost: controls.NewMeter("Cost"),
		unused: widgets.NewButton(nil, "", w.command("tidy").Run),
	}
	s.problems = widgets.NewButton(nil, "", s.nextProblem)
	right := widgets.Line(10, s.unused, s.problems,
		widgets.Sized(100, 0, s.nodes), widgets.Sized(96, 0, s.depth), widgets.Sized(104, 0, s.cost), widgets.Sized(54, 0, s.format), widgets.Sized(32, 0, s.zoom))
	s.bar = widgets.Inset(1, 10, container.NewBorder(nil, nil, nil, widgets.Sized(0, theme.RowHeight+2, right), s.line))
	return s
}

func (s *statusBar) say(text string, refusal bool) {
	first := []rune(text)
	first[0] = unicode.ToUpper(first[0])
	s.message, s.refusal, s.hinted, s.about = strings.ReplaceAll(string(first), "\n", "; "), refusal, "", s.workshop.state.Draft().Applied()
	s.showLine()
}

func (s *statusBar) hint(text string) {
	s.hinted = text
	s.showLine()
}

func (s *statusBar) showLine() {
	switch {
	case s.hinted != "" || s.about != s.workshop.state.Draft().Applied():
		s.line.Set(s.hinted, theme.Muted)
	case s.refusal:
		s.line.Set(s.message, theme.Bad)
	default:
		s.line.Set(s.message, theme.Accent)
	}
}

func (s *statusBar) showZoom() {
	_, zoom := s.workshop.view.Looking()
	s.zoom.Set(fmt.Sprintf("%.0f%%", 100*zoom), theme.Muted)
}

func (s *statusBar) sync() {
	d := s.workshop.state
	analysis, format := d.Draft().Analysis(), d.Draft().Root().Recipe.Format
	limits := surface.LimitsOf(surface.NewestFormat)
	s.nodes.Set(analysis.Usage.Nodes, limits.Nodes)
	s.depth.Set(analysis.Usage.Depth, limits.Depth)
	s.cost.Set(analysis.Usage.Cost, limits.Cost)
	s.format.Set(fmt.Sprintf("Format %d", format), theme.Muted)
	s.showLine()

	findings, errs := d.Findings(), 0
	for errs < len(findings) && !findings[errs].Warning {
		errs++
	}
	if errs > 0 {
		s.label(s.problems, errs, count(errs, "error"), theme.Bad)
	} else {
		s.label(s.problems, len(findings), count(len(findings), "warning"), theme.Warn)
	}
	s.label(s.unused, len(analysis.Unused), fmt.Sprintf("Remove %d unused", len(analysis.Unused)), theme.Text)
}

// label shows a button while it has something to count.
func (s *statusBar) label(button *widgets.ToolButton, amount int, text string, ink color.NRGBA) {
	if text != button.AccessibleName() {
		button.SetText(text)
		button.SetInk(ink)
		button.Hidden = amount == 0
		s.bar.Refresh()
	}
}

// nextProblem goes to each card that has a problem in turn.
func (s *statusBar) nextProblem() {
	d := s.workshop.state
	findings, next := d.Findings(), 0
	for i, finding := range findings {
		if d.Selected(finding.Card) {
			next = (i + 1) % len(findings)
		}
	}
	if len(findings) > 0 {
		s.workshop.reveal(findings[next].Card)
	}
}

func count(amount int, noun string) string {
	if amount == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", amount, noun)
}
