package bounded

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"
)

func TestAStreamIsWholeOrRefused(t *testing.T) {
	if err := iotest.TestReader(Reader(strings.NewReader("12345"), 5), []byte("12345")); err != nil {
		t.Error(err)
	}
	data, err := ReadAll(iotest.DataErrReader(strings.NewReader("123456")), 5)
	if string(data) != "12345" || !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "limit of 5 bytes") {
		t.Errorf("read %q, %v", data, err)
	}
}

func TestAFileIsRefusedByItsSizeOrKind(t *testing.T) {
	files := fstest.MapFS{"fits": {Data: make([]byte, 1<<20)}, "large": {Data: make([]byte, 1<<20+1)}, "pipe": {Mode: fs.ModeNamedPipe}}
	if data, err := ReadFile(files, "fits", 1<<20); err != nil || len(data) != 1<<20 {
		t.Errorf("read %d bytes, %v", len(data), err)
	}
	for name, want := range map[string]string{
		"large": "the file is 2 MiB, past the limit of 1 MiB", "pipe": "not a regular file", "absent": "file does not exist",
	} {
		if _, err := ReadFile(files, name, 1<<20); err == nil || err.Error() != want {
			t.Errorf("%s gave %v, want %q", name, err, want)
		}
	}
}
