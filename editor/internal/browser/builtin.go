package browser

import (
	"context"
	"image"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/tile"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
)

func (b *Browser) shapes() (list []Asset) {
	s := b.session
	for _, name := range objects.Shapes() {
		list = append(list, Asset{
			Key: Key{Shape, name}, Title: session.Capitalize(name), Use: func() { s.Run("add." + name) },
			Draw: func(ctx context.Context, size image.Point) (*image.RGBA, error) {
				return tile.Snapshot(ctx, s.Engine, tile.OnFloor(objects.Shape(name)), size)
			},
		})
	}
	return list
}

// shippedGenerator is drawn from its own text, as the world's folder gets a copy only once it is used.
func shippedGenerator(s *session.Session, script assets.Script) Asset {
	return Asset{
		Key: Key{Generator, script.Path()}, Title: session.Capitalize(script.Name), About: script.Summary,
		Use: func() { s.Run("add.generated." + script.Name) },
		Draw: func(ctx context.Context, size image.Point) (*image.RGBA, error) {
			w := tile.OnFloor(generating(script.Name, script.Path()))
			library, err := tile.Shipped(ctx, w)
			if err != nil {
				return nil, err
			}
			return tile.SnapshotWith(ctx, s.Engine, library, w, size)
		},
	}
}

// generating returns one object with a generator.
func generating(name, path string) *arrangement.Arrangement {
	o := world.NewObject("generated")
	o.Name, o.Generator = name, new(fields.Default[world.Generator]())
	o.Generator.File = world.AssetPath(path)
	return &arrangement.Arrangement{Objects: world.NewObjects(o)}
}
