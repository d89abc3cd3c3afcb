//go:build !linux

package worker

import (
	"errors"
	"os"
	"syscall"
)

// childAttributes puts the child in a group of its own. The system hangs up on an orphaned group that
// has a stopped member, and a running orphan sees its lifeline close.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}

func ownExecutable() (string, error) { return os.Executable() }

func anonymousFile() (*os.File, error) {
	file, err := os.CreateTemp("", "atelier-frames-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// Confinement names what the kernel confines a worker with, or says why it cannot.
func Confinement() (means string, err error) { return "", confine() }

func confine() error { return errors.New("workers are confined only on Linux") }

func activityOf(int) Activity { return Activity{} }
