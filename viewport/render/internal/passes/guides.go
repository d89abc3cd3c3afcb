package passes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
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

var guideProgram = &gpushared.Program{
	File: "guide", Groups: []*gpushared.Group{gpushared.FrameGroup, gpushared.LightGroup, gpushared.DepthGroup}, Follows: shader.Multisampled,
	State: func(spec *wgpu.PipelineSpec, _ shader.Features) {
		spec.Buffers, spec.Blend, spec.DepthTest, spec.Samples = []wgpu.VertexLayout{gpushared.InstanceRows(48, 0, 3)}, true, 0, 1
	},
}

// guides draws the grid and the view's lines over the resolved light. They smooth their own edges.
type guides struct {
	pipeline wgpu.Pipeline
	lines    []guideLine
	buffer   wgpu.Buffer
}

// guideLine is guide.wgsl's Line.
type guideLine struct{ start, end, color vec4 }

func (g *guides) prepare(f *frame) {
	if g.pipeline = (wgpu.Pipeline{}); f.view.Grid || len(f.view.Lines) > 0 {
		g.pipeline = f.program(guideProgram)
	}
}

func (g *guides) declare(f *frame) {
	if g.lines = g.lines[:0]; !ready(g.pipeline) {
		return
	}
	if f.view.Grid {
		g.addGrid(f)
	}
	for _, line := range f.view.Lines {
		g.addLine(f, mgl64.Vec3(line.From), mgl64.Vec3(line.To), with(line.Color, 1), hiddenOpacity, 0)
	}
	f.gpu.Fill(&g.buffer, wgpu.Vertices, wgpu.Bytes(g.lines))
	color := f.color
	f.graph.Add(framegraph.Pass{Name: "guides", Reads: append(handles{color, f.depth}, f.lights...), Writes: handles{color}, Run: func() {
		pass := f.render("guides", 0, wgpu.Targets{Color: f.graph.Get(color).View, KeepColor: true})
		pass.Use(g.pipeline)
		pass.Bind(1, f.lightGroup)
		pass.Bind(2, f.bindDepth())
		pass.SetVertices(0, g.buffer)
		pass.Draw(6, 0, len(g.lines))
		pass.End()
	}})
}

func (g *guides) close() { g.buffer.Release() }

func (g *guides) addLine(f *frame, from, to mgl64.Vec3, color vec4, hidden, fadesAt float32) {
	g.lines = append(g.lines, guideLine{with(narrow(from.Sub(f.camera.Eye)), hidden), with(narrow(to.Sub(f.camera.Eye)), fadesAt), color})
}

// addGrid adds two grids on the ground, ten times apart. The finer fades as the camera draws back.
func (g *guides) addGrid(f *frame) {
	target := mgl64.Vec3(f.view.Camera.Target)
	level := max(math.Log10(max(target.Sub(f.camera.Eye).Len(), math.Abs(f.camera.Eye.Y()))/8), 0)
	fine, weight := math.Pow(10, math.Floor(level)), float32(1-(level-math.Floor(level)))
	g.addGridLines(f, target, fine, 0.2*weight, true)
	g.addGridLines(f, target, fine*10, 0.2+0.1*weight, false)
}

func (g *guides) addGridLines(f *frame, around mgl64.Vec3, spacing float64, opacity float32, fine bool) {
	var fadesAt float32
	reach := gridReach * spacing
	if f.camera.Perspective {
		around, fadesAt = f.camera.Eye, float32(math.Hypot(reach, f.camera.Eye.Y()))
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
			g.addLine(f, from, to, color, 0, fadesAt)
		}
	}
}
