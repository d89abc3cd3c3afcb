package viewportpanel

import (
	"time"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/gamepad"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/play/bindings"
)

// playInput joins the user's bindings and gamepad to the viewport.
type playInput struct {
	*panel
	poller gamepad.Poller
	// clock polls the gamepad on each turn of the event loop. It runs only during play and under the dialog.
	clock  *fyne.Animation
	polled time.Time
	dialog *controlsDialog
}

func (vp *panel) mountPlayInput(device gamepad.Device) *playInput {
	p := &playInput{panel: vp, poller: gamepad.Poller{Device: device}}
	settings, unreadable := bindings.Load(bindings.Path())
	p.setBindings(settings)
	vp.view.OnCapture = func(captured bool) { vp.UpdatePlayInput(func(in *session.PlayInput) { in.Captured = captured }) }
	vp.view.OnPlayKey = func() { p.setGamepadUsed(false) }
	vp.OnChange(func(session.Change) {
		if err := unreadable; err != nil {
			unreadable = nil
			vp.Refuse("Using the default controls", err)
		}
		p.setPolling(vp.playing() || p.dialog != nil)
	})
	vp.OnClose(func() { p.setPolling(false) })
	return p
}

func (p *playInput) setBindings(settings bindings.Settings) {
	p.view.SetBindings(settings)
	p.UpdatePlayInput(func(in *session.PlayInput) { in.Bindings = settings })
}

func (p *playInput) saveBindings() {
	if kept, err := bindings.Save(bindings.Path(), p.PlayInput().Bindings); p.Succeeded("Cannot save the controls", err) && kept != "" {
		p.Notify("The controls that could not be read are kept as " + kept)
	}
}

func (p *playInput) setGamepadUsed(used bool) {
	if p.PlayInput().Gamepad != used {
		p.UpdatePlayInput(func(in *session.PlayInput) { in.Gamepad = used })
	}
}

func (p *playInput) setPolling(on bool) {
	switch {
	case on && p.clock == nil:
		p.clock = &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) { p.poll(time.Now()) }}
		p.clock.Start()
	case !on && p.clock != nil:
		p.clock.Stop()
		p.clock = nil
		p.view.SetGamepad(bindings.Pad{}, 0)
	}
}

func (p *playInput) poll(now time.Time) {
	// A stall of the window must not spin the camera.
	const longest = 100 * time.Millisecond
	elapsed := min(now.Sub(p.polled), longest)
	p.polled = now
	pad := p.poller.Poll(p.pressed)
	if p.obscured() {
		pad = bindings.Pad{}
	} else if !pad.Idle() {
		p.setGamepadUsed(true)
	}
	p.view.SetGamepad(pad, elapsed)
}

// pressed gives a button to the dialog, or to the card of a pause or a recovery, and reports whether either took it.
func (p *playInput) pressed(button bindings.Button) bool {
	if p.dialog != nil {
		p.dialog.pressed(button)
	}
	if p.obscured() {
		return true
	}
	p.setGamepadUsed(true)
	for _, id := range map[bindings.Button][]string{
		bindings.Start: {session.PauseCommand}, bindings.Confirm: {session.ContinueCommand, session.TryAgainCommand},
	}[button] {
		if p.Available(p.Command(id)) {
			p.Run(id)
			return true
		}
	}
	return false
}
