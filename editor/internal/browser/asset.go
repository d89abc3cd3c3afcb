// Package browser is the panel of everything that can be put into a place. Its assets are found by a search, shown as
// thumbnails, and dragged into the viewport.
package browser

import (
	"context"
	"image"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// Kind is a sort of asset. Assets are listed in the order of their kinds.
type Kind uint8

// The kinds.
const (
	Prefab Kind = iota
	Shape
	Generator
	Arrangement
	Model
	Image
	kindCount
)

var kinds = [kindCount]struct{ plural, icon, whenNone string }{
	Prefab:      {"Prefabs", "prefab", "No prefabs yet. Select objects, and press Ctrl+M."},
	Shape:       {"Shapes", "box", "No shapes."},
	Generator:   {"Generators", "foliage", "No generators."},
	Arrangement: {"Arrangements", "arrangement", "Reading the library…"},
	Model:       {"Models", "model", "No models in the world's folder. Drop a .glb file on the window."},
	Image:       {"Images", "material", "No images in the world's folder. Drop one on an object."},
}

func (k Kind) icon() fyne.Resource {
	if k == Prefab {
		return theme.Tint(theme.Icon(kinds[k].icon), theme.Good)
	}
	return theme.Tint(theme.Icon(kinds[k].icon), theme.Muted)
}

// Key identifies an asset.
type Key struct {
	Kind Kind
	ID   string
}

// Asset is one thing in the browser.
type Asset struct {
	Key
	// About is a line about the asset, which the search reads too.
	Title, About string
	// Draw makes the thumbnail, off the UI thread. It is called again when Version, a list of comparable values, changes.
	Draw    func(ctx context.Context, size image.Point) (*image.RGBA, error)
	Version []any
	// Use adds the asset at objects.Spot, or for an image, lays it on an object.
	Use     func()
	Actions []Action
}

// Action is something else that can be done with an asset.
type Action struct {
	Icon, Title string
	Run         func()
}
