package widgets

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// ShowSearch opens a list that narrows as the user types. Enter or a click closes it and taps the item.
func ShowSearch(window fyne.Window, placeholder string, items []Item) {
	s := &search{all: items, list: NewList(), nothing: NoMatches()}
	entry := NewEntry(placeholder)
	entry.OnChanged, entry.OnKey = s.filter, s.key
	s.close = ShowDialog(window, Dialog{
		Light:   true,
		Size:    fyne.NewSize(520, 380),
		Content: Frame(Column(0, entry, Gap(0, 6)), container.NewStack(s.list.Scroll, s.nothing), nil),
	})
	s.filter("")
	window.Canvas().Focus(entry)
}

// NoMatches returns what a search that has found nothing shows. It is hidden at first.
func NoMatches() fyne.CanvasObject {
	notice := Empty(theme.Icon("search"), "Nothing matches")
	notice.Hide()
	return notice
}

type search struct {
	all, found []Item
	cursor     int
	list       *List
	nothing    fyne.CanvasObject
	close      func()
}

func (s *search) filter(query string) {
	s.found = Matching(s.all, query)
	for i, item := range s.found {
		s.found[i].Tapped = func() {
			if !item.Faded {
				s.close()
				item.Tapped()
			}
		}
	}
	SetVisible(s.nothing, len(s.found) == 0)
	s.cursor = 0
	s.moveCursor(0)
}

func (s *search) moveCursor(step int) {
	if len(s.found) > 0 {
		s.found[s.cursor].Selected = false
		s.cursor = (s.cursor + step + len(s.found)) % len(s.found)
		s.found[s.cursor].Selected = true
	}
	s.list.SetItems(s.found)
	s.list.Reveal(s.cursor)
}

func (s *search) key(event *fyne.KeyEvent) bool {
	switch {
	case event.Name == fyne.KeyDown:
		s.moveCursor(1)
	case event.Name == fyne.KeyUp:
		s.moveCursor(-1)
	case !IsEnter(event):
		return false
	case len(s.found) > 0:
		s.found[s.cursor].Tapped()
	}
	return true
}

// searchable drops the dots that end a command's title, however they were typed.
func searchable(text string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "…"), "...")
}

// Matching returns the items that hold every word of the query: usable ones first, and among them the closest titles.
func Matching(items []Item, query string) []Item {
	return MatchingBy(items, query, func(item Item) Item { return item })
}

// MatchingBy is Matching for anything that can be described as an item.
func MatchingBy[T any](items []T, query string, describe func(T) Item) []T {
	query = searchable(query)
	words := strings.Fields(query)
	type match struct{ index, rank int }
	var matches []match
	for i, each := range items {
		item := describe(each)
		title := searchable(item.Title)
		text := title + " " + strings.ToLower(item.Detail)
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			continue
		}
		rank := slices.Index([]bool{title == query, strings.HasPrefix(title, query), strings.Contains(title, query), true}, true)
		if item.Faded {
			rank += 4
		}
		matches = append(matches, match{i, rank})
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.rank, b.rank) })
	found := make([]T, len(matches))
	for i, m := range matches {
		found[i] = items[m.index]
	}
	return found
}
