package storage

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// A running relay holds its store, so other processes reach the embedded server through a Unix socket.
// The socket's folder admits only the store's owner.
const (
	adminFolder = "admin"
	socketName  = "socket"
)

// withSocketAddress shortens the socket's path where it is too long for a socket's address.
func withSocketAddress[T any](store string, use func(network, address string) (T, error)) (result T, err error) {
	const longest = 100
	// A relative path could start with @, which names an abstract socket that anyone can reach.
	if path, err := filepath.Abs(filepath.Join(store, adminFolder, socketName)); err == nil && len(path) <= longest {
		return use("unix", path)
	}
	folder, err := os.Open(filepath.Join(store, adminFolder))
	if err != nil {
		return result, err
	}
	defer folder.Close()
	return use("unix", fmt.Sprintf("/proc/self/fd/%d/%s", folder.Fd(), socketName))
}

// adminSocket is the socket of the store in a folder.
type adminSocket string

// InProcessConn is the NATS client's hook for a connection that is not TCP.
func (store adminSocket) InProcessConn() (net.Conn, error) {
	return withSocketAddress(string(store), net.Dial)
}

type adminListener struct {
	listener net.Listener
	path     string
	stop     context.CancelFunc
	tasks    sync.WaitGroup
}

// listenForAdmins joins each connection to the socket with one from dial. The caller holds the store's lock.
func listenForAdmins(store string, dial func() (net.Conn, error)) (*adminListener, error) {
	folder := filepath.Join(store, adminFolder)
	if err := cmp.Or(os.RemoveAll(filepath.Join(folder, socketName)), os.MkdirAll(folder, 0o700), os.Chmod(folder, 0o700)); err != nil {
		return nil, err
	}
	listener, err := withSocketAddress(store, net.Listen)
	if err != nil {
		return nil, err
	}
	// The address may name a descriptor that has been closed, so close removes the socket by its path.
	listener.(*net.UnixListener).SetUnlinkOnClose(false)
	ctx, stop := context.WithCancel(context.Background())
	a := &adminListener{listener: listener, path: filepath.Join(folder, socketName), stop: stop}
	a.tasks.Go(func() {
		for ctx.Err() == nil {
			if client, err := listener.Accept(); err == nil {
				a.tasks.Go(func() { forward(ctx, client, dial) })
			} else if ctx.Err() == nil {
				time.Sleep(retryPause) // The process is out of descriptors for now.
			}
		}
	})
	return a, nil
}

func forward(ctx context.Context, client net.Conn, dial func() (net.Conn, error)) {
	defer client.Close()
	upstream, err := dial()
	if err != nil {
		return
	}
	defer context.AfterFunc(ctx, func() { _ = client.Close() })()
	go func() {
		_, _ = io.Copy(upstream, client)
		_ = upstream.Close()
	}()
	_, _ = io.Copy(client, upstream)
}

func (a *adminListener) close() {
	a.stop()
	_ = a.listener.Close()
	a.tasks.Wait()
	_ = os.Remove(a.path) // The next start removes it otherwise.
}
