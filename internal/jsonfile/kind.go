package jsonfile

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/realpath"
)

// kinds gives the field that marks each authored format.
var kinds = []struct{ mark, article, name string }{
	{"places", "a", "world"}, {"nodes", "a", "recipe"}, {"ticks", "a", "drill"}, {"objects", "an", "arrangement"},
}

// otherKind says so if a file is of one format where another is wanted, which a list of its fields would not.
func otherKind(wanted *fields.Layout, keys []string) string {
	for _, own := range kinds {
		if !slices.Contains(wanted.Names(), own.mark) || slices.Contains(keys, own.mark) {
			continue
		}
		for _, other := range kinds {
			if slices.Contains(keys, other.mark) && !slices.Contains(wanted.Names(), other.mark) {
				return fmt.Sprintf("this looks like %s %s, not %s %s: it has %q, and %q is missing",
					other.article, other.name, own.article, own.name, other.mark, own.mark)
			}
		}
	}
	return ""
}

// KindOfName returns the authored format that a name such as yard.world.json stands for, or "".
func KindOfName(path string) string {
	for _, kind := range kinds {
		if strings.HasSuffix(strings.ToLower(path), "."+kind.name+".json") {
			return kind.name
		}
	}
	return ""
}

// KindOfFile returns the authored format that a regular file has or was meant to have, or "". The file
// need not be valid, nor even JSON: one with a typing mistake is still someone's work.
func KindOfFile(path string) string {
	return cmp.Or(kindOfContent(path), KindOfName(realpath.Of(path)), KindOfName(path))
}

func kindOfContent(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	// The start of a file that is too large tells its kind as well.
	data, _ := bounded.ReadAll(file, MaxBytes)
	text, _ := toText(data)
	keys := outermostKeys(text)
	for _, kind := range kinds {
		if keys[formatKey] && keys[kind.mark] {
			return kind.name
		}
	}
	return ""
}

// outermostKeys finds the texts directly inside the outermost object that a colon follows, whatever the syntax around them.
func outermostKeys(text []byte) map[string]bool {
	c := cleaner{text: text, clean: bytes.Clone(text)}
	c.run()
	keys, at, depth := map[string]bool{}, cursor{text: c.clean}, 0
	for char := at.peek(); char != 0 && (depth > 0 || char == '{'); char = at.peek() {
		start := at.at
		at.at++
		switch char {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			at.at = endOfString(at.text, start)
			if name := at.text[start:at.at]; depth == 1 && at.peek() == ':' {
				keys[strings.Trim(string(name), `"`)] = true
			}
		}
	}
	return keys
}
