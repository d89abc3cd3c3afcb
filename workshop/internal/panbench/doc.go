// Package panbench measures the workshop in a real window. It holds only benchmarks, which need a display.
package panbench
