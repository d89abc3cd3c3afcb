package draft

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

// Offer is one entry in the search for a node to add.
type Offer struct {
	Title, Category, Help string
	Node                  surface.Node
	Format, Cost          int
}

// Loose is a wire with one end in the hand: it comes From a node, or goes To a socket. The zero Loose is no wire.
type Loose = Wire

// InputCategory gathers the input nodes, which the language files under values.
const InputCategory = "Inputs"

// Offers lists every node that can be added. Constants and inputs appear once for each form.
func Offers() []Offer {
	var offers []Offer
	for _, operation := range surface.Operations() {
		offer := Offer{operation.Title, operation.Category, operation.Help, surface.NewNode(operation.Name, surface.Op(operation.Name)), operation.Format, operation.Cost}
		switch operation.Name {
		case "constant":
			offers = append(offers,
				offer.holding("Number", "number", "A constant number.", surface.Number(0.5)),
				offer.holding("Colour", "tint", "A constant colour, picked in sRGB and stored as linear.", surface.Triple(0.6, 0.25, 0.1)),
				offer.holding("Vector", "vector", "A constant triple: a direction, an offset or a scale.", surface.Triple(1, 1, 1)))
		case "parameter":
			offers = append(offers, offer, offer.holding("Colour parameter", "paint", "A colour that each object may override.", surface.Triple(0.6, 0.25, 0.1)))
		case "input":
			for _, source := range operation.Settings[0].Choices {
				offers = append(offers, offer.reading(source))
			}
		default:
			offers = append(offers, offer)
		}
	}
	return offers
}

func (o Offer) holding(title, id, help string, value surface.Value) Offer {
	o.Title, o.Help, o.Node.ID, o.Node.Value = title, help, id, value
	return o
}

func (o Offer) reading(source string) Offer {
	o.Node.ID, o.Node.Source = source, surface.Source(source)
	o.Title, o.Category, o.Help = SourceTitle(source), InputCategory, o.Node.Source.Help()
	o.Format, _ = (&surface.Recipe{Nodes: []surface.Node{o.Node}}).NeededFormat()
	return o
}

// SourceTitle names an input node's source for people.
func SourceTitle(source string) string {
	switch source {
	case "uv":
		return "UV"
	case "color":
		return "Original colour"
	case "roughness", "metalness", "emission", "alpha":
		return "Original " + source
	}
	return Words(source)
}

// spelling makes labels made from IDs agree with the rest.
var spelling = strings.NewReplacer("color", "colour", "Color", "Colour")

// Words turns "localPosition" or "moss_cover" into "Local position" or "Moss cover".
func Words(name string) string {
	var words []rune
	for i, r := range name {
		switch {
		case i == 0:
			words = append(words, unicode.ToUpper(r))
		case r == '_' || r == '-':
			words = append(words, ' ')
		case unicode.IsUpper(r):
			words = append(words, ' ', unicode.ToLower(r))
		default:
			words = append(words, r)
		}
	}
	return spelling.Replace(strings.Join(strings.Fields(string(words)), " "))
}

// Search returns the offers that match every word of a query, best first.
func Search(offers []Offer, query string) []Offer {
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(query), "color", "colour"))
	if len(words) == 0 {
		return offers
	}
	matches := slices.DeleteFunc(slices.Clone(offers), func(o Offer) bool { return o.distance(words) < 0 })
	slices.SortStableFunc(matches, func(a, b Offer) int { return cmp.Compare(a.distance(words), b.distance(words)) })
	return matches
}

// distance is lower the better the words match, and negative if one is missing.
func (o Offer) distance(words []string) int {
	title := strings.ToLower(o.Title)
	if phrase := strings.Join(words, " "); title == phrase {
		return 0
	}
	total := 0
	for _, word := range words {
		switch {
		case strings.HasPrefix(title, word):
			total++
		case strings.Contains(" "+title+" "+string(o.Node.Op), " "+word):
			total += 2
		case strings.Contains(title, word):
			total += 3
		case strings.Contains(strings.ToLower(" "+o.Category+" "+o.Help), " "+word):
			total += 4
		default:
			return -1
		}
	}
	return total
}

// Attach adds a node at the end of a loose wire, or just at a point when there is none, and returns its ID.
func (g *Graph) Attach(node surface.Node, at geom.Point, loose Loose) (string, error) {
	shape := ShapeOf(node.Op)
	if loose.To != (Socket{}) {
		at = at.Sub(shape.Result())
	}
	id, err := g.Add(node, at)
	switch {
	case err != nil:
	case loose.From != "":
		if loose.To, err = g.FreeSocket(loose.From, id); err == nil {
			g.Move(geom.Point{}.Sub(shape.Input(loose.To.Port)), id)
			err = g.Connect(loose)
		}
	case loose.To != (Socket{}):
		err = g.Connect(Wire{id, loose.To})
	}
	return id, err
}

// Fitting returns the offers that a loose wire can be attached to.
func (g *Graph) Fitting(loose Loose) []Offer {
	if loose == (Loose{}) {
		return Offers()
	}
	return slices.DeleteFunc(Offers(), func(o Offer) bool {
		return !g.Allows(func(trial *Graph) error {
			_, err := trial.Attach(o.Node, geom.Point{}, loose)
			return err
		})
	})
}

// Locate gives a new pattern a position to read, if it has none, so that it shows something at once.
// It uses an input that is there already, or else adds one where there is room.
func (g *Graph) Locate(id string) {
	node, _ := g.Node(id)
	operation, _ := surface.Describe(node.Op)
	socket := Socket{id, "a"}
	if operation.Category != "Patterns" || g.Port(socket).Type != surface.Vec3 || node.A != (surface.Link{}) {
		return
	}
	input := surface.Node{ID: "position", Op: "input", Source: "localPosition"}
	if node.Op == "image" || node.Op == "brick" {
		input.ID, input.Source = "uv", "uv"
	}
	var err error
	if at := slices.IndexFunc(g.Recipe.Nodes, func(n surface.Node) bool { return n.Source == input.Source }); at >= 0 {
		input = g.Recipe.Nodes[at]
	} else {
		input.ID, err = g.Add(input, g.Vacancy(g.Layout.Cards[id].Sub(geom.Point{columnPitch, 0}), ShapeOf(input.Op).Size()))
	}
	if err == nil {
		g.setLink(socket, surface.Link{Node: input.ID})
	}
}
