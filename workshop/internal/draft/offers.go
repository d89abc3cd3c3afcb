package draft

import (
	"cmp"
	"maps"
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
	// Synonyms are other tools' words for it.
	Synonyms []string
	// Groups and Sheets come along with an instance of a group from outside the draft.
	Groups surface.Groups
	Sheets map[string]Sheet
	// Fetch, unless it is nil, gives the offer to use, once the files that it needs are in place.
	Fetch func(fetched func(Offer))
}

// Loose is a wire with one end in the hand: it comes From a node, or goes To a socket. The zero Loose is no wire.
type Loose = Wire

// InputCategory gathers the input nodes, which the language files under values.
const InputCategory = "Inputs"

// GroupCategory gathers the groups that the draft and its place have.
const GroupCategory = "Groups"

// Offers lists every node that can be added, and the draft's groups. Constants and inputs appear once for each form.
func (g *Graph) Offers() []Offer {
	var offers []Offer
	for _, operation := range surface.OperationsFor(g.Recipe.Kind) {
		offer := Offer{
			Title: operation.Title, Category: operation.Category, Help: operation.Help, Synonyms: operation.Synonyms,
			Node: surface.NewNode(operation.Name, surface.Op(operation.Name)),
		}
		switch offer.Node.Op {
		case surface.GroupInput, surface.GroupOutput:
			offer.Node.ID = strings.ToLower(strings.TrimPrefix(operation.Name, "group"))
			offers = append(offers, offer)
		case "constant":
			offers = append(offers,
				offer.holding("Number", "number", "A constant number.", surface.Number(0.5)),
				offer.holding("Colour", "tint", "A constant colour, picked in sRGB and stored as linear.", surface.Triple(0.6, 0.25, 0.1)),
				offer.holding("Vector", "vector", "A constant triple: a direction, an offset or a scale.", surface.Triple(1, 1, 1)))
		case "parameter":
			if g.Group() == "" {
				offers = append(offers, offer, offer.holding("Colour parameter", "paint", "A colour that each object may override.", surface.Triple(0.6, 0.25, 0.1)))
			}
		case "input":
			for _, source := range operation.Settings[0].Choices {
				offers = append(offers, offer.reading(source))
			}
		default:
			offers = append(offers, offer)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(g.groups)) {
		if offer := GroupOffer(GroupCategory, id, g.groups); g.checkNesting([]surface.Node{offer.Node}) == nil {
			offers = append(offers, offer)
		}
	}
	return offers
}

// GroupOffer returns the offer of an instance of one of some groups.
func GroupOffer(category, id string, groups surface.Groups) Offer {
	node := surface.Node{ID: id, Op: surface.GroupOp, Group: id}
	return Offer{
		Title: GroupTitle(id, groups[id]), Category: category, Help: groups[id].Help, Synonyms: []string{"group"},
		Node: node, Groups: groups.UsedBy([]surface.Node{node}),
	}
}

func (o Offer) holding(title, id, help string, value surface.Value) Offer {
	o.Title, o.Help, o.Node.ID, o.Node.Value = title, help, id, value
	return o
}

func (o Offer) reading(source string) Offer {
	o.Node.ID, o.Node.Source = source, surface.Source(source)
	o.Title, o.Category, o.Help = SourceTitle(source), InputCategory, o.Node.Source.Help()
	return o
}

// SourceTitle names an input node's source for people.
func SourceTitle(source string) string {
	switch source {
	case "uv":
		return "UV"
	case "uv2":
		return "Second UV"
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
	synonyms := strings.ReplaceAll(strings.ToLower(strings.Join(o.Synonyms, ", ")), "color", "colour")
	switch phrase := strings.Join(words, " "); {
	case title == phrase:
		return 0
	case strings.Contains(", "+synonyms+",", ", "+phrase+","):
		return 1
	}
	total := 1
	for _, word := range words {
		switch {
		case strings.HasPrefix(title, word):
			total++
		case strings.Contains(" "+title+" "+string(o.Node.Op), " "+word):
			total += 2
		case strings.Contains(title, word) || strings.Contains(" "+synonyms, " "+word):
			total += 3
		case strings.Contains(strings.ToLower(" "+o.Category+" "+o.Help), " "+word):
			total += 4
		default:
			return -1
		}
	}
	return total
}

// Attach adds a node at the end of a loose wire, or as near a point as it covers nothing when there is none, and
// returns its ID. A value that is wired to a port starts from that port's name and value.
func (g *Graph) Attach(offer Offer, at geom.Point, loose Loose) (string, error) {
	node := g.receive([]surface.Node{offer.Node}, offer.Groups, offer.Sheets)[0]
	shape := g.shapeOf(node)
	switch {
	case loose.To != Socket{}:
		at, node = at.Sub(shape.Result(0)), g.standingFor(node, loose.To)
	case loose.From == "":
		at = g.Vacancy(at, shape.Size())
	}
	id, err := g.Add(node, at)
	switch {
	case err != nil:
	case loose.From != "":
		if loose.To, err = g.FreeSocket(loose.From, id); err == nil {
			g.Move(geom.Point{}.Sub(shape.Input(loose.To.Port)), id)
			err = g.Connect(loose)
			g.offerSwatches(id)
		}
	case loose.To != (Socket{}):
		err = g.ConnectCard(id, loose.To)
	}
	return id, err
}

// standingFor gives a new parameter or input of a group the name, the value and the range of the port that it will feed.
func (g *Graph) standingFor(node surface.Node, socket Socket) surface.Node {
	if node.Op != surface.GroupInput && node.Op != "parameter" {
		return node
	}
	port, value, span := g.Port(socket), g.Value(socket), g.Span(socket)
	if len(port.Name) > 1 {
		node.ID, node.Help = port.Name, map[bool]string{true: port.Help}[node.Op == surface.GroupInput]
	}
	if node.Op == surface.GroupInput {
		node.Value = cmp.Or(value, Retyped(node.Value, port.Type))
	} else if value.Type == node.Value.Type {
		node.Value = value
		node.Min, node.Max = rangeAround(value, span.Usual)
	}
	return node
}

// Fitting returns those of some offers that a loose wire can be attached to.
func (g *Graph) Fitting(offers []Offer, loose Loose) []Offer {
	if loose == (Loose{}) {
		return offers
	}
	// Only the types matter, so a graph of one node stands in for what may be thousands.
	stand := &Graph{Recipe: &surface.Recipe{Nodes: []surface.Node{{ID: "stand", Op: "constant"}}}, library: g.library}
	if loose.From != "" {
		stand.Recipe.Nodes[0].Value, loose.From = Retyped(surface.Number(0), TypeOf(surface.Check(g.Recipe), loose.From)), "stand"
	} else {
		loose.To = Socket{Output, map[bool]string{true: "roughness", false: "color"}[g.Port(loose.To).Type == surface.Float]}
	}
	return slices.DeleteFunc(slices.Clone(offers), func(o Offer) bool {
		return !stand.Allows(func(trial *Graph) error {
			_, err := trial.Attach(o, geom.Point{}, loose)
			return err
		})
	})
}
