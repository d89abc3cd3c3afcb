package viewportpanel

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/keyboard"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/play/bindings"
)

// padColumn is the column after those of a binding's keys.
const padColumn = len(bindings.Binding{}.Keys)

// controlsDialog edits the bindings. Each change applies and is saved at once.
type controlsDialog struct {
	input *playInput
	cells []*bindingCell
	// waiting is the cell that the next key or button goes to, or nil.
	waiting     *bindingCell
	catcher     *keyCatcher
	message     *widgets.Label
	sensitivity *slider
	factor      *widgets.Label
	invert      *widgets.Check
}

type bindingCell struct {
	*widgets.ToolButton
	control bindings.Control
	column  int
}

func (p *playInput) showDialog() {
	d := &controlsDialog{input: p, message: widgets.NewLabel("", theme.Muted), factor: widgets.NewLabel("", theme.Text)}
	d.catcher = &keyCatcher{typed: d.typed, lost: func() { d.wait(nil) }}
	d.catcher.ExtendBaseWidget(d.catcher)
	octaves := math.Log2(bindings.MaxSensitivity / bindings.MinSensitivity)
	d.sensitivity = newSlider("Sensitivity", func(share float64) {
		// Quarter octaves make 1× easy to find again.
		s := d.settings()
		s.Sensitivity = bindings.MinSensitivity * math.Exp2(math.Round(4*share*octaves)/4)
		if s.Sensitivity != d.settings().Sensitivity {
			d.set(s)
		}
	})
	d.invert = widgets.NewCheck("Invert Y", func(on bool) {
		s := d.settings()
		s.InvertY = on
		d.set(s)
	})
	look := container.NewBorder(nil, nil, widgets.Sized(104, 0, widgets.NewLabel("Look sensitivity", theme.Text)),
		widgets.Line(8, widgets.Sized(44, 0, d.factor), d.invert), d.sensitivity)
	table := d.table()
	foot := widgets.Column(8, d.catcher, d.message, look, widgets.Caption("On a gamepad, the left stick moves, the right stick looks, and Start pauses."))
	closed := func() {
		p.dialog = nil
		p.setPolling(p.playing())
	}
	d.show()
	widgets.ShowDialog(p.Window, widgets.Dialog{
		Title: "Controls", Content: widgets.Frame(widgets.Gap(0, 0), container.NewVScroll(table), foot), Dismissed: closed,
		Size: fyne.NewSize(500, table.MinSize().Height+foot.MinSize().Height+112),
		Actions: []widgets.Action{
			{Title: "Reset all", Stay: true, Run: func() { d.set(bindings.Default()) }}, {Title: "Done", Primary: true, Run: closed},
		},
	})
	p.dialog = d
	p.setPolling(true)
}

func (d *controlsDialog) table() fyne.CanvasObject {
	row := func(cells ...fyne.CanvasObject) fyne.CanvasObject { return container.NewGridWithRows(1, cells...) }
	table := widgets.Column(4, row(widgets.Gap(0, 0), widgets.Caption("Key"), widgets.Caption("Other key"), widgets.Caption("Gamepad")))
	for _, control := range bindings.Controls {
		line := []fyne.CanvasObject{widgets.NewLabel(control.Title, theme.Text)}
		for column := range padColumn + 1 {
			cell := &bindingCell{control: control, column: column}
			cell.ToolButton = widgets.NewButton(nil, "None", func() {
				d.input.Window.Canvas().Focus(d.catcher)
				d.wait(cell)
			})
			d.cells, line = append(d.cells, cell), append(line, cell.ToolButton)
		}
		table.Add(row(line...))
	}
	return table
}

func (d *controlsDialog) settings() bindings.Settings { return d.input.PlayInput().Bindings }

func (d *controlsDialog) set(settings bindings.Settings) {
	d.input.setBindings(settings)
	d.input.saveBindings()
	d.show()
}

func (d *controlsDialog) wait(cell *bindingCell) {
	d.waiting = cell
	d.show()
}

// bind fills the waiting cell with the name of a key or a button, or empties it.
func (d *controlsDialog) bind(name string) {
	cell := d.waiting
	binding := d.settings().Of(cell.control.Name)
	if cell.column == padColumn {
		binding.Button = bindings.Button(name)
	} else {
		binding.Keys[cell.column] = name
	}
	d.input.Window.Canvas().Unfocus()
	d.set(d.settings().With(cell.control.Name, binding))
}

func (d *controlsDialog) typed(event *fyne.KeyEvent) {
	switch key := keyboard.Position(event); {
	case d.waiting == nil:
		d.input.HandleKey(event)
	case key == fyne.KeyEscape:
		d.input.Window.Canvas().Unfocus()
	case key == fyne.KeyBackspace:
		d.bind("")
	case d.waiting.column == padColumn:
	case key == fyne.KeyUnknown || bindings.Reserved(string(key)):
		d.message.Set("The window needs that key for itself. Press another.", theme.Bad)
	default:
		d.bind(string(key))
	}
}

func (d *controlsDialog) pressed(button bindings.Button) {
	switch {
	case d.waiting == nil || d.waiting.column != padColumn:
	case button == bindings.Start:
		d.message.Set("Start always pauses. Press another button.", theme.Bad)
	default:
		d.bind(string(button))
	}
}

// bound returns the label of what a cell holds, and all the controls that this triggers.
func (c *bindingCell) bound(s bindings.Settings) (label string, triggers []bindings.Control) {
	binding := s.Of(c.control.Name)
	if c.column == padColumn {
		return string(binding.Button), s.OnButton(binding.Button)
	}
	return keyboard.Cap(fyne.KeyName(binding.Keys[c.column])), s.OnKey(binding.Keys[c.column])
}

func (d *controlsDialog) show() {
	s := d.settings()
	var conflicts []string
	for _, cell := range d.cells {
		label, triggers := cell.bound(s)
		ink := theme.Text
		switch {
		case cell == d.waiting:
			label, ink = "Press…", theme.Accent
		case label == "":
			label, ink = "None", theme.Muted
		case len(triggers) > 1:
			ink, conflicts = theme.Bad, append(conflicts, conflict(label, triggers))
		}
		cell.SetText(label)
		cell.SetInk(ink)
	}
	slices.Sort(conflicts)
	switch {
	case d.waiting != nil:
		wanted := "key"
		if d.waiting.column == padColumn {
			wanted = "gamepad button"
		}
		d.message.Set(fmt.Sprintf("Press a %s for %s. Backspace clears, Escape cancels.", wanted, d.waiting.control.Title), theme.Accent)
	case len(conflicts) > 0:
		d.message.Set(strings.Join(slices.Compact(conflicts), " "), theme.Bad)
	default:
		d.message.Set("Click a key or a button to change it.", theme.Muted)
	}
	d.sensitivity.show(math.Log2(s.Sensitivity/bindings.MinSensitivity) / math.Log2(bindings.MaxSensitivity/bindings.MinSensitivity))
	d.factor.Set(fmt.Sprintf("%.2f×", s.Sensitivity), theme.Text)
	d.invert.Set(s.InvertY, false)
}

func conflict(label string, triggers []bindings.Control) string {
	var titles []string
	for _, control := range triggers {
		titles = append(titles, control.Title)
	}
	return fmt.Sprintf("%s is bound to %s.", label, strings.Join(titles, " and "))
}

// keyCatcher is an invisible widget that holds the focus while a cell waits.
type keyCatcher struct {
	widget.BaseWidget
	typed func(*fyne.KeyEvent)
	lost  func()
}

func (*keyCatcher) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(widgets.Gap(0, 0))
}
func (*keyCatcher) FocusGained()                    {}
func (k *keyCatcher) FocusLost()                    { k.lost() }
func (*keyCatcher) TypedRune(rune)                  {}
func (k *keyCatcher) TypedKey(event *fyne.KeyEvent) { k.typed(event) }
