package widgets

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// Dialog describes a modal dialog.
type Dialog struct {
	Title   string
	Content fyne.CanvasObject
	// Size is the least size, as far as the window allows.
	Size    fyne.Size
	Actions []Action
	// Dismissed is called when Escape closes the dialog.
	Dismissed func()
	// Step is given -1 or 1 for an arrow key. Without it, the keys go to the first List in Content.
	Step func(by int)
	// Light makes a click outside dismiss the dialog, which then hangs near the top of the window.
	Light bool
}

// Action is one of a dialog's buttons. Enter presses the primary one.
type Action struct {
	Title           string
	Primary, Danger bool
	// Stay keeps the dialog open, for an action that may fail.
	Stay bool
	Run  func()
}

// Cancel is the action that only closes a dialog.
var Cancel = Action{Title: "Cancel"}

// MessageWidth is the width of a dialog's text.
const MessageWidth = 420

type modal struct {
	widget.BaseWidget
	spec   Dialog
	canvas fyne.Canvas
	card   fyne.CanvasObject
}

// ShowDialog opens a dialog over the window, and returns a function that closes it.
func ShowDialog(window fyne.Window, d Dialog) (closeDialog func()) {
	HideTip()
	if d.Step == nil {
		d.Step = stepperIn(d.Content)
	}
	m := &modal{spec: d, canvas: window.Canvas()}
	m.ExtendBaseWidget(m)
	m.card = m.build()
	m.canvas.Unfocus()
	m.canvas.Overlays().Add(m)
	m.Resize(m.canvas.Size())
	return m.close
}

func (m *modal) build() fyne.CanvasObject {
	if m.spec.Light {
		return Card(theme.Panel, theme.Line, Inset(8, 8, m.spec.Content))
	}
	title := Heading(Elide(m.spec.Title, max(MessageWidth, m.spec.Size.Width-40), 14, fyne.TextStyle{Bold: true}))
	title.TextSize = 14
	buttons := Line(8, layout.NewSpacer())
	for _, action := range m.spec.Actions {
		button := NewButton(nil, action.Title, func() { m.press(action) })
		switch {
		case action.Danger:
			button.Emphasis = Danger
		case action.Primary:
			button.Emphasis = Primary
		}
		buttons.Add(Sized(76, 28, button))
	}
	body := Frame(Column(0, title, Gap(0, 12)), m.spec.Content, Column(0, Gap(0, 16), buttons))
	return Card(theme.Panel, theme.Line, Inset(16, 18, body))
}

func (m *modal) press(action Action) {
	m.canvas.Unfocus()
	if !action.Stay {
		m.close()
	}
	if action.Run != nil {
		action.Run()
	}
}

func (m *modal) dismiss() { m.press(Action{Run: m.spec.Dismissed}) }

// close takes the dialog off the stack and puts back those above it, which Fyne removes along with it.
func (m *modal) close() {
	overlays := m.canvas.Overlays()
	at := slices.Index(overlays.List(), fyne.CanvasObject(m))
	if at < 0 {
		return
	}
	above := slices.Clone(overlays.List()[at+1:])
	if len(above) == 0 {
		// A field that kept the focus would go on blinking unseen, and repaint the window each time.
		m.canvas.Unfocus()
	}
	overlays.Remove(m)
	for _, overlay := range above {
		overlays.Add(overlay)
	}
}

// arrowSteps says which way each arrow key moves through a list.
var arrowSteps = map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyLeft: -1, fyne.KeyDown: 1, fyne.KeyRight: 1}

// DialogKey gives Escape, Enter or an arrow to the dialog on top, and reports whether there is one.
func DialogKey(c fyne.Canvas, event *fyne.KeyEvent) bool {
	m, ok := c.Overlays().Top().(*modal)
	if !ok {
		return false
	}
	primary := slices.IndexFunc(m.spec.Actions, func(a Action) bool { return a.Primary })
	switch {
	case event.Name == fyne.KeyEscape:
		m.dismiss()
	case IsEnter(event) && primary >= 0:
		m.press(m.spec.Actions[primary])
	case arrowSteps[event.Name] != 0 && m.spec.Step != nil:
		m.spec.Step(arrowSteps[event.Name])
	}
	return true
}

func (m *modal) Tapped(event *fyne.PointEvent) {
	at, size := event.Position.Subtract(m.card.Position()), m.card.Size()
	if m.spec.Light && (at.X < 0 || at.Y < 0 || at.X > size.Width || at.Y > size.Height) {
		m.dismiss()
	}
}

func (m *modal) CreateRenderer() fyne.WidgetRenderer {
	const margin = 16
	shade := canvas.NewRectangle(color.NRGBA{A: 0x88})
	draw := func(room fyne.Size) {
		shade.Resize(room)
		size := m.card.MinSize().Max(m.spec.Size).Min(room.SubtractWidthHeight(2*margin, 2*margin))
		top := (room.Height - size.Height) * 0.42
		if m.spec.Light {
			top = min(top, 72)
		}
		Put(m.card, float32(int(room.Width-size.Width)/2), float32(int(top)), size.Width, size.Height)
	}
	return &Renderer{Widget: m, Parts: []fyne.CanvasObject{shade, m.card}, Min: m.card.MinSize, Draw: draw}
}

// Ask shows a message and the ways of answering it.
func Ask(window fyne.Window, title, message string, actions ...Action) (closeDialog func()) {
	return ShowDialog(window, Dialog{Title: title, Content: Sized(MessageWidth, 0, Lines(message, MessageWidth)), Actions: actions})
}

// Confirm asks before doing something that loses work.
func Confirm(window fyne.Window, title, message, verb string, confirmed func()) {
	Ask(window, title, message, Cancel, Action{Title: verb, Danger: true, Run: confirmed})
}

// AskText asks for one line of text until accept takes it.
func AskText(window fyne.Window, title, label, initial, verb string, accept func(string) error) {
	entry, complaint := NewEntry(""), NewLabel("", theme.Bad)
	entry.SetText(initial)
	var closeDialog func()
	submit := func() {
		if err := accept(entry.Text); err != nil {
			complaint.Set(err.Error(), theme.Bad)
			window.Canvas().Focus(entry)
			return
		}
		closeDialog()
	}
	closeDialog = ShowDialog(window, Dialog{
		Title:   title,
		Content: Sized(MessageWidth, 0, Column(4, Caption(label), entry, complaint)),
		Actions: []Action{Cancel, {Title: verb, Primary: true, Stay: true, Run: submit}},
	})
	entry.Edit(window.Canvas())
}
