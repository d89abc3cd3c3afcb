package qa

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"time"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/play/fault"
)

// eventLooks gives each kind of event its icon in the log, and one colour there and on the timeline.
var eventLooks = map[shared.EventKind]struct {
	icon string
	ink  color.NRGBA
}{
	shared.CheckpointEvent: {"flag", theme.Cool},
	shared.FaultEvent:      {"bug", theme.Bad},
	shared.RecoveryEvent:   {"history", theme.Good},
	shared.GraphicsEvent:   {"camera", theme.Good},
	shared.RevisionEvent:   {"rename", theme.Violet},
	shared.RewindEvent:     {"undo", theme.Muted},
	shared.FallEvent:       {"warning", theme.Warn},
}

func armedItems(armed []fault.Fault, disarm func()) (items []widgets.Item) {
	for _, fault := range armed {
		items = append(items, widgets.Item{
			Icon: theme.Tint(theme.Icon("bug"), theme.Warn), Title: session.Capitalize(fault.String()), Detail: "armed", Action: "Disarm all", Act: disarm,
		})
	}
	return items
}

const phasesInARow = 3

// eventItems lists the events, newest first, each recovery with its phases below it. Of the routine ones, which
// would bury the rest, only the newest of each kind is listed.
func eventItems(events []shared.Event, seek func(tick uint64)) (items []widgets.Item) {
	listed := map[shared.EventKind]bool{}
	for _, event := range slices.Backward(events) {
		if routine := event.Kind == shared.CheckpointEvent || event.Kind == shared.RewindEvent; routine && listed[event.Kind] {
			continue
		}
		listed[event.Kind] = true
		style, detail := eventLooks[event.Kind], fmt.Sprint("tick ", event.Tick)
		if event.Took > 0 {
			detail = duration(event.Took) + "  ·  " + detail
		}
		items = append(items, widgets.Item{
			Icon: theme.Tint(theme.Icon(style.icon), style.ink), Title: session.Capitalize(event.Text), Detail: detail, Tapped: func() { seek(event.Tick) },
		})
		for spans := range slices.Chunk(event.Phases, phasesInARow) {
			var texts []string
			for _, span := range spans {
				texts = append(texts, session.Capitalize(span.Phase.String())+" "+duration(span.Duration))
			}
			items = append(items, widgets.Item{Icon: theme.Icon("blank"), Title: strings.Join(texts, "  ·  "), Faded: true})
		}
	}
	return items
}

func duration(d time.Duration) string {
	switch {
	case d >= time.Second:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d >= 10*time.Millisecond:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}
