package sky

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/viewport/render/internal/half"
)

// The widths of a panorama's levels. They match atmosphere.wgsl.
const (
	widest, narrowest = 4096, 16
	// The sun is drawn at widths above sunless. At lobed and below, a level is blurred as a rough surface blurs it.
	sunless, lobed = 256, 64
)

// Panorama is an equirectangular picture of the sky, whose middle lies towards −Z. Its sun, if it has one, is taken
// out of its light, to shine and cast shadows as a sun.
type Panorama struct {
	// Levels is the mip levels, each twice as wide as high. The last is what a white surface reflects.
	Levels [][]half.Texel
	Width  int

	toSun            rgb
	sunlight         rgb
	soft, irradiance grid
}

// grid is one level.
type grid struct {
	width  int
	texels []rgb
}

func newGrid(width int) grid { return grid{width, make([]rgb, width*width/2)} }

// direction returns that of a texel, and its solid angle.
func (g grid) direction(i int) (direction rgb, size float32) {
	step := 2 * math.Pi / float64(g.width)
	level, up := math.Sincos((float64(i/g.width) + 0.5) * step)
	sin, cos := math.Sincos((float64(i%g.width)+0.5)*step - math.Pi)
	return rgb{float32(sin * level), float32(up), float32(-cos * level)}, float32(level * step * step)
}

func (g grid) at(direction rgb) rgb {
	x := (math.Atan2(float64(direction.X()), float64(-direction.Z()))/(2*math.Pi) + 0.5) * float64(g.width)
	y := math.Acos(float64(mgl32.Clamp(direction.Y(), -1, 1))) / (2 * math.Pi) * float64(g.width)
	return g.texels[min(int(y), g.width/2-1)*g.width+min(int(x), g.width-1)]
}

// resampled averages the pixels of a picture under each texel.
func resampled(width, fromWidth, fromHeight int, light func(x, y int) rgb) grid {
	g := newGrid(width)
	for i := range g.texels {
		left, top := i%width*fromWidth/width, i/width*fromHeight*2/width
		across, down := max((i%width+1)*fromWidth/width-left, 1), max((i/width+1)*fromHeight*2/width-top, 1)
		for j := range across * down {
			g.texels[i] = g.texels[i].Add(light(left+j%across, top+j/across).Mul(1 / float32(across*down)))
		}
	}
	return g
}

// blurred weighs every texel by its cosine from each new one, squared a number of times.
func (g grid) blurred(width, squarings int) grid {
	directions, sizes := make([]rgb, len(g.texels)), make([]float32, len(g.texels))
	for i := range directions {
		directions[i], sizes[i] = g.direction(i)
	}
	result := newGrid(width)
	for i := range result.texels {
		axis, _ := result.direction(i)
		sum, total := rgb{}, float32(0)
		for j, direction := range directions {
			weight := direction.Dot(axis)
			for left := squarings; left > 0 && weight > 1e-6; left-- {
				weight *= weight
			}
			if weight > 1e-6 {
				sum, total = sum.Add(g.texels[j].Mul(weight*sizes[j])), total+weight*sizes[j]
			}
		}
		result.texels[i] = sum.Mul(1 / total)
	}
	return result
}

// NewPanorama prepares a picture.
func NewPanorama(picture *imagefile.Radiance) *Panorama {
	size := picture.Bounds().Size()
	p := &Panorama{Width: min(max(1<<(bits.Len(uint(size.X))-1), 2*sunless), widest)}
	sharp := resampled(p.Width, size.X, size.Y, func(x, y int) rgb { return picture.Light(x, y) })
	level := sharp
	for width := p.Width; width >= narrowest; width /= 2 {
		if from := sharp; width < p.Width && width >= lobed {
			sharp = resampled(width, from.width, from.width/2, func(x, y int) rgb { return from.texels[y*from.width+x] })
		}
		switch width {
		case sunless:
			p.takeSun(sharp)
			level = sharp
		case lobed:
			level = sharp.blurred(width, 6)
		case lobed / 2:
			level = sharp.blurred(width, 3)
			p.soft = sharp.blurred(width, 5)
		case narrowest:
			level = sharp.blurred(width, 0)
			p.irradiance = level
		default:
			level = sharp
		}
		packed := make([]half.Texel, len(level.texels))
		for i, light := range level.texels {
			packed[i] = half.TexelOf(light[0], light[1], light[2], 1)
		}
		p.Levels = append(p.Levels, packed)
	}
	return p
}

// takeSun removes what is far brighter than the rest of the sky, around its brightest point.
func (p *Panorama) takeSun(g grid) {
	const within, glare = 0.99, 8
	brightest := 0
	for i, light := range g.texels {
		if brightness(light) > brightness(g.texels[brightest]) {
			brightest = i
		}
	}
	p.toSun, _ = g.direction(brightest)
	var rest float32
	for i, light := range g.texels {
		if direction, size := g.direction(i); direction.Dot(p.toSun) < within {
			rest += brightness(light) * size / (4 * math.Pi)
		}
	}
	var middle rgb
	for i, light := range g.texels {
		if direction, size := g.direction(i); direction.Dot(p.toSun) >= within && brightness(light) > glare*rest {
			g.texels[i] = light.Mul(glare * rest / brightness(light))
			taken := light.Sub(g.texels[i]).Mul(size)
			p.sunlight, middle = p.sunlight.Add(taken), middle.Add(direction.Mul(brightness(taken)))
		}
	}
	if middle.Len() > 1e-12 {
		p.toSun = middle.Normalize()
	}
}

// Under returns the daylight of a panorama, turned some degrees clockwise as seen from above, and scaled.
func Under(p *Panorama, degrees, scale, ambient float32) Daylight {
	d := Daylight{Panorama: p, Turn: mgl32.DegToRad(degrees), Scale: scale, Ambient: ambient, Light: p.sunlight.Mul(scale)}
	sun := mgl32.Rotate3DY(-d.Turn).Mul3x1(p.toSun)
	d.Source = mgl64.Vec3{float64(sun[0]), float64(sun[1]), float64(sun[2])}
	mean := func(g grid, row int) (sum rgb) {
		for _, light := range g.texels[row*g.width:][:g.width] {
			sum = sum.Add(light.Mul(scale / float32(g.width)))
		}
		return sum
	}
	d.Sun, d.Zenith, d.Horizon = d.Source, mean(p.soft, 0), mean(p.soft, p.soft.width/4-1)
	d.Overhead, d.Ground = mean(p.irradiance, 0), mean(p.irradiance, p.irradiance.width/2-1)
	return d
}

func (d *Daylight) pictured(g grid, direction rgb) rgb {
	return g.at(mgl32.Rotate3DY(d.Turn).Mul3x1(direction)).Mul(d.Scale * d.Ambient)
}
