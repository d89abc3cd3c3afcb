package wgsl

import (
	_ "embed"
	"fmt"
	"slices"
	"sync"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// The interpreter's programs are whole numbers held in floats:
//
//	Data[slot]   where each entry point's program begins, or 0 for none, and then how often shading reads the height
//	a program    three entries with the operand of each output, then sources, then instructions, then a zero entry
//	source       its index, and 1 if it is the last; they fill the first registers
//	instruction  opcode | register<<6 | mode<<13, and three operands; a heavy one is followed by its index and three more
//	operand      a register, then a parameter, then an entry of Data
const (
	registerCount = 64
	firstData     = registerCount + surface.MaxParameters
	headerLength  = 3
)

// registersIn is how many registers a stage has.
func registersIn(stage string) int {
	if stage == vertexStage {
		return registerCount / 2
	}
	return registerCount
}

// kernels lists every kernel, the light ones first. An opcode is a position in it, plus one.
// The one that reads a picture is left out, since only a look's host has its hook.
var kernels = sync.OnceValue(func() []*ops.Kernel {
	var light, heavy []*ops.Kernel
	for _, kernel := range slices.DeleteFunc(ops.Kernels(), func(k *ops.Kernel) bool { return k == ops.Scene }) {
		if kernel.Heavy {
			heavy = append(heavy, kernel)
		} else {
			light = append(light, kernel)
		}
	}
	return append(light, heavy...)
})

func (b *Bundle) encode(m *member) {
	m.literals = map[int]int{}
	for _, i := range m.Needed(m.Outputs[:]...) {
		if step := &m.Steps[i]; step.Kind == program.Literal {
			m.literals[i] = len(b.Data)
			b.Data = append(b.Data, [4]float32{step.Value.X, step.Value.Y, step.Value.Z})
		}
	}
	var programs [len(entryPoints)][][4]float32
	for i := range entryPoints {
		if programs[i], m.slot.Interpreted = m.assemble(&entryPoints[i]); !m.slot.Interpreted {
			return
		}
	}
	b.Data[m.slot.Index][len(programs)] = float32(m.heightPasses())
	for i, code := range programs {
		if len(code) > 0 {
			b.Data[m.slot.Index][i] = float32(len(b.Data))
			b.Data = append(b.Data, code...)
		}
	}
}

// assemble encodes one entry point, and reports whether the registers sufficed.
func (m *member) assemble(e *entryPoint) (code [][4]float32, fits bool) {
	steps := e.steps(m)
	if len(steps) == 0 {
		return nil, true
	}
	a := m.newAssembler(e, steps)
	code = make([][4]float32, headerLength)
	for i, source := range a.sources {
		if code = append(code, [4]float32{float32(source)}); i == len(a.sources)-1 {
			code[len(code)-1][1] = 1
		}
	}
	for _, i := range steps {
		step := &m.Steps[i]
		if step.Kind != program.Compute {
			continue
		}
		register := slices.IndexFunc(a.busyUntil[:registersIn(e.stage)], func(until int) bool { return until <= i })
		if register < 0 || step.Kernel == ops.Scene {
			return nil, false
		}
		word := (slices.Index(kernels(), step.Kernel) + 1) | register<<6 | step.Mode<<13
		code = append(code, [4]float32{float32(word), a.operand(step.Operands[0]), a.operand(step.Operands[1]), a.operand(step.Operands[2])})
		if step.Kernel.Heavy {
			code = append(code, [4]float32{float32(m.tableIndex(step)), a.operand(step.Operands[3]), a.operand(step.Operands[4]), a.operand(step.Operands[5])})
		}
		a.registers[i], a.busyUntil[register] = register, a.lastRead[i]
	}
	for _, output := range e.outputs {
		code[output/4][output%4] = a.operand(m.Outputs[output])
		if source, passes := m.passedThrough(output); passes {
			code[output/4][output%4] = float32(slices.Index(a.sources, source))
		}
	}
	return append(code, [4]float32{}), true
}

// passedThrough returns the source that stands in for an output that is not wired, if one does.
func (m *member) passedThrough(output int) (source int, passes bool) {
	source = ops.SourceIndex(ops.Outputs[output].Incoming)
	return source, m.Outputs[output] == 0 && source >= 0
}

// assembler tracks which step's value each register holds, and until which step it is needed.
type assembler struct {
	*member
	// sources lists those that the first registers begin with. There is at least one.
	sources             []int
	registers, lastRead []int
	busyUntil           [registerCount]int
}

func (m *member) newAssembler(e *entryPoint, steps []int) *assembler {
	end := len(m.Steps)
	a := &assembler{member: m, registers: make([]int, end), lastRead: make([]int, end)}
	for _, i := range steps {
		for _, operand := range m.Steps[i].Operands {
			a.lastRead[operand] = i
		}
	}
	for _, output := range e.outputs {
		a.lastRead[m.Outputs[output]] = end
		if source, passes := m.passedThrough(output); passes {
			a.load(source, end)
		}
	}
	for _, i := range steps {
		if step := &m.Steps[i]; step.Kind == program.Input {
			a.registers[i] = a.load(step.Index, a.lastRead[i])
		}
	}
	if len(a.sources) == 0 {
		a.load(0, 0)
	}
	return a
}

// load returns the register of a source, which it holds until a step.
func (a *assembler) load(source, until int) (register int) {
	if register = slices.Index(a.sources, source); register < 0 {
		register, a.sources = len(a.sources), append(a.sources, source)
	}
	a.busyUntil[register] = max(a.busyUntil[register], until)
	return register
}

func (a *assembler) operand(i int) float32 {
	switch step := &a.Steps[i]; step.Kind {
	case program.Zero:
		// Slot 0 has no programs, so its entry is all zeros.
		return firstData
	case program.Constant:
		return float32(firstData + a.constants + step.Index)
	case program.Literal:
		return float32(firstData + a.literals[i])
	case program.Parameter:
		return float32(registerCount + step.Index)
	case program.Input, program.Compute:
	}
	return float32(a.registers[i])
}

//go:embed interpreter.wgsl
var interpreterSource string

// Interpreter returns code that can stand in for any bundle's Code, given that bundle's Data. A pipeline built
// from it once shows every later recipe with no compiling, though it draws more slowly.
func Interpreter() string { return interpreter() }

type switchCase struct {
	Opcode     int
	Expression string
}

type interpreterStage struct {
	Suffix       string
	Registers    int
	Light, Heavy []switchCase
}

var interpreter = sync.OnceValue(func() string {
	values := struct {
		Registers, FirstData, Header int
		Sources, Results             []string
		OffsetResult, HeightResult   string
		Stages                       []interpreterStage
	}{
		Registers: registerCount, FirstData: firstData, Header: headerLength,
		OffsetResult: resultStatement(ops.Offset), HeightResult: resultStatement(ops.Height),
		Stages: []interpreterStage{casesFor(fragmentStage), casesFor(vertexStage)},
	}
	for _, source := range ops.Sources {
		values.Sources = append(values.Sources, source.WGSL)
	}
	for _, output := range entryPoints[0].outputs {
		values.Results = append(values.Results, resultStatement(output))
	}
	code := expand(interpreterSource, values)
	return prelude(code) + code
})

func resultStatement(output int) string {
	stage := fragmentStage
	if output == ops.Offset {
		stage = vertexStage
	}
	return assignment(output, fmt.Sprintf("surface_operand%s(surface_data(start + %du)[%d], parameters)", stage, output/4, output%4))
}

func casesFor(stage string) interpreterStage {
	cases := interpreterStage{Suffix: stage, Registers: registersIn(stage)}
	for i, kernel := range kernels() {
		next := switchCase{i + 1, expression(kernel, stage, [...]string{"a", "b", "c", "d", "e", "f"}, "mode", "index")}
		if kernel.Heavy {
			cases.Heavy = append(cases.Heavy, next)
		} else {
			cases.Light = append(cases.Light, next)
		}
	}
	return cases
}
