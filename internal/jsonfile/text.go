package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/atelier/atelier/internal/diag"
)

// Scan checks that data is JSON as people save it, without asking what it describes.
func Scan(file string, data []byte) (*Source, diag.Problems) {
	source := &Source{file: file}
	if len(data) > MaxBytes {
		return source, diag.Problems{{File: file, Message: tooLarge}}
	}
	text, err := toText(data)
	if err != nil {
		return source, diag.Problems{{File: file, Message: err.Error()}}
	}
	source.text = text
	c := cleaner{text: text, clean: bytes.Clone(text)}
	broken := c.run()
	if broken == nil {
		broken = checkSyntax(c.clean)
	}
	if broken != nil {
		return source, source.position([]fault{*broken})
	}
	source.clean, source.comments, source.readable = c.clean, c.comments, true
	return source, nil
}

func toText(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// cleaner turns comments and trailing commas into spaces, so that every offset keeps its meaning.
type cleaner struct {
	text, clean []byte
	comments    []span
}

type span struct{ start, end int }

func (c *cleaner) run() *fault {
	depth, comma, previous := 0, -1, byte(0)
	for at := 0; at < len(c.text); at++ {
		char := c.text[at]
		switch char {
		case ' ', '\n', '\r', '\t':
			continue
		case '/':
			end := c.blankComment(at)
			if end < 0 {
				return syntaxFault(at, "this comment is never closed", "")
			}
			if end > at {
				at = end - 1
				continue
			}
		case '"':
			at = endOfString(c.text, at) - 1
		case '{', '[':
			if depth++; depth > MaxDepth {
				return syntaxFault(at, fmt.Sprintf("nested deeper than the limit of %d levels", MaxDepth), "")
			}
		case '}', ']':
			if depth--; previous == ',' && comma >= 0 {
				c.clean[comma] = ' '
			}
		case ',':
			if comma = at; strings.IndexByte("[{,:", previous) >= 0 {
				comma = -1
			}
		}
		previous = char
	}
	return nil
}

// blankComment returns what endOfComment does.
func (c *cleaner) blankComment(start int) int {
	end := endOfComment(c.text, start)
	if end > start {
		c.comments = append(c.comments, span{start, end})
	}
	for at := start; at < end; at++ {
		c.clean[at] = ' '
	}
	return end
}

// endOfComment returns where the comment at start ends: start if there is none, −1 if it never does.
func endOfComment(text []byte, start int) int {
	switch rest := text[start:]; {
	case bytes.HasPrefix(rest, []byte("//")):
		if length := bytes.IndexAny(rest, "\r\n"); length >= 0 {
			return start + length
		}
		return len(text)
	case bytes.HasPrefix(rest, []byte("/*")):
		if inside := bytes.Index(rest[2:], []byte("*/")); inside >= 0 {
			return start + inside + len("/**/")
		}
		return -1
	}
	return start
}

func checkSyntax(clean []byte) *fault {
	reader := jsontext.NewDecoder(bytes.NewBuffer(clean), jsontext.AllowDuplicateNames(true))
	_, err := reader.ReadValue()
	switch {
	case errors.Is(err, io.EOF):
		return syntaxFault(0, "the file is empty", "")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return syntaxFault(len(bytes.TrimRight(clean, " \t\r\n")), "the file ends before its JSON does", "was it cut short?")
	case err != nil:
		offset := 0
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			offset, err = int(syntax.ByteOffset), syntax.Err
		}
		return syntaxFault(offset, "not valid JSON: "+err.Error(), syntaxRemedy(err.Error()))
	}
	if after := (cursor{text: clean, at: int(reader.InputOffset())}); after.peek() != 0 || after.at < len(clean) {
		return syntaxFault(after.at, "not valid JSON: more text follows the end of the document", "")
	}
	return nil
}

func syntaxRemedy(cause string) string {
	switch {
	case strings.Contains(cause, "UTF-8"), strings.Contains(cause, `\x00`):
		return "save the file as UTF-8"
	case strings.Contains(cause, "escape"):
		return `write a backslash as \\, or use /`
	case strings.Contains(cause, `'\''`), strings.ContainsAny(cause, "“”‘’"):
		return `names and text need straight double quotes`
	}
	return ""
}

func syntaxFault(offset int, message, suggestion string) *fault {
	return &fault{offset, diag.Problem{Message: message, Suggestion: suggestion}}
}
