//go:build !amd64

package nativelib

func hasExtension(string) bool { return false }
