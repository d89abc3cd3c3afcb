package inspector

import (
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

// timelineEditor is the tracks of the one selected object, and the key that is chosen among them.
type timelineEditor struct {
	*inspector
	tracks     form.Slot
	track, key int
	// refresh shows a change of the chosen key, which is not one of the document.
	refresh func()
}

func (in *inspector) timelineRows(timeline form.Slot) form.Part {
	t := &timelineEditor{inspector: in, tracks: timeline.At("tracks")}
	rows := form.Stack(form.Rest(timeline, "tracks"), form.When(func() bool { return len(in.session.Selection()) == 1 }, func() form.Part {
		add := widgets.NewButton(theme.Icon("add"), "Animate a field", nil)
		add.OnTapped = func() {
			form.Picker{Options: t.unkeyed, Choose: t.addTrack, Title: func(path string) string { return path }}.Open(t.tracks.As("Field"), add)
		}
		return form.Stack(form.List(t.tracks, "track", t.trackRow), form.Fixed(add))
	}))
	t.refresh = rows.Update
	return rows
}

// edited is the selected object, or an empty one while the form catches up with a change of the selection.
func (t *timelineEditor) edited() *world.Object {
	o, _ := form.Common(t.object, func(o *world.Object) *world.Object { return o })
	if o == nil || o.Timeline == nil {
		return &world.Object{Timeline: &world.Timeline{}}
	}
	return o
}

func (t *timelineEditor) trackAt(index int) world.Track {
	if tracks := t.edited().Timeline.Tracks; index < len(tracks) {
		return tracks[index]
	}
	return world.Track{}
}

func (t *timelineEditor) unkeyed() (options []form.Option) {
	o := t.edited()
	for _, number := range o.Numbers() {
		if !slices.ContainsFunc(o.Timeline.Tracks, func(track world.Track) bool { return track.Field == number.Path }) {
			options = append(options, form.Option{Value: number.Path, Title: number.Path})
		}
	}
	return options
}

func (t *timelineEditor) addTrack(path string) {
	const firstKey = 2
	o, track := t.edited(), world.Track{Field: path}
	track.Keys = []world.Key{{Time: max(o.Timeline.Duration(), firstKey), Value: track.At(o, 0), Ease: world.EaseSmooth}}
	t.track, t.key = len(o.Timeline.Tracks), 0
	form.Change(t.tracks, "Animate "+path+" of", func(tracks *[]world.Track) { *tracks = append(*tracks, track) })
	t.session.SeekPreview(track.Keys[0].Time)
}

func (t *timelineEditor) trackRow(index int, remove fyne.CanvasObject) form.Part {
	keys, name := t.tracks.Item(index).At("keys"), widgets.NewLabel("", theme.Text)
	strip := newKeyStrip(keyStripActions{
		choose: func(key int) {
			t.track, t.key = index, key
			t.session.SeekPreview(t.trackAt(index).Keys[key].Time)
			t.refresh()
		},
		add: func(time float64) {
			track := t.trackAt(index)
			key := world.Key{Time: time, Value: math.Round(1e3*track.At(t.edited(), time)) / 1e3, Ease: world.EaseSmooth}
			t.track, t.key = index, len(track.Keys)
			form.Change(keys, "Add a key to", func(keys *[]world.Key) { *keys = append(*keys, key) })
			t.session.SeekPreview(time)
		},
		move: func(key int, time float64) {
			form.Change(keys.Item(key), "Move a key of", func(key *world.Key) { key.Time = time })
			t.session.SeekPreview(time)
		},
	})
	row := form.Part{View: container.NewBorder(container.NewBorder(nil, nil, nil, remove, name), nil, nil, nil, strip), Update: func() {
		o, track, chosen := t.edited(), t.trackAt(index), -1
		if t.track == index {
			chosen = t.key
		}
		name.Set(track.Field, theme.Text)
		strip.show(track, func(time float64) float64 { return track.At(o, time) }, o.Timeline.Duration(), chosen)
	}}
	return form.Stack(row, form.Keyed(func() string {
		return fmt.Sprint(t.track == index && t.key < len(t.trackAt(index).Keys), t.key, t.trackAt(index).Field)
	}, func(string) form.Part {
		if t.track != index || t.key >= len(t.trackAt(index).Keys) {
			return form.Stack()
		}
		return t.keyRows(keys, t.key, t.trackAt(index))
	}))
}

func (t *timelineEditor) keyRows(keys form.Slot, index int, track world.Track) form.Part {
	key := keys.Item(index)
	value := key.At("value")
	if number, found := world.NumberAt(track.Field); found {
		low, high := number.Range()
		step := number.Field.Step
		if step == 0 {
			step = (high - low) / 200
		}
		value = value.In(number.Field.Unit, step)
	}
	if track.Relative() {
		value = value.As("Offset")
	}
	remove := widgets.NewToolButton(theme.Icon("trash"), "Remove the key", func() {
		form.Change(keys, "Remove a key from", func(keys *[]world.Key) { *keys = slices.Delete(*keys, index, index+1) })
	}).With(widgets.Quiet)
	return form.Stack(form.Labelled(key.At("time"), form.Beside(form.Control(key.At("time")), remove)), form.Row(value), form.Rows(key, "ease"))
}
