package controls_test

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/workshop/controls"
)

func ExampleNumber() {
	roughness := controls.NewNumber("Roughness", 0.5)
	roughness.Max, roughness.Step = 1, 0.01
	roughness.OnLive = func(value float64) { fmt.Println("preview", value) }
	roughness.OnCommit = func(value float64) { fmt.Println("commit", value) }
	window := test.NewApp().NewWindow("Inspector")
	window.SetContent(roughness)

	roughness.Dragged(&fyne.DragEvent{Dragged: fyne.NewDelta(10, 0)})
	roughness.Dragged(&fyne.DragEvent{Dragged: fyne.NewDelta(10, 0)})
	roughness.DragEnd()
	// Output:
	// preview 0.6
	// preview 0.7
	// commit 0.7
}
