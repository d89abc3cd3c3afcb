package worker

import (
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// allowedCalls is what Go, the C library and threads need, and reading and writing descriptors that are open.
// None takes a path or reaches another process.
var allowedCalls = []uint32{
	unix.SYS_READ, unix.SYS_PREAD64, unix.SYS_WRITE, unix.SYS_WRITEV, unix.SYS_RECVMSG, unix.SYS_FSTAT, unix.SYS_LSEEK, unix.SYS_GETDENTS64, unix.SYS_CLOSE,
	unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT, unix.SYS_FUTEX, unix.SYS_NANOSLEEP, unix.SYS_CLOCK_NANOSLEEP, unix.SYS_RESTART_SYSCALL,
	unix.SYS_MMAP, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE, unix.SYS_BRK,
	unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_SIGALTSTACK,
	unix.SYS_SCHED_YIELD, unix.SYS_SCHED_GETAFFINITY, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ, unix.SYS_GETPID, unix.SYS_GETTID,
	unix.SYS_CLOCK_GETTIME, unix.SYS_GETTIMEOFDAY, unix.SYS_GETRANDOM, unix.SYS_EXIT, unix.SYS_EXIT_GROUP,
}

// Offsets in the kernel's seccomp_data. An argument's is that of its low half, which is all that these calls use.
const (
	numberOffset       = 0
	architectureOffset = 4
	argumentOffset     = 16
)

// architecture is the kernel's name for this one, or 0 if the filter is not written for it.
func architecture() uint32 {
	return map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
}

func load(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

// jump skips one count of instructions or the other, by comparing what was last loaded.
func jump(comparison uint16, value uint32, ifTrue, ifFalse uint8) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_JMP | comparison | unix.BPF_K, K: value, Jt: ifTrue, Jf: ifFalse}
}

func verdict(action uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
}

// systemCallFilter fails every call that it does not list with EPERM.
func systemCallFilter() []unix.SockFilter {
	allow, refuse := verdict(unix.SECCOMP_RET_ALLOW), verdict(unix.SECCOMP_RET_ERRNO|uint32(unix.EPERM))
	program := []unix.SockFilter{load(architectureOffset), jump(unix.BPF_JEQ, architecture(), 1, 0), refuse, load(numberOffset)}
	for _, call := range allowedCalls {
		program = append(program, jump(unix.BPF_JEQ, call, 0, 1), allow)
	}
	allowIf := func(call, argument uint32, comparison uint16, values ...uint32) {
		program = append(program, jump(unix.BPF_JEQ, call, 0, uint8(2+2*len(values))), load(argumentOffset+8*argument))
		for _, value := range values {
			program = append(program, jump(comparison, value, 0, 1), allow)
		}
		program = append(program, refuse)
	}
	self := uint32(os.Getpid())
	allowIf(unix.SYS_CLONE, 0, unix.BPF_JSET, unix.CLONE_THREAD)
	allowIf(unix.SYS_TGKILL, 0, unix.BPF_JEQ, self)
	allowIf(unix.SYS_KILL, 0, unix.BPF_JEQ, self)
	// F_SETOWN would have a descriptor signal another process.
	allowIf(unix.SYS_FCNTL, 1, unix.BPF_JEQ, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL)
	// A filter cannot see clone3's flags. On ENOSYS the C library falls back to clone.
	return append(program, jump(unix.BPF_JEQ, unix.SYS_CLONE3, 0, 1), verdict(unix.SECCOMP_RET_ERRNO|uint32(unix.ENOSYS)), refuse)
}
