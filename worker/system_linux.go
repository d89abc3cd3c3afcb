package worker

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// childAttributes has the kernel kill an orphan, which a stopped process could not do for itself.
// A group of its own keeps the terminal's interrupt for the parent.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// ownExecutable returns a path to the running program, even after its file was replaced or removed.
func ownExecutable() (string, error) {
	const running = "/proc/self/exe"
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	named, namedErr := os.Stat(path)
	actual, actualErr := os.Stat(running)
	if actualErr == nil && (namedErr != nil || !os.SameFile(named, actual)) {
		return running, nil
	}
	return path, nil
}

// anonymousFile returns a file that lives in memory and has no name.
func anonymousFile() (*os.File, error) {
	descriptor, err := unix.MemfdCreate("atelier-frames", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(descriptor), "frames"), nil
}

// Positions in a stat file, counted from the field after the command's name.
const (
	stateField      = 0
	userTimeField   = 11
	systemTimeField = 12
	statTick        = 10 * time.Millisecond
)

func activityOf(pid int) Activity {
	var activity Activity
	if fields := statFields(fmt.Sprintf("/proc/%d/stat", pid)); fields != nil {
		for _, field := range fields[userTimeField : systemTimeField+1] {
			ticks, _ := strconv.Atoi(field)
			activity.CPU += time.Duration(ticks) * statTick
		}
	}
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", pid))
	for _, thread := range threads {
		if fields := statFields(thread); fields != nil && strings.ContainsAny(fields[stateField], "RD") {
			activity.Runnable = true
			break
		}
	}
	return activity
}

func statFields(path string) []string {
	stat, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= systemTimeField {
		return nil
	}
	return fields
}
