package worker

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A confined worker can open nothing. It asks its parent on a socket, one file at a time, and is passed a
// read-only descriptor. Unlike a rule given to the kernel, what the parent allows can change while the worker runs.

type fileRequest struct{ Folder, Name string }

// An answer is one of these bytes, then an error's text.
const (
	fileOpened byte = iota
	fileMissing
	fileRefused

	maxAnswerBytes = 1024
)

// fileError is an error of the parent's, with the same text.
type fileError struct {
	text    string
	missing bool
}

func (e fileError) Error() string        { return e.text }
func (e fileError) Is(target error) bool { return e.missing && target == fs.ErrNotExist }

func socketPair() (parent *net.UnixConn, child *os.File, err error) {
	syscall.ForkLock.RLock()
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err == nil {
		unix.CloseOnExec(ends[0])
		unix.CloseOnExec(ends[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, nil, err
	}
	child = os.NewFile(uintptr(ends[1]), "files")
	if parent, err = socketAt(ends[0]); err != nil {
		return nil, nil, errors.Join(err, child.Close())
	}
	return parent, child, nil
}

// socketAt takes over a descriptor.
func socketAt(descriptor int) (*net.UnixConn, error) {
	file := os.NewFile(uintptr(descriptor), "files")
	defer file.Close()
	connection, err := net.FileConn(file)
	if err != nil {
		return nil, err
	}
	return connection.(*net.UnixConn), nil
}

// Share lets a worker that was started with Spec.Files read a folder, by the name that it will ask for.
// Files must open each as a read-only *os.File.
func (p *Process[Command]) Share(folder string, files fs.FS) { p.folders.Store(folder, files) }

func serveFiles(socket *net.UnixConn, folders *sync.Map) {
	for requests := gob.NewDecoder(socket); ; {
		var request fileRequest
		if requests.Decode(&request) != nil {
			return
		}
		file, err := openShared(folders, request)
		if err == nil {
			_, _, err = socket.WriteMsgUnix([]byte{fileOpened}, unix.UnixRights(int(file.Fd())), nil)
			_ = file.Close() // It was only read.
		} else {
			_, err = socket.Write(refusalOf(err))
		}
		if err != nil {
			return
		}
	}
}

func openShared(folders *sync.Map, request fileRequest) (*os.File, error) {
	shared, found := folders.Load(request.Folder)
	if !found {
		return nil, errors.New("its folder is not shared with this worker")
	}
	// Opening a pipe would wait for ever.
	files := shared.(fs.FS)
	if info, err := fs.Stat(files, request.Name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errors.New("not a regular file")
	}
	file, err := files.Open(request.Name)
	if err != nil {
		return nil, err
	}
	return file.(*os.File), nil
}

func refusalOf(err error) []byte {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	answer := append([]byte{fileRefused}, err.Error()...)
	if errors.Is(err, fs.ErrNotExist) {
		answer[0] = fileMissing
	}
	return answer[:min(len(answer), maxAnswerBytes)]
}

// fileClient is the child's end of the socket.
type fileClient struct {
	mu       sync.Mutex
	socket   *net.UnixConn
	requests *gob.Encoder
}

func (c *fileClient) open(request fileRequest) (*os.File, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.requests.Encode(request); err != nil {
		return nil, err
	}
	answer, control := make([]byte, maxAnswerBytes), make([]byte, unix.CmsgSpace(4))
	length, controlLength, _, _, err := c.socket.ReadMsgUnix(answer, control)
	if err != nil {
		return nil, err
	}
	if answer[0] != fileOpened {
		return nil, fileError{text: string(answer[1:length]), missing: answer[0] == fileMissing}
	}
	messages, _ := unix.ParseSocketControlMessage(control[:controlLength])
	for _, message := range messages {
		if descriptors, _ := unix.ParseUnixRights(&message); len(descriptors) == 1 {
			return os.NewFile(uintptr(descriptors[0]), request.Name), nil
		}
	}
	return nil, errors.New("the worker was passed no descriptor for it")
}

type sharedFolder struct {
	client *fileClient
	folder string
}

func (f sharedFolder) Open(name string) (fs.File, error) {
	file, err := f.client.open(fileRequest{Folder: f.folder, Name: name})
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

// Confine gives up, for good and on every thread, all access to the system but the descriptors that the parent
// gave. It returns the only way left to read files: the folders that the parent shares. A worker calls it once, after
// loading its libraries and before it runs any script. The parent must have set Spec.Files.
//
// Where Confinement reports an error, the files are shared in the same way but nothing is given up.
func Confine() (open func(folder string) fs.FS, err error) {
	socket, err := socketAt(filesDescriptor)
	if err != nil {
		return nil, fmt.Errorf("connecting to the parent's files: %w", err)
	}
	if _, unavailable := Confinement(); unavailable == nil {
		if err := confine(); err != nil {
			return nil, fmt.Errorf("confining the worker: %w", err)
		}
	}
	client := &fileClient{socket: socket, requests: gob.NewEncoder(socket)}
	return func(folder string) fs.FS { return sharedFolder{client, folder} }, nil
}
