package jsonfile

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
)

// cursor walks JSON that is already known to be valid, and so has no errors of its own.
type cursor struct {
	text []byte
	at   int
}

// peek moves to the next token and returns its first byte, or 0 at the end.
func (c *cursor) peek() byte {
	for ; c.at < len(c.text); c.at++ {
		switch char := c.text[c.at]; char {
		case ' ', '\n', '\r', '\t':
		default:
			return char
		}
	}
	return 0
}

// enter steps into the object or list at the cursor.
func (c *cursor) enter() { c.peek(); c.at++ }

// more moves to the next member or item, or steps out of the object or list when there is none.
func (c *cursor) more() bool {
	switch c.peek() {
	case ',':
		c.at++
		c.peek()
	case '}', ']':
		c.at++
		return false
	}
	return true
}

// key reads a member's name and moves to its value.
func (c *cursor) key() []byte {
	name := unquote(c.skip())
	c.enter()
	c.peek()
	return name
}

// skip passes over one value and returns its text.
func (c *cursor) skip() []byte {
	first := c.peek()
	start := c.at
	switch first {
	case '"':
		c.at = endOfString(c.text, start)
	case '{', '[':
		c.at = endOfGroup(c.text, start, len(c.text))
	default:
		for c.at < len(c.text) && c.text[c.at] > ' ' && c.text[c.at] != ',' && c.text[c.at] != '}' && c.text[c.at] != ']' {
			c.at++
		}
	}
	return c.text[start:c.at]
}

func endOfString(text []byte, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return len(text)
}

// endOfGroup returns the offset after the object or list at start, or −1 if it runs past limit.
func endOfGroup(text []byte, start, limit int) int {
	depth := 0
	for at := start; at < limit; at++ {
		switch text[at] {
		case '"':
			at = endOfString(text, at) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return -1
}

func unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, quoted) // The syntax check has passed it.
	return text
}
