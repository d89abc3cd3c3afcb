package nativelib

import (
	"fmt"

	"github.com/ebitengine/purego"
)

// Bind loads a shared library, and points each function variable at the symbol of its name.
func Bind(path string, functions map[string]any) error {
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return err
	}
	for name, function := range functions {
		address, err := purego.Dlsym(handle, name)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		purego.RegisterFunc(function, address)
	}
	return nil
}
