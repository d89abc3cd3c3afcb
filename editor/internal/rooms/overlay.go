package rooms

import (
	"fmt"
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/room"
)

const (
	shownNames = 6
	shownLines = 5
	// chatLifetime is how long the chat stays over the picture after its last line.
	chatLifetime = 20 * time.Second
	chatWidth    = 240
)

// overlay shows who is here and what has been said, in a corner of the picture during Play.
type overlay struct {
	*controller
	layer *fyne.Container
	// key stands for what is shown, which is rebuilt only when that changes.
	key        string
	chatCount  int
	lastChatAt time.Time
}

func newOverlay(v *controller) *overlay {
	o := &overlay{controller: v, layer: container.New(topLeft{})}
	v.AddOverlay(o.layer)
	return o
}

func (o *overlay) show() {
	status := o.status
	if status.ChatCount != o.chatCount {
		o.chatCount, o.lastChatAt = status.ChatCount, time.Now()
	}
	// The room's pings bring this round every second.
	talking := time.Since(o.lastChatAt) < chatLifetime
	key := ""
	if o.inRoom() && o.playing() {
		key = fmt.Sprint(status.Roster, status.ChatCount, talking, status.Disconnected != nil, status.Ended != nil)
	}
	if key == o.key {
		return
	}
	if o.key, o.layer.Objects = key, nil; key != "" {
		o.layer.Objects = []fyne.CanvasObject{widgets.Card(theme.Fade(theme.Backdrop, 0xd0), theme.Fade(theme.Text, 0x20), widgets.Inset(7, 11, build(status, talking)))}
	}
	widgets.Arrange(o.layer)
	widgets.Repaint()
}

func words(text string, ink color.Color) *canvas.Text {
	return &canvas.Text{Text: text, Color: ink, TextSize: theme.TextSize}
}

func build(status room.Status, talking bool) fyne.CanvasObject {
	rows := widgets.Column(3)
	switch {
	case status.Ended != nil:
		rows.Add(words("No longer in the room", theme.Bad))
	case status.Disconnected != nil:
		rows.Add(words("Reconnecting to the room…", theme.Warn))
	default:
		rows.Add(widgets.Caption(fmt.Sprintf("%d in the room · T to chat", len(status.Roster))))
	}
	for _, peer := range status.Roster[:min(len(status.Roster), shownNames)] {
		rows.Add(words(peer.Name, room.Color(peer)))
	}
	if more := len(status.Roster) - shownNames; more > 0 {
		rows.Add(widgets.Caption(fmt.Sprintf("and %d more", more)))
	}
	if talking {
		rows.Add(widgets.Gap(0, 4))
		for _, line := range status.Chat[max(len(status.Chat)-shownLines, 0):] {
			rows.Add(widgets.Lines(line.From.Name+": "+line.Text, chatWidth))
		}
	}
	return rows
}

// topLeft is a layout that asks for no room itself.
type topLeft struct{}

func (topLeft) Layout(objects []fyne.CanvasObject, _ fyne.Size) {
	const margin = 14
	for _, o := range objects {
		size := o.MinSize()
		widgets.Put(o, margin, margin, size.Width, size.Height)
	}
}

func (topLeft) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }
