package widgets_test

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/internal/widgets/widgettest"
)

func show(t *testing.T, content fyne.CanvasObject) fyne.Window {
	app := test.NewTempApp(t)
	app.Settings().SetTheme(theme.Dark())
	window := app.NewWindow("")
	window.SetContent(content)
	window.Resize(fyne.NewSize(280, 200))
	return window
}

func press(window fyne.Window, keys ...fyne.KeyName) {
	for _, key := range keys {
		window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
}

func TestAListFollowsTheKeysAfterAClick(t *testing.T) {
	var log []any
	list := widgets.NewList()
	window := show(t, list.Scroll)
	window.Canvas().SetOnTypedKey(func(event *fyne.KeyEvent) { log = append(log, event.Name) })
	list.SetSource(100, func(index int) widgets.Item {
		return widgets.Item{Title: fmt.Sprint("Row ", index), Tapped: func() { log = append(log, index) }}
	})
	widgettest.Tap(t, list.Scroll, "Row 2")
	press(window, fyne.KeyDown, fyne.KeyDown, fyne.KeyUp, fyne.KeyReturn, fyne.KeyW, fyne.KeyEnd, fyne.KeyDown, fyne.KeyReturn)
	if got := fmt.Sprint(log); got != "[2 3 W 99]" || !widgettest.Shows(list.Scroll, "Row 99") {
		t.Errorf("%s happened, and the list shows %q", got, widgettest.Texts(list.Scroll))
	}
}

func TestTheArrowsChooseInADialogWhileItsFieldHasTheKeyboard(t *testing.T) {
	window := show(t, widgets.Gap(0, 0))
	list, name, chosen := widgets.NewList(), widgets.NewEntry(""), 0
	list.SetSource(3, func(index int) widgets.Item {
		return widgets.Item{Selected: index == chosen, Tapped: func() { chosen = index }}
	})
	widgets.ShowDialog(window, widgets.Dialog{Content: widgets.Column(0, widgets.Sized(100, 80, list.Scroll), name)})
	name.Edit(window.Canvas())
	if press(window, fyne.KeyDown, fyne.KeyDown, fyne.KeyDown, fyne.KeyUp); chosen != 1 {
		t.Errorf("row %d is chosen", chosen)
	}
}

func TestAMenuOfColumnsFollowsTheArrows(t *testing.T) {
	owner, chosen := widgets.NewButton(nil, "Add", nil), ""
	window := show(t, owner)
	item := func(label string) *fyne.MenuItem { return fyne.NewMenuItem(label, func() { chosen = label }) }
	widgets.DropMenus(owner, []*fyne.MenuItem{item("a"), item("b"), item("c")}, []*fyne.MenuItem{item("d"), fyne.NewMenuItemSeparator(), item("e")})
	if press(window, fyne.KeyDown, fyne.KeyDown, fyne.KeyDown, fyne.KeyRight, fyne.KeyReturn); chosen != "e" {
		t.Errorf("%q is chosen", chosen)
	}
}

func TestALongLabelTakesRoomFromItsControl(t *testing.T) {
	const label = "Receives the sun's shadow"
	row := widgets.Row(label, widgets.NewCheck("", nil))
	show(t, row)
	if texts := widgettest.Texts(row); len(texts) != 1 || texts[0] != label {
		t.Errorf("the row shows %q", texts)
	}
}
