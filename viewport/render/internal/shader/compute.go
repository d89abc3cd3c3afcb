package shader

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/atelier/atelier/viewport/internal/wgpu"
)

var (
	memberPattern     = regexp.MustCompile(`(?m)^\s*@(location|builtin)\((\w+)\)(.*?)(\w+):`)
	derivativePattern = regexp.MustCompile(`\b(dpdx|dpdy|fwidth|textureSample)\(`)
)

// ForCompute makes the vertex and fragment functions of a source fit for a compute shader, in which each four
// invocations stand for 2×2 pixels. Given vertex buffers, it adds fetch_vertex and interpolate, which do the work of
// the fixed stages. The source's lines keep their numbers.
func ForCompute(source string, buffers []wgpu.VertexLayout) string {
	source = withQuadDerivatives(strings.ReplaceAll(source, "@vertex", ""))
	if len(buffers) == 0 {
		return source
	}
	return source + fetchVertex(membersOf(source, "Vertex"), buffers) + interpolate(membersOf(source, "Fragment"))
}

// withQuadDerivatives spells out every implicit derivative as a difference between invocations.
func withQuadDerivatives(source string) string {
	var text strings.Builder
	for {
		match := derivativePattern.FindStringSubmatchIndex(source)
		if match == nil {
			return text.String() + source
		}
		name := source[match[2]:match[3]]
		arguments, length := argumentsOf(source[match[1]:])
		if arguments == nil {
			text.WriteString(source[:match[1]])
			source = source[match[1]:]
			continue
		}
		call := source[match[1]:][:length]
		text.WriteString(source[:match[0]] + quadCall(name, arguments) + strings.Repeat("\n", strings.Count(call, "\n")))
		source = source[match[1]+length:]
	}
}

func quadCall(name string, arguments []string) string {
	for i, argument := range arguments {
		arguments[i] = withQuadDerivatives(strings.ReplaceAll(argument, "\n", " "))
	}
	across := func(value string) string { return fmt.Sprintf("((quadSwapX(%[1]s) - (%[1]s)) * quad_side.x)", value) }
	down := func(value string) string { return fmt.Sprintf("((quadSwapY(%[1]s) - (%[1]s)) * quad_side.y)", value) }
	switch name {
	case "dpdx":
		return across(arguments[0])
	case "dpdy":
		return down(arguments[0])
	case "fwidth":
		return fmt.Sprintf("(abs%s + abs%s)", across(arguments[0]), down(arguments[0]))
	}
	uv := arguments[min(2, len(arguments)-1)]
	return fmt.Sprintf("textureSampleGrad(%s, %s, %s)", strings.Join(arguments, ","), across(uv), down(uv))
}

// argumentsOf splits the text after a call's opening bracket, and counts it up to and with the closing one.
func argumentsOf(text string) (arguments []string, length int) {
	depth, start := 0, 0
	for i, char := range text {
		switch {
		case char == '(':
			depth++
		case char == ')' && depth == 0:
			return append(arguments, text[start:i]), i + 1
		case char == ')':
			depth--
		case char == ',' && depth == 0:
			arguments, start = append(arguments, text[start:i]), i+1
		}
	}
	return nil, 0
}

// member is one of a stage's inputs or outputs. A built-in one has no location.
type member struct {
	name, builtIn string
	location      int
	flat          bool
}

func membersOf(source, structName string) (members []member) {
	_, body, _ := strings.Cut(source, "struct "+structName+" {")
	body, _, _ = strings.Cut(body, "\n}")
	for _, match := range memberPattern.FindAllStringSubmatch(body, -1) {
		m := member{name: match[4], flat: strings.Contains(match[3], "flat")}
		if match[1] == "builtin" {
			m.builtIn = match[2]
		} else {
			m.location, _ = strconv.Atoi(match[2])
		}
		members = append(members, m)
	}
	return members
}

// attributeReads has the expression of each format, in which @N is the attribute's Nth word.
var attributeReads = map[wgpu.VertexFormat]string{
	wgpu.Uint32:    "@0",
	wgpu.Uint16x4:  "vec4u(@0 & 0xffffu, @0 >> 16u, @1 & 0xffffu, @1 >> 16u)",
	wgpu.Float32x2: "bitcast<vec2f>(vec2u(@0, @1))",
	wgpu.Float32x3: "bitcast<vec3f>(vec3u(@0, @1, @2))",
	wgpu.Float32x4: "bitcast<vec4f>(vec4u(@0, @1, @2, @3))",
}

func fetchVertex(members []member, buffers []wgpu.VertexLayout) string {
	var bindings, body strings.Builder
	for _, m := range members {
		if m.builtIn != "" {
			fmt.Fprintf(&body, "  v.%s = %s;\n", m.name, m.builtIn)
		}
	}
	for slot, buffer := range buffers {
		fmt.Fprintf(&bindings, "@group(6) @binding(%d) var<storage> vertex_buffer_%d: array<u32>;\n", slot+1, slot)
		index := "vertex_index"
		if buffer.PerInstance {
			index = "instance_index"
		}
		for _, attribute := range buffer.Attributes {
			at := slices.IndexFunc(members, func(m member) bool { return m.builtIn == "" && m.location == attribute.Location })
			if at < 0 {
				continue
			}
			read := attributeReads[attribute.Format]
			for word := range 4 {
				element := fmt.Sprintf("vertex_buffer_%d[%s * %du + %du]", slot, index, buffer.Stride/4, attribute.Offset/4+word)
				read = strings.ReplaceAll(read, "@"+strconv.Itoa(word), element)
			}
			fmt.Fprintf(&body, "  v.%s = %s;\n", members[at].name, read)
		}
	}
	return bindings.String() + "fn fetch_vertex(vertex_index: u32, instance_index: u32) -> Vertex {\n  var v: Vertex;\n" + body.String() + "  return v;\n}\n"
}

// interpolate mixes the corners that a quad's first three invocations hold.
func interpolate(members []member) string {
	var body strings.Builder
	for _, m := range members {
		line := "  out.@ = quadBroadcast(corner.@, 0u) * weights.x + quadBroadcast(corner.@, 1u) * weights.y + quadBroadcast(corner.@, 2u) * weights.z;\n"
		if m.flat {
			line = "  out.@ = quadBroadcast(corner.@, 0u);\n"
		}
		body.WriteString(strings.ReplaceAll(line, "@", m.name))
	}
	return "fn interpolate(corner: Fragment, weights: vec3f) -> Fragment {\n  var out: Fragment;\n" + body.String() + "  return out;\n}\n"
}
