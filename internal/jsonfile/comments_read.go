package jsonfile

import (
	"bytes"
	"slices"
)

// collector walks a valid file, and gives each comment to the member that it stands beside.
type collector struct {
	text, clean []byte
	// spans is the comments that have no member yet, in order.
	spans []span
}

func collect(data []byte, s shape) *note {
	text, err := toText(data)
	if err != nil || !bytes.Contains(text, []byte("//")) && !bytes.Contains(text, []byte("/*")) {
		return nil
	}
	source, _ := Scan("", data)
	return (&collector{text: source.text, clean: source.clean, spans: source.comments}).file(s)
}

func (c *collector) file(s shape) *note {
	if len(c.spans) == 0 {
		return nil
	}
	at := cursor{text: c.clean}
	at.peek()
	root := &note{beside: beside{Before: c.take(at.at)}}
	c.group(&at, root, s)
	root.After = c.take(len(c.clean))
	return root
}

// take removes the comments that begin before an offset.
func (c *collector) take(end int) (taken []comment) {
	for ; len(c.spans) > 0 && c.spans[0].start < end; c.spans = c.spans[1:] {
		text := bytes.ReplaceAll(c.text[c.spans[0].start:c.spans[0].end], []byte("\r\n"), []byte("\n"))
		taken = append(taken, bytes.TrimRight(text, " \t"))
	}
	return taken
}

// group fills n from the object or list at the cursor.
func (c *collector) group(at *cursor, n *note, s shape) {
	var children []*placed
	var notes []*note
	list, lineEnd := at.peek() == '[', &n.Opening
	for at.enter(); ; {
		gap := at.at
		more := at.more()
		*lineEnd = c.take(gap + endOfTrailing(c.clean[gap:at.at], len(notes) == 0, more))
		if !more {
			break
		}
		child := nextChild(at, list)
		start := cursor{text: c.clean, at: at.at - len(child.text)}
		own := &note{beside: beside{Before: c.take(start.at)}, Null: child.text[0] == 'n'}
		if len(c.spans) > 0 && c.spans[0].start < at.at {
			c.group(&start, own, s.child(child, len(notes)))
		}
		children, notes, lineEnd = append(children, child), append(notes, own), &own.After
	}
	n.Closing = c.take(at.at)
	n.adopt(children, notes, s)
}

// endOfTrailing returns how much of the gap between two members belongs to the line of the first.
func endOfTrailing(gap []byte, first, more bool) int {
	switch end := bytes.IndexAny(gap, "\r\n"); {
	case end >= 0:
		return end
	case first:
		return 0
	case more:
		return bytes.IndexByte(gap, ',')
	}
	return len(gap)
}

func (n *note) adopt(children []*placed, notes []*note, s shape) {
	if !slices.ContainsFunc(notes, func(each *note) bool { return each.orNil() != nil }) {
		return
	}
	n.Members = map[string]*note{}
	for i, child := range children {
		if own := notes[i].orNil(); !child.named {
			n.Items = append(n.Items, item{Text: s.item().canonical(child.text), Note: own})
		} else if own != nil {
			n.Members[child.name] = own
		}
	}
}
