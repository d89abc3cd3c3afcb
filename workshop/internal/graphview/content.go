package graphview

import (
	"cmp"
	"image/color"
	"path"
	"strings"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/workshop/internal/shades"
	"github.com/atelier/atelier/world/surface"
)

// content is everything on a card that comes from the recipe.
type content struct {
	title, kind string
	header      color.NRGBA
	isOutput    bool
	results     []surface.Type
	// span is the range of the wires that leave the card; empty when none does.
	span     string
	spanType surface.Type
	unused   bool
	// remark is the card's first problem.
	remark  string
	isError bool
	rows    []row
}

type rowKind uint8

const (
	labelRow rowKind = iota
	numberRow
	vectorRow
	colorRow
	choiceRow
	stopsRow
	curveRow
	pathRow
)

// row is a port or a setting.
type row struct {
	kind        rowKind
	label, text string
	fill        float64
	swatch      color.NRGBA
	stops       []surface.Stop
	points      [][2]float64

	port            surface.Type
	wired, optional bool
	// broken marks a wire of the wrong type, or a port that lacks one.
	broken bool
}

func contentOf(d *editstate.State, id string, feedsAny bool) content {
	graph, analysis := d.Graph(), d.Draft().Analysis()
	node, _ := graph.Node(id)
	c := content{title: graph.OutputTitle(), kind: "Output", header: outputColor, isOutput: true}
	if id != draft.Output {
		operation := graph.Describe(node)
		info := analysis.Nodes[id]
		c = content{title: id, kind: operation.Title, header: NodeColor(node), spanType: info.Type, unused: !info.Used}
		if stem := strings.TrimRight(id, "0123456789"); strings.EqualFold(stem, operation.Name) || strings.EqualFold(draft.Words(stem), operation.Title) {
			c.kind = ""
		}
		for _, source := range graph.Results(id) {
			c.results = append(c.results, draft.TypeOf(analysis, source))
		}
		// Inside a group the ranges are those of its defaults, which would mislead.
		if feedsAny && len(operation.Results) == 0 && graph.Group() == "" {
			c.span = draft.RangeText(info.Range)
		}
	}
	if problems := d.Problems(id); len(problems) > 0 {
		c.remark, c.isError = problems[0].Message, !problems[0].Warning && !c.unused
	}
	shape := graph.Shape(id)
	for _, port := range shape.Ports {
		c.rows = append(c.rows, portRow(graph, analysis, draft.Socket{Card: id, Port: port.Name}, c.remark != ""))
	}
	for _, setting := range shape.Settings {
		c.rows = append(c.rows, settingRow(graph, node, setting))
	}
	return c
}

func portRow(graph *draft.Graph, analysis *surface.Analysis, socket draft.Socket, cardHasError bool) row {
	port, link := graph.Port(socket), graph.Link(socket)
	var r row
	switch {
	case link.Node != "":
		r.wired = true
		r.broken = cardHasError && graph.CanConnect(draft.Wire{From: link.Wire(), To: socket}) != nil
	case socket.Card == draft.Output:
		port.Optional = true
	case port.Optional && graph.Value(socket).Type == surface.Any:
		if r.text = strings.ToLower(draft.Words(port.Unwired)); strings.EqualFold(r.text, port.Label) {
			r.text = "automatic"
		}
	default:
		r = valueRow(graph, socket)
	}
	r.label, r.optional, r.port = port.Label, port.Optional, cmp.Or(port.Type, analysis.Nodes[socket.Card].Type)
	return r
}

func valueRow(graph *draft.Graph, socket draft.Socket) row {
	value := graph.Value(socket)
	if value.Type == surface.Any {
		return row{kind: numberRow, text: "–", broken: true}
	}
	span := graph.Span(socket)
	r := row{kind: numberRow, text: draft.ValueText(value)}
	switch {
	case span.Color:
		r = row{kind: colorRow, swatch: shades.Opaque(shades.Hue(value.XYZ))}
	case value.Type == surface.Vec3:
		r.kind = vectorRow
	case span.Declared && span.Min < span.Max:
		r.fill = min(max((value.XYZ[0]-span.Min)/(span.Max-span.Min), 0), 1)
	case span.Usual[0] < span.Usual[1]:
		r.fill = min(max((value.XYZ[0]-span.Usual[0])/(span.Usual[1]-span.Usual[0]), 0), 1)
	}
	return r
}

func settingRow(graph *draft.Graph, node surface.Node, setting surface.Setting) row {
	switch setting.Kind {
	case surface.ChoiceSetting:
		r := row{kind: choiceRow, text: ChoiceTitle(setting.Name, node.Choice(setting.Name))}
		if len(r.text) < 10 && setting.Name != "source" {
			r.label = draft.Words(setting.Name)
		}
		return r
	case surface.StopsSetting:
		return row{kind: stopsRow, stops: node.Stops}
	case surface.PointsSetting:
		return row{kind: curveRow, points: node.Points}
	case surface.PathSetting:
		return row{kind: pathRow, text: ImageTitle(node.Path), broken: node.Path == ""}
	default:
		r := valueRow(graph, draft.OwnValue(node.ID))
		if r.kind == numberRow {
			r.label = "Value"
		}
		return r
	}
}

// ImageTitle is the name of an image's file, without the values of a script that draws it, or a prompt for none.
func ImageTitle(image surface.ImagePath) string {
	if image == "" {
		return "Choose an image…"
	}
	file, _, _ := strings.Cut(string(image), "?")
	return path.Base(file)
}

// ChoiceTitle names one value of a choice setting for people.
func ChoiceTitle(setting, choice string) string {
	if setting == "source" || choice == "uv" {
		return draft.SourceTitle(choice)
	}
	return draft.Words(choice)
}
