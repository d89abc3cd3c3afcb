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
//	Data[slot]   where the slot's two programs begin, or 0 for none
//	a program    two entries with the operand of each output, then instructions, then a zero entry
//	instruction  opcode | register<<6 | mode<<12, and three operands; a heavy one is followed by its index
//	operand      a register, then a parameter, then an entry of Data
//
// The first registers begin by holding the sources.
const (
	registerCount = 64
	firstData     = registerCount + surface.MaxParameters
	headerLength  = 2
)

// kernels lists every kernel, the light ones first. An opcode is a position in it, plus one.
var kernels = sync.OnceValue(func() []*ops.Kernel {
	var light, heavy []*ops.Kernel
	var add func(*ops.Kernel)
	add = func(kernel *ops.Kernel) {
		switch {
		case kernel == nil || slices.Contains(light, kernel) || slices.Contains(heavy, kernel):
			return
		case kernel.Heavy:
			heavy = append(heavy, kernel)
		default:
			light = append(light, kernel)
		}
		add(kernel.Reduce)
	}
	for _, entry := range ops.Table {
		add(entry.Kernel)
		add(entry.Then)
	}
	return append(light, heavy...)
})

func (b *Bundle) encode(m *member) {
	var programs [len(entryPoints)][][4]float32
	for i := range entryPoints {
		if programs[i], m.slot.Interpreted = m.assemble(&entryPoints[i]); !m.slot.Interpreted {
			return
		}
	}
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
	for _, i := range steps {
		step := &m.Steps[i]
		if step.Kind != program.Compute {
			continue
		}
		register := slices.IndexFunc(a.busyUntil[:], func(until int) bool { return until <= i })
		if register < 0 {
			return nil, false
		}
		word := (slices.Index(kernels(), step.Kernel) + 1) | register<<6 | step.Mode<<12
		code = append(code, [4]float32{float32(word), a.operand(step.Operands[0]), a.operand(step.Operands[1]), a.operand(step.Operands[2])})
		if step.Kernel.Heavy {
			code = append(code, [4]float32{float32(m.tableIndex(step))})
		}
		a.registers[i], a.busyUntil[register] = register, a.lastRead[i]
	}
	for _, output := range e.outputs {
		code[output/4][output%4] = a.operand(m.Outputs[output])
		if source := ops.SourceIndex(ops.Outputs[output].Incoming); m.Outputs[output] == 0 && source >= 0 {
			code[output/4][output%4] = float32(source)
		}
	}
	return append(code, [4]float32{}), true
}

// assembler tracks which step's value each register holds, and until which step it is needed.
type assembler struct {
	*member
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
		if source := ops.SourceIndex(ops.Outputs[output].Incoming); m.Outputs[output] == 0 && source >= 0 {
			a.busyUntil[source] = end
		}
	}
	for _, i := range steps {
		if step := &m.Steps[i]; step.Kind == program.Input {
			a.registers[i], a.busyUntil[step.Index] = step.Index, max(a.busyUntil[step.Index], a.lastRead[i])
		}
	}
	return a
}

func (a *assembler) operand(i int) float32 {
	switch step := &a.Steps[i]; step.Kind {
	case program.Zero:
		// Slot 0 has no programs, so its entry is all zeros.
		return firstData
	case program.Constant:
		return float32(firstData + a.constants + step.Index)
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
	Light, Heavy []switchCase
}

var interpreter = sync.OnceValue(func() string {
	values := struct {
		Registers, FirstData int
		Sources, Results     []string
		OffsetResult         string
		Stages               []interpreterStage
	}{
		Registers: registerCount, FirstData: firstData, OffsetResult: resultStatement(ops.Offset),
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
	return assignment(output, fmt.Sprintf("surface_operand(results[%d][%d], parameters)", output/4, output%4))
}

func casesFor(stage string) interpreterStage {
	cases := interpreterStage{Suffix: stage}
	for i, kernel := range kernels() {
		next := switchCase{i + 1, expression(kernel, stage, [3]string{"a", "b", "c"}, "mode", "index")}
		if kernel.Heavy {
			cases.Heavy = append(cases.Heavy, next)
		} else {
			cases.Light = append(cases.Light, next)
		}
	}
	return cases
}
