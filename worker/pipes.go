package worker

import (
	"net"
	"os"

	"golang.org/x/sys/unix"
)

type pipe struct{ read, write *os.File }

// pipes are the descriptors between a parent and one child.
type pipes struct {
	commands, reports, lifeline pipe
	// files and childFiles are the ends of a confined worker's socket.
	files      *net.UnixConn
	childFiles *os.File
}

func openPipes(withFiles bool) (all *pipes, err error) {
	all = new(pipes)
	for _, p := range []*pipe{&all.commands, &all.reports, &all.lifeline} {
		if err == nil {
			p.read, p.write, err = os.Pipe()
		}
	}
	if err == nil && withFiles {
		all.files, all.childFiles, err = socketPair()
	}
	if err != nil {
		all.closeChildEnds()
		all.closeParentEnds()
		return nil, err
	}
	return all, nil
}

// inherited lists the child's files in the order of their descriptors. One that is nil is closed in the child.
func (p *pipes) inherited(shared *os.File) []*os.File {
	return []*os.File{p.commands.read, p.reports.write, p.lifeline.read, shared, p.childFiles}
}

func (p *pipes) closeChildEnds() { closeAll(p.inherited(nil)...) }

func (p *pipes) closeParentEnds() {
	closeAll(p.commands.write, p.reports.read, p.lifeline.write)
	if p.files != nil {
		_ = p.files.Close() // Like a pipe, it holds nothing that closing could lose.
	}
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // A pipe holds nothing that closing could lose.
	}
}

func isPipe(descriptor int) bool {
	var info unix.Stat_t
	return unix.Fstat(descriptor, &info) == nil && info.Mode&unix.S_IFMT == unix.S_IFIFO
}
