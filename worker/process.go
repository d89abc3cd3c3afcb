package worker

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"github.com/atelier/atelier/internal/buildinfo"
	"github.com/atelier/atelier/internal/mailbox"
)

// Spec says which worker to start.
type Spec struct {
	Kind Kind
	// Shared, when set, is handed to the child, which maps it with SharedMemory.
	Shared *os.File
	// Files is set for a worker that calls Confine, and then reads only what Share gives it.
	Files bool
}

// Handler receives what a worker does, in order, on one goroutine. Neither function may block.
type Handler[Report any] struct {
	Report func(Report)
	// Exit is called last, once the child has been reaped. Its error says how the child ended.
	Exit func(error)
}

// Process is the parent's handle on a worker.
type Process[Command any] struct {
	child  *exec.Cmd
	outbox *mailbox.Mailbox[Command]
	done   chan struct{}
	// folders holds an fs.FS for each folder that is shared.
	folders sync.Map
}

// Start spawns a worker. Commands may be sent at once; they wait until the child reads them.
func Start[Command, Report any](spec Spec, handler Handler[Report]) (*Process[Command], error) {
	path, err := ownExecutable()
	if err != nil {
		return nil, fmt.Errorf("starting the %s worker: %w", spec.Kind, err)
	}
	pipes, err := openPipes(spec.Files)
	if err != nil {
		return nil, fmt.Errorf("starting the %s worker: %w", spec.Kind, err)
	}
	output := new(tail)
	p := &Process[Command]{outbox: mailbox.New[Command](), done: make(chan struct{})}
	p.child = &exec.Cmd{
		Path:        path,
		Args:        []string{os.Args[0], Subcommand, string(spec.Kind)},
		Stdout:      output,
		Stderr:      output,
		ExtraFiles:  pipes.inherited(spec.Shared),
		SysProcAttr: childAttributes(),
		WaitDelay:   time.Second,
	}

	started := make(chan error)
	go func() {
		// Linux kills the child when the thread that forked it ends, so that thread is held until then.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := p.child.Start()
		pipes.closeChildEnds()
		if err != nil {
			pipes.closeParentEnds()
			started <- err
			return
		}
		started <- nil
		go p.write(pipes.commands.write)
		if pipes.files != nil {
			go serveFiles(pipes.files, &p.folders)
		}
		broken := read(pipes.reports.read, handler.Report)
		if broken != nil {
			p.Kill()
		}
		ending := p.child.Wait()
		pipes.closeParentEnds()
		handler.Exit(exitError(spec.Kind, broken, ending, output))
		close(p.done)
	}()
	if err := <-started; err != nil {
		return nil, fmt.Errorf("starting the %s worker: %w", spec.Kind, err)
	}
	return p, nil
}

// Send queues a command and never waits. The command must not change afterwards.
func (p *Process[Command]) Send(command Command) { p.outbox.Put(command) }

// Kill ends the child, even a stalled or stopped one. Done closes once it has been reaped.
func (p *Process[Command]) Kill() {
	_ = p.child.Process.Kill() // Fails only when the child has already gone.
}

// Done closes after Handler.Exit has returned.
func (p *Process[Command]) Done() <-chan struct{} { return p.done }

// PID returns the child's process ID.
func (p *Process[Command]) PID() int { return p.child.Process.Pid }

// Activity is what the system's scheduler knows of a worker. It is zero where the system does not say.
type Activity struct {
	// CPU is the processor time used so far.
	CPU time.Duration
	// Runnable means that a thread is running, or waiting for a processor or the disk.
	Runnable bool
}

// Activity tells a worker that is short of processor time from one that is spinning or stopped.
func (p *Process[Command]) Activity() Activity { return activityOf(p.PID()) }

func (p *Process[Command]) write(pipe io.Writer) {
	frames := gob.NewEncoder(pipe)
	for {
		select {
		case <-p.done:
			return
		case <-p.outbox.Ready():
		}
		for _, command := range p.outbox.Take() {
			if frames.Encode(&command) != nil {
				p.Kill()
				return
			}
		}
	}
}

// read delivers reports until the child hangs up, and returns an error if it broke the protocol first.
func read[Report any](pipe io.Reader, deliver func(Report)) error {
	frames := gob.NewDecoder(pipe)
	var hello greeting
	err := frames.Decode(&hello)
	if err == nil && hello.Version != buildinfo.Version() {
		return fmt.Errorf("it is version %s and this program is %s; restart Atelier", hello.Version, buildinfo.Version())
	}
	for err == nil {
		var report Report
		if err = frames.Decode(&report); err == nil {
			deliver(report)
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return fmt.Errorf("it sent an unreadable message: %w", err)
}

func exitError(kind Kind, broken, ending error, output *tail) error {
	if broken != nil {
		return fmt.Errorf("the %s worker was stopped: %w", kind, broken)
	}
	if ending == nil {
		return fmt.Errorf("the %s worker exited", kind)
	}
	if cause := output.cause(); cause != "" {
		return fmt.Errorf("the %s worker ended (%w): %s", kind, ending, cause)
	}
	return fmt.Errorf("the %s worker ended (%w)", kind, ending)
}

// Crashed reports whether the error that Handler.Exit was given tells of a child that failed by itself, and was
// not killed.
func Crashed(exit error) bool {
	ending, ok := errors.AsType[*exec.ExitError](exit)
	return ok && ending.ExitCode() > 0
}
