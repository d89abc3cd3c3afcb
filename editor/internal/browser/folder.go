package browser

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"golang.org/x/image/draw"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/editor/internal/models"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/tile"
	"github.com/atelier/atelier/world"
)

const (
	// scanPause is the least time between two scans. A slow one is followed by slowScanRest times its own length.
	scanPause    = 2 * time.Second
	slowScanRest = 50
	// largestDrawn is the size of the largest model file that is loaded only for its thumbnail.
	largestDrawn = 64 << 20
)

// folder lists the generators, models and images of the world's folder, and scans it again while the panel shows.
type folder struct {
	*Browser
	listed   listing
	scanning bool
	// rest runs until the next scan is due.
	rest *time.Timer
}

func mountFolder(b *Browser) {
	f := &folder{Browser: b}
	f.list(listing{})
	b.session.OnChange(func(session.Change) {
		if now := b.session.State().Document.Folder; now != f.listed.folder {
			f.list(listing{folder: now})
			f.wake()
		}
		f.scanIfDue()
	})
	b.session.OnClose(f.wake)
}

func (f *folder) wake() {
	if f.rest != nil {
		f.rest.Stop()
		f.rest = nil
	}
}

func (f *folder) scanIfDue() {
	document, earlier := f.session.State().Document, f.listed
	if f.scanning || f.rest != nil || !f.Shown() || document.World == nil {
		return
	}
	f.scanning = true
	go func() {
		began := time.Now()
		found := scan(document.Folder, document.World, earlier)
		pause := max(scanPause, slowScanRest*time.Since(began))
		fyne.Do(func() { f.scanned(found, pause) })
	}()
}

func (f *folder) scanned(found listing, pause time.Duration) {
	if f.scanning = false; found.folder != f.listed.folder {
		f.scanIfDue()
		return
	}
	if !found.equal(f.listed) {
		f.list(found)
	}
	f.rest = time.AfterFunc(min(pause, time.Minute), func() {
		fyne.Do(func() {
			f.wake()
			f.scanIfDue()
		})
	})
}

func (f *folder) list(found listing) {
	f.listed = found
	each := func(files []file, describe func(*session.Session, string, file) Asset) (list []Asset) {
		for _, file := range files {
			list = append(list, describe(f.session, found.folder, file))
		}
		return list
	}
	f.Set(Generator, generators(f.session, found))
	f.Set(Model, each(found.models, modelAsset))
	f.Set(Image, each(found.images, imageAsset))
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// generators lists the shipped generators, then the folder's own. A shipped one is drawn from the folder's copy, if any.
func generators(s *session.Session, found listing) (list []Asset) {
	for _, script := range assets.Generators() {
		list = append(list, shippedGenerator(s, script))
	}
	version := []any{found.folder}
	for _, script := range found.scripts {
		version = append(version, script)
	}
	for _, name := range found.generators {
		title := session.Capitalize(stem(name))
		at := slices.IndexFunc(list, func(a Asset) bool { return a.ID == name })
		if at < 0 {
			at, list = len(list), append(list, Asset{
				Key: Key{Generator, name}, Title: title, About: name, Use: func() { objects.Place(s, "Add "+stem(name), generating(title, name)) },
			})
		}
		list[at].Actions = []Action{{"script", "Open its script", func() { s.OpenScript(name, 0, 0) }}}
		if tile.MayGenerate() || list[at].Draw == nil {
			list[at].Version, list[at].Draw = version, func(ctx context.Context, size image.Point) (*image.RGBA, error) {
				return drawGenerator(ctx, s, found.folder, name, size)
			}
		}
	}
	return list
}

func drawGenerator(ctx context.Context, s *session.Session, folder, name string, size image.Point) (*image.RGBA, error) {
	if !tile.MayGenerate() {
		return nil, errors.New("this machine cannot confine scripts, so a generator runs only once it is placed")
	}
	w := tile.OnFloor(generating("", name))
	library, err := tile.Generated(ctx, w, folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range library.Products() {
		if entry.Fault.Message != "" {
			return nil, entry.Fault
		}
	}
	return tile.SnapshotWith(ctx, s.Engine, library, w, size)
}

func modelAsset(s *session.Session, folder string, f file) Asset {
	whole := filepath.Join(folder, f.path)
	return Asset{
		Key: Key{Model, f.path}, Title: stem(f.path), About: f.path, Version: []any{folder, f},
		Use: func() { models.Add(s, whole) },
		Draw: func(ctx context.Context, size image.Point) (*image.RGBA, error) {
			if f.size > largestDrawn {
				return nil, fmt.Errorf("%s is over %d MiB", f.path, largestDrawn>>20)
			}
			library := loader.New(folder)
			if _, _, err := library.Model(f.path); err != nil {
				return nil, err
			}
			candidate, err := loader.Inspect(whole)
			if err != nil {
				return nil, err
			}
			return tile.SnapshotWith(ctx, s.Engine, library, tile.OnFloor(models.Standing(candidate, world.AssetPath(f.path))), size)
		},
	}
}

func imageAsset(s *session.Session, folder string, f file) Asset {
	return Asset{
		Key: Key{Image, f.path}, Title: stem(f.path), About: f.path, Version: []any{folder, f},
		Use: func() { s.OpenFile(filepath.Join(folder, f.path)) },
		Draw: func(_ context.Context, size image.Point) (*image.RGBA, error) {
			pixels, err := loader.New(folder).Thumbnail(f.path)
			if err != nil {
				return nil, err
			}
			return fitted(pixels, size), nil
		},
	}
}

// fitted returns all of an image in the middle of a picture of another size.
func fitted(source image.Image, size image.Point) *image.RGBA {
	picture, from := image.NewRGBA(image.Rectangle{Max: size}), source.Bounds().Size()
	to := image.Pt(min(size.X, max(from.X*size.Y/from.Y, 1)), min(size.Y, max(from.Y*size.X/from.X, 1)))
	draw.BiLinear.Scale(picture, image.Rectangle{Max: to}.Add(size.Sub(to).Div(2)), source, source.Bounds(), draw.Src, nil)
	return picture
}
