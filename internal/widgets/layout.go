package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// Row returns a form row: a label, and a control that starts where those of other rows do, or after a longer label.
func Row(label string, control fyne.CanvasObject) *fyne.Container {
	return HelpRow(label, "", control)
}

// HelpRow is a Row whose label has a tooltip.
func HelpRow(label, help string, control fyne.CanvasObject) *fyne.Container {
	name := NewLabel(label, theme.Muted)
	name.Tip = help
	return LabelRow(name, control)
}

// LabelRow is Row with a label that the caller can change.
func LabelRow(name *Label, control fyne.CanvasObject) *fyne.Container {
	return container.New(rowLayout{}, name, control)
}

type rowLayout struct{}

const leastControl = 96

func (rowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	column := float32(int(min(max(size.Width*0.31, 78), 150)))
	// A long label takes room from its control, as long as that keeps enough for a value.
	column = max(column, min(objects[0].(*Label).fullWidth()+5, size.Width-leastControl))
	Put(objects[0], 0, 0, column-4, min(size.Height, theme.RowHeight+2))
	Put(objects[1], column, 0, size.Width-column, size.Height)
}

func (rowLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(200, max(objects[1].MinSize().Height, theme.RowHeight))
}

// Inset surrounds content with margins.
func Inset(vertical, horizontal float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), content)
}

// Column stacks objects with a gap between them.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap), objects...)
}

// Line sets objects side by side with a gap between them.
func Line(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), objects...)
}

// Backed puts a plain colour behind content.
func Backed(fill color.Color, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(canvas.NewRectangle(fill), content)
}

// Card puts a rounded, outlined plate behind content.
func Card(fill, outline color.Color, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(&canvas.Rectangle{FillColor: fill, StrokeColor: outline, StrokeWidth: 1, CornerRadius: 6}, content)
}

// Sized gives content at least the given size.
func Sized(width, height float32, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(Gap(width, height), content)
}

// Gap returns empty space.
func Gap(width, height float32) fyne.CanvasObject {
	gap := canvas.NewRectangle(color.Transparent)
	gap.SetMinSize(fyne.NewSize(width, height))
	return gap
}

// Divider returns a short upright line to set between groups in a bar.
func Divider() fyne.CanvasObject {
	line := canvas.NewRectangle(theme.Line)
	line.SetMinSize(fyne.NewSize(1, 12))
	return Inset(4, 4, line)
}

// Frame gives centre all the height that the objects above and below it leave, with no gaps. Either may be nil.
func Frame(top, centre, bottom fyne.CanvasObject) *fyne.Container {
	frame := container.New(frameLayout{centre})
	for _, o := range []fyne.CanvasObject{top, centre, bottom} {
		if o != nil {
			frame.Objects = append(frame.Objects, o)
		}
	}
	return frame
}

type frameLayout struct{ centre fyne.CanvasObject }

func (f frameLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	spare := size.Height - f.MinSize(objects).Height
	var y float32
	for _, o := range objects {
		if !o.Visible() {
			continue
		}
		height := o.MinSize().Height
		if o == f.centre {
			height += spare
		}
		Put(o, 0, y, size.Width, height)
		y += height
	}
}

func (frameLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewCustomPaddedVBoxLayout(0).MinSize(objects)
}

// Empty returns what a panel shows in place of an empty list.
func Empty(icon fyne.Resource, text string) *fyne.Container {
	return container.NewCenter(Line(8, NewIcon(theme.Tint(icon, theme.Faint)), Caption(text)))
}

// Banner returns a strip that warns of something and offers what to do. It is hidden at first.
func Banner(text string, buttons ...fyne.CanvasObject) fyne.CanvasObject {
	icon := NewIcon(theme.Tint(theme.Icon("warning"), theme.Warn))
	row := container.NewBorder(nil, nil, Inset(0, 3, icon), Line(6, buttons...), NewLabel(text, theme.Text))
	strip := Backed(theme.Fade(theme.Warn, 0x38), Inset(4, 8, row))
	strip.Hide()
	return strip
}

// Arrange lays a container out again. Unlike Refresh, it does not redraw everything inside.
func Arrange(c *fyne.Container) {
	c.Layout.Layout(c.Objects, c.Size())
	Repaint()
}

// Named marks an area of the window, for tests and assistive tools to find.
type Named struct {
	widget.BaseWidget
	name    string
	content fyne.CanvasObject
}

// NewNamed gives content a name.
func NewNamed(name string, content fyne.CanvasObject) *Named {
	n := &Named{name: name, content: content}
	n.ExtendBaseWidget(n)
	return n
}

// AccessibleName returns the name.
func (n *Named) AccessibleName() string { return n.name }

// CreateRenderer implements fyne.Widget.
func (n *Named) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(n.content) }
