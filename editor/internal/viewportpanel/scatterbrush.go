package viewportpanel

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/layouts"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/viewport"
)

var scatterTools = []viewport.Tool{viewport.PaintScatter, viewport.EraseScatter}

// selectedScatter returns the name of the selected object if it is a scatter, and the only one.
func (vp *panel) selectedScatter() string {
	if selected := vp.Selected(); len(selected) == 1 && selected[0].Scatter != nil {
		return selected[0].Label()
	}
	return ""
}

func (b *brushCard) scatterControls() []fyne.CanvasObject {
	if b.built.scatterName == "" {
		return []fyne.CanvasObject{
			widgets.Heading("No scatter"), widgets.Lines("This brush paints the selected scatter. Select one in the list, or start a new one.", brushCardWidth),
			widgets.Line(0, widgets.NewButton(theme.Icon("scatter"), "New scatter…", func() { b.Run(layouts.PaintCommand) }).With(widgets.Primary)),
		}
	}
	radius, strength := b.sizeSliders()
	return []fyne.CanvasObject{widgets.Heading("Scatter"), b.effects(scatterTools), radius, strength, widgets.Caption("Hold Ctrl to do the opposite.")}
}
