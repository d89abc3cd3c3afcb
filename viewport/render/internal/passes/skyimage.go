package passes

import (
	"errors"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

// skyImage loads the picture of a sky in the background.
type skyImage struct {
	cache   asynccache.Cache[presentation.Asset, loadedSky]
	file    presentation.Asset
	loading *asynccache.Entry[loadedSky]
}

type loadedSky struct {
	panorama *sky.Panorama
	texture  wgpu.Texture
}

// follow returns the zero loadedSky while the frame's sky has no picture. Projection reports one that cannot be read.
func (s *skyImage) follow(f *frame) (loaded loadedSky, pending bool) {
	if s.cache.Free == nil {
		changed := f.options.Changed
		s.cache.Workers, s.cache.Free, s.cache.Settled = 1, func(l loadedSky) { l.texture.Release() }, func(error) { changed() }
	}
	if file := f.Environment.Sky.Image; file != s.file {
		s.loading.Release()
		if s.file, s.loading = file, nil; file != (presentation.Asset{}) {
			gpu, options := f.gpu, f.options
			s.loading = s.cache.Acquire(file, asynccache.Normal, func() (loadedSky, error) { return loadSky(gpu, options, file) })
		}
	}
	pending = s.loading != nil && !s.loading.Settled()
	if loaded, made := s.loading.Value(); made {
		return loaded, pending
	}
	return loadedSky{}, pending
}

func loadSky(gpu *gpushared.Device, options *Options, file presentation.Asset) (loaded loadedSky, err error) {
	if options.Assets == nil {
		return loaded, errors.New("the canvas has no assets to read the sky from")
	}
	stored, err := options.Assets.Image(file.Path)
	if err != nil {
		return loaded, err
	}
	picture, err := imagefile.DecodeRadiance(stored.Encoded)
	if err != nil {
		return loaded, err
	}
	p := sky.NewPanorama(picture)
	err = gpu.Catch(func() {
		loaded = loadedSky{p, gpu.NewTexture(wgpu.TextureSpec{
			Width: p.Width, Height: p.Width / 2, Mips: len(p.Levels), Format: gpushared.LightFormat, Usage: wgpu.Sampled | wgpu.Uploaded,
		})}
		for mip, texels := range p.Levels {
			gpu.WriteTexture(loaded.texture, wgpu.Rows{Mip: mip, Count: p.Width / 2 >> mip}, wgpu.Bytes(texels))
		}
	})
	p.Levels = nil
	return loaded, err
}

func (s *skyImage) close() {
	s.loading.Release()
	s.cache.Close()
}
