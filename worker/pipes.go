package worker

import (
	"os"

	"golang.org/x/sys/unix"
)

type pipe struct{ read, write *os.File }

// pipes are the descriptors between a parent and one child.
type pipes struct{ commands, reports, lifeline pipe }

func openPipes() (*pipes, error) {
	all := new(pipes)
	for _, p := range []*pipe{&all.commands, &all.reports, &all.lifeline} {
		var err error
		if p.read, p.write, err = os.Pipe(); err != nil {
			closeAll(append(all.childEnds(nil), all.parentEnds()...))
			return nil, err
		}
	}
	return all, nil
}

// childEnds lists the child's files in the order of their descriptors.
func (p *pipes) childEnds(shared *os.File) []*os.File {
	ends := []*os.File{p.commands.read, p.reports.write, p.lifeline.read}
	if shared != nil {
		ends = append(ends, shared)
	}
	return ends
}

func (p *pipes) parentEnds() []*os.File {
	return []*os.File{p.commands.write, p.reports.read, p.lifeline.write}
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close() // A pipe holds nothing that closing could lose.
	}
}

func isPipe(descriptor int) bool {
	var info unix.Stat_t
	return unix.Fstat(descriptor, &info) == nil && info.Mode&unix.S_IFMT == unix.S_IFIFO
}
