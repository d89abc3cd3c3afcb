package scripts

import (
	"fmt"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/codeedit"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const panelID = "scripts"

type panel struct {
	*manager
	code           *codeedit.Editor
	find           *codeedit.FindBar
	tabs, page     *fyne.Container
	conflict, none fyne.CanvasObject
	note, position *widgets.Label
	count          *widgets.ToolButton
	// tabbed lists the files that the tabs are for, and shown is whether the panel was in view at the last change.
	tabbed []*file
	shown  bool
	// faults are those of the scripts that the play has parked.
	faults diag.Problems
}

func newPanel(m *manager) *panel {
	s := m.session
	p := &panel{manager: m, code: codeedit.New(), tabs: widgets.Line(2), note: widgets.NewLabel("", theme.Muted).Small(), position: widgets.NewLabel("", theme.Faint).Small()}
	p.code.Highlight, p.code.Complete, p.code.Limit = highlight, complete, scriptfile.MaxFileBytes
	p.code.OnChanged, p.code.OnMoved, p.code.OnKey = m.edited, p.describe, m.pressed
	p.code.OnFull = func() {
		s.Refuse("Nothing was added", fmt.Errorf("a script may have %d MiB: move some of it to a file that it imports", scriptfile.MaxFileBytes>>20))
	}
	p.find = codeedit.NewFindBar(p.code)
	p.find.OnToggled = func() { widgets.Arrange(p.page) }
	p.count = widgets.NewButton(nil, "", p.nextProblem).With(widgets.Quiet)
	p.count.SetTip("Go to the next problem")
	resolve := func(choose func(*file, string)) func() {
		return func() {
			choose(m.current, *m.current.theirs)
			m.turnTo(m.current)
			p.code.Focus()
		}
	}
	p.conflict = widgets.Banner(conflictText,
		widgets.NewButton(nil, "Reload", resolve((*file).reload)), widgets.NewButton(nil, "Keep mine", resolve((*file).accept)),
		widgets.NewButton(nil, "Save a copy…", func() { m.saveCopy(m.current) }))
	tools := widgets.Line(0)
	for _, id := range []string{NewCommand, "script.open", "script.save", "script.find", "script.close", "script.toggle"} {
		tools.Add(s.Button(id).With(widgets.Quiet))
	}
	top := widgets.Inset(2, 4, container.NewBorder(nil, nil, nil, tools, container.NewHScroll(p.tabs)))
	foot := widgets.Inset(0, 4, container.NewBorder(nil, nil, p.count, widgets.Sized(84, 0, p.position), p.note))
	p.page = widgets.Frame(widgets.Column(0, top, p.conflict, p.find.View), p.code, foot)
	p.none = container.NewCenter(widgets.Column(10,
		widgets.Empty(theme.Icon("script"), "A script gives an object a behaviour."),
		container.NewCenter(widgets.Line(8,
			widgets.NewButton(theme.Icon("add"), "New script…", m.askNew), widgets.NewButton(theme.Icon("open"), "Open a script…", m.chooseToOpen)))))
	s.AddPanel(session.Panel{ID: panelID, Title: "Scripts", Icon: theme.Icon("script"), Content: container.NewStack(p.page, p.none)})
	return p
}

// follow gives the code the viewport's room when it comes into view, and gives it back for a play.
func (p *panel) follow(change session.Change) {
	s, before, now := p.session, change.Before, p.session.State()
	wasShown, playing := p.shown, now.Play.Phase.Active()
	switch p.shown = s.PanelShown(panelID); {
	case playing && (!before.Play.Phase.Active() || now.Play.Phase == play.Starting):
		s.SetExpanded(false)
	case p.shown && !wasShown && !playing:
		s.SetExpanded(p.current != nil)
	}
	if faults := faultsOf(now.Play); !slices.Equal(faults, p.faults) {
		p.faults = faults
		p.update()
	}
}

func faultsOf(run play.State) (faults diag.Problems) {
	const most = 100
	if run.State == nil || !run.Phase.Active() {
		return nil
	}
	for _, parked := range run.State.Scripts.Parked[:min(len(run.State.Scripts.Parked), most)] {
		faults = append(faults, diag.Problem{File: parked.File, Line: parked.Line, Message: parked.Message})
	}
	return faults
}

// reveal shows the panel, and gives the code the keyboard.
func (p *panel) reveal() {
	s := p.session
	if s.ShowPanel(panelID); p.current != nil {
		s.SetExpanded(s.Expanded() || !s.State().Play.Phase.Active())
		widgets.Adopt()
		p.code.Focus()
	}
}

// load shows the current file as it is now.
func (p *panel) load() {
	if p.current != nil {
		p.code.SetBuffer(p.current.buffer)
	} else if p.shown {
		p.session.FinishTyping()
		p.session.SetExpanded(false)
	}
	p.update()
	p.session.Refresh()
}

// update shows everything but the text.
func (p *panel) update() {
	f := p.current
	widgets.SetVisible(p.none, f == nil)
	widgets.SetVisible(p.page, f != nil)
	p.updateTabs()
	if f == nil {
		return
	}
	if conflict := f.theirs != nil; conflict != p.conflict.Visible() {
		widgets.SetVisible(p.conflict, conflict)
		p.page.Refresh()
	}
	var marks []codeedit.Mark
	problems := p.problems()
	for _, problem := range problems {
		if problem.File == f.name {
			marks = append(marks, codeedit.Mark{Line: problem.Line, Column: problem.Column, Text: problem.Message, Color: inkOf(problem)})
		}
	}
	p.code.SetMarks(marks)
	if p.count.SetEnabled(len(problems) > 0); len(problems) == 0 {
		p.count.SetIcon(theme.Icon("check"))
		p.count.SetText("")
	} else {
		p.count.SetIcon(theme.Tint(theme.Icon("error"), inkOf(problems[0])))
		p.count.SetText(fmt.Sprint(len(problems)))
	}
	p.describe()
}

func (p *panel) updateTabs() {
	if !slices.Equal(p.tabbed, p.files) {
		p.tabbed, p.tabs.Objects = slices.Clone(p.files), nil
		for _, f := range p.files {
			tab := widgets.NewButton(nil, "", func() {
				p.turnTo(f)
				p.code.Focus()
			}).With(widgets.Quiet)
			tab.SetTip(f.name)
			p.tabs.Objects = append(p.tabs.Objects, tab)
		}
	}
	badge := ""
	for i, f := range p.files {
		tab, title := p.tabs.Objects[i].(*widgets.ToolButton), f.title()
		if f.dirty() {
			title, badge = "● "+title, "●"
		}
		tab.SetText(title)
		tab.SetActive(f == p.current)
	}
	widgets.Arrange(p.tabs)
	p.session.SetBadge(panelID, badge)
}

// problems lists what is wrong with the current file. A play's fault holds only while the text is as it ran.
func (p *panel) problems() diag.Problems {
	problems := slices.Clone(p.current.problems)
	for _, fault := range p.faults {
		known := slices.ContainsFunc(problems, func(other diag.Problem) bool { return other.File == fault.File && other.Line == fault.Line })
		if fault.File == p.current.name && !p.current.edited() && !known {
			problems = append(problems, fault)
		}
	}
	return problems
}

func inkOf(problem diag.Problem) color.NRGBA {
	if problem.Warning {
		return theme.Warn
	}
	return theme.Bad
}

// describe says where the cursor is, and what matters most there: its line's problem, the help of the name that it
// is on or in the arguments of, or the first problem.
func (p *panel) describe() {
	f := p.current
	if f == nil {
		return
	}
	line, column := f.buffer.Position()
	p.position.Set(fmt.Sprintf("Line %d, col %d", line, column), theme.Faint)
	problems, help := p.problems(), helpAt(f.buffer.Text(), f.buffer.Cursor())
	here := slices.IndexFunc(problems, func(problem diag.Problem) bool { return problem.File == f.name && problem.Line == line })
	switch {
	case here < 0 && help != "":
		p.note.Set(help, theme.Muted)
	case len(problems) > 0:
		p.note.Set(p.explain(problems[max(here, 0)]), inkOf(problems[max(here, 0)]))
	case f.lost:
		p.note.Set("The file has been deleted, or can no longer be read.", theme.Warn)
	default:
		p.note.Set("", theme.Muted)
	}
}

func (p *panel) explain(problem diag.Problem) string {
	where := fmt.Sprint("Line ", max(problem.Line, 1))
	if problem.File != p.current.name {
		where = fmt.Sprint(problem.File, ":", problem.Line)
	}
	if problem.Suggestion == "" {
		return where + ": " + problem.Message
	}
	return where + ": " + problem.Message + " (" + problem.Suggestion + ")"
}

func (p *panel) nextProblem() {
	problems := p.problems()
	line, _ := p.current.buffer.Position()
	next := problems[max(slices.IndexFunc(problems, func(problem diag.Problem) bool { return problem.File != p.current.name || problem.Line > line }), 0)]
	p.open(next.File, max(next.Line, 1), next.Column)
}
