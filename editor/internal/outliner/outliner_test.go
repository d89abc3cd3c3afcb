package outliner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/world/edit"
)

const yard = `{"format": 1, "places": [{"id": "yard", "objects": [
 {"id": "gate", "name": "Gate", "position": [10, 0, 0]},
 {"id": "post", "name": "Post", "parent": "gate", "shape": "box"},
 {"id": "leaf", "name": "Leaf", "parent": "gate", "shape": "box", "door": {}},
 {"id": "urn", "name": "Urn", "shape": "sphere", "position": [1, 0, 0]},
 {"id": "well", "name": "Well", "shape": "cylinder"}]}]}`

var expect = sessiontest.Expect

func open(t *testing.T) (*session.Session, *tree) {
	s := sessiontest.Parse(t, yard)
	places.Register(s)
	view := New(s)
	s.Show(view)
	return s, widgettest.After[*tree](t, view, "Outliner")
}

// shown returns the labels of the rows that are drawn, from the top, with a dot for each level.
func (t *tree) shown() string {
	var rows []*row
	for _, o := range widgettest.Shown(t) {
		if r, ok := o.(*row); ok {
			rows = append(rows, r)
		}
	}
	slices.SortFunc(rows, func(a, b *row) int { return cmp.Compare(a.Position().Y, b.Position().Y) })
	var labels []string
	for _, r := range rows {
		labels = append(labels, strings.Repeat(".", r.state.depth)+r.state.label)
	}
	return strings.Join(labels, " ")
}

func (t *tree) clickAt(x, row float32) {
	t.Tapped(&fyne.PointEvent{Position: fyne.NewPos(x, row*theme.RowHeight)})
}

func (t *tree) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		t.TypedKey(&fyne.KeyEvent{Name: key})
	}
}

// dragRows drags between two heights, counted in rows, without letting go.
func (t *tree) dragRows(from, to float32) {
	t.dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(100, to*theme.RowHeight)}, Dragged: fyne.NewDelta(0, (to-from)*theme.RowHeight)})
}

func TestRowsFollowFoldsSelectionsAndEdits(t *testing.T) {
	s, tree := open(t)
	expect(t, "at first", tree.shown(), "Gate Urn Well")
	s.Select("leaf")
	expect(t, "with a child selected", tree.shown(), "Gate .Post .Leaf Urn Well")
	s.Apply(edit.New("Delete", edit.Delete("yard", "post")))
	expect(t, "after a deletion", tree.shown(), "Gate .Leaf Urn Well")
	tree.clickAt(margin+4, 0.5)
	expect(t, "folded", tree.shown(), "Gate Urn Well")
}

func TestClicksAndArrowsSelect(t *testing.T) {
	s, tree := open(t)
	tree.clickAt(100, 1.5)
	expect(t, "a click", s.Selection(), "[urn]")
	tree.press(fyne.KeyUp, fyne.KeyUp, fyne.KeyRight, fyne.KeyDown)
	expect(t, "walking into the gate", s.Selection(), "[post]")
	tree.clickAt(100, 9)
	expect(t, "a click below the rows", s.Selection(), "[]")
}

func TestTheEyeAndThePadlockActOnTheSelectionOrTheirOwnRow(t *testing.T) {
	s, tree := open(t)
	s.Select("gate", "urn")
	tree.clickAt(eyeStart(tree.Size().Width)+4, 1.5)
	tree.clickAt(lockStart(tree.Size().Width)+4, 2.5)
	for id, want := range map[string]string{"gate": "true false", "urn": "true false", "well": "false true"} {
		o := s.Place().Objects.Get(id)
		expect(t, id+" hidden and locked", fmt.Sprint(o.Hidden, o.Locked), want)
	}
}

func TestDraggingReparentsAndReorders(t *testing.T) {
	s, tree := open(t)
	tree.dragRows(1.5, 0.5)
	tree.drop()
	expect(t, "dropped on the gate", tree.shown(), "Gate .Post .Leaf .Urn Well")
	expect(t, "the urn's position in the gate", s.Place().Objects.Get("urn").Position, "[-9 0 0]")
	tree.dragRows(4.5, 0.1)
	tree.drop()
	expect(t, "dropped above the gate", tree.shown(), "Well Gate .Post .Leaf .Urn")

	before := s.World()
	tree.dragRows(0.5, 2.5)
	tree.press(fyne.KeyEscape)
	tree.drop()
	tree.dragRows(1.5, 2.5)
	tree.drop()
	expect(t, "the world being the same after Escape, and after a drop into a child", s.World() == before, "true")
	sessiontest.Undo(t, s)
	expect(t, "after one undo", tree.shown(), "Gate .Post .Leaf .Urn Well")
}

func TestSearchFindsKindsAndFollowsARename(t *testing.T) {
	s, tree := open(t)
	tree.search.SetText("DOOR")
	expect(t, "doors", tree.shown(), "Leaf  ‹ Gate")
	tree.searchKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	expect(t, "after Enter", s.Selection(), "[leaf]")
	tree.search.SetText("leaf")
	s.Select("urn")
	s.Run("edit.rename")
	widgettest.Enter(s.Window.Canvas(), " Tea leaf urn ")
	tree.search.SetText("leaf")
	expect(t, "after the rename", tree.shown(), "Leaf  ‹ Gate Tea leaf urn")
	tree.search.SetText("dragon")
	expect(t, "no match", widgettest.Shows(tree, "Nothing matches."), "true")
}
