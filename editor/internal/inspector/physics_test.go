package inspector

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/world"
)

func TestLayersAreToggledForObjectsAndTheTraveler(t *testing.T) {
	s, view := open(t)
	widgettest.Tap(t, view, "Traveler")
	widgettest.After[*widgets.ToolButton](t, view, "Ignores").Tapped(nil)
	if got := s.World().Measures().Ignores; !slices.Equal(got, []int{0}) {
		t.Errorf("the traveler ignores %v", got)
	}
	widgettest.Tap(t, view, "Use the standard measures")
	if s.World().Traveler != nil {
		t.Error("the world kept its own measures")
	}
	s.Select("ferry")
	s.Apply(objects.Update(s.Place(), s.Selection(), "Relayer", func(o *world.Object) { o.Layer = 5 }))
	widgettest.After[*widgets.ToolButton](t, view, "Layer").Tapped(nil)
	widgettest.Tap(t, view, "12")
	for _, want := range [][]int{{0, 12}, {12}} {
		widgettest.After[*widgets.ToolButton](t, view, "Ignores").Tapped(nil)
		if o := s.Selected()[0]; !slices.Equal(o.Ignores, want) || o.Layer != 0 {
			t.Errorf("on layer %d it ignores %v, want 0 and %v", o.Layer, o.Ignores, want)
		}
	}
}

func TestAddingAJointMakesAPropInOneStep(t *testing.T) {
	s, _ := open(t)
	s.Select("tyre")
	in := newInspector(s)
	s.Apply(objects.Update(s.Place(), s.Selection(), "Take off", func(o *world.Object) { o.Wheel = nil }))
	before := s.Selected()[0]
	list := in.components()
	list[slices.IndexFunc(list, func(c component) bool { return c.name == "joint" })].add()
	if o := s.Selected()[0]; o.Joint == nil || o.Body != world.Dynamic {
		t.Fatalf("the body is %s, with the joint %v", o.Body, o.Joint)
	}
	if err := s.Document.Undo(); err != nil {
		t.Fatal(err)
	}
	if s.Sync(); !fields.Equal(s.Selected()[0], before) {
		t.Error("one undo did not take back both")
	}
}

func TestAJointsNumbersSuitItsKind(t *testing.T) {
	j := world.Joint{Kind: world.Hinge, Limits: &world.Limits{Min: -90, Max: 10}, Motor: &world.Motor{Speed: 200}}
	if setJointKind(&j, world.Slider); *j.Limits != (world.Limits{Min: -1, Max: 1}) || j.Motor.Speed != 1 {
		t.Errorf("a slider has %v and %v", j.Limits, j.Motor)
	}
	if setJointKind(&j, world.Ball); j.Limits.Max != 45 || j.Motor != nil {
		t.Errorf("a ball has %v and %v", j.Limits, j.Motor)
	}
	if setJointKind(&j, world.Fixed); j.Limits != nil {
		t.Errorf("a fixed joint has %v", j.Limits)
	}
}

func TestAnAddedComponentIsScrolledIntoView(t *testing.T) {
	s, view := open(t)
	s.Select("ferry")
	scroll := test.WidgetRenderer(view.(fyne.Widget)).Objects()[0].(*container.Scroll)
	scroll.Resize(fyne.NewSize(300, 200))
	scroll.ScrollToBottom()
	if s.Apply(objects.Update(s.Place(), s.Selection(), "Relayer", func(o *world.Object) { o.Layer = 5 })); scroll.Offset.Y == 0 {
		t.Fatal("an ordinary edit scrolled the form")
	}
	if s.Apply(objects.Update(s.Place(), s.Selection(), "Light", func(o *world.Object) { o.Light = new(fields.Default[world.Light]()) })); scroll.Offset.Y != 0 {
		t.Errorf("the form stayed %v down", scroll.Offset.Y)
	}
}
