package jsonfile

// inlineBytes is the longest that an object or list may be, without its spaces, and stay on one line.
const inlineBytes = 88

// Indent lays out compact JSON. What is small stays on one line, except that the outermost value always
// opens up, and each object in a list has a line of its own so that changing one changes no other.
func Indent(compact []byte) []byte {
	p := printer{cursor: cursor{text: compact}, out: make([]byte, 0, len(compact)*2)}
	p.value(0)
	return append(p.out, '\n')
}

type printer struct {
	cursor
	out []byte
}

func (p *printer) value(depth int) {
	opening := p.peek()
	if opening != '{' && opening != '[' {
		p.out = append(p.out, p.skip()...)
		return
	}
	if end := p.inlineEnd(depth); end >= 0 {
		p.inline(end)
		return
	}
	p.out = append(p.out, opening)
	for p.enter(); p.more(); {
		p.out = appendLine(p.out, depth+1)
		if opening == '{' {
			p.out = append(append(p.out, p.skip()...), ": "...)
			p.at++
		}
		p.value(depth + 1)
		if p.peek() == ',' {
			p.out = append(p.out, ',')
		}
	}
	p.out = appendLine(p.out, depth)
	p.out = append(p.out, p.text[p.at-1])
}

// inlineEnd returns the end of the object or list at the cursor if it belongs on one line, and −1 if not.
func (p *printer) inlineEnd(depth int) int {
	first := p.text[p.at+1]
	switch {
	case first == '}' || first == ']':
		return p.at + 2
	case depth == 0, p.text[p.at] == '[' && first == '{':
		return -1
	}
	return endOfGroup(p.text, p.at, min(p.at+inlineBytes, len(p.text)))
}

func (p *printer) inline(end int) {
	for p.at < end {
		switch char := p.text[p.at]; char {
		case '"':
			p.out = append(p.out, p.skip()...)
		case ',', ':':
			p.out, p.at = append(p.out, char, ' '), p.at+1
		default:
			p.out, p.at = append(p.out, char), p.at+1
		}
	}
}

func appendLine(out []byte, depth int) []byte {
	out = append(out, '\n')
	for range depth {
		out = append(out, "  "...)
	}
	return out
}
