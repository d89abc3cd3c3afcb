package world

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// AssetPath is a slash-separated path inside the world's folder.
type AssetPath string

// Clean returns the path with slashes for backslashes, and without needless steps such as "./".
func (p AssetPath) Clean() AssetPath {
	if p == "" {
		return ""
	}
	return AssetPath(path.Clean(strings.ReplaceAll(string(p), `\`, "/")))
}

// MarshalText writes the path.
func (p AssetPath) MarshalText() ([]byte, error) { return []byte(p), nil }

// UnmarshalText reads a path, and cleans it.
func (p *AssetPath) UnmarshalText(text []byte) error {
	*p = AssetPath(text).Clean()
	return nil
}

// fault says why the path cannot name an asset, or returns "".
func (p AssetPath) fault() string {
	const longest = 1024
	clean := string(p.Clean())
	// A first step that ends in a colon is a drive or a URL's scheme.
	first, _, _ := strings.Cut(clean, "/")
	switch {
	case len(clean) > longest:
		return fmt.Sprintf("the path is longer than the limit of %d bytes", longest)
	case !fs.ValidPath(clean) || clean == "." || strings.HasSuffix(first, ":") || strings.ContainsRune(clean, 0):
		return fmt.Sprintf("%q is not inside the world's folder: copy the file there, and give its path from the world's file", string(p))
	}
	return ""
}
