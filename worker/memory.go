package worker

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// Memory is bytes that a parent and its workers both see. Pages cost nothing until they are written.
type Memory struct {
	Bytes []byte
	File  *os.File
}

// NewMemory makes shared memory in the parent. Give its File as Spec.Shared.
func NewMemory(size int) (*Memory, error) {
	file, err := anonymousFile()
	if err != nil {
		return nil, fmt.Errorf("making shared memory: %w", err)
	}
	if err := file.Truncate(int64(size)); err != nil {
		return nil, errors.Join(fmt.Errorf("sizing shared memory: %w", err), file.Close())
	}
	return mapMemory(file, size)
}

// SharedMemory maps, in the child, the memory that the parent gave as Spec.Shared.
func SharedMemory(size int) (*Memory, error) {
	return mapMemory(os.NewFile(sharedDescriptor, "shared"), size)
}

func mapMemory(file *os.File, size int) (*Memory, error) {
	bytes, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("mapping shared memory: %w", err), file.Close())
	}
	return &Memory{Bytes: bytes, File: file}, nil
}

// Close unmaps the memory. Nothing may touch Bytes afterwards.
func (m *Memory) Close() error {
	return errors.Join(unix.Munmap(m.Bytes), m.File.Close())
}
