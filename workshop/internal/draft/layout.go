package draft

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

// The measures of frames and notes.
const (
	FrameTitleHeight = 26
	LongestNote      = 2000
	frameMargin      = 22
	smallestNoteSide = 48
	// farthest keeps positions where float32 screen coordinates are still exact.
	farthest = 100000
)

// Layout is view state: it is remembered beside a world, never in it.
type Layout struct {
	Cards    map[string]geom.Point `json:"cards" range:"-100000,100000" limit:"8192"`
	Notes    []Note                `json:"notes" limit:"256"`
	Reroutes []Reroute             `json:"reroutes" limit:"4096"`
}

// Note is text on the canvas. As a frame it lies behind cards, and carries them when it moves.
type Note struct {
	ID    string     `json:"id" required:"true"`
	Frame bool       `json:"frame"`
	Text  string     `json:"text" limit:"2000"`
	At    geom.Point `json:"at" range:"-100000,100000"`
	Size  geom.Point `json:"size" range:"1,200000" required:"true"`
}

// Rect returns the area that the note covers.
func (n Note) Rect() geom.Rect { return geom.Rect{Min: n.At, Max: n.At.Add(n.Size)} }

func (l Layout) clone() Layout {
	cards := make(map[string]geom.Point, len(l.Cards))
	maps.Copy(cards, l.Cards)
	return Layout{Cards: cards, Notes: slices.Clone(l.Notes), Reroutes: slices.Clone(l.Reroutes)}
}

func (l Layout) equal(other Layout) bool {
	return maps.Equal(l.Cards, other.Cards) && slices.Equal(l.Notes, other.Notes) && slices.EqualFunc(l.Reroutes, other.Reroutes, Reroute.equal)
}

// Note returns the note or frame with an ID, or nil.
func (l Layout) Note(id string) *Note {
	if at := slices.IndexFunc(l.Notes, func(n Note) bool { return n.ID == id }); at >= 0 {
		return &l.Notes[at]
	}
	return nil
}

// Cards lists every card: the nodes, then the output unless this is a group.
func (g *Graph) Cards() []string {
	ids := make([]string, 0, len(g.Recipe.Nodes)+1)
	for _, node := range g.Recipe.Nodes {
		ids = append(ids, node.ID)
	}
	if g.hasOutputCard() {
		ids = append(ids, Output)
	}
	return ids
}

func (g *Graph) hasOutputCard() bool { return g.Recipe.Kind != surface.GroupKind }

// Items lists every card, frame, note and reroute point.
func (g *Graph) Items() []string {
	ids := g.Cards()
	for _, note := range g.Layout.Notes {
		ids = append(ids, note.ID)
	}
	for _, r := range g.Layout.Reroutes {
		ids = append(ids, r.ID)
	}
	return ids
}

// Rect returns the area of an item.
func (g *Graph) Rect(id string) geom.Rect {
	if note := g.Layout.Note(id); note != nil {
		return note.Rect()
	}
	if r := g.Layout.Reroute(id); r != nil {
		return r.Rect()
	}
	at := g.Layout.Cards[id]
	return geom.Rect{Min: at, Max: at.Add(g.Shape(id).Size())}
}

// Bounds returns the area around some items.
func (g *Graph) Bounds(ids []string) geom.Rect {
	if len(ids) == 0 {
		return geom.Rect{}
	}
	bounds := g.Rect(ids[0])
	for _, id := range ids[1:] {
		bounds = bounds.Union(g.Rect(id))
	}
	return bounds
}

// Within lists the items that lie wholly inside an area.
func (g *Graph) Within(area geom.Rect) []string {
	return slices.DeleteFunc(g.Items(), func(id string) bool { return area.Union(g.Rect(id)) != area })
}

// Move shifts items, and whatever lies inside the frames among them.
func (g *Graph) Move(offset geom.Point, ids ...string) {
	moving := slices.Clone(ids)
	for _, id := range ids {
		if note := g.Layout.Note(id); note != nil && note.Frame {
			moving = append(moving, g.Within(note.Rect())...)
		}
	}
	slices.Sort(moving)
	for _, id := range slices.Compact(moving) {
		if note := g.Layout.Note(id); note != nil {
			note.At = onCanvas(note.At.Add(offset))
		} else if r := g.Layout.Reroute(id); r != nil {
			r.At = onCanvas(r.At.Add(offset))
		} else if at, ok := g.Layout.Cards[id]; ok {
			g.Layout.Cards[id] = onCanvas(at.Add(offset))
		}
	}
}

func onCanvas(p geom.Point) geom.Point {
	return geom.Point{min(max(p[0], -farthest), farthest), min(max(p[1], -farthest), farthest)}.Rounded()
}

// AddNote puts a note on the canvas and returns its ID.
func (g *Graph) AddNote(at geom.Point) string {
	return g.addNote(Note{Text: "Note", At: onCanvas(at), Size: geom.Point{180, 90}})
}

// AddFrame draws a frame around some items, or an empty one at a point, and returns its ID.
func (g *Graph) AddFrame(at geom.Point, around ...string) string {
	frame := Note{Frame: true, Text: "Frame", At: onCanvas(at), Size: geom.Point{400, 260}}
	if len(around) > 0 {
		frame.enclose(g.Bounds(around))
	}
	return g.addNote(frame)
}

func (n *Note) enclose(content geom.Rect) {
	area := content.Grown(frameMargin)
	area.Min[1] -= FrameTitleHeight - frameMargin/2
	n.At, n.Size = area.Min, area.Size()
}

func (g *Graph) addNote(note Note) string {
	for n := 1; note.ID == "" || g.Layout.Note(note.ID) != nil; n++ {
		note.ID = "#" + strconv.Itoa(n)
	}
	g.Layout.Notes = append(g.Layout.Notes, note)
	return note.ID
}

// SetText changes what a note or a frame's title says. It refuses more than LongestNote characters.
func (g *Graph) SetText(id, text string) error {
	if length := utf8.RuneCountInString(text); length > LongestNote {
		return fmt.Errorf("that is %d characters, and a note holds up to %d", length, LongestNote)
	}
	if note := g.Layout.Note(id); note != nil {
		note.Text = text
	}
	return nil
}

// Stretch moves the bottom right corner of a note or frame.
func (g *Graph) Stretch(id string, offset geom.Point) {
	if note := g.Layout.Note(id); note != nil {
		size := onCanvas(note.Size.Add(offset))
		note.Size = geom.Point{max(size[0], 2*smallestNoteSide), max(size[1], smallestNoteSide)}
	}
}
