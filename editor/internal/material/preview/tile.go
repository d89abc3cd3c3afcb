package preview

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world/surface"
)

const (
	tilePixels  = 256
	tilesAcross = 3
)

// tileJob says what to bake.
type tileJob struct {
	recipe  *surface.Recipe
	channel presentation.SurfaceChannel
	sampler sampler
}

// tileView repeats the seamless bake of a recipe, so that seams and repeats show as they will in another engine.
// It bakes off the UI thread, one job at a time; of those asked for meanwhile, only the last.
type tileView struct {
	// post runs a function on the UI thread, where done hears of each bake with its first warning or its error.
	post func(func())
	done func(note string)

	picture *image.RGBA
	// across is how many tiles span the shorter side of the view, and offset how far it is panned, in tiles.
	across float64
	offset mgl64.Vec2

	next *tileJob
	busy bool
}

func (t *tileView) bake(job tileJob) {
	if t.busy {
		t.next = &job
		return
	}
	t.busy, t.next = true, nil
	go func() {
		picture, warnings, err := job.run()
		t.post(func() {
			if err == nil {
				t.picture = picture
			} else {
				warnings = []string{"no tile: " + err.Error()}
			}
			t.busy = false
			t.done(session.Capitalize(strings.Join(warnings[:min(len(warnings), 1)], "")))
			if t.next != nil {
				t.bake(*t.next)
			}
		})
	}()
}

func (j tileJob) run() (*image.RGBA, []string, error) {
	recipe := j.recipe
	// These channels are shown as colours, which spares unpacking their maps.
	outputs := map[presentation.SurfaceChannel]string{
		presentation.RoughnessChannel: "roughness", presentation.MetalnessChannel: "metalness",
		presentation.EmissionChannel: "emission", presentation.AlphaChannel: "alpha",
	}
	if output, alone := outputs[j.channel]; alone {
		if recipe.Outputs.Get(output) == "" {
			recipe = &surface.Recipe{Nodes: []surface.Node{{ID: output, Op: "input", Source: surface.Source(output)}}}
			recipe.Outputs.Set(output, output)
		}
		recipe = surface.Complete(asColor(recipe, recipe.Outputs.Get(output), 0, 1))
	}
	files, warnings, err := bake.Files(context.Background(), recipe, bake.Options{Size: tilePixels, Seamless: true, Material: Material(j.sampler.incoming), Images: j.sampler.images(recipe)})
	if err != nil {
		return nil, nil, err
	}
	normals, err := decodeMap(files["normal.png"])
	if err != nil || j.channel == presentation.NormalChannel {
		return normals, warnings, err
	}
	colors, err := decodeMap(files["color.png"])
	if err == nil && j.channel == presentation.Lit {
		light(colors, normals)
	}
	return colors, warnings, err
}

// decodeMap returns a map over black.
func decodeMap(data []byte) (*image.RGBA, error) {
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Over)
	return picture, nil
}

// light shades colours by a lamp at the top left, and leaves what is flat as it is.
func light(colors, normals *image.RGBA) {
	const ambient = 0.3
	lamp := mgl64.Vec3{-0.5, 0.6, 0.62}
	for i := 0; i < len(colors.Pix); i += 4 {
		var facing float64
		for axis := range 3 {
			facing += (float64(normals.Pix[i+axis])/127.5 - 1) * lamp[axis]
		}
		for channel := range 3 {
			colors.Pix[i+channel] = srgb.ToByte(srgb.FromByte(colors.Pix[i+channel]) * (ambient + (1-ambient)*max(facing, 0)/lamp[2]))
		}
	}
}

// side is the length of a tile in a view of some size.
func (t *tileView) side(width, height float64) float64 { return min(width, height) / t.across }

func (t *tileView) pan(by fyne.Delta, size fyne.Size) {
	t.offset = t.offset.Add(mgl64.Vec2{float64(by.DX), float64(by.DY)}.Mul(1 / t.side(float64(size.Width), float64(size.Height))))
}

// along returns how far into its tile a position is, on one axis of a view.
func (t *tileView) along(axis int, position, length, side float64) float64 {
	tiles := (position-length/2)/side + 0.5 - t.offset[axis]
	return tiles - math.Floor(tiles)
}

// pointAt returns the point of the tile under a point of the view.
func (t *tileView) pointAt(at fyne.Position, size fyne.Size) (u, v float64) {
	width, height := float64(size.Width), float64(size.Height)
	return t.along(0, float64(at.X), width, t.side(width, height)), t.along(1, float64(at.Y), height, t.side(width, height))
}

// draw fills a picture with the tile, taking four samples for each pixel. Ticks on its border mark the tile's edges.
func (t *tileView) draw(width, height int) *image.RGBA {
	const tick = 7
	side := t.side(float64(width), float64(height))
	texels := func(axis, length int) [][2]int {
		pairs := make([][2]int, length)
		for i := range pairs {
			for k, within := range [2]float64{0.25, 0.75} {
				pairs[i][k] = min(int(t.along(axis, float64(i)+within, float64(length), side)*tilePixels), tilePixels-1)
			}
		}
		return pairs
	}
	startsTile := func(pairs [][2]int, i int) bool { return i > 0 && pairs[i][0] < pairs[i-1][0] }
	columns, rows, picture := texels(0, width), texels(1, height), image.NewRGBA(image.Rect(0, 0, width, height))
	for y, row := range rows {
		upper, lower := t.picture.Pix[row[0]*t.picture.Stride:], t.picture.Pix[row[1]*t.picture.Stride:]
		for x, column := range columns {
			pixel, left, right := picture.Pix[picture.PixOffset(x, y):][:4], 4*column[0], 4*column[1]
			marked := startsTile(columns, x) && min(y, height-1-y) < tick || startsTile(rows, y) && min(x, width-1-x) < tick
			for c := range pixel {
				if pixel[c] = uint8((int(upper[left+c]) + int(upper[right+c]) + int(lower[left+c]) + int(lower[right+c])) / 4); marked {
					pixel[c] = 255
				}
			}
		}
	}
	return picture
}
