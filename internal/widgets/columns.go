package widgets

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// columnMenu is a menu of several columns. Its cursor is on no row until an arrow key is pressed.
type columnMenu struct {
	rows        [][]*ItemRow
	column, row int
}

// DropMenus is DropMenu for more items than fit in one column of a small window.
func DropMenus(owner fyne.CanvasObject, columns ...[]*fyne.MenuItem) {
	const leastWidth, besideTitle = 160, 56
	var popover *Popover
	line, menu := Line(4), &columnMenu{row: -1}
	for _, items := range columns {
		var rows []*ItemRow
		column := Column(0)
		for _, item := range items {
			if item.IsSeparator {
				column.Add(Gap(0, 8))
				continue
			}
			row := NewItemRow()
			row.Set(Item{Icon: item.Icon, Title: item.Label, Faded: item.Disabled, Tapped: func() {
				if !item.Disabled {
					popover.Close()
					item.Action()
				}
			}})
			rows = append(rows, row)
			column.Add(Sized(max(leastWidth, fyne.MeasureText(item.Label, theme.TextSize, fyne.TextStyle{}).Width+besideTitle), 0, row))
		}
		if line.Add(column); len(rows) > 0 {
			menu.rows = append(menu.rows, rows)
		}
	}
	popover = ShowPopover(CanvasOf(owner), line, Below(owner), nil)
	popover.key = menu.key
}

func (m *columnMenu) key(event *fyne.KeyEvent) bool {
	if IsEnter(event) && m.row >= 0 {
		m.rows[m.column][m.row].item.Tapped()
		return true
	}
	by := arrowSteps[event.Name]
	if by == 0 || len(m.rows) == 0 {
		return false
	}
	m.mark(false)
	if event.Name == fyne.KeyUp || event.Name == fyne.KeyDown {
		m.row += by
	} else {
		m.column = min(max(m.column+by, 0), len(m.rows)-1)
	}
	m.row = min(max(m.row, 0), len(m.rows[m.column])-1)
	m.mark(true)
	return true
}

func (m *columnMenu) mark(on bool) {
	if m.row >= 0 {
		row := m.rows[m.column][m.row]
		update(row, &row.item.Selected, on)
	}
}
