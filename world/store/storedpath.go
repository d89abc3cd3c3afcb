package store

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// storedPath is an absolute path in a JSON file. One that is not UTF-8, which JSON cannot hold, is quoted as in Go.
type storedPath string

func (p storedPath) MarshalText() ([]byte, error) {
	if utf8.ValidString(string(p)) {
		return []byte(p), nil
	}
	return strconv.AppendQuote(nil, string(p)), nil
}

func (p *storedPath) UnmarshalText(text []byte) (err error) {
	path := string(text)
	if strings.HasPrefix(path, `"`) {
		path, err = strconv.Unquote(path)
	}
	*p = storedPath(path)
	return err
}
