package browser

import (
	"context"
	"image"
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/graphics"
)

// thumbnail is the outcome of drawing one version of an asset.
type thumbnail struct {
	version []any
	picture *image.RGBA
	err     error
}

// thumbnails draws the assets in view, one at a time and off the UI thread. It rests during play.
type thumbnails struct {
	session *session.Session
	ctx     context.Context
	wanted  func() []Asset
	changed func()
	drawn   map[Key]thumbnail
	busy    bool
}

func newThumbnails(s *session.Session, wanted func() []Asset, changed func()) *thumbnails {
	ctx, cancel := context.WithCancel(context.Background())
	s.OnClose(cancel)
	return &thumbnails{session: s, ctx: ctx, wanted: wanted, changed: changed, drawn: map[Key]thumbnail{}}
}

// of returns an asset's latest thumbnail, which may be of an earlier version.
func (t *thumbnails) of(asset Asset) thumbnail { return t.drawn[asset.Key] }

// keepOnly forgets the thumbnails of a kind's assets that have gone.
func (t *thumbnails) keepOnly(kind Kind, assets []Asset) {
	listed := make(map[Key]bool, len(assets))
	for _, asset := range assets {
		listed[asset.Key] = true
	}
	maps.DeleteFunc(t.drawn, func(key Key, _ thumbnail) bool { return key.Kind == kind && !listed[key] })
}

// advance starts on the first asset that lacks a current thumbnail. Only an image needs no renderer.
func (t *thumbnails) advance() {
	state := t.session.State()
	if t.busy || state.Play.Phase.Active() {
		return
	}
	for _, asset := range t.wanted() {
		known, drawn := t.drawn[asset.Key]
		drawable := asset.Kind == Image || state.Graphics.Status == graphics.Ready && !t.session.Loading()
		if drawable && (!drawn || !slices.Equal(known.version, asset.Version)) {
			t.draw(asset)
			return
		}
	}
}

func (t *thumbnails) draw(asset Asset) {
	t.busy = true
	scale := t.session.Window.Canvas().Scale()
	go func() {
		picture, err := asset.Draw(t.ctx, image.Pt(int(pictureSize.Width*scale), int(pictureSize.Height*scale)))
		if t.ctx.Err() == nil {
			fyne.Do(func() {
				// A failure is kept too: an asset that brings the renderer down must not do so again and again.
				t.busy, t.drawn[asset.Key] = false, thumbnail{asset.Version, picture, err}
				t.changed()
			})
		}
	}()
}
