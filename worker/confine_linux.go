package worker

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Confinement names what the kernel confines a worker with, or says why it cannot.
func Confinement() (means string, err error) { return confinement() }

var confinement = sync.OnceValues(func() (string, error) {
	if architecture() == 0 {
		return "", errors.New("there is no seccomp filter for " + runtime.GOARCH)
	}
	// A kernel that has filters gets as far as finding that this one is missing.
	if err := installFilter(nil); !errors.Is(err, unix.EFAULT) {
		return "", fmt.Errorf("the kernel offers no seccomp filters (%w)", err)
	}
	if hasLandlock() {
		return "seccomp and Landlock", nil
	}
	return "seccomp", nil
})

func confine() error {
	if err := closeInherited(); err != nil {
		return err
	}
	// Both calls copy this thread's restrictions, no_new_privs included, to all the others.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("no_new_privs: %w", err)
	}
	if hasLandlock() {
		if err := denyAllPaths(); err != nil {
			return fmt.Errorf("landlock: %w", err)
		}
	}
	program := systemCallFilter()
	if err := installFilter(&unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]}); err != nil {
		return fmt.Errorf("seccomp: %w", err)
	}
	return nil
}

// closeInherited closes what the parent's own parent or its native libraries left open. Those descriptors
// lack close-on-exec, or they would not be here, while Go sets it on its own.
func closeInherited() error {
	entries, err := os.ReadDir("/proc/self/fd")
	for _, entry := range entries {
		descriptor, _ := strconv.Atoi(entry.Name())
		if flags, err := unix.FcntlInt(uintptr(descriptor), unix.F_GETFD, 0); err == nil && descriptor > filesDescriptor && flags&unix.FD_CLOEXEC == 0 {
			_ = unix.Close(descriptor) // Linux releases it whatever the result.
		}
	}
	return err
}

func installFilter(program *unix.SockFprog) error {
	thread, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(program)))
	switch {
	case errno != 0:
		return errno
	case thread != 0:
		return fmt.Errorf("thread %d cannot take the filter", thread)
	}
	return nil
}

// landlockVersion is the first that can restrict all threads at once.
const landlockVersion = 8

func hasLandlock() bool {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	return errno == 0 && version >= landlockVersion
}

// denyAllPaths is a second barrier behind the filter: a ruleset that handles every access and grants none.
func denyAllPaths() error {
	handled := unix.LandlockRulesetAttr{
		Handled_access_fs:  unix.LANDLOCK_ACCESS_FS_IOCTL_DEV<<1 - 1,
		Handled_access_net: unix.LANDLOCK_ACCESS_NET_BIND_TCP | unix.LANDLOCK_ACCESS_NET_CONNECT_TCP,
		Scoped:             unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET | unix.LANDLOCK_SCOPE_SIGNAL,
	}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&handled)), unsafe.Sizeof(handled), 0)
	if errno != 0 {
		return errno
	}
	defer unix.Close(int(ruleset))
	if _, _, errno = unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, unix.LANDLOCK_RESTRICT_SELF_TSYNC, 0); errno != 0 {
		return errno
	}
	return nil
}
