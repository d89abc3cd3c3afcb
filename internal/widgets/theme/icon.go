package theme

import (
	"bytes"
	"embed"
	"fmt"
	"image"
	"image/color"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	fynetheme "fyne.io/fyne/v2/theme"
	"github.com/fyne-io/oksvg"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

//go:embed icons/*.svg
var iconFiles embed.FS

// outlineSize is the side of the square that an icon's strokes are traced in.
const outlineSize = 256

var traced sync.Map // icon name to fyne.Resource

// Icon returns the named file of icons/ in the text colour. An unknown name gives the broken image icon.
func Icon(name string) fyne.Resource {
	if icon, ok := traced.Load(name); ok {
		return icon.(fyne.Resource)
	}
	outline, err := trace(name)
	if err != nil {
		fyne.LogError("Cannot read the icon "+name, err)
		return fynetheme.BrokenImageIcon()
	}
	icon, _ := traced.LoadOrStore(name, fynetheme.NewThemedResource(fyne.NewStaticResource("atelier-"+name+".svg", outline)))
	return icon.(fyne.Resource)
}

type tint struct {
	icon  fyne.Resource
	color color.NRGBA
}

var tinted sync.Map // tint to fyne.Resource

// Tint returns an icon that is drawn in the text colour in another colour.
func Tint(icon fyne.Resource, c color.NRGBA) fyne.Resource {
	if icon == nil {
		return nil
	}
	if known, ok := tinted.Load(tint{icon, c}); ok {
		return known.(fyne.Resource)
	}
	content := bytes.ReplaceAll(icon.Content(), []byte(hex(Text)), []byte(hex(c)))
	resource := fyne.NewStaticResource(hex(c)+icon.Name(), content)
	tinted.Store(tint{icon, c}, resource)
	return resource
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// trace turns an icon's strokes into filled outlines, because Fyne neither scales nor recolours a stroke.
func trace(name string) ([]byte, error) {
	source, err := iconFiles.ReadFile("icons/" + name + ".svg")
	if err != nil {
		return nil, err
	}
	icon, err := oksvg.ReadIconStream(bytes.NewReader(source), oksvg.StrictErrorMode)
	if err != nil {
		return nil, err
	}
	icon.SetTarget(0, 0, outlineSize, outlineSize)
	for i := range icon.SVGPaths {
		icon.SVGPaths[i].LineWidth *= outlineSize / icon.ViewBox.W
	}
	var pen tracer
	icon.Draw(rasterx.NewDasher(outlineSize, outlineSize, &pen), 1)
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %[1]d">%s</svg>`, outlineSize, pen.paths.String()), nil
}

// tracer is a rasterx.Scanner that writes down the polygons it is asked to fill. Their edges come in any order,
// so each run of them is closed through the origin, where the closing edges cancel out.
type tracer struct{ paths, edges strings.Builder }

func (t *tracer) Start(at fixed.Point26_6) {
	t.edges.WriteString("L0 0")
	t.Line(at)
}

func (t *tracer) Line(to fixed.Point26_6) {
	fmt.Fprintf(&t.edges, "L%.1f %.1f", float64(to.X)/64, float64(to.Y)/64)
}

func (t *tracer) Draw() {
	fmt.Fprintf(&t.paths, `<path fill="%s" d="M0 0%sZ"/>`, hex(Text), t.edges.String())
}

func (t *tracer) Clear()                           { t.edges.Reset() }
func (*tracer) GetPathExtent() fixed.Rectangle26_6 { return fixed.Rectangle26_6{} }
func (*tracer) SetBounds(int, int)                 {}
func (*tracer) SetColor(any)                       {}
func (*tracer) SetWinding(bool)                    {}
func (*tracer) SetClip(image.Rectangle)            {}
