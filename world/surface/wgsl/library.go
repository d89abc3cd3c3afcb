package wgsl

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"github.com/atelier/atelier/world/surface/internal/ops"
)

var (
	//go:embed interface.wgsl
	interfaceSource string
	//go:embed library.wgsl
	librarySource string
	//go:embed relief.wgsl
	reliefSource string
)

// The suffixes of functions that exist once for each shader stage.
const (
	fragmentStage = ""
	vertexStage   = "_level0"
)

type function struct{ name, text string }

// library lists the helper functions, each after those that it calls.
var library = sync.OnceValue(func() []function {
	declaration := regexp.MustCompile(`^fn (\w+)\(`)
	var functions []function
	for block := range strings.SplitSeq(withoutComments(librarySource), "\n\n") {
		block = strings.TrimSpace(block)
		for _, text := range slices.Compact([]string{forStage(block, fragmentStage), forStage(block, vertexStage)}) {
			if match := declaration.FindStringSubmatch(text); match != nil {
				functions = append(functions, function{match[1], text + "\n\n"})
			}
		}
	}
	return functions
})

func forStage(text, stage string) string { return strings.ReplaceAll(text, "$stage", stage) }

func withoutComments(source string) string {
	var kept strings.Builder
	for line := range strings.Lines(source) {
		if !strings.HasPrefix(strings.TrimSpace(line), "//") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// prelude returns the interface, and the helpers that some code reaches.
func prelude(code string) string {
	var helpers string
	for _, helper := range slices.Backward(library()) {
		if call := helper.name + "("; strings.Contains(code, call) || strings.Contains(helpers, call) {
			helpers = helper.text + helpers
		}
	}
	if strings.Contains(code, "surface_relief(") {
		helpers += withoutComments(reliefSource)
	}
	return withoutComments(interfaceSource) + "\n" + helpers
}

// expression fills in a kernel's WGSL form.
func expression(kernel *ops.Kernel, stage string, operands [ops.MaxOperands]string, mode, index string) string {
	return strings.NewReplacer(
		"$a", operands[0], "$b", operands[1], "$c", operands[2], "$d", operands[3], "$e", operands[4], "$f", operands[5],
		"$mode", mode, "$index", index, "$stage", stage,
	).Replace(kernel.WGSL)
}

// assignment clamps a triple into one output. The offset is the whole result of its own function.
func assignment(index int, value string) string {
	output := ops.Outputs[index]
	target, low, high := "out."+output.Name, literal(output.Low), literal(output.High)
	if index == ops.Offset {
		target = "out"
	}
	if output.Type == ops.Float {
		return fmt.Sprintf("%s = clamp(%s.x, %s, %s);", target, value, low, high)
	}
	clamped := fmt.Sprintf("clamp(%s, vec3f(%s), vec3f(%s))", value, low, high)
	if index == ops.Normal {
		clamped = "surface_unit_or(" + clamped + ", out.normal)"
	}
	return target + " = " + clamped + ";"
}

func literal(x float32) string {
	text := strconv.FormatFloat(float64(x), 'g', -1, 32)
	if strings.ContainsAny(text, ".e") {
		return text
	}
	return text + ".0"
}

// expand fills in an embedded template. A failure is a mistake in this package, so it panics.
func expand[T any](source string, values T) string {
	var text strings.Builder
	if err := template.Must(template.New("").Parse(withoutComments(source))).Execute(&text, values); err != nil {
		panic(err)
	}
	return text.String()
}
