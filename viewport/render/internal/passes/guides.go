package passes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
)

const (
	// gridReach is how many lines lie on each side of the grid's middle.
	gridReach     = 40
	hiddenOpacity = 0.25
)

var (
	gridColor  = presentation.RGB{0.62, 0.66, 0.72}
	axisColors = [3]presentation.RGB{0: {0.9, 0.1, 0.12}, 2: {0.1, 0.3, 0.95}}
)

type guides struct {
	pipeline wgpu.Pipeline
	lines    []guideLine
	buffer   wgpu.Buffer
}

// guideLine is guide.wgsl's Line.
type guideLine struct{ start, end, color vec4 }

func (p *Painter) layGuides() {
	g := &p.guides
	if g.lines = g.lines[:0]; !ready(g.pipeline) {
		return
	}
	if p.view.Grid {
		p.layGrid()
	}
	for _, line := range p.view.Lines {
		p.addGuide(mgl64.Vec3(line.From), mgl64.Vec3(line.To), with(line.Color, 1), hiddenOpacity, 0)
	}
	if len(g.lines) > 0 {
		p.gpu.Fill(&g.buffer, wgpu.Vertices, wgpu.Bytes(g.lines))
	}
}

func (p *Painter) addGuide(from, to mgl64.Vec3, color vec4, hidden, fadesAt float32) {
	p.guides.lines = append(p.guides.lines, guideLine{with(narrow(from.Sub(p.camera.Eye)), hidden), with(narrow(to.Sub(p.camera.Eye)), fadesAt), color})
}

// layGrid draws two grids on the ground, ten times apart. The finer fades as the camera draws back.
func (p *Painter) layGrid() {
	target := mgl64.Vec3(p.view.Camera.Target)
	level := max(math.Log10(max(target.Sub(p.camera.Eye).Len(), math.Abs(p.camera.Eye.Y()))/8), 0)
	fine, weight := math.Pow(10, math.Floor(level)), float32(1-(level-math.Floor(level)))
	p.layLines(target, fine, 0.2*weight, true)
	p.layLines(target, fine*10, 0.2+0.1*weight, false)
}

func (p *Painter) layLines(around mgl64.Vec3, spacing float64, opacity float32, fine bool) {
	var fadesAt float32
	reach := gridReach * spacing
	if p.camera.Perspective {
		around, fadesAt = p.camera.Eye, float32(math.Hypot(reach, p.camera.Eye.Y()))
	}
	for _, along := range [2]int{0, 2} {
		across := 2 - along
		for i := -gridReach; i <= gridReach; i++ {
			number, color := math.Round(around[across]/spacing)+float64(i), with(gridColor, opacity)
			if fine && math.Mod(number, 10) == 0 {
				continue
			} else if number == 0 {
				color = with(axisColors[along], 0.6)
			}
			var from, to mgl64.Vec3
			from[across], to[across] = number*spacing, number*spacing
			from[along], to[along] = around[along]-reach, around[along]+reach
			p.addGuide(from, to, color, 0, fadesAt)
		}
	}
}

func (p *Painter) drawGuides(pass wgpu.RenderPass, behind wgpu.BindGroup) {
	if g := &p.guides; len(g.lines) > 0 {
		pass.Use(g.pipeline)
		pass.Bind(2, behind)
		pass.SetVertices(0, g.buffer)
		pass.Draw(6, 0, len(g.lines))
	}
}
