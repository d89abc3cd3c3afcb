// Package codeedit is a widget for editing source code. It knows no language: colours, problems and completions
// are handed to it. It draws only the lines in view.
package codeedit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
)

// Buffer is one text with its selection, its undo history and how far it is scrolled. Offsets count bytes,
// and lines count from 0.
type Buffer struct {
	text   string
	starts []int
	// The selection runs from anchor to cursor, in either direction.
	anchor, cursor int
	undo, redo     []change
	// typing lets the next change join the last undo step.
	typing bool
	scroll fyne.Position
}

// change is one undo step, with the selection before it.
type change struct {
	at                int
	removed, inserted string
	anchor, cursor    int
}

// NewBuffer returns a buffer with the cursor at its start.
func NewBuffer(text string) *Buffer {
	b := &Buffer{}
	b.splice(0, 0, text)
	return b
}

// Text returns the whole text.
func (b *Buffer) Text() string { return b.text }

// Cursor returns the cursor's offset.
func (b *Buffer) Cursor() int { return b.cursor }

// Position returns the cursor's line and column, counted from 1 and in characters.
func (b *Buffer) Position() (line, column int) {
	return b.lineAt(b.cursor) + 1, utf8.RuneCountInString(b.text[b.lineStart(b.cursor):b.cursor]) + 1
}

// Offset is the reverse of Position. A place outside the text gives the nearest within it.
func (b *Buffer) Offset(line, column int) int {
	line = min(max(line-1, 0), len(b.starts)-1)
	for offset := range b.line(line) {
		if column--; column <= 0 {
			return b.starts[line] + offset
		}
	}
	return b.lineEnd(b.starts[line])
}

// SetText replaces the text as one undo step. The cursor keeps its line and column.
func (b *Buffer) SetText(text string) {
	if text != b.text {
		line, column := b.Position()
		b.replace(0, len(b.text), text)
		b.moveTo(b.Offset(line, column), false)
	}
}

func (b *Buffer) lineAt(offset int) int {
	line, exact := slices.BinarySearch(b.starts, offset)
	if exact {
		return line
	}
	return line - 1
}

func (b *Buffer) lineStart(offset int) int { return b.starts[b.lineAt(offset)] }

func (b *Buffer) lineEnd(offset int) int {
	if next := b.lineAt(offset) + 1; next < len(b.starts) {
		return b.starts[next] - 1
	}
	return len(b.text)
}

func (b *Buffer) line(index int) string { return b.text[b.starts[index]:b.lineEnd(b.starts[index])] }

func (b *Buffer) selection() (from, to int) { return min(b.anchor, b.cursor), max(b.anchor, b.cursor) }

func (b *Buffer) selected() string {
	from, to := b.selection()
	return b.text[from:to]
}

// selectedLines returns the whole lines that the selection touches, without the last line break.
func (b *Buffer) selectedLines() (from, to int) {
	from, to = b.selection()
	if to > from && to == b.lineStart(to) {
		to--
	}
	return b.lineStart(from), b.lineEnd(to)
}

func (b *Buffer) moveTo(offset int, extend bool) {
	if b.cursor, b.typing = offset, false; !extend {
		b.anchor = offset
	}
}

func (b *Buffer) choose(anchor, cursor int) { b.anchor, b.cursor, b.typing = anchor, cursor, false }

func (b *Buffer) splice(from, to int, text string) {
	b.text, b.starts = b.text[:from]+text+b.text[to:], append(b.starts[:0], 0)
	for at := 0; ; {
		next := strings.IndexByte(b.text[at:], '\n')
		if next < 0 {
			return
		}
		at += next + 1
		b.starts = append(b.starts, at)
	}
}

// replace makes one undo step, and leaves the cursor after the new text.
func (b *Buffer) replace(from, to int, text string) {
	if b.text[from:to] != text {
		// The clones keep a step from holding on to a whole earlier text.
		b.undo, b.redo = append(b.undo, change{from, strings.Clone(b.text[from:to]), strings.Clone(text), b.anchor, b.cursor}), nil
		b.splice(from, to, text)
	}
	b.moveTo(from+len(text), false)
}

// typeOver is replace for one keystroke. A word's keystrokes, or a run of deletions, are one undo step.
func (b *Buffer) typeOver(from, to int, text string) {
	steps, typing := len(b.undo), b.typing
	b.replace(from, to, text)
	if b.typing = len(b.undo) > steps; !b.typing || !typing {
		return
	}
	last, next := &b.undo[steps-1], b.undo[steps]
	startsWord := text != " " && strings.HasSuffix(last.inserted, " ")
	switch {
	case next.removed == "" && last.inserted != "" && !startsWord:
		last.inserted += text
	case text == "" && last.inserted == "" && to == last.at:
		last.at, last.removed = from, next.removed+last.removed
	case text == "" && last.inserted == "" && from == last.at:
		last.removed += next.removed
	default:
		return
	}
	b.undo = b.undo[:steps]
}

func (b *Buffer) stepBack() {
	if last := len(b.undo) - 1; last >= 0 {
		step := b.undo[last]
		b.undo, b.redo = b.undo[:last], append(b.redo, step)
		b.splice(step.at, step.at+len(step.inserted), step.removed)
		b.choose(step.anchor, step.cursor)
	}
}

func (b *Buffer) stepForward() {
	if last := len(b.redo) - 1; last >= 0 {
		step := b.redo[last]
		b.redo, b.undo = b.redo[:last], append(b.undo, step)
		b.splice(step.at, step.at+len(step.removed), step.inserted)
		b.moveTo(step.at+len(step.inserted), false)
	}
}

func (b *Buffer) previous(offset int) int {
	_, size := utf8.DecodeLastRuneInString(b.text[:offset])
	return offset - size
}

func (b *Buffer) next(offset int) int {
	_, size := utf8.DecodeRuneInString(b.text[offset:])
	return offset + size
}

func inWord(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isSymbol(r rune) bool { return !inWord(r) && !unicode.IsSpace(r) }

func (b *Buffer) previousWord(offset int) int {
	rest := strings.TrimRightFunc(b.text[:offset], unicode.IsSpace)
	return min(len(strings.TrimRightFunc(rest, inWord)), len(strings.TrimRightFunc(rest, isSymbol)))
}

func (b *Buffer) nextWord(offset int) int {
	rest := strings.TrimLeftFunc(b.text[offset:], unicode.IsSpace)
	return len(b.text) - min(len(strings.TrimLeftFunc(rest, inWord)), len(strings.TrimLeftFunc(rest, isSymbol)))
}

func (b *Buffer) wordAround(offset int) (from, to int) {
	return len(strings.TrimRightFunc(b.text[:offset], inWord)), len(b.text) - len(strings.TrimLeftFunc(b.text[offset:], inWord))
}
