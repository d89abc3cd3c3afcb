package form_test

import (
	"fmt"
	"net/netip"
	"reflect"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

type mood string

func (mood) Values() []string { return []string{"calm", "angry"} }

type cue struct {
	Sound  string  `json:"sound" required:"true" ref:"sound"`
	Volume float64 `json:"volume" default:"0.5" range:"0,1"`
}

// emitter has a field of each shape, and no code of its own in the builder.
type emitter struct {
	Title  string      `json:"title"`
	Loud   bool        `json:"loud" label:"Is loud"`
	Count  uint8       `json:"count"`
	Reach  float32     `json:"reach" range:"1,50" unit:"m" step:"0.5" default:"5"`
	Mood   mood        `json:"mood" default:"calm"`
	Tint   world.Color `json:"tint"`
	Offset world.Vec3  `json:"offset" step:"0.5"`
	Host   netip.Addr  `json:"host"`
	Echo   *float64    `json:"echo" range:"2,9"`
	Filter struct {
		Cutoff float64 `json:"cutoff"`
	} `json:"filter"`
	Intro    *cue               `json:"intro"`
	Cues     []cue              `json:"cues"`
	Moods    []mood             `json:"moods"`
	Backups  []string           `json:"backups" ref:"sound"`
	Captions []string           `json:"captions"`
	Levels   map[string]float64 `json:"levels"`
	Corners  [2]cue             `json:"corners"`
	Next     *emitter           `json:"next"`
}

// bench is a form on some emitters. Like a document, it edits shallow copies and keeps the earlier versions.
type bench struct {
	t            *testing.T
	saved, shown []*emitter
	log          []string
	part         form.Part
	canvas       fyne.Canvas
}

func newBench(t *testing.T, build func(form.Slot) form.Part, values ...emitter) *bench {
	test.NewTempApp(t).Settings().SetTheme(theme.Dark())
	b := &bench{t: t}
	for i := range values {
		b.saved = append(b.saved, &values[i])
	}
	show := func(change func(*emitter)) {
		b.shown = nil
		for _, before := range b.saved {
			after, snapshot := *before, fields.Clone(*before)
			if change(&after); !fields.Equal(*before, snapshot) {
				t.Errorf("an edit changed the earlier version to %+v", *before)
			}
			b.shown = append(b.shown, &after)
		}
		b.part.Update()
	}
	sounds := form.Picker{Title: form.Label, Options: func() []form.Option { return form.Options([]string{"bell", "drum"}, form.Label) }}
	b.part = build(form.Root(form.Subject[emitter]{
		Values:  func() []*emitter { return b.shown },
		Preview: show, Cancel: func() { show(func(*emitter) {}) },
		Commit: func(verb string, change func(*emitter)) {
			show(change)
			b.saved, b.log = b.shown, append(b.log, verb)
		},
		Refuse:  func(title string, _ error) { b.log = append(b.log, title) },
		Pickers: map[string]func(form.Slot) form.Part{"sound": sounds.For},
		Suggest: func(fields.Field) string { return "bell" },
	}))
	show(func(*emitter) {})
	window := test.NewTempWindow(t, b.part.View)
	window.Resize(fyne.NewSize(400, 1600))
	b.canvas = window.Canvas()
	return b
}

func (b *bench) tap(text string)  { widgettest.Tap(b.t, b.part.View, text) }
func (b *bench) pick(text string) { widgettest.Tap(b.t, b.canvas.Overlays().Top(), text) }
func (b *bench) tick(label string) {
	test.Tap(widgettest.After[*widgets.Check](b.t, b.part.View, label))
}

func (b *bench) number(label string) *controls.Number {
	return widgettest.After[*controls.Number](b.t, b.part.View, label)
}

func (b *bench) typeNumber(label, text string) {
	test.Tap(b.number(label))
	widgettest.Enter(b.canvas, text)
}

func (b *bench) typeText(label, text string) {
	b.canvas.Focus(widgettest.After[*widgets.Entry](b.t, b.part.View, label))
	widgettest.Enter(b.canvas, text)
	b.canvas.Unfocus()
}

func (b *bench) choose(label, option string) {
	test.Tap(widgettest.After[*widgets.Choice](b.t, b.part.View, label))
	b.pick(option)
}

func only(name string) func(form.Slot) form.Part {
	return func(s form.Slot) form.Part { return form.Rows(s, name) }
}

func TestEachShapeOfFieldIsEditedThroughItsTagsAlone(t *testing.T) {
	cases := map[string]struct {
		use  func(*bench)
		want func(*emitter)
	}{
		"title": {func(b *bench) { b.typeText("Title", " Horn ") }, func(e *emitter) { e.Title = "Horn" }},
		"loud":  {func(b *bench) { b.tick("Is loud") }, func(e *emitter) { e.Loud = true }},
		"count": {func(b *bench) { b.typeNumber("Count", "200"); b.typeNumber("Count", "256") }, func(e *emitter) { e.Count = 200 }},
		"reach": {func(b *bench) { b.typeNumber("Reach", "7,5 m"); b.typeNumber("Reach", "51") }, func(e *emitter) { e.Reach = 7.5 }},
		"mood":  {func(b *bench) { b.choose("Mood", "Angry") }, func(e *emitter) { e.Mood = "angry" }},
		"tint": {
			func(b *bench) {
				widgettest.After[*controls.Color](b.t, b.part.View, "Tint").OnCommit([3]uint8{1, 2, 3})
			},
			func(e *emitter) { e.Tint = world.Color{1, 2, 3} },
		},
		"offset": {func(b *bench) { b.tap("Z"); widgettest.Enter(b.canvas, "3") }, func(e *emitter) { e.Offset[2] = 3 }},
		"host": {
			func(b *bench) { b.typeText("Host", "192.0.2.1"); b.typeText("Host", "nowhere") },
			func(e *emitter) { e.Host = netip.MustParseAddr("192.0.2.1") },
		},
		"echo": {
			func(b *bench) { b.tick("Echo"); b.typeNumber("Echo", "4"); b.tick("Echo"); b.tick("Echo") },
			func(e *emitter) { e.Echo = new(2.0) },
		},
		"filter": {func(b *bench) { b.typeNumber("Cutoff", "440") }, func(e *emitter) { e.Filter.Cutoff = 440 }},
		"intro":  {func(b *bench) { b.tick("Intro"); b.choose("Sound", "Drum") }, func(e *emitter) { e.Intro = &cue{"drum", 0.5} }},
		"cues": {
			func(b *bench) {
				b.tap("Add a cue")
				b.tap("Add a cue")
				b.typeNumber("Cue 2", "1")
				b.tap("Remove cue 1")
			},
			func(e *emitter) { e.Cues = []cue{{"bell", 1}} },
		},
		"moods": {
			func(b *bench) { b.tap("Add a mood"); b.tap("Add a mood"); b.choose("Mood 2", "Angry") },
			func(e *emitter) { e.Moods = []mood{"calm", "angry"} },
		},
		"backups": {
			func(b *bench) { b.tap("Add a backup"); b.tap("Add a backup"); b.choose("Backup 1", "Drum") },
			func(e *emitter) { e.Backups = []string{"drum", "bell"} },
		},
		"captions": {func(b *bench) { b.typeText("Captions", "Ding") }, func(e *emitter) { e.Captions = []string{"Ding"} }},
		"levels": {func(b *bench) {
			for _, name := range []string{"day", "night"} {
				b.tap("Add a level…")
				widgettest.Enter(b.canvas, name)
			}
			b.typeNumber("night", "3")
			b.tap("Remove day")
		}, func(e *emitter) { e.Levels = map[string]float64{"night": 3} }},
		"corners": {func(b *bench) { b.typeNumber("Corner 2", "1") }, func(e *emitter) { e.Corners[1].Volume = 1 }},
		"next": {
			func(b *bench) { b.tick("Next"); b.typeText("Title", "Inner") },
			func(e *emitter) { e.Next = new(fields.Default[emitter]()); e.Next.Title = "Inner" },
		},
	}
	for _, field := range fields.LayoutOf(reflect.TypeFor[emitter]()).Fields {
		t.Run(field.Name, func(t *testing.T) {
			b, want := newBench(t, only(field.Name), fields.Default[emitter]()), fields.Default[emitter]()
			cases[field.Name].use(b)
			if cases[field.Name].want(&want); !reflect.DeepEqual(*b.saved[0], want) {
				t.Errorf("after %q the value is\n%+v, want\n%+v", b.log, *b.saved[0], want)
			}
		})
	}
}

func TestRestShowsTheFieldsThatALayoutLeavesOut(t *testing.T) {
	b := newBench(t, func(s form.Slot) form.Part { return form.Rest(s.At("intro"), "sound") }, emitter{Intro: &cue{}})
	if shown := widgettest.Texts(b.part.View); !slices.Equal(shown, []string{"Volume", "0"}) {
		t.Errorf("the form shows %q", shown)
	}
}

func TestSeveralValuesKeepWhatWasNotTouched(t *testing.T) {
	b := newBench(t, only("offset"), emitter{Offset: world.Vec3{0, 1, 0}}, emitter{Offset: world.Vec3{4, 1, 0}})
	expect := func(values []*emitter, want string) {
		t.Helper()
		if got := fmt.Sprint(values[0].Offset, values[1].Offset, len(b.log)); got != want {
			t.Fatalf("the offsets and the count of commits are %s, want %s", got, want)
		}
	}
	if !widgettest.Shows(b.part.View, "mixed") {
		t.Errorf("the form shows %q", widgettest.Texts(b.part.View))
	}
	x := b.number("Offset")
	drag := func() { x.Dragged(&fyne.DragEvent{Dragged: fyne.NewDelta(2, 0)}) }
	drag()
	expect(b.shown, "[1 1 0] [5 1 0] 0")
	b.canvas.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	x.DragEnd()
	expect(b.shown, "[0 1 0] [4 1 0] 0")
	drag()
	drag()
	x.DragEnd()
	expect(b.saved, "[2 1 0] [6 1 0] 1")
	b.typeNumber("Offset", "9")
	expect(b.saved, "[9 1 0] [9 1 0] 2")
}

func TestAFoldedSectionBuildsNothingUntilItIsOpened(t *testing.T) {
	builds := 0
	b := newBench(t, func(s form.Slot) form.Part {
		return form.Section{Title: "Sound", Icon: "play", Folded: true}.Around(func() form.Part {
			builds++
			return form.Rows(s, "title")
		})
	}, emitter{})
	for _, want := range []string{"0 false", "1 true", "1 false", "1 true"} {
		if got := fmt.Sprint(builds, widgettest.Shows(b.part.View, "Title")); got != want {
			t.Fatalf("the count of builds and the row's visibility are %s, want %s", got, want)
		}
		b.tap("Sound")
	}
}
