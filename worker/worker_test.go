package worker

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

const (
	echoKind Kind = "echo"
	// parentRole makes the test binary a parent that starts one worker, sends it a command and waits to be killed.
	parentRole = "parent"
	sharedSize = 4096
)

// mains is the workers that the test binary can be.
var mains = map[Kind]func(*Link[string, string]) error{echoKind: echo}

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == Subcommand {
		if err := Serve(mains[Kind(os.Args[2])]); err != nil {
			fmt.Fprintln(os.Stderr, "atelier:", err)
			os.Exit(1)
		}
		return
	}
	if len(os.Args) == 3 && os.Args[1] == parentRole {
		beParent(os.Args[2])
	}
	goleak.VerifyTestMain(m)
}

// echo repeats each command, then carries it out if it is one that it knows.
func echo(link *Link[string, string]) error {
	for {
		command, err := link.Receive()
		if err != nil {
			return err
		}
		if err := link.Send(command); err != nil {
			return err
		}
		switch command {
		case "stall":
			Stall()
		case "crash":
			Crash()
		case "chatter":
			fmt.Print(strings.Repeat("a driver's remark\n", 100_000))
		case "garble":
			_, _ = os.NewFile(reportDescriptor, "").WriteString("\x03not gob at all")
		case "share":
			memory, err := SharedMemory(sharedSize)
			if err != nil {
				return err
			}
			copy(memory.Bytes, "pixels")
		}
	}
}

// beParent lends the worker its own output, so that whoever reads that sees it end only when both are gone.
func beParent(command string) {
	e, err := startEcho(os.Stdout)
	if err != nil {
		panic(err)
	}
	if e.ask(command); command == "freeze" {
		e.Freeze()
	}
	fmt.Println("ready")
	<-e.Done()
}

type echoer struct {
	*Process[string]
	reports chan string
	ending  error
}

func startEcho(shared *os.File) (*echoer, error) { return start(Spec{Kind: echoKind, Shared: shared}) }

func start(spec Spec) (e *echoer, err error) {
	e = &echoer{reports: make(chan string, 1024)}
	e.Process, err = Start[string](spec, Handler[string]{
		Report: func(report string) { e.reports <- report },
		Exit: func(cause error) {
			e.ending = cause
			close(e.reports)
		},
	})
	return e, err
}

func mustEcho(t *testing.T, shared *os.File) *echoer {
	t.Helper()
	return mustStart(t, Spec{Kind: echoKind, Shared: shared})
}

func mustStart(t *testing.T, spec Spec) *echoer {
	t.Helper()
	e, err := start(spec)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		e.Kill()
		<-e.Done()
	})
	return e
}

func (e *echoer) ask(command string) string {
	e.Send(command)
	return <-e.reports
}

func TestCommandsArriveInOrderWhateverTheChildPrints(t *testing.T) {
	e := mustEcho(t, nil)
	commands := []string{"first", "chatter", strings.Repeat("large", 1<<20), "last"}
	for _, command := range commands {
		e.Send(command)
	}
	for _, command := range commands {
		if report := <-e.reports; report != command {
			t.Fatalf("got %.20q for %.20q", report, command)
		}
	}
}

func TestAnExitSaysWhy(t *testing.T) {
	for command, want := range map[string]string{"crash": "panic: injected crash", "garble": "unreadable message"} {
		e := mustEcho(t, nil)
		e.ask("chatter")
		e.ask(command)
		if <-e.Done(); !strings.Contains(e.ending.Error(), want) {
			t.Errorf("after %s the error is %q", command, e.ending)
		}
	}
}

func TestAStuckWorkerBlocksNoSenderAndCanBeKilled(t *testing.T) {
	for _, command := range []string{"stall", "freeze"} {
		e := mustEcho(t, nil)
		if e.ask(command); command == "freeze" {
			e.Freeze()
		}
		for range 8 {
			e.Send(strings.Repeat("more than a pipe holds", 1<<14))
		}
		e.Kill()
		if <-e.Done(); !strings.Contains(e.ending.Error(), "killed") {
			t.Errorf("after %s the error is %q", command, e.ending)
		}
	}
}

func TestTheParentSeesWhatTheChildWritesToSharedMemory(t *testing.T) {
	memory, err := NewMemory(sharedSize)
	if err != nil {
		t.Fatal(err)
	}
	defer memory.Close()
	e := mustEcho(t, memory.File)
	e.ask("share")
	if e.ask("done"); !strings.HasPrefix(string(memory.Bytes), "pixels") {
		t.Errorf("the memory begins %q", memory.Bytes[:6])
	}
}

func TestNoWorkerOutlivesAKilledParent(t *testing.T) {
	for _, command := range []string{"idle", "stall", "freeze"} {
		output, input, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		parent := exec.Command(os.Args[0], parentRole, command)
		parent.Stdout = input
		if err := parent.Start(); err != nil {
			t.Fatal(err)
		}
		input.Close()
		if line, err := bufio.NewReader(output).ReadString('\n'); line != "ready\n" {
			t.Fatalf("the parent said %q: %v", line, err)
		}
		_ = parent.Process.Kill()
		_ = parent.Wait()
		_ = output.SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := io.ReadAll(output); err != nil {
			t.Errorf("a worker that was told to %s is still there: %v", command, err)
		}
		output.Close()
	}
}

func TestAWorkerRefusesToRunByHand(t *testing.T) {
	output, err := exec.Command(os.Args[0], Subcommand, string(echoKind)).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "not from the command line") {
		t.Errorf("got %v: %s", err, output)
	}
}

func TestAWorkerOfAnotherVersionIsRefused(t *testing.T) {
	var stream bytes.Buffer
	if err := gob.NewEncoder(&stream).Encode(greeting{Version: "v0.0.0-other"}); err != nil {
		t.Fatal(err)
	}
	if err := read(&stream, func(string) {}); err == nil || !strings.Contains(err.Error(), "v0.0.0-other") {
		t.Errorf("got %v", err)
	}
}
