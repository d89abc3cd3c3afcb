package controls

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
)

const (
	pickerWidth = 232
	chipsInRow  = 10
)

// recentColors starts as a palette of common materials, which picked colours push out.
// Only the UI thread touches it.
var recentColors = [][3]uint8{
	{0xf2, 0xef, 0xe6}, {0x8a, 0x85, 0x78}, {0x26, 0x28, 0x2c}, {0x7a, 0x4e, 0x2d}, {0xb5, 0x4a, 0x32},
	{0xe8, 0xb6, 0x4c}, {0x55, 0x7a, 0x38}, {0x2f, 0x8f, 0x8a}, {0x35, 0x5c, 0xa8}, {0x7d, 0x4f, 0xa0},
}

func rememberColor(srgb [3]uint8) {
	others := slices.DeleteFunc(recentColors, func(known [3]uint8) bool { return known == srgb })
	recentColors = slices.Insert(others, 0, srgb)[:chipsInRow]
}

// picker is the content of a Color's popover.
type picker struct {
	popover  *widgets.Popover
	onChange func([3]uint8)
	color    hsv
	start    [3]uint8

	square, strip *gradientPad
	after         *chip
	hex           *textEntry
	channels      [3]*Number
}

func newPicker(start [3]uint8, onChange func([3]uint8)) *picker {
	p := &picker{onChange: onChange, start: start, color: hsv{}.movedTo(start)}
	p.square = newGradientPad(fyne.NewSize(pickerWidth, 140),
		func(x, y float64) hsv { return hsv{p.color.hue, x, 1 - y} }, p.pick)
	p.strip = newGradientPad(fyne.NewSize(pickerWidth, 16),
		func(x, _ float64) hsv { return hsv{x, 1, 1} },
		func(c hsv) { p.pick(hsv{c.hue, p.color.saturation, p.color.value}) })
	p.after = newChip(start, nil)
	p.hex = newTextEntry(p.hexEnded)
	for i := range p.channels {
		p.channels[i] = p.channelField(i)
	}
	p.show()
	return p
}

func (p *picker) channelField(channel int) *Number {
	accents := [3]color.NRGBA{{R: 240, G: 110, B: 110, A: 255}, {R: 130, G: 205, B: 110, A: 255}, {R: 110, G: 160, B: 250, A: 255}}
	field := NewNumber("RGB"[channel:channel+1], 0)
	field.Accent, field.Max, field.Step, field.Integer = accents[channel], 255, 1, true
	field.OnLive = func(value float64) {
		srgb := p.color.srgb()
		srgb[channel] = uint8(value)
		p.pickBytes(srgb)
	}
	field.OnCommit = field.OnLive
	field.OnCancel = func() { field.OnLive(field.Value()) }
	return field
}

func (p *picker) content() fyne.CanvasObject {
	recent := container.NewGridWithColumns(chipsInRow)
	for _, srgb := range recentColors {
		recent.Add(newChip(srgb, p.pickBytes))
	}
	return container.NewVBox(
		p.square, p.strip,
		container.NewGridWithColumns(3, newChip(p.start, p.pickBytes), p.after, p.hex),
		container.NewGridWithColumns(3, p.channels[0], p.channels[1], p.channels[2]),
		recent)
}

func (p *picker) hexEnded(how ending) {
	if how == endedByEscape {
		p.hex.SetText(hexText(p.color.srgb()))
		p.popover.Escape()
		return
	}
	srgb, valid := parseHex(p.hex.Text)
	if valid && srgb != p.color.srgb() {
		p.pickBytes(srgb)
	}
	p.show()
	if valid && how == endedByEnter {
		p.popover.Close()
	}
}

func (p *picker) pickBytes(srgb [3]uint8) { p.pick(p.color.movedTo(srgb)) }

func (p *picker) pick(picked hsv) {
	hueMoved := picked.hue != p.color.hue
	p.color = picked
	if hueMoved {
		p.square.gradient.Refresh()
	}
	p.show()
	p.onChange(picked.srgb())
}

func (p *picker) show() {
	srgb := p.color.srgb()
	p.square.mark(p.color.saturation, 1-p.color.value)
	p.strip.mark(p.color.hue, 0.5)
	p.after.setColor(srgb)
	p.hex.SetText(hexText(srgb))
	for i, field := range p.channels {
		field.SetValue(float64(srgb[i]))
	}
}
