package arrangements

import (
	"cmp"
	"context"
	"image"

	"github.com/atelier/atelier/editor/internal/browser"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/tile"
)

// library lists the arrangements in the asset browser, and runs their commands.
type library struct {
	session *session.Session
	browser *browser.Browser
	// reads counts how often the library has been read. Only the newest reading is listed.
	reads int
}

// Mount adds the library's commands, and its arrangements to the browser.
func Mount(s *session.Session, b *browser.Browser) {
	l := &library{session: s, browser: b}
	l.register()
	s.OnChange(func(session.Change) {
		if l.reads == 0 && b.Shown() {
			l.load("")
		}
	})
}

// load reads the library again, and shows the entry with a path unless that is empty.
func (l *library) load(path string) {
	l.reads++
	read := l.reads
	var entries []entry
	l.session.Background("Reading the library", func(context.Context, func(float64)) (err error) {
		entries, err = readLibrary()
		return err
	}, func(err error) {
		if read != l.reads {
			return
		}
		l.session.Succeeded("Part of your library cannot be read", err)
		assets := make([]browser.Asset, len(entries))
		for i, e := range entries {
			assets[i] = l.asset(e)
		}
		if l.browser.Set(browser.Arrangement, assets); path != "" {
			l.browser.Reveal(browser.Key{Kind: browser.Arrangement, ID: path})
		}
	})
}

func (l *library) asset(e entry) browser.Asset {
	asset := browser.Asset{
		Key: browser.Key{Kind: browser.Arrangement, ID: cmp.Or(e.path, e.title)}, Title: e.title, About: e.About,
		Use: func() { l.place(e) },
		Draw: func(ctx context.Context, size image.Point) (*image.RGBA, error) {
			drawer, assets, release, err := l.engineFor(ctx, e)
			if err != nil {
				return nil, err
			}
			defer release()
			return tile.SnapshotWith(ctx, drawer, assets, tile.OnFloor(e.Arrangement), size)
		},
		Actions: []browser.Action{
			{Icon: "eye", Title: "Preview alone", Run: func() { l.preview(e) }},
			{Icon: "export", Title: "Export to a file…", Run: func() { l.export(e) }},
		},
	}
	if e.path != "" {
		asset.About, asset.Version = "Yours  ·  "+cmp.Or(e.About, "Kept in your library."), []any{e.Arrangement}
		asset.Actions = append(asset.Actions, browser.Action{Icon: "trash", Title: "Delete from your library", Run: func() { l.discard(e) }})
	}
	return asset
}
