package hud

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
)

// Times are in ticks, so that a pause holds a message and a rewind brings it back.
const (
	hintTicks = 8 * state.TicksPerSecond
	newsTicks = 3 * state.TicksPerSecond
	mostNews  = 3
	mostItems = 8
)

type story struct {
	session                                                *session.Session
	audience                                               Audience
	hints, inventory, news, prompt, speech, status, ending *slot
}

func newStory(s *session.Session, audience Audience) story {
	return story{
		session: s, audience: audience, hints: newSlot(s, anchor{0, 1}), inventory: newSlot(s, anchor{1, 0}),
		news: newSlot(s, anchor{0.5, 0.12}), prompt: newSlot(s, anchor{0.5, 0.8}), speech: newSlot(s, anchor{0.5, 0.92}),
		status: newSlot(s, anchor{0.5, 0}), ending: newSlot(s, anchor{0.5, 0.28}),
	}
}

func (v story) show(run play.State, in session.PlayInput) {
	// A recovery closes the dialogue and the prompts until play goes on.
	var now simproto.Status
	shown := run.State != nil && (run.Phase == play.Running || run.Phase == play.Paused)
	if shown {
		now = *run.State
	}
	told, news := now.Story, recentNews(run.Events, now.Tick)
	v.showHints(in, shown && run.Phase == play.Running && told.Speech == nil, now.Tick < hintTicks)
	v.inventory.show(keyIf(len(told.Inventory) > 0, told.Inventory), func() fyne.CanvasObject { return inventory(told.Inventory) })
	v.news.show(keyIf(len(news) > 0, news), func() fyne.CanvasObject { return glass(newsLines(news)) })
	var interactKey string
	if told.Prompt != "" || told.Speech != nil {
		interactKey = boundTo(in, "interact")
	}
	v.prompt.show(keyIf(told.Prompt != "", interactKey+told.Prompt), func() fyne.CanvasObject { return glass(keyed(interactKey, told.Prompt)) })
	v.speech.show(keyIf(told.Speech != nil, fmt.Sprint(interactKey, told.Speech)), func() fyne.CanvasObject { return speech(*told.Speech, in) })
	v.status.show(told.Status, func() fyne.CanvasObject { return glass(newsLines(strings.Split(told.Status, "\n"))) })
	v.ending.show(keyIf(told.Ending != nil, told.Ending), func() fyne.CanvasObject { return ending(v.session, *told.Ending) })
}

func (v story) showHints(in session.PlayInput, wanted, early bool) {
	var rows [][]session.Gesture
	// A player's picture is left clear. In the editor, the way back to the panels stays on show.
	if wanted && (early || v.audience == Creator || !in.Captured && !in.Gamepad) {
		rows = append(rows, []session.Gesture{pointerHint(in, v.audience)})
	}
	if wanted && early {
		rows = append(rows, basicControls(in))
	}
	v.hints.show(keyIf(rows != nil, rows), func() fyne.CanvasObject {
		column := widgets.Column(6)
		for _, row := range rows {
			column.Add(hints(row...))
		}
		return glass(column)
	})
}

// keyIf returns a slot's key for some content, or the empty key.
func keyIf[T any](shown bool, content T) string {
	if !shown {
		return ""
	}
	return fmt.Sprint(content)
}

func inventory(items []state.Item) fyne.CanvasObject {
	column := widgets.Column(4, widgets.Caption("Carrying"))
	hidden := max(len(items)-mostItems, 0)
	for _, item := range items[hidden:] {
		column.Add(widgets.Line(6, icon("key", theme.Accent), words(item.Name, theme.Text)))
	}
	if hidden > 0 {
		column.Add(widgets.Caption(fmt.Sprintf("and %d more", hidden)))
	}
	return glass(column)
}

func speech(line state.Speech, in session.PlayInput) fyne.CanvasObject {
	speaker, next := words(line.Speaker, theme.Accent), "Next"
	speaker.TextStyle.Bold = true
	if line.Line == line.Lines {
		next = "Leave"
	}
	foot := widgets.Line(0, widgets.Caption(fmt.Sprintf("%d of %d", line.Line, line.Lines)), layout.NewSpacer(), keyed(boundTo(in, "interact"), next))
	column := widgets.Column(8, speaker, widgets.Sized(lineWidth, 0, widgets.Lines(line.Text, lineWidth)))
	for i, choice := range line.Choices {
		column.Add(keyed(boundTo(in, "choice"+strconv.Itoa(i+1)), choice))
	}
	if len(line.Choices) == 0 {
		column.Add(foot)
	}
	return glass(widgets.Inset(4, 4, column))
}

func ending(s *session.Session, end state.Ending) fyne.CanvasObject {
	title := words("Game over", theme.Warn)
	if end.Won {
		title = words("You win", theme.Good)
	}
	title.TextStyle.Bold, title.TextSize, title.Alignment = true, 2*title.TextSize, fyne.TextAlignCenter
	column := widgets.Column(8, title)
	if end.Message != "" {
		column.Add(newsLines(strings.Split(end.Message, "\n")))
	}
	again := widgets.NewButton(nil, "Play again", func() { s.Run(againCommand) }).With(widgets.Primary)
	column.Add(widgets.Inset(4, 0, container.NewCenter(widgets.Line(8, again, widgets.Caption(session.KeysLabel(s.Command(againCommand).Keys))))))
	return glass(widgets.Inset(16, 10, column))
}

func newsLines(news []string) fyne.CanvasObject {
	column := widgets.Column(3)
	for _, text := range news {
		line := words(text, theme.Text)
		line.Alignment = fyne.TextAlignCenter
		column.Add(line)
	}
	return column
}

// recentNews words the latest events that a player should be told of, oldest first and each once.
func recentNews(events []state.Event, now state.Tick) (news []string) {
	for _, event := range slices.Backward(events) {
		text := announce(event)
		if text != "" && event.Tick <= now && now-event.Tick < newsTicks && len(news) < mostNews && !slices.Contains(news, text) {
			news = append(news, text)
		}
	}
	slices.Reverse(news)
	return news
}

func announce(event state.Event) string {
	switch event.Kind {
	case state.PickedUp:
		return "Picked up " + event.Label
	case state.PickupLost:
		return "Another traveler reached " + event.Label + " first"
	case state.DoorLocked:
		return event.Label + " is locked"
	case state.Traveled:
		return event.Label
	case state.ScriptParked:
		return "A script failed at " + event.Label
	case state.Fell:
		return "You fell out of the world"
	case state.Respawned:
		return "Back at the start"
	default:
		return ""
	}
}
