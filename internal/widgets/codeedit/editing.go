package codeedit

import (
	"regexp"
	"strings"
)

const (
	openers     = "{[("
	closers     = "}])"
	lineComment = "//"
)

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

var firstIndent = regexp.MustCompile(`[{\[(]\n(\t| {2,8})\S`)

// indentUnit is one level of indentation, as the text has it.
func (b *Buffer) indentUnit() string {
	if match := firstIndent.FindStringSubmatch(b.text); match != nil {
		return match[1]
	}
	return "  "
}

// typeRune types a character. A closing bracket that begins a line lines up with its opener's line.
func (b *Buffer) typeRune(r rune) {
	from, to := b.selection()
	text, start := string(r), b.lineStart(from)
	if strings.ContainsRune(closers, r) && strings.TrimSpace(b.text[start:from]) == "" {
		if opener := b.openerBefore(from); opener >= 0 {
			from, text = start, indentOf(b.line(b.lineAt(opener)))+text
		}
	}
	b.typeOver(from, to, text)
}

// openerBefore returns the offset of the innermost bracket that is open at an offset, or -1.
func (b *Buffer) openerBefore(offset int) int {
	for depth := 0; offset > 0; {
		offset--
		switch b.text[offset] {
		case '}', ']', ')':
			depth++
		case '{', '[', '(':
			if depth--; depth < 0 {
				return offset
			}
		}
	}
	return -1
}

// breakLine starts a line at the same depth, or one deeper after an opening bracket.
func (b *Buffer) breakLine() {
	from, to := b.selection()
	start := b.lineStart(from)
	indent, before := indentOf(b.text[start:from]), strings.TrimRight(b.text[start:from], " \t")
	to += len(indentOf(b.text[to:]))
	text, after := "\n"+indent, ""
	if before != "" && strings.IndexByte(openers, before[len(before)-1]) >= 0 {
		if to < len(b.text) && strings.IndexByte(closers, b.text[to]) >= 0 {
			after = text
		}
		text += b.indentUnit()
	}
	b.replace(start+len(before), to, text+after)
	b.moveTo(b.cursor-len(after), false)
}

// erase deletes the selection, or else from the cursor to an offset.
func (b *Buffer) erase(upTo int) {
	from, to := b.selection()
	if from == to {
		from, to = min(from, upTo), max(to, upTo)
	}
	b.typeOver(from, to, "")
}

func (b *Buffer) backspace() {
	before := b.text[b.lineStart(b.cursor):b.cursor]
	if before != "" && before == indentOf(before) && strings.HasSuffix(before, b.indentUnit()) {
		b.erase(b.cursor - len(b.indentUnit()))
	} else {
		b.erase(b.previous(b.cursor))
	}
}

// home is the line's first word, or from there its very start.
func (b *Buffer) home() int {
	start := b.lineStart(b.cursor)
	if first := start + len(indentOf(b.text[start:])); first != b.cursor {
		return first
	}
	return start
}

// changeLines rewrites each selected line that is not blank.
func (b *Buffer) changeLines(rewrite func(line string) string) {
	from, to := b.selectedLines()
	hadSelection, fromEnd := b.anchor != b.cursor, to-b.cursor
	lines := strings.Split(b.text[from:to], "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = rewrite(line)
		}
	}
	if b.replace(from, to, strings.Join(lines, "\n")); hadSelection {
		b.choose(from, b.cursor)
	} else {
		b.moveTo(max(b.cursor-fromEnd, from), false)
	}
}

func (b *Buffer) indent() {
	if unit := b.indentUnit(); b.anchor == b.cursor {
		b.typeOver(b.cursor, b.cursor, unit)
	} else {
		b.changeLines(func(line string) string { return unit + line })
	}
}

func (b *Buffer) outdent() {
	unit := b.indentUnit()
	b.changeLines(func(line string) string {
		if strings.HasPrefix(line, "\t") {
			return line[1:]
		}
		return line[min(len(unit), len(indentOf(line))):]
	})
}

func (b *Buffer) toggleComment() {
	from, to := b.selectedLines()
	depth, commented := to-from, true
	for line := range strings.SplitSeq(b.text[from:to], "\n") {
		if code := strings.TrimSpace(line); code != "" {
			depth, commented = min(depth, len(indentOf(line))), commented && strings.HasPrefix(code, lineComment)
		}
	}
	b.changeLines(func(line string) string {
		switch indent := indentOf(line); {
		case strings.TrimSpace(line) == "":
			return line
		case commented:
			_, code, _ := strings.Cut(line, lineComment)
			return indent + strings.TrimPrefix(code, " ")
		}
		return line[:depth] + lineComment + " " + line[depth:]
	})
}

func (b *Buffer) duplicateLines() {
	from, to := b.selectedLines()
	anchor, cursor, copied := b.anchor, b.cursor, b.text[from:to]+"\n"
	b.replace(from, from, copied)
	b.choose(anchor+len(copied), cursor+len(copied))
}

// moveLines swaps the selected lines with the one above or below.
func (b *Buffer) moveLines(up bool) {
	from, to := b.selectedLines()
	anchor, cursor, block, shift := b.anchor, b.cursor, b.text[from:to], 0
	switch {
	case up && from > 0:
		above := b.lineStart(from - 1)
		shift = above - from
		b.replace(above, to, block+"\n"+b.text[above:from-1])
	case !up && to < len(b.text):
		below := b.lineEnd(to + 1)
		shift = below - to
		b.replace(from, below, b.text[to+1:below]+"\n"+block)
	}
	b.choose(min(anchor+shift, len(b.text)), min(cursor+shift, len(b.text)))
}

// clipped is what Copy and Cut take: the selection, or else the cursor's line.
func (b *Buffer) clipped() (from, to int) {
	if b.anchor != b.cursor {
		return b.selection()
	}
	return b.lineStart(b.cursor), b.next(b.lineEnd(b.cursor))
}
