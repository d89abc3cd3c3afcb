package nativelib

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/prereq"
)

// CheckPlatform returns a *prereq.Error if there is no build of the library for this system.
func (l Library) CheckPlatform() error {
	if here := runtime.GOOS + "/" + runtime.GOARCH; l.platform != "" && l.platform != here {
		return &prereq.Error{
			What:   fmt.Sprintf("%s is available for %s only, and this is %s", l, l.platform, here),
			Remedy: "Play on such a machine. Worlds can still be edited and saved on this one.",
		}
	}
	return nil
}

// CheckMachine returns a *prereq.Error if the library's code would not run here.
func (l Library) CheckMachine() error {
	if err := l.CheckPlatform(); err != nil {
		return err
	}
	lacking := slices.DeleteFunc(slices.Clone(l.extensions), hasExtension)
	if len(lacking) == 0 {
		return nil
	}
	return &prereq.Error{
		What: fmt.Sprintf("%s needs a processor with %s, which this one lacks", l, strings.Join(lacking, ", ")),
		Remedy: "Play on a newer processor, or in a virtual machine choose the host's processor type. " +
			"Worlds can still be edited and saved on this one.",
	}
}
