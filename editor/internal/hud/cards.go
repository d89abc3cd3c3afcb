package hud

import (
	"errors"
	"fmt"
	"image/color"
	"path"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/play/bindings"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
)

const recoveryTitle = "Finding your place"

var stepTexts = map[recovery.Phase]string{
	recovery.Retiring:   "The simulation stopped. Clearing it away…",
	recovery.Restoring:  "Restoring the last checkpoint…",
	recovery.Replaying:  "Retracing your steps…",
	recovery.Adopting:   "Bringing in the latest edits…",
	recovery.Rejoining:  "Rejoining the room…",
	recovery.Presenting: "Rebuilding the scene…",
	recovery.Verifying:  "Checking the picture…",
}

// cards says why play is not running, and offers the ways on.
type cards struct {
	session      *session.Session
	audience     Audience
	shade        *canvas.Rectangle
	card, banner *slot
	stage        *stage
	// capsule is the file that holds the play which failed, once it has been written.
	capsule string
}

func newCards(s *session.Session, audience Audience, at *stage) *cards {
	shade := canvas.NewRectangle(color.Transparent)
	s.AddOverlay(shade)
	return &cards{session: s, audience: audience, stage: at, shade: shade, card: newSlot(s, anchor{0.5, 0.16}), banner: newSlot(s, anchor{0.5, 1})}
}

func (c *cards) show(run play.State) {
	in := c.session.PlayInput()
	key, banner, resume := "", "", "Enter"
	if in.Gamepad {
		resume = string(bindings.Confirm)
	}
	switch {
	case run.Unconfined != nil:
		key = "unconfined"
	case c.stage.titled && run.Phase != play.Failed:
		key = fmt.Sprint("title", in.Gamepad)
	case run.Phase == play.Starting:
		banner = "Starting…"
	case run.Phase == play.Paused && c.audience == Creator:
		banner = "Paused"
	case run.Phase != play.Stopped && run.Phase != play.Running:
		key = fmt.Sprint(run.Phase, run.Step, run.AttemptsLeft, run.Err, in.Gamepad, in.Bindings, c.capsule)
	}
	c.banner.show(keyIf(banner != "", banner+resume), func() fyne.CanvasObject {
		if run.Phase == play.Starting {
			return glass(words(banner, theme.Text))
		}
		return glass(widgets.Line(12, icon("pause", theme.Cool), words(banner, theme.Text), keyed(resume, "Continue playing")))
	})
	c.card.show(key, func() fyne.CanvasObject {
		return widgets.Card(theme.Panel, theme.Line, widgets.Inset(16, 18, widgets.Sized(lineWidth, 0, c.build(run))))
	})
	var dimming color.NRGBA
	if key != "" {
		dimming.A = 0x70
	}
	widgets.Fill(c.shade, dimming)
}

func (c *cards) build(run play.State) fyne.CanvasObject {
	if run.Unconfined != nil {
		return c.askAboutScripts(run.Unconfined)
	}
	if c.stage.titled && run.Phase != play.Failed {
		return c.titleScreen()
	}
	switch run.Phase {
	case play.Recovering:
		return c.recovery(icon("spawn", theme.Accent), steps(run.Step, theme.Accent), stepTexts[run.Step], "The keys are released until you continue.")
	case play.Recovered:
		record := lastRecovery(run.Recoveries)
		return c.recovery(icon("check", theme.Good), steps(recovery.Verifying, theme.Good), outcome(record), account(record, run.AttemptsLeft))
	case play.Failed:
		if missing, ok := errors.AsType[*prereq.Error](run.Err); ok {
			return c.lacking(missing)
		}
		return c.failure(run.Err)
	default:
		return c.pauseMenu()
	}
}

func title(mark fyne.CanvasObject, text string) fyne.CanvasObject {
	heading := widgets.Heading(text)
	heading.TextSize = 15
	return widgets.Line(8, mark, heading)
}

func (c *cards) button(text, command string, emphasis widgets.Emphasis) fyne.CanvasObject {
	s := c.session
	if emphasis == widgets.Primary && s.PlayInput().Gamepad {
		text += " (" + string(bindings.Confirm) + ")"
	}
	button := widgets.NewButton(nil, text, func() { s.Run(command) }).With(emphasis)
	button.SetEnabled(s.Available(s.Command(command)))
	return widgets.Sized(84, 28, button)
}

func (c *cards) leave() fyne.CanvasObject {
	if c.audience != Creator {
		return c.button("Quit", session.QuitCommand, widgets.Raised)
	}
	return c.button("Stop", "play.toggle", widgets.Raised)
}

// recovery keeps one shape from the first step to the last, so that Continue does not move under the pointer.
func (c *cards) recovery(mark, progress fyne.CanvasObject, text, detail string) fyne.CanvasObject {
	return widgets.Column(12,
		title(mark, recoveryTitle), progress,
		widgets.Column(4, words(text, theme.Text), widgets.Caption(detail)),
		widgets.Line(8, layout.NewSpacer(), c.leave(), c.button("Continue", session.ContinueCommand, widgets.Primary)))
}

func (c *cards) failure(cause error) fyne.CanvasObject {
	text := session.Capitalize(cause.Error()) + "."
	if c.capsule != "" {
		text += "\n\nThis file lets the game's creator see what happened. Please send it to them:\n" + c.capsule
	}
	return widgets.Column(12,
		title(icon("error", theme.Bad), "Play cannot go on by itself"),
		widgets.Lines(text, lineWidth),
		widgets.Caption("Try again keeps your last saved position, pickups and doors."),
		widgets.Line(8, c.button("Export report…", ReportCommand, widgets.Raised), layout.NewSpacer(), c.leave(), c.button("Try again", session.TryAgainCommand, widgets.Primary)))
}

func (c *cards) lacking(missing *prereq.Error) fyne.CanvasObject {
	return widgets.Column(12,
		title(icon("error", theme.Bad), "This machine lacks something to play"),
		widgets.Lines(session.Capitalize(missing.What)+".", lineWidth),
		widgets.Lines(missing.Remedy, lineWidth),
		widgets.Line(8, layout.NewSpacer(), c.leave(), c.button("Try again", session.TryAgainCommand, widgets.Primary)))
}

func (c *cards) askAboutScripts(why error) fyne.CanvasObject {
	allow := widgets.NewButton(nil, "Run scripts", c.session.Play.AllowScripts).With(widgets.Raised)
	return widgets.Column(12,
		title(icon("warning", theme.Warn), "Run another person's scripts?"),
		widgets.Lines("This world came from a room or a capsule, and this machine cannot confine its scripts: "+why.Error()+".", lineWidth),
		widgets.Lines("A harmful script might reach your files or the network. Run them only if you trust whoever can edit this world.", lineWidth),
		widgets.Line(8, layout.NewSpacer(), c.leave(), widgets.Sized(84, 28, allow)))
}

func (c *cards) pauseMenu() fyne.CanvasObject {
	other := c.button("New journey…", newJourneyCommand, widgets.Raised)
	if c.audience == PackedPlayer {
		other = c.button("Save and go to the title screen", titleCommand, widgets.Raised)
	}
	return widgets.Column(14,
		title(icon("pause", theme.Cool), "Paused"), hints(basicControls(c.session.PlayInput())...),
		widgets.Column(6,
			c.button("Continue", session.ContinueCommand, widgets.Primary), c.button("Controls…", session.ControlsCommand, widgets.Raised),
			c.button("Settings…", settingsCommand, widgets.Raised), other,
			c.button("Export playtest report…", ReportCommand, widgets.Raised), c.leave()))
}

// steps draws one segment for each phase of a recovery, lit as far as the one it has reached.
func steps(reached recovery.Phase, lit color.Color) fyne.CanvasObject {
	bar := container.NewGridWithRows(1)
	for phase := recovery.Retiring; phase <= recovery.Verifying; phase++ {
		segment := &canvas.Rectangle{FillColor: theme.Raised, CornerRadius: 2}
		if phase <= reached {
			segment.FillColor = lit
		}
		segment.SetMinSize(fyne.NewSize(0, 4))
		bar.Add(segment)
	}
	return bar
}

func lastRecovery(records []recovery.Record) recovery.Record {
	for _, record := range slices.Backward(records) {
		if !record.Graphics {
			return record
		}
	}
	return recovery.Record{}
}

func outcome(record recovery.Record) string {
	if record.Culprit != "" {
		return path.Base(record.Culprit) + " stopped the simulation, and is parked."
	}
	if record.Mode == recovery.Replay {
		return "You are back where you were. No play was lost."
	}
	return fmt.Sprintf("You are back at the last checkpoint, %.1f seconds into the play.", float64(record.RestoredTick)/state.TicksPerSecond)
}

func account(record recovery.Record, attemptsLeft int) string {
	left := fmt.Sprintf("%d automatic recoveries left", attemptsLeft)
	switch attemptsLeft {
	case 0:
		left = "no automatic recovery left"
	case 1:
		left = "1 automatic recovery left"
	}
	return fmt.Sprintf("Recovered at tick %d in %d ms; %s.", record.ResumedTick, record.Recover.Milliseconds(), left)
}
