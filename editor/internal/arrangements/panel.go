package arrangements

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/tile"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const panelID = "arrangements"

var pictureSize = fyne.NewSize(116, 76)

type panel struct {
	session *session.Session
	entries []entry
	tiles   []*tile.Tile
	chosen  int
	grid    *fyne.Container
	about   *widgets.Label
	remove  *widgets.ToolButton
	// stopPainting abandons the pictures of the tiles on show. It is nil until the library is first read.
	stopPainting context.CancelFunc
}

// Mount adds the library's panel and commands.
func Mount(s *session.Session) {
	p := &panel{session: s, grid: container.NewGridWrap(tile.New("", "", pictureSize, nil).MinSize()), about: widgets.NewLabel("", theme.Muted).Small()}
	p.register()
	onChosen := func(do func(entry)) func() {
		return func() {
			if p.chosen < len(p.entries) {
				do(p.entries[p.chosen])
			}
		}
	}
	p.remove = widgets.NewToolButton(theme.Icon("trash"), "Delete from your library", onChosen(p.discard))
	left := widgets.Line(2,
		widgets.NewButton(theme.Icon("add"), "Place", onChosen(p.place)).With(widgets.Primary),
		widgets.NewToolButton(theme.Icon("eye"), "Preview alone", onChosen(p.preview)),
		widgets.NewToolButton(theme.Icon("export"), "Export to a file…", onChosen(p.export)), p.remove, widgets.Divider())
	importButton := s.Button("arrangement.import")
	importButton.SetIcon(theme.Icon("import"))
	bar := container.NewBorder(nil, nil, left, widgets.Line(2, s.Button("arrangement.capture"), importButton), p.about)
	s.AddPanel(session.Panel{
		ID: panelID, Title: "Arrangements", Icon: theme.Icon("arrangement"),
		Content: widgets.Frame(widgets.Inset(4, 6, bar), container.NewVScroll(widgets.Inset(2, 6, p.grid)), nil),
	})
	s.OnChange(func(session.Change) {
		if p.stopPainting == nil && s.PanelShown(panelID) {
			p.load("")
		}
	})
	s.OnClose(func() {
		if p.stopPainting != nil {
			p.stopPainting()
		}
	})
}

// load reads the library again, and chooses the entry with a path.
func (p *panel) load(path string) {
	if p.stopPainting != nil {
		p.stopPainting()
	}
	ctx, stop := context.WithCancel(context.Background())
	p.stopPainting = stop
	var entries []entry
	p.session.Background("Reading the library", func(context.Context, func(float64)) (err error) {
		entries, err = readLibrary()
		return err
	}, func(err error) {
		if ctx.Err() == nil {
			p.session.Succeeded("Part of your library cannot be read", err)
			p.show(ctx, entries)
			p.choose(max(slices.IndexFunc(entries, func(e entry) bool { return e.path == path }), 0))
		}
	})
}

func (p *panel) show(ctx context.Context, entries []entry) {
	p.entries, p.tiles, p.grid.Objects = entries, nil, nil
	for i, e := range entries {
		note, key := fmt.Sprint("Objects: ", e.Objects.Len()), "arrangement "+e.title
		if e.path != "" {
			note, key = "Yours  ·  "+note, ""
		}
		t := tile.New(e.title, note, pictureSize, func() { p.choose(i) })
		t.OnDoubleTapped = func() { p.place(e) }
		t.Paint(ctx, p.session, key, func(ctx context.Context, size image.Point) (*image.RGBA, error) {
			drawer, release, err := p.engineFor(ctx, e)
			if err != nil {
				return nil, err
			}
			defer release()
			return tile.Snapshot(ctx, drawer, onFloor(e), size)
		})
		p.tiles, p.grid.Objects = append(p.tiles, t), append(p.grid.Objects, t)
	}
	p.grid.Refresh()
}

func (p *panel) choose(index int) {
	p.chosen = index
	for i, t := range p.tiles {
		t.SetSelected(i == index)
	}
	p.about.Set(cmp.Or(p.entries[index].About, "Double-click to place."), theme.Muted)
	p.remove.SetEnabled(p.entries[index].path != "")
}
