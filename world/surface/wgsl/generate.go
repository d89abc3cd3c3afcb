package wgsl

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// entryPoint is one of the functions that each recipe has.
type entryPoint struct {
	name, stage, result, initial string
	outputs                      []int
}

var entryPoints = [...]entryPoint{
	{
		"surface_evaluate", fragmentStage, "SurfaceOutput", "surface_unchanged(in)",
		[]int{ops.Color, ops.Roughness, ops.Metalness, ops.Emission, ops.Height, ops.Alpha, ops.Normal, ops.Occlusion},
	},
	{"surface_offset", vertexStage, "vec3f", "vec3f(0.0)", []int{ops.Offset}},
	{"surface_height", fragmentStage, "SurfaceOutput", "SurfaceOutput()", []int{ops.Height}},
}

// steps lists what a recipe computes for this entry point.
func (e *entryPoint) steps(m *member) []int {
	roots := make([]int, len(e.outputs))
	for i, output := range e.outputs {
		roots[i] = m.Outputs[output]
	}
	return m.Needed(roots...)
}

// listing is code with the origin of each line.
type listing struct {
	text    strings.Builder
	origins []origin
}

func (l *listing) line(from origin, format string, args ...any) {
	fmt.Fprintf(&l.text, format+"\n", args...)
	l.origins = append(l.origins, from)
}

func generate(members []*member) (code string, origins map[int]origin) {
	var body listing
	for i := range entryPoints {
		body.entryPoint(&entryPoints[i], members)
	}
	body.shade(members)
	head := prelude(body.text.String())
	firstLine := strings.Count(head, "\n") + 1
	origins = map[int]origin{}
	for i, from := range body.origins {
		if from != (origin{}) {
			origins[firstLine+i] = from
		}
	}
	return head + body.text.String(), origins
}

func (l *listing) entryPoint(e *entryPoint, members []*member) {
	var present []*member
	for _, m := range members {
		if steps := e.steps(m); len(steps) > 0 {
			l.recipe(e, m, steps)
			present = append(present, m)
		}
	}
	l.line(origin{}, "fn %s(slot: u32, parameters: u32, in: SurfaceInput) -> %s {", e.name, e.result)
	l.line(origin{}, "  switch (slot) {")
	for _, m := range present {
		l.line(origin{recipe: m.id}, "    case %[1]du: { return %[2]s_%[1]d(parameters, in); }", m.slot.Index, e.name)
	}
	l.line(origin{}, "    default: { return %s; }", e.initial)
	l.line(origin{}, "  }")
	l.line(origin{}, "}")
	l.line(origin{}, "")
}

// heightPasses is how often shading reads the height, besides for the surface itself.
func (m *member) heightPasses() int {
	const forSlope = 2
	switch {
	case !m.slot.Height:
		return 0
	case m.parallax:
		return ops.ParallaxSteps + forSlope
	}
	return forSlope
}

func (l *listing) shade(members []*member) {
	var passes []string
	for _, m := range members {
		if m.slot.Height {
			passes = append(passes, fmt.Sprintf("select(0u, %du, slot == %du)", m.heightPasses(), m.slot.Index))
		}
	}
	l.line(origin{}, "fn surface_shade(slot: u32, parameters: u32, in: SurfaceInput) -> SurfaceOutput {")
	if passes == nil {
		l.line(origin{}, "  return surface_evaluate(slot, parameters, in);")
	} else {
		l.line(origin{}, "  var relief = surface_relief(in, %s);", strings.Join(passes, " + "))
		l.line(origin{}, "  while (relief.left > 0u) {")
		l.line(origin{}, "    relief = surface_probed(relief, in, surface_height(slot, parameters, surface_probe(relief, in)).height);")
		l.line(origin{}, "  }")
		l.line(origin{}, "  return surface_tilted(relief, in, surface_evaluate(slot, parameters, surface_probe(relief, in)));")
	}
	l.line(origin{}, "}")
	l.line(origin{}, "")
}

func (l *listing) recipe(e *entryPoint, m *member, steps []int) {
	whole := origin{recipe: m.id}
	names := map[int]string{0: "zero"}
	l.line(whole, "fn %s_%d(parameters: u32, in: SurfaceInput) -> %s {", e.name, m.slot.Index, e.result)
	l.line(whole, "  let zero = vec3f(0.0);")
	for n, i := range steps {
		names[i] = fmt.Sprintf("v%d", n)
		l.line(origin{m.id, m.Steps[i].Node}, "  let %s = %s;", names[i], m.value(&m.Steps[i], e.stage, names))
	}
	l.line(whole, "  var out = %s;", e.initial)
	for _, output := range e.outputs {
		if step := m.Outputs[output]; step != 0 {
			l.line(origin{m.id, m.Steps[step].Node}, "  %s", assignment(output, names[step]))
		}
	}
	l.line(whole, "  return out;")
	l.line(whole, "}")
	l.line(origin{}, "")
}

// value is a step's WGSL. Every value is a vec3f; drivers fold the three equal components of a float into one.
func (m *member) value(step *program.Step, stage string, names map[int]string) string {
	switch step.Kind {
	case program.Input:
		return "surface_limit(" + ops.Sources[step.Index].WGSL + ")"
	case program.Literal:
		return fmt.Sprintf("vec3f(%s, %s, %s)", literal(step.Value.X), literal(step.Value.Y), literal(step.Value.Z))
	case program.Constant:
		return fmt.Sprintf("surface_data(%du).%s", m.constants+step.Index, swizzle(step.Scalar))
	case program.Parameter:
		return fmt.Sprintf("surface_data(parameters + %du).%s", step.Index, swizzle(step.Scalar))
	case program.Zero, program.Compute:
	}
	var operands [ops.MaxOperands]string
	for n, operand := range step.Operands {
		operands[n] = names[operand]
	}
	return "surface_limit(" + expression(step.Kernel, stage, operands, fmt.Sprintf("%du", step.Mode), fmt.Sprintf("%du", m.tableIndex(step))) + ")"
}

func swizzle(scalar bool) string {
	if scalar {
		return "xxx"
	}
	return "xyz"
}

//go:embed standalone.wgsl
var standaloneSource string

// Standalone compiles one recipe into a bundle whose Code is a whole module: it defines the hooks itself, with
// the recipe's values written out, and adds fn surface_main(in: SurfaceInput) -> SurfaceOutput.
// Only a recipe with images has bindings: a texture array and a sampler.
func Standalone(recipe *surface.Recipe) (*Bundle, error) {
	b, err := NewBundle(map[string]*surface.Recipe{"": recipe})
	if err != nil {
		return nil, err
	}
	values := make([]string, b.firstProgram)
	for i, v := range b.Data[:b.firstProgram] {
		if i < int(b.Slots[""].Parameters) {
			v = [4]float32{}
		}
		values[i] = strings.Join([]string{literal(v[0]), literal(v[1]), literal(v[2]), literal(v[3])}, ", ")
	}
	b.Code += strings.TrimLeft(expand(standaloneSource, struct {
		Values     []string
		Images     bool
		Parameters uint32
	}{values, len(b.Images) > 0, b.Slots[""].Parameters}), "\n")
	return b, nil
}
