// Package locale is imported to keep Fyne from logging an error at start under a locale such as C.UTF-8.
// It imports so little that Go initialises it before Fyne's lang package.
package locale

import (
	"os"
	"strings"
)

func init() {
	for _, variable := range []string{"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"} {
		language, _, _ := strings.Cut(os.Getenv(variable), ".")
		if language == "C" || language == "POSIX" {
			_ = os.Setenv("LANGUAGE", "en") // At worst the message appears.
		}
		if language != "" {
			return
		}
	}
}
