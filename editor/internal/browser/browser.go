package browser

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const (
	panelID    = "assets"
	everything = "All assets"
)

// Browser is the panel. It lists shapes, generators, models and images itself, and is given the other kinds.
type Browser struct {
	session *session.Session
	assets  [kindCount][]Asset
	// found holds the assets that pass the search, and chosen names one of them if there are any.
	found  []Asset
	chosen Key
	// picked means that chosen was asked for, and is not merely the first.
	picked bool

	search     *widgets.Entry
	kind       *widgets.Choice
	use        *widgets.ToolButton
	actions    *fyne.Container
	bar, whole *fyne.Container
	about      *widgets.Label
	empty      *fyne.Container
	grid       *grid
	thumbnails *thumbnails
}

// Mount adds the panel and its command.
func Mount(s *session.Session) *Browser {
	b := &Browser{
		session: s, search: widgets.NewEntry("Search assets"), actions: widgets.Line(0),
		about: widgets.NewLabel("", theme.Muted).Small(), empty: container.NewStack(),
	}
	b.grid = newGrid(b)
	b.thumbnails = newThumbnails(s, b.grid.inView, b.show)
	options := []string{everything}
	for _, kind := range kinds {
		options = append(options, kind.plural)
	}
	b.kind = widgets.NewChoice(options, func(string) { b.narrow() })
	b.kind.SetSelected(everything)
	b.search.OnChanged, b.search.OnKey = func(string) { b.narrow() }, b.searchKey
	b.use = widgets.NewButton(nil, "Place", b.useChosen).With(widgets.Primary)
	b.bar = container.NewBorder(nil, nil, b.kind, widgets.Line(4, b.actions, b.use), b.search)
	b.whole = widgets.Frame(widgets.Inset(4, 6, b.bar), container.NewStack(b.grid.scroll, b.empty), widgets.Inset(1, 8, b.about))
	s.AddPanel(session.Panel{ID: panelID, Title: "Assets", Icon: theme.Icon("arrangement"), Content: b.whole})
	s.Register(session.Command{
		ID: "assets.browse", Title: "From the asset browser…", Menu: session.AddMenu, Group: "files", Keys: "Ctrl+B", Icon: theme.Icon("search"),
		Run: func() {
			s.ShowPanel(panelID)
			widgets.Adopt()
			b.search.Edit(s.Window.Canvas())
		},
	})
	s.DescribeGestures("Assets",
		session.Gesture{Input: "Drag into the viewport", Does: "Place it there, or tile an image"},
		session.Gesture{Input: "Double-click, Enter", Does: "Place it in the middle of the view"},
		session.Gesture{Input: "Arrows", Does: "Choose another"},
	)
	b.Set(Shape, b.shapes())
	mountFolder(b)
	s.OnChange(func(session.Change) {
		if b.Shown() {
			b.thumbnails.advance()
		}
	})
	return b
}

// Shown reports whether the panel is in view. What it lists need be current only then.
func (b *Browser) Shown() bool { return b.session.PanelShown(panelID) }

// Set replaces the assets of one kind.
func (b *Browser) Set(kind Kind, assets []Asset) {
	b.assets[kind] = assets
	b.thumbnails.keepOnly(kind, assets)
	b.filter()
}

// Reveal shows the panel with an asset chosen, and ends a search that hides it.
func (b *Browser) Reveal(key Key) {
	b.session.ShowPanel(panelID)
	if b.indexOf(key) < 0 {
		b.kind.SetSelected(everything)
		b.search.SetText("")
		b.filter()
	}
	b.Choose(key)
}

// Choose marks an asset and scrolls to it, if the search has found it.
func (b *Browser) Choose(key Key) {
	if index := b.indexOf(key); index >= 0 {
		b.chosen, b.picked = key, true
		b.show()
		b.grid.reveal(index)
	}
}

func (b *Browser) indexOf(key Key) int {
	return slices.IndexFunc(b.found, func(a Asset) bool { return a.Key == key })
}

// narrow follows a change of the search, and chooses the best match.
func (b *Browser) narrow() {
	if b.filter(); len(b.found) > 0 {
		b.Choose(b.found[0].Key)
	}
}

func (b *Browser) filter() {
	var all []Asset
	notice := widgets.NoMatches()
	for kind, assets := range b.assets {
		if wanted := b.kind.Selected(); wanted == everything || wanted == kinds[kind].plural {
			if all = append(all, assets...); wanted != everything && len(assets) == 0 {
				notice = widgets.Empty(theme.Icon(kinds[kind].icon), kinds[kind].whenNone)
			}
		}
	}
	b.found = widgets.MatchingBy(all, b.search.Text, func(a Asset) widgets.Item {
		return widgets.Item{Title: a.Title, Detail: kinds[a.Kind].plural + " " + a.About}
	})
	if len(b.found) > 0 && (!b.picked || b.indexOf(b.chosen) < 0) {
		b.chosen = b.found[0].Key
	}
	widgets.SetVisible(notice, len(b.found) == 0)
	b.empty.Objects = []fyne.CanvasObject{notice}
	widgets.Arrange(b.empty)
	b.show()
}

// show fills the grid, and the controls of the chosen asset.
func (b *Browser) show() {
	var asset Asset
	if index := b.indexOf(b.chosen); index >= 0 {
		asset = b.found[index]
	}
	verb, hint := "Place", "Drag it into the viewport."
	if asset.Kind == Image {
		verb = "Tile on the selection"
	}
	b.use.SetText(verb)
	b.use.SetEnabled(asset.Use != nil)
	b.showActions(asset.Actions)
	switch failure := b.thumbnails.of(asset).err; {
	case asset.Use == nil:
		b.about.Set("", theme.Muted)
	case failure != nil:
		b.about.Set("No picture: "+failure.Error(), theme.Warn)
	default:
		b.about.Set(cmp.Or(asset.About, hint), theme.Muted)
	}
	widgets.Arrange(b.bar)
	b.grid.update()
}

// showActions keeps the buttons if they are the same, as one may be under the pointer.
func (b *Browser) showActions(actions []Action) {
	same := func(o fyne.CanvasObject, a Action) bool { return o.(*widgets.ToolButton).AccessibleName() == a.Title }
	if !slices.EqualFunc(b.actions.Objects, actions, same) {
		b.actions.Objects = nil
		for _, action := range actions {
			b.actions.Add(widgets.NewToolButton(theme.Icon(action.Icon), action.Title, nil))
		}
	}
	for i, action := range actions {
		b.actions.Objects[i].(*widgets.ToolButton).OnTapped = action.Run
	}
}

func (b *Browser) useChosen() {
	if index := b.indexOf(b.chosen); index >= 0 {
		b.found[index].Use()
	}
}

// step chooses the asset some places on.
func (b *Browser) step(by int) {
	if len(b.found) > 0 {
		b.Choose(b.found[min(max(b.indexOf(b.chosen)+by, 0), len(b.found)-1)].Key)
	}
}

func (b *Browser) searchKey(event *fyne.KeyEvent) bool {
	switch {
	case event.Name == fyne.KeyDown:
		b.step(1)
	case event.Name == fyne.KeyUp:
		b.step(-1)
	case widgets.IsEnter(event):
		b.grid.keys.Focus()
		b.useChosen()
	case event.Name == fyne.KeyEscape:
		b.search.SetText("")
		return false
	default:
		return false
	}
	return true
}
