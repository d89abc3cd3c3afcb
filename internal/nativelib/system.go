package nativelib

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/prereq"
)

// copyFromSystem takes the library that the compiler would link, so that its shim keeps working after the system's changes.
func (l Library) copyFromSystem(ctx context.Context) error {
	printed, err := exec.CommandContext(ctx, compiler(), "-print-file-name="+l.file).Output()
	if err != nil {
		return err
	}
	// The compiler repeats a name that it cannot find.
	path := strings.TrimSpace(string(printed))
	if !filepath.IsAbs(path) {
		return &prereq.Error{
			What:   fmt.Sprintf("%s is taken from the system, which has no %s", l, l.file),
			Remedy: fmt.Sprintf(`Install it and try again. On Debian or Ubuntu, run "sudo apt install %s".`, l.systemPackage),
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return atomicfile.WriteAll(l.prefix(), []atomicfile.File{{Name: "lib/" + l.file, Data: data}})
}
