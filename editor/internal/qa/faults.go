package qa

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/hud"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/recovery"
)

var faultTitles = map[fault.Kind]string{
	fault.Stall: "Stall simulation", fault.Freeze: "Freeze simulation", fault.Crash: "Crash simulation", fault.Kill: "Kill simulation",
	fault.CorruptCheckpoint: "Corrupt the checkpoint", fault.DropDelta: "Drop a scene delta", fault.WithholdAck: "Withhold an acknowledgement",
	fault.RendererKill: "Kill renderer", fault.RendererStall: "Stall renderer", fault.DeviceLost: "Lose the graphics device",
	fault.CompileFail: "Fail a shader build", fault.CompileHang: "Hang a shader build",
}

func registerFaults(s *session.Session) {
	for _, name := range fault.Stall.Values() {
		kind := fault.Kind(name)
		command := session.Command{
			ID: "qa.fault." + name, Title: faultTitles[kind], Menu: session.QAMenu + "/Other faults", Group: "faults", Anywhere: !kind.NeedsPlay(),
			Enabled: func() bool { return canStrike(s, kind) }, Run: func() { inject(s, fault.Fault{Kind: kind}) },
		}
		if kind == fault.Stall {
			command.Menu, command.Icon = session.QAMenu, theme.Icon("warning")
		}
		s.Register(command)
	}
}

func canStrike(s *session.Session, kind fault.Kind) bool {
	if kind.NeedsPlay() {
		return hud.Live(s)()
	}
	return s.State().Graphics.Status == graphics.Ready
}

func inject(s *session.Session, strike fault.Fault) {
	if err := s.Faults.Inject(strike); err != nil {
		s.Refuse("Cannot inject "+string(strike.Kind), err)
	}
}

// The moments that are not conditions.
const (
	rightNow = "now"
	atATick  = "at tick"
)

// The same bounds as a drill's, so that any play can be saved as one.
const (
	mostWatchdogMs = 600_000
	mostAttempts   = 4096
	lastFaultTick  = 1_000_000
)

// form is a row for the fault to inject, and one, shown on request, for the policy that answers it.
type form struct {
	session                  *session.Session
	kind, moment, resume     *widgets.Choice
	tick, watchdog, attempts *widgets.Entry
	strike                   *widgets.ToolButton
	view                     fyne.CanvasObject
}

// newForm calls resized when the settings are shown or hidden.
func newForm(s *session.Session, resized func()) *form {
	f := &form{session: s, tick: widgets.NewEntry("tick"), watchdog: widgets.NewEntry("ms"), attempts: widgets.NewEntry("")}
	changed := func(string) { f.show() }
	f.kind = widgets.NewChoice(fault.Stall.Values(), changed)
	f.moment = widgets.NewChoice(slices.Concat([]string{rightNow, atATick}, fault.Revising.Values()), changed)
	f.resume = widgets.NewChoice(recovery.Replay.Values(), func(mode string) {
		f.configure(func(p *recovery.Policy) { p.Resume = recovery.Mode(mode) })
	})
	f.kind.SetSelected(string(fault.Stall))
	f.moment.SetSelected(rightNow)
	f.strike = widgets.NewButton(nil, "", f.inject).With(widgets.Primary)
	f.watchdog.OnCommit = f.wholeSetting("watchdog", 1, mostWatchdogMs, func(p *recovery.Policy, ms int) { p.Watchdog = time.Duration(ms) * time.Millisecond })
	f.attempts.OnCommit = f.wholeSetting("attempts", 0, mostAttempts, func(p *recovery.Policy, n int) { p.Attempts = n })

	settings := widgets.Line(fieldGap,
		field("Watchdog, ms", "How many milliseconds a worker may be silent.", 64, f.watchdog),
		field("Attempts", "How many recoveries a play is given before it waits for Try again.", 48, f.attempts),
		field("Resume", "Replay loses no play. Rollback continues from the checkpoint.", 92, f.resume))
	settings.Hide()
	more := widgets.NewButton(nil, "Settings", nil)
	more.SetTip("Show or hide the watchdog, the attempts and how play resumes.")
	more.OnTapped = func() {
		widgets.SetVisible(settings, !settings.Visible())
		more.SetActive(settings.Visible())
		resized()
	}
	strike := widgets.Line(fieldGap,
		field("Fault", "What to break.", 138, f.kind),
		field("When", "Now, after a tick, or the first time that a condition holds. With both, the condition counts from that tick.", 104, f.moment),
		widgets.Sized(48, 0, f.tick), widgets.Sized(52, 0, f.strike))
	f.view = widgets.Column(3, container.NewBorder(nil, nil, nil, more, container.NewHScroll(strike)), settings)
	return f
}

const fieldGap = 6

func field(name, tip string, width float32, control fyne.CanvasObject) fyne.CanvasObject {
	label := widgets.NewLabel(name, theme.Muted)
	label.Tip = tip
	return widgets.Line(4, widgets.Sized(fyne.MeasureText(name, theme.TextSize, fyne.TextStyle{}).Width+2, 0, label), widgets.Sized(width, 0, control))
}

func (f *form) show() {
	kind, policy := fault.Kind(f.kind.Selected()), f.session.State().QA.Policy
	immediate := f.moment.Selected() == rightNow
	if immediate {
		f.strike.SetText("Inject")
	} else {
		f.strike.SetText("Arm")
	}
	if f.tick.Disabled() != immediate {
		if immediate {
			f.tick.Disable()
		} else {
			f.tick.Enable()
		}
	}
	f.strike.SetTip(kind.Help())
	f.strike.SetEnabled(!immediate || canStrike(f.session, kind))
	f.watchdog.Settle(strconv.FormatInt(policy.Watchdog.Milliseconds(), 10))
	f.attempts.Settle(strconv.Itoa(policy.Attempts))
	f.resume.SetSelected(string(policy.Resume))
}

func (f *form) inject() {
	f.session.FinishTyping()
	strike, err := faultFrom(f.kind.Selected(), f.moment.Selected(), f.tick.Text)
	if err != nil {
		f.session.Refuse("Cannot arm the fault", err)
		return
	}
	inject(f.session, strike)
}

func faultFrom(kind, moment, tick string) (fault.Fault, error) {
	strike := fault.Fault{Kind: fault.Kind(kind)}
	if moment == rightNow {
		return strike, nil
	}
	if moment != atATick {
		if strike.When = fault.Condition(moment); strings.TrimSpace(tick) == "" {
			return strike, nil
		}
	}
	at, err := wholeNumber("tick", tick, 0, lastFaultTick)
	strike.Tick = new(uint64(at))
	return strike, err
}

func wholeNumber(name, text string, least, most int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("the %s must be a whole number from %d to %d, not %.20q", name, least, most, text)
	}
	return n, nil
}

func (f *form) wholeSetting(name string, least, most int, set func(*recovery.Policy, int)) func(string) {
	return func(text string) {
		if n, err := wholeNumber(name, text, least, most); err != nil {
			f.session.Refuse("The "+name+" setting is unchanged", err)
		} else {
			f.configure(func(p *recovery.Policy) { set(p, n) })
		}
		f.show()
	}
}

func (f *form) configure(change func(*recovery.Policy)) {
	policy := f.session.State().QA.Policy
	change(&policy)
	f.session.Play.Configure(policy)
	f.session.Sync()
}
