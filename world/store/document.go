package store

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Document is an open world's tie to the disk. The caller owns the history, and hands it over to be
// saved. All methods are safe from any goroutine; only saving and closing wait for the disk.
type Document struct {
	store    *Store
	session  *session
	warnings diag.Problems

	events        chan Event
	wakeAutosaver chan struct{}
	wakeWatcher   chan struct{}
	closing       chan struct{}
	background    sync.WaitGroup
	closeOnce     sync.Once

	// disk is held while the world's file or the autosave is read or written, and is taken before mutex.
	disk sync.Mutex

	mutex sync.Mutex
	path  string
	// folder is that of the real file, when path is a link.
	folder string
	claim  *flock.Flock
	// saved is what the file held when this document last read, wrote or acknowledged it.
	saved version
	// lost is set while the file is missing or cannot be read.
	lost bool
	// private is set if only its owner could read the file when it was last seen.
	private  bool
	comments comments
	latest   *edit.History
	drafts   map[string][]byte
	views    map[string]jsontext.Value
	pending  pending
	// named is every asset that the world has named while open, since an undo can bring any of them back.
	named map[world.AssetPath]bool
}

// Event is something that happened to a document from outside. One of its fields is set.
type Event struct {
	// Outside is set when the file has come to hold another valid world.
	Outside *Outside
	// Refused says why the file's new content is not a valid world. Nothing has changed.
	Refused diag.Problems
	// Lost says why the file can no longer be read, as when it has been deleted. The world counts as unsaved
	// until it is saved, or until an event has Found set.
	Lost error
	// Found is set when a lost file is back.
	Found bool
	// Assets lists the files, relative to the folder, that changed, went or came back.
	Assets []world.AssetPath
	// Err says what could not be kept or watched in the background.
	Err error
}

// Outside is a world that another program put in the document's file.
type Outside struct {
	World    *world.World
	hash     string
	comments comments
}

func (s *Store) begin(history *edit.History, warnings diag.Problems) (*Document, error) {
	session, err := newSession(s.sessionsDir())
	if err != nil {
		warnings.Warnf("", "unsaved work cannot be recovered after a crash: %v", err)
		if session, err = newSession(os.TempDir()); err != nil {
			return nil, err
		}
	}
	return s.newDocument(session, history, warnings), nil
}

func (s *Store) newDocument(session *session, history *edit.History, warnings diag.Problems) *Document {
	const waitingEvents = 16
	d := &Document{
		store: s, session: session, warnings: warnings, named: map[world.AssetPath]bool{},
		events: make(chan Event, waitingEvents), closing: make(chan struct{}),
		wakeAutosaver: make(chan struct{}, 1), wakeWatcher: make(chan struct{}, 1),
	}
	d.setLatest(history)
	return d
}

func (d *Document) start() {
	// The first watches are in place before the caller reads any asset, so that no change slips between.
	w := newWatcher(d)
	d.background.Go(w.run)
	d.background.Go(d.autosaveUntilClosed)
}

// moveTo makes an absolute path the document's own, and claims it against other editors.
func (d *Document) moveTo(path string) {
	claim := flock.New(filepath.Join(d.store.dir, "locks", hashOf([]byte(realpath.Of(path)))[:32]))
	// A failure here shows in TryLock, and only costs the warning about a second editor.
	_ = os.MkdirAll(filepath.Dir(claim.Path()), 0o700)
	folder := realpath.Dir(path)
	d.mutex.Lock()
	if d.claim != nil {
		_ = d.claim.Close() // Closing the descriptor releases the lock whatever it returns.
	}
	d.path, d.folder, d.claim = path, folder, claim
	d.mutex.Unlock()
	d.isPrivate()
	d.OpenElsewhere()
	d.store.remember(path)
}

// Path returns the world's file as an absolute path, or "" if it has never been saved.
func (d *Document) Path() string {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.path
}

// Folder returns where the world's assets are: beside its file, or for a link beside the real one.
// Until the first save it is a scratch folder.
func (d *Document) Folder() string {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return cmp.Or(d.folder, d.session.file(sessionAssets))
}

// Warnings returns what was worth saying when the document was opened.
func (d *Document) Warnings() diag.Problems { return d.warnings }

// OpenElsewhere reports whether another editor has the same file open, as of now.
func (d *Document) OpenElsewhere() bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.claim == nil {
		return false
	}
	held, err := d.claim.TryLock()
	return !held && err == nil
}

// Events delivers what happens to the document from outside, until it is closed.
func (d *Document) Events() <-chan Event { return d.events }

// report passes on a failure without waiting: keeping the work must never depend on being listened to.
// The caller holds d.disk, or is one of the background goroutines.
func (d *Document) report(err error) {
	select {
	case d.events <- Event{Err: err}:
	default:
	}
}

// Acknowledge accepts that the file holds an outside change, whether the caller goes on to load it or
// to keep its own world. Until then, Save refuses to overwrite the change.
func (d *Document) Acknowledge(o *Outside) { d.setSaved(version{o.World, o.hash}, &o.comments) }

// Close ends the document and forgets its unsaved work.
func (d *Document) Close() error { return d.close(d.session.discard) }

// Abandon ends the document and keeps its unsaved work for recovery, for when nobody could be asked
// whether to save it.
func (d *Document) Abandon() error {
	return d.close(func() error {
		if d.Path() != "" {
			// The watcher may not have had the time to notice.
			d.setLost(d.inspect().err != nil)
		}
		return errors.Join(d.flush(worldPending|draftPending), d.session.release())
	})
}

func (d *Document) close(endSession func() error) (err error) {
	d.closeOnce.Do(func() {
		close(d.closing)
		d.background.Wait()
		d.disk.Lock()
		defer d.disk.Unlock()
		_ = d.flush(viewsPending) // View state is not worth failing for.
		err = endSession()
		d.mutex.Lock()
		defer d.mutex.Unlock()
		if d.claim != nil {
			err = errors.Join(err, d.claim.Close())
		}
		d.claim = nil
		close(d.events)
	})
	return err
}

func (d *Document) closed() bool {
	select {
	case <-d.closing:
		return true
	default:
		return false
	}
}

func wake(sleeper chan<- struct{}) {
	select {
	case sleeper <- struct{}{}:
	default:
	}
}
