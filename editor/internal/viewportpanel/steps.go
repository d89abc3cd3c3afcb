package viewportpanel

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/viewport"
)

// stepKind is what one gizmo snaps to.
type stepKind struct {
	// key names it in the user's preferences.
	key     string
	field   func(*viewport.Settings) *float64
	offered []float64
	label   func(step float64) string
}

var stepKinds = map[viewport.Tool]stepKind{
	viewport.Move: {
		"viewport.step", func(s *viewport.Settings) *float64 { return &s.MoveStep },
		[]float64{0.01, 0.05, 0.1, 0.25, 0.5, 1, 2}, func(metres float64) string { return fmt.Sprint(metres, " m") },
	},
	viewport.Rotate: {
		"viewport.turnStep", func(s *viewport.Settings) *float64 { return &s.TurnStep },
		[]float64{1, 5, 10, 15, 22.5, 30, 45, 90}, func(degrees float64) string { return fmt.Sprint(degrees, "°") },
	},
	viewport.Scale: {
		"viewport.scaleStep", func(s *viewport.Settings) *float64 { return &s.ScaleStep },
		[]float64{0.01, 0.05, 0.1, 0.25, 0.5}, func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	},
}

// stepChoice returns the drop-down for the step of the active gizmo. With no gizmo, it is the step of the arrow keys.
func (vp *panel) stepChoice() fyne.CanvasObject {
	// One width for every kind, so that the buttons beside it stay where they are.
	const width = 70
	var kind stepKind
	choice := widgets.NewChoice(nil, nil)
	choice.OnChanged = func(chosen string) {
		vp.set(func(s *viewport.Settings) { *kind.field(s) = kind.offered[slices.Index(choice.Options, chosen)] })
	}
	vp.followers = append(vp.followers, func(s viewport.Settings) {
		var known bool
		if kind, known = stepKinds[s.Tool]; !known {
			kind = stepKinds[viewport.Move]
		}
		choice.Options = nil
		for _, step := range kind.offered {
			choice.Options = append(choice.Options, kind.label(step))
		}
		choice.SetSelected(kind.label(*kind.field(&s)))
	})
	return widgets.Sized(width, 0, choice)
}
