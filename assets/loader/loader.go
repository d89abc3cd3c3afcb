// Package loader loads the models, images, sounds and scripts in a world's folder, and copies new ones into it.
package loader

import (
	"fmt"
	"image"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/atelier/atelier/assets/character"
	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/assets/internal/assetfile"
	"github.com/atelier/atelier/assets/leaves"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/assets/soundfile"
	"github.com/atelier/atelier/world"
)

// thumbnailSide is enough for a swatch or a node's picture.
const thumbnailSide = 512

// Library reads each asset once and keeps the result, a failure too, until told to forget it. Images stay
// encoded. Nothing outside the folder can be reached, not even through a link. It is safe for goroutines.
type Library struct {
	dir Dir
	// files is dir, unless another process opens the files.
	files    fs.FS
	products atomic.Pointer[product.Set]
	textures textures

	mutex  sync.Mutex
	assets map[key]*asset
	// drafts holds text that stands in for script files. The map is replaced, never changed.
	drafts map[string]string
}

type key struct {
	path string
	kind world.RefKind
}

type asset struct {
	load      sync.Once
	model     *gltf.File
	image     *mesh.Image
	maps      Maps
	script    *scriptfile.Source
	thumbnail func() (*image.NRGBA, error)
	err       error
	// dependencies is nil until loading ends, and is guarded by the library's mutex.
	dependencies []string
}

// New returns the library of a folder. With "", every asset is missing.
func New(folder string) *Library { return NewThrough(folder, Dir(folder)) }

// NewThrough is New for a process that cannot open the folder itself. Files stands in for its Dir.
func NewThrough(folder string, files fs.FS) *Library {
	return &Library{dir: Dir(folder), files: files, assets: map[key]*asset{}}
}

// Folder returns the folder that paths are relative to.
func (l *Library) Folder() string { return string(l.dir) }

// Model returns a model and the hash of its content.
func (l *Library) Model(path string) (*mesh.Model, string, error) {
	if model, hash, builtIn := character.Model(path); builtIn {
		return model, hash, nil
	}
	loaded := l.get(key{path, world.ModelRef})
	if loaded.err != nil {
		return nil, "", loaded.err
	}
	return loaded.model.Model, loaded.model.Hash, nil
}

// Loaded reports whether Model would answer without reading anything.
func (l *Library) Loaded(path string) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	known := l.assets[key{path, world.ModelRef}]
	return known != nil && known.dependencies != nil || world.AssetPath(path).IsCharacter()
}

// Warnings says what was left out of a model that loads.
func (l *Library) Warnings(path string) []string {
	if loaded := l.get(key{path, world.ModelRef}); loaded.err == nil {
		return loaded.model.Warnings
	}
	return nil
}

// LostTextures returns those of a model's warnings that tell of a missing or damaged texture.
func (l *Library) LostTextures(path string) []string {
	if loaded := l.get(key{path, world.ModelRef}); loaded.err == nil {
		return loaded.model.LostTextures
	}
	return nil
}

// Image returns a recipe's image, not yet decoded.
func (l *Library) Image(path string) (*mesh.Image, error) {
	if texture, drawn := world.ParseTexture(path); drawn {
		return l.textures.image(texture)
	}
	loaded := l.get(key{path, world.ImageRef})
	return loaded.image, loaded.err
}

// Pixels decodes a recipe's image, upright. The library does not keep the result.
func (l *Library) Pixels(path string) (*image.NRGBA, error) {
	picture, err := l.Image(path)
	if err != nil {
		return nil, err
	}
	return decode(path, picture)
}

// Thumbnail returns a recipe's image reduced for previews. Only this small copy is kept.
func (l *Library) Thumbnail(path string) (*image.NRGBA, error) {
	if IsScript(world.FileOf(path)) {
		return l.textureThumbnail(path)
	}
	loaded := l.get(key{path, world.ImageRef})
	if loaded.err != nil {
		return nil, loaded.err
	}
	return loaded.thumbnail()
}

// Files returns the files to copy with an asset: its own, an image's maps, a model's buffers and images, and what a
// script imports or mentions. Each has loaded as what it claims to be, so an asset that does not load has none. Whatever
// sends or copies a world's files must take their names from here, since a world or a model can name any file in the folder.
func (l *Library) Files(path string) []string {
	if path == leaves.Path {
		return nil
	}
	if IsScript(path) {
		return l.withMentions(path, (*scriptfile.Source).Names, l.Files)
	}
	if IsSound(path) {
		return slices.DeleteFunc([]string{path}, func(name string) bool { return l.CheckSound(name) != nil })
	}
	if !IsModel(path) && l.get(key{path, world.ImageRef}).err == nil {
		return append([]string{path}, slices.DeleteFunc(l.Maps(path).paths(), func(name string) bool { return l.get(key{path: name}).err != nil })...)
	}
	if loaded := l.get(key{path, world.ModelRef}); loaded.err == nil {
		return loaded.model.Files
	}
	return nil
}

// Dependencies returns every path at which a change could change an asset, whether or not a file is there.
func (l *Library) Dependencies(path string) []string {
	if path == leaves.Path {
		return nil
	}
	if IsScript(path) {
		return l.withMentions(path, func(s *scriptfile.Source) []string { return l.dir.withTargets(s.Dependencies()) }, l.Dependencies)
	}
	if IsSound(path) {
		return l.dir.withTargets([]string{path})
	}
	if !IsModel(path) {
		return l.dir.withTargets(imageDependencies(path, findMaps(l.files, path)))
	}
	return l.get(key{path, world.ModelRef}).dependencies
}

// Forget drops every asset that depends on a file, and returns their paths.
func (l *Library) Forget(file string) []string {
	l.mutex.Lock()
	l.drafts = maps.Clone(l.drafts)
	delete(l.drafts, file)
	l.mutex.Unlock()
	return l.drop(file)
}

func (l *Library) drop(file string) []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	var dropped []string
	for name, known := range l.assets {
		// One that is still loading may already have read the old file.
		if known.dependencies == nil || slices.Contains(known.dependencies, file) {
			delete(l.assets, name)
			dropped = append(dropped, name.path)
		}
	}
	slices.Sort(dropped)
	return slices.Compact(dropped)
}

func (l *Library) get(name key) *asset {
	l.mutex.Lock()
	wanted, drafts := l.assets[name], l.drafts
	if wanted == nil {
		wanted = &asset{}
		l.assets[name] = wanted
	}
	l.mutex.Unlock()

	wanted.load.Do(func() {
		dependencies := l.dir.withTargets(wanted.read(l.files, name, drafts))
		l.mutex.Lock()
		defer l.mutex.Unlock()
		wanted.dependencies = dependencies
	})
	return wanted
}

// read returns the names that it tried.
func (a *asset) read(files fs.FS, name key, drafts map[string]string) []string {
	if name.kind == world.ScriptRef {
		a.script = scriptfile.Read(files, name.path, drafts)
		return a.script.Dependencies()
	}
	if name.kind == world.SoundRef {
		if err := soundfile.Check(files, name.path); err != nil {
			a.err = fmt.Errorf("%s: %w", name.path, err)
		}
		return []string{name.path}
	}
	if name.kind == world.ModelRef {
		a.model, a.err = readModel(files, name.path)
		return a.model.Dependencies
	}
	if a.image, a.err = readImage(files, name.path); a.err != nil {
		a.err = fmt.Errorf("%s: %w", name.path, a.err)
	}
	a.thumbnail = sync.OnceValues(func() (*image.NRGBA, error) {
		pixels, err := decode(name.path, a.image)
		if err != nil {
			return nil, err
		}
		// Whether the image is colour or data is up to each node that reads it.
		return imagefile.Reduce(pixels, thumbnailSide, false), nil
	})
	if name.path == leaves.Path {
		return []string{name.path}
	}
	a.maps = findMaps(files, name.path)
	return imageDependencies(name.path, a.maps)
}

func readImage(files fs.FS, name string) (*mesh.Image, error) {
	data := leaves.PNG
	if name != leaves.Path {
		var err error
		if data, err = assetfile.Read(files, name, imagefile.MaxBytes); err != nil {
			return nil, err
		}
	}
	picture, err := mesh.NewEncodedImage(data)
	if err != nil {
		return nil, err
	}
	picture.Oriented = true
	return picture, nil
}

func decode(path string, picture *mesh.Image) (*image.NRGBA, error) {
	pixels, err := picture.Decode()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return pixels, nil
}
