package qa

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/hud"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/worker/simproto"
)

// restTicks is how long the numbers and the playhead stay put while play runs: they can then be read, and the
// window is not repainted for each tick.
const restTicks = 5

type panel struct {
	session         *session.Session
	replay          *replay
	form            *form
	timeline        *timeline
	log             *widgets.List
	empty           fyne.CanvasObject
	pause, copy     *widgets.ToolButton
	readout, digest *widgets.Label

	shownTick uint64
	listed    listing
}

// listing identifies what the log was last built from. The timeline is only ever appended to or replaced.
type listing struct {
	events         int
	newest         *shared.Event
	armed, verdict string
}

func mountPanel(s *session.Session, replays *replay) {
	p := &panel{
		session: s, replay: replays, log: widgets.NewList(),
		timeline: newTimeline(func(tick uint64) { rewind(s, tick) }),
		empty:    container.NewCenter(widgets.Caption("Faults and recoveries go here.")),
		readout:  widgets.NewLabel("", theme.Muted).Small(), digest: widgets.NewLabel("", theme.Muted).Small(),
	}
	p.pause = widgets.NewToolButton(theme.Icon("pause"), "Pause or continue", func() { s.Run(session.PauseCommand) })
	p.pause.Keys = "F6"
	p.copy = widgets.NewToolButton(theme.Icon("copy"), "Copy the digest", func() { fyne.CurrentApp().Clipboard().SetContent(s.State().Play.Digest) }).With(widgets.Quiet)
	more := widgets.NewToolButton(theme.Icon("more"), "More QA commands", nil)
	more.OnTapped = func() {
		widgets.DropMenu(more, s.ContextItems(clearGhostCommand, "", "qa.runDrill", "qa.saveCapsule", "qa.openCapsule", hud.ReportCommand)...)
	}

	transport := container.NewBorder(nil, nil,
		container.NewCenter(widgets.Line(1, s.Button(stepBackCommand), p.pause, s.Button(stepCommand))),
		container.NewCenter(widgets.Line(1, s.Button(replayCommand), s.Button(drillCommand), more)), p.timeline)
	var body *fyne.Container
	p.form = newForm(s, func() { body.Refresh() })
	body = container.NewBorder(p.form.view, nil, nil, nil,
		widgets.Card(theme.Well, theme.Line, container.NewStack(widgets.Inset(2, 2, p.log.Scroll), p.empty)))
	foot := container.NewBorder(nil, nil, widgets.Gap(0, 0), widgets.Line(0, widgets.Sized(128, 0, p.digest), p.copy), p.readout)
	s.AddPanel(session.Panel{ID: panelID, Title: "QA", Icon: theme.Icon("bug"), Content: widgets.Inset(2, 6, widgets.Frame(transport, widgets.Inset(2, 0, body), foot))})
	s.OnChange(func(session.Change) { p.show() })
}

func (p *panel) show() {
	s, now := p.session, p.session.State()
	badge := ""
	if armed := len(now.QA.Armed); armed > 0 {
		badge = fmt.Sprint(armed, " armed")
	}
	s.SetBadge(panelID, badge)
	if !s.PanelShown(panelID) {
		return
	}
	live := hud.Live(s)()
	p.form.show()
	p.pause.SetEnabled(live)
	if now.Play.Phase == play.Running {
		p.pause.SetIcon(theme.Icon("pause"))
	} else {
		p.pause.SetIcon(theme.Icon("play"))
	}
	if tick := currentTick(now); now.Play.Phase != play.Running || tick-p.shownTick >= restTicks {
		p.shownTick = tick
		p.timeline.show(now.QA, tick, live)
		p.showReadout(now)
	}
	p.showLog(now.QA)
}

func (p *panel) showReadout(now *engine.State) {
	digest := ""
	if now.Play.AtRest && now.Play.Phase != play.Failed {
		digest = fmt.Sprintf("Digest %.12s", now.Play.Digest)
	}
	p.digest.Set(digest, theme.Muted)
	p.copy.SetEnabled(digest != "")
	switch tick := currentTick(now); {
	case now.Play.State == nil && tick > 0:
		p.readout.Set(fmt.Sprintf("The last play, of %d ticks, can still be replayed or saved.", tick), theme.Muted)
	case now.Play.State == nil:
		p.readout.Set("Press Play. Every play is recorded.", theme.Muted)
	default:
		p.readout.Set(describeTraveler(now.Play.State), theme.Muted)
	}
}

func describeTraveler(status *simproto.Status) string {
	at, footing := status.Traveler.Position, "airborne"
	if status.Traveler.Grounded {
		footing = "grounded"
	}
	return fmt.Sprintf("Tick %d  ·  %s  ·  %.2f, %.2f, %.2f in %s", status.Tick, footing, at[0], at[1], at[2], status.Place)
}

func (p *panel) showLog(qa engine.QA) {
	next := listing{events: len(qa.Timeline), armed: fmt.Sprint(qa.Armed), verdict: p.replay.verdict}
	if next.events > 0 {
		next.newest = &qa.Timeline[next.events-1]
	}
	if next == p.listed {
		return
	}
	p.listed = next
	items := slices.Concat(armedItems(qa.Armed, p.session.Faults.Disarm), eventItems(qa.Timeline, p.timeline.seek))
	if next.verdict != "" {
		items = slices.Insert(items, 0, widgets.Item{Icon: theme.Tint(theme.Icon("route"), theme.Cool), Title: next.verdict})
	}
	widgets.SetVisible(p.empty, len(items) == 0)
	p.log.SetItems(items)
}
