package surface

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/world/surface/internal/ops"
)

// Node is one operation in a recipe. It sets only the ports and settings that its operation has.
type Node struct {
	ID string `json:"id" required:"true"`
	Op Op     `json:"op" required:"true"`

	// Group and Inputs belong to an instance of a group. Nodes may share Inputs, so change it with SetInput.
	Group  string          `json:"group" ref:"group"`
	Inputs map[string]Link `json:"inputs" limit:"256"`

	A      Link `json:"a"`
	B      Link `json:"b"`
	Factor Link `json:"factor"`
	X      Link `json:"x"`
	Y      Link `json:"y"`
	Z      Link `json:"z"`
	Low    Link `json:"low"`
	High   Link `json:"high"`
	ToLow  Link `json:"toLow"`
	ToHigh Link `json:"toHigh"`
	Gain   Link `json:"gain"`
	Jitter Link `json:"jitter"`
	Aspect Link `json:"aspect"`
	Mortar Link `json:"mortar"`

	Scale      Link `json:"scale"`
	Seed       Link `json:"seed"`
	Angle      Link `json:"angle"`
	Center     Link `json:"center"`
	Offset     Link `json:"offset"`
	Radius     Link `json:"radius"`
	Softness   Link `json:"softness"`
	Amount     Link `json:"amount"`
	Gamma      Link `json:"gamma"`
	Hue        Link `json:"hue"`
	Saturation Link `json:"saturation"`
	Brightness Link `json:"brightness"`

	Value      Value        `json:"value"`
	Min        *float64     `json:"min"`
	Max        *float64     `json:"max"`
	Source     Source       `json:"source"`
	Axis       Axis         `json:"axis"`
	Octaves    int          `json:"octaves" range:"1,6"`
	Feature    Feature      `json:"feature"`
	Space      Space        `json:"space"`
	Bond       Bond         `json:"bond"`
	Path       ImagePath    `json:"path" ref:"image"`
	Content    Content      `json:"content"`
	Projection Projection   `json:"projection"`
	Mode       Mode         `json:"mode"`
	Points     [][2]float64 `json:"points" limit:"256" filled:"true"`
	Stops      []Stop       `json:"stops" limit:"256" filled:"true"`
	// Help describes an input or an output of a group.
	Help string `json:"help" limit:"1024"`
}

// Stop is one linear colour of a ramp, at a position within 0–1.
type Stop struct {
	At    float64    `json:"at" required:"true"`
	Color [3]float64 `json:"color" required:"true"`
}

// CurveAt returns the height of a curve's node at x. It needs at least two points.
func CurveAt(points [][2]float64, x float64) float64 {
	return float64(ops.CurveAt(ops.CurveStops(points), float32(x)))
}

// Link is what feeds a port: a wire from another node or, in format 2, an inline value. An inline number
// fits a port of either type. The zero Link is unwired.
type Link struct {
	Node string
	// Output names one of the node's results. Empty, it means the first.
	Output string
	Value  Value
}

// ParseLink reads a wire as files spell it: "node", or "node.output".
func ParseLink(wire string) Link {
	if node, output, _ := strings.Cut(wire, "."); node != "" && output != "" {
		return Link{Node: node, Output: output}
	}
	return Link{Node: wire}
}

// Wire spells the link as ParseLink reads it. It is empty for one that is not a wire.
func (l Link) Wire() string {
	if l.Output == "" {
		return l.Node
	}
	return l.Node + "." + l.Output
}

func (l Link) empty() bool  { return l.Node == "" && l.Value.Type == Any }
func (l Link) inline() bool { return l.Node == "" && l.Value.Type != Any }

// MarshalJSON writes the node's ID or the value.
func (l Link) MarshalJSON() ([]byte, error) {
	if l.inline() {
		return l.Value.MarshalJSON()
	}
	return json.Marshal(l.Wire())
}

// UnmarshalJSON reads a node's ID or a value.
func (l *Link) UnmarshalJSON(data []byte) error {
	*l = Link{}
	var wire string
	if json.Unmarshal(data, &wire) == nil && wire != "" {
		*l = ParseLink(wire)
		return nil
	}
	if l.Value.UnmarshalJSON(data) == nil {
		return nil
	}
	return errors.New("expected a node's ID or, in format 2, a number or a list of three")
}

var portNames = [...]string{
	"a", "b", "factor", "x", "y", "z", "low", "high", "toLow", "toHigh", "gain", "jitter", "aspect", "mortar",
	"scale", "seed", "angle", "center", "offset", "radius", "softness", "amount", "gamma", "hue", "saturation", "brightness",
}

// links follows the order of portNames.
func (n *Node) links() [len(portNames)]*Link {
	return [...]*Link{
		&n.A, &n.B, &n.Factor, &n.X, &n.Y, &n.Z, &n.Low, &n.High, &n.ToLow, &n.ToHigh, &n.Gain, &n.Jitter, &n.Aspect, &n.Mortar,
		&n.Scale, &n.Seed, &n.Angle, &n.Center, &n.Offset, &n.Radius, &n.Softness, &n.Amount, &n.Gamma, &n.Hue, &n.Saturation, &n.Brightness,
	}
}

func (n *Node) link(port string) Link {
	if n.Op == GroupOp {
		return n.Inputs[port]
	}
	if i := slices.Index(portNames[:], port); i >= 0 {
		return *n.links()[i]
	}
	return Link{}
}

// Input returns what feeds the named port.
func (n Node) Input(port string) Link { return n.link(port) }

// SetInput changes what feeds the named port.
func (n *Node) SetInput(port string, link Link) {
	if n.Op == GroupOp {
		inputs := make(map[string]Link, len(n.Inputs)+1)
		maps.Copy(inputs, n.Inputs)
		if inputs[port] = link; link.empty() {
			delete(inputs, port)
		}
		if n.Inputs = inputs; len(inputs) == 0 {
			n.Inputs = nil
		}
	} else if i := slices.Index(portNames[:], port); i >= 0 {
		*n.links()[i] = link
	}
}

// Links yields each port that is not empty, whether or not the node's operation has it.
func (n *Node) Links() iter.Seq2[string, Link] {
	return func(yield func(string, Link) bool) {
		for i, link := range n.links() {
			if !link.empty() && !yield(portNames[i], *link) {
				return
			}
		}
		if len(n.Inputs) == 0 {
			return
		}
		for _, port := range slices.Sorted(maps.Keys(n.Inputs)) {
			if !yield(port, n.Inputs[port]) {
				return
			}
		}
	}
}

const octavesSetting = "octaves"

var choiceNames = [...]string{"source", "axis", "feature", "space", "bond", "content", "projection", "mode", octavesSetting}

// word returns the field of a choice that is stored as text.
func (n *Node) word(setting string) *string {
	words := [...]*string{
		(*string)(&n.Source), (*string)(&n.Axis), (*string)(&n.Feature), (*string)(&n.Space),
		(*string)(&n.Bond), (*string)(&n.Content), (*string)(&n.Projection), (*string)(&n.Mode),
	}
	if i := slices.Index(choiceNames[:len(words)], setting); i >= 0 {
		return words[i]
	}
	return new(string)
}

func (n *Node) given(setting string) string {
	if setting == octavesSetting && n.Octaves != 0 {
		return strconv.Itoa(n.Octaves)
	}
	return *n.word(setting)
}

// Choice returns the value of a choice setting, or its default when the node gives none.
func (n Node) Choice(setting string) string { return n.choice(setting) }

func (n *Node) choice(name string) string {
	if entry := ops.Find(string(n.Op)); entry != nil {
		for _, setting := range entry.Settings {
			if setting.Name == name {
				return cmp.Or(n.given(name), setting.Default)
			}
		}
	}
	return n.given(name)
}

// SetChoice changes a choice setting.
func (n *Node) SetChoice(setting, value string) {
	if setting == octavesSetting {
		n.Octaves, _ = strconv.Atoi(value) // What is not a number restores the default.
		return
	}
	*n.word(setting) = value
}

// NewNode returns a node with its operation's default values and settings, and no wires.
func NewNode(id string, op Op) Node {
	node := Node{ID: id, Op: op}
	operation, _ := Describe(op)
	for _, port := range operation.Ports {
		node.SetInput(port.Name, Link{Value: port.Default})
	}
	for _, setting := range operation.Settings {
		switch setting.Kind {
		case ValueSetting:
			node.Value = Number(0.5)
		case ChoiceSetting:
			if setting.Default == "" {
				node.SetChoice(setting.Name, setting.Choices[0])
			}
		case StopsSetting:
			node.Stops = []Stop{{At: 0}, {At: 1, Color: [3]float64{1, 1, 1}}}
		case PointsSetting:
			node.Points = [][2]float64{{0, 0}, {1, 1}}
		case RangeSetting:
			if op == opParameter {
				node.Min, node.Max = new(0.0), new(1.0)
			}
		case PathSetting:
		}
	}
	return node
}

func (n *Node) parameter() Parameter {
	parameter := Parameter{Name: n.ID, Default: n.Value, Max: 1}
	if n.Min != nil {
		parameter.Min = *n.Min
	}
	if n.Max != nil {
		parameter.Max = *n.Max
	}
	return parameter
}

const idRule = "use 1 to 48 of A–Z, a–z, 0–9, _ and -, starting with a letter or _"

var idPattern = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]{0,47}$`)

// ValidID reports whether a node or a recipe may have this ID.
func ValidID(id string) bool { return idPattern.MatchString(id) }
