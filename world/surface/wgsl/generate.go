package wgsl

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// entryPoint is one of the two functions that a host shader calls for each recipe.
type entryPoint struct {
	name, stage, result, initial string
	outputs                      []int
}

var entryPoints = [...]entryPoint{
	{
		"surface_evaluate", fragmentStage, "SurfaceOutput", "surface_unchanged(in)",
		[]int{ops.Color, ops.Roughness, ops.Metalness, ops.Emission, ops.Height, ops.Alpha},
	},
	{"surface_offset", vertexStage, "vec3f", "vec3f(0.0)", []int{ops.Offset}},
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

func (l *listing) recipe(e *entryPoint, m *member, steps []int) {
	whole := origin{recipe: m.id}
	names := map[int]string{0: "vec3f(0.0)"}
	l.line(whole, "fn %s_%d(parameters: u32, in: SurfaceInput) -> %s {", e.name, m.slot.Index, e.result)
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
	case program.Constant:
		return fmt.Sprintf("surface_data(%du).%s", m.constants+step.Index, swizzle(step.Scalar))
	case program.Parameter:
		return fmt.Sprintf("surface_data(parameters + %du).%s", step.Index, swizzle(step.Scalar))
	case program.Zero, program.Compute:
	}
	operands := [3]string{names[step.Operands[0]], names[step.Operands[1]], names[step.Operands[2]]}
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
