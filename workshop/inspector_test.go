package workshop

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	fynetheme "fyne.io/fyne/v2/theme"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

func (r *rig) rename(from, to string) {
	r.state.Select(from)
	r.command("rename").Run()
	r.enter(to)
}

// newParameterRig opens a recipe whose parameters are "rough" and "zero".
func newParameterRig(t *testing.T) *rig {
	return newRigOn(t, strings.NewReplacer(`"format": 1`, `"format": 2`,
		`"constant", "value": 0.5`, `"parameter", "min": 0, "max": 1, "value": 0.5`,
		`"constant", "value": 0}`, `"parameter", "min": 0, "max": 1, "value": 0}`).Replace(banded), nil)
}

func TestBothEndsOfAParametersRangeCanBeEdited(t *testing.T) {
	r := newParameterRig(t)
	r.state.Select("rough")
	for _, step := range []struct {
		field, typed    string
		min, max, value float64
	}{{"Max", "4", 0, 4, 0.5}, {"Min", "2", 2, 4, 2}, {"Max", "1", 2, 4, 2}} {
		widgettest.Tap(t, r.inspector.Panel, step.field)
		r.enter(step.typed)
		if span := r.state.Graph().Span(draft.OwnValue("rough")); span.Min != step.min || span.Max != step.max || r.value("rough") != step.value {
			t.Fatalf("after %+v the range is %+v and the value %v", step, span, r.value("rough"))
		}
	}
	if shown := widgettest.Texts(r.inspector.Panel); !r.status.refusal || !slices.Contains(shown, "4") {
		t.Errorf("after a maximum below the minimum, the status is %q and the panel shows %q", r.status.message, shown)
	}
}

func TestRenamedParametersAreReported(t *testing.T) {
	r := newParameterRig(t)
	expect := func(w *Workshop, want string) {
		t.Helper()
		if got := fmt.Sprint(w.Renames()); got != want {
			t.Fatalf("the renames are %s, want %s", got, want)
		}
	}
	r.rename("stone", "rock")
	r.rename("rough", "spare")
	expect(r.Workshop, "map[rough:spare]")
	r.rename("zero", "rough")
	r.rename("spare", "zero")
	expect(r.Workshop, "map[rough:zero zero:rough]")

	snapshot, err := r.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	resumed, err := Resume(snapshot, Options{})
	if err != nil {
		t.Fatal(err)
	}
	expect(resumed, "map[rough:zero zero:rough]")

	r.command("remove").Run()
	expect(r.Workshop, "map[zero:rough]")
	r.command("undo").Run()
	r.command("undo").Run()
	expect(r.Workshop, "map[rough:spare zero:rough]")
	r.StartFrom(surface.Original())
	expect(r.Workshop, "map[]")
}

func TestARefusedNameIsTakenBack(t *testing.T) {
	r := newRig(t, nil)
	r.rename("stone", "moss")
	if shown := widgettest.After[*widgets.Entry](t, r.inspector.Panel, "Name").Text; shown != "stone" || !r.status.refusal || r.canvas.Focused() != r.view {
		t.Errorf("the field shows %q, the status is %q, and %T has the focus", shown, r.status.message, r.canvas.Focused())
	}
}

func TestALongNoteIsRefusedAndNeverCut(t *testing.T) {
	r := newRig(t, nil)
	r.command("note").Run()
	clipboard := fyne.CurrentApp().Clipboard()
	clipboard.SetContent(strings.Repeat("word ", 401))
	r.canvas.Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
	if said := strings.Join(widgettest.Texts(r.canvas.Overlays().Top()), " "); !strings.Contains(said, "up to 2000") {
		t.Fatalf("the message is %q", said)
	}
	id := r.state.Selection()[0]
	if r.state.Apply(func(g *draft.Graph) error { return g.SetText(id, clipboard.Content()) }); r.state.Graph().Layout.Note(id).Text != "Note" {
		t.Errorf("the note became %.20q…", r.state.Graph().Layout.Note(id).Text)
	}
}

func TestThePanelFollowsItsHostsLightTheme(t *testing.T) {
	r := newRig(t, nil)
	fyne.CurrentApp().Settings().SetTheme(lightTheme{fynetheme.DefaultTheme()})
	r.state.Select("blend")
	for _, o := range widgettest.Shown(r.inspector.Panel) {
		if text, ok := o.(*canvas.Text); ok && text.Text != "" && color.GrayModel.Convert(text.Color).(color.Gray).Y > 0x90 {
			t.Errorf("%q is drawn in %v on white", text.Text, text.Color)
		}
	}
}

type lightTheme struct{ fyne.Theme }

func (l lightTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	return l.Theme.Color(name, fynetheme.VariantLight)
}
