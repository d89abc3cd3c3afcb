package worker

import "strings"

const tailBytes = 64 << 10

// fatalMarks are what Atelier, Go, Rust and Chipmunk print on the way down.
var fatalMarks = []string{"atelier:", "panic", "fatal error", "Aborting due to", "SIGSEGV", "SIGABRT"}

// tail drains a child's output, so that it never blocks on a full pipe, and keeps the end of it.
type tail struct{ text []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.text = append(t.text, data...)
	if excess := len(t.text) - tailBytes; excess > 0 {
		t.text = append(t.text[:0], t.text[excess:]...)
	}
	return len(data), nil
}

// cause returns the line that says why the child ended, if there is one among the drivers' chatter.
func (t *tail) cause() string {
	for line := range strings.Lines(string(t.text)) {
		for _, mark := range fatalMarks {
			if strings.Contains(line, mark) {
				return strings.TrimSpace(line)
			}
		}
	}
	return ""
}
