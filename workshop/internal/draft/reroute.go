package draft

import (
	"slices"
	"strconv"

	"github.com/atelier/atelier/workshop/internal/geom"
)

// The size of a reroute point.
const (
	RerouteWidth  = 30
	RerouteHeight = 14
)

// Reroute is a point that wires from one source are led through. It is view state, so it costs the recipe nothing.
// A wire passes its reroutes in the order of the layout's list.
type Reroute struct {
	ID string     `json:"id" required:"true"`
	At geom.Point `json:"at" range:"-100000,100000"`
	// Sockets is where those wires end. Layouts share it, so it is replaced and never changed.
	Sockets []Socket `json:"sockets" required:"true" limit:"1024"`
}

// Rect returns the area that the point covers.
func (r Reroute) Rect() geom.Rect {
	return geom.Rect{Min: r.At, Max: r.At.Add(geom.Point{RerouteWidth, RerouteHeight})}
}

// Entry returns where wires arrive.
func (r Reroute) Entry() geom.Point { return r.At.Add(geom.Point{0, RerouteHeight / 2}) }

// Exit returns where wires leave.
func (r Reroute) Exit() geom.Point { return r.Entry().Add(geom.Point{RerouteWidth, 0}) }

func (r Reroute) equal(other Reroute) bool {
	return r.ID == other.ID && r.At == other.At && slices.Equal(r.Sockets, other.Sockets)
}

// Reroute returns the reroute point with an ID, or nil.
func (l Layout) Reroute(id string) *Reroute {
	if at := l.rerouteIndex(id); at >= 0 {
		return &l.Reroutes[at]
	}
	return nil
}

func (l Layout) rerouteIndex(id string) int {
	return slices.IndexFunc(l.Reroutes, func(r Reroute) bool { return r.ID == id })
}

// Paths returns the reroute points of each wire that has any, from its source onwards.
func (l Layout) Paths() map[Socket][]Reroute {
	paths := map[Socket][]Reroute{}
	for _, r := range l.Reroutes {
		for _, socket := range r.Sockets {
			paths[socket] = append(paths[socket], r)
		}
	}
	return paths
}

// AddReroute puts a point on the wire into a socket, on the stretch that ends at the reroute next, or else on the
// last stretch. It returns the point's ID.
func (g *Graph) AddReroute(socket Socket, next string, centre geom.Point) string {
	added := Reroute{At: onCanvas(centre.Sub(geom.Point{RerouteWidth / 2, RerouteHeight / 2})), Sockets: []Socket{socket}}
	at := len(g.Layout.Reroutes)
	if index := g.Layout.rerouteIndex(next); index >= 0 {
		at, added.Sockets = index, g.Layout.Reroutes[index].Sockets
	}
	return g.insertReroute(at, added)
}

func (g *Graph) insertReroute(at int, r Reroute) string {
	for n := 1; r.ID == "" || g.Layout.Reroute(r.ID) != nil; n++ {
		r.ID = "~" + strconv.Itoa(n)
	}
	g.Layout.Reroutes = slices.Insert(g.Layout.Reroutes, at, r)
	return r.ID
}

// branch leads the wire into a socket through a reroute point that carries its source, and through those before it.
func (g *Graph) branch(id string, socket Socket) {
	last := g.Layout.rerouteIndex(id)
	if last < 0 {
		return
	}
	guide := g.Layout.Reroutes[last].Sockets[0]
	for i := range g.Layout.Reroutes {
		r := &g.Layout.Reroutes[i]
		onTheWay := i <= last && slices.Contains(r.Sockets, guide)
		r.Sockets = slices.DeleteFunc(slices.Clone(r.Sockets), func(s Socket) bool { return s == socket })
		if onTheWay {
			r.Sockets = append(r.Sockets, socket)
		}
	}
	g.Layout.dropIdleReroutes()
}

// mapSockets renames the sockets that reroutes lead to, and drops those for which rename returns false.
func (l *Layout) mapSockets(rename func(Socket) (Socket, bool)) {
	for i := range l.Reroutes {
		var kept []Socket
		for _, socket := range l.Reroutes[i].Sockets {
			if renamed, ok := rename(socket); ok {
				kept = append(kept, renamed)
			}
		}
		l.Reroutes[i].Sockets = kept
	}
	l.dropIdleReroutes()
}

func (l *Layout) dropIdleReroutes() {
	l.Reroutes = slices.DeleteFunc(l.Reroutes, func(r Reroute) bool { return len(r.Sockets) == 0 })
}

// straighten takes the wire into a socket off its reroutes.
func (g *Graph) straighten(socket Socket) {
	g.Layout.mapSockets(func(s Socket) (Socket, bool) { return s, s != socket })
}

// settleReroutes drops the sockets that have no wire, or a wire from another source than the rest of their point's.
func (g *Graph) settleReroutes() {
	stray := map[Socket]bool{}
	for _, r := range g.Layout.Reroutes {
		source := ""
		for _, socket := range r.Sockets {
			from := g.Link(socket).Wire()
			if source == "" {
				source = from
			}
			stray[socket] = stray[socket] || from == "" || from != source
		}
	}
	g.Layout.mapSockets(func(s Socket) (Socket, bool) { return s, !stray[s] })
}
