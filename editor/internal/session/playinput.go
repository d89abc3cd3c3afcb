package session

import "github.com/atelier/atelier/play/bindings"

// The IDs of the commands that both the HUD and the gamepad run.
const (
	PauseCommand    = "play.pause"
	ContinueCommand = "play.continue"
	TryAgainCommand = "play.tryAgain"
	ControlsCommand = "play.controls"
)

// PlayInput is how the player is playing, which the HUD's prompts go by.
type PlayInput struct {
	Bindings bindings.Settings
	// Captured says that the mouse turns the camera, and Gamepad that a gamepad was used after the last key.
	Captured, Gamepad bool
	// AutoCapture captures the pointer whenever play starts or continues, without waiting for a click.
	AutoCapture bool
}

// PlayInput returns how the player is playing.
func (s *Session) PlayInput() PlayInput { return s.playInput }

// UpdatePlayInput changes that, and tells the listeners.
func (s *Session) UpdatePlayInput(change func(*PlayInput)) {
	change(&s.playInput)
	s.publish(Change{})
}
