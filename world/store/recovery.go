package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/uuid"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// The files in a session's directory. It holds unsaved work exactly when it holds a world.
const (
	sessionWorld    = "unsaved.world.json"
	sessionShelved  = "shelved.world.json"
	sessionChanges  = "changes.json"
	sessionAbout    = "session.json"
	sessionHistory  = "history.json"
	sessionComments = "comments.json"
	sessionDraft    = "draft"
	sessionScripts  = "scripts"
	sessionViews    = "view.json"
	sessionAssets   = "assets"
)

var sessionDrafts = []string{sessionDraft, sessionScripts}

// session is one document's directory of unsaved work. Its lock dies with the process, and a directory
// that is not locked is therefore one that a crash left behind.
type session struct {
	dir  string
	lock *flock.Flock
	// snapshot and the fields below it are guarded by the document's disk.
	snapshot snapshot
	// about and comments are as they were last written.
	about    sessionInfo
	comments *jsonfile.Comments
}

type sessionInfo struct {
	Format int        `json:"format" required:"true" range:"1,1"`
	Name   string     `json:"name"`
	Path   storedPath `json:"path"`
	// Base is the hash of the file that the work started from.
	Base string `json:"base"`
}

var errSessionInUse = errors.New("another editor has already taken up that work")

func (s *Store) sessionsDir() string { return filepath.Join(s.dir, "unsaved") }

func newSession(parent string) (*session, error) {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return nil, err
	}
	// The lock comes before the directory, so that nobody takes a new one for a dead one.
	s, err := lockSession(filepath.Join(parent, "atelier-"+uuid.NewString()))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(s.file(sessionAssets), 0o700); err != nil {
		return nil, errors.Join(err, s.discard())
	}
	return s, nil
}

func lockSession(dir string) (*session, error) {
	s := &session{dir: dir, lock: flock.New(dir + ".lock")}
	held, err := s.lock.TryLock()
	if err == nil && !held {
		err = errSessionInUse
	}
	return s, err
}

func (s *session) file(name string) string { return filepath.Join(s.dir, name) }

// keep writes one of the session's files, or removes it for nil.
func (s *session) keep(name string, data []byte) error {
	if data != nil {
		return atomicfile.WritePrivate(s.file(name), data)
	}
	if err := os.Remove(s.file(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (s *session) keepComments(c comments) error {
	if s.comments != nil && *s.comments == c.Comments {
		return nil
	}
	data, err := c.marshal()
	if err == nil {
		err = s.keep(sessionComments, data)
	}
	if err == nil {
		s.comments = &c.Comments
	}
	return err
}

func (s *session) release() error { return s.lock.Close() }

func (s *session) discard() error {
	return errors.Join(os.RemoveAll(s.dir), os.RemoveAll(s.lock.Path()), s.release())
}

// Recovery is unsaved work that an editor left behind.
type Recovery struct {
	// Name is the world's title, and Path its file, or "" if it never had one.
	Name, Path string
	// Time is when the work was last kept.
	Time                 time.Time
	HasDraft, HasScripts bool

	dir string
}

// Recoveries lists the unsaved work of editors that are no longer running, newest first.
func (s *Store) Recoveries() (found []Recovery) {
	entries, _ := os.ReadDir(s.sessionsDir()) // Before the first run there is no directory, and no work.
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		if work, ok := inspectSession(filepath.Join(s.sessionsDir(), entry.Name())); ok {
			found = append(found, work)
		}
	}
	slices.SortFunc(found, func(a, b Recovery) int { return b.Time.Compare(a.Time) })
	return found
}

// inspectSession also clears away a dead session that holds no work.
func inspectSession(dir string) (Recovery, bool) {
	dead, err := lockSession(dir)
	if err != nil {
		return Recovery{}, false
	}
	defer dead.lock.Close()
	kept, err := os.Stat(dead.file(sessionWorld))
	if err != nil {
		if errors.Is(err, fs.ErrNotExist) {
			_ = dead.discard() // The next start tries again.
		}
		return Recovery{}, false
	}
	info := dead.info()
	work := Recovery{Name: info.Name, Path: string(info.Path), Time: kept.ModTime(), HasDraft: exists(dead.file(sessionDraft)), dir: dir}
	work.HasScripts = exists(dead.file(sessionScripts))
	for _, name := range append([]string{sessionChanges}, sessionDrafts...) {
		if later, err := os.Stat(dead.file(name)); err == nil && later.ModTime().After(work.Time) {
			work.Time = later.ModTime()
		}
	}
	return work, true
}

// info is empty when it cannot be read, which offers the work as a world that was never saved.
func (s *session) info() (info sessionInfo) {
	if readState(s.file(sessionAbout), &info) != nil {
		return sessionInfo{}
	}
	return info
}

// Recover opens unsaved work as it was left, with its history, draft and assets. If the world's file
// has changed since, the document reports that as an outside change.
func (s *Store) Recover(r Recovery) (*Document, *edit.History, error) {
	session, err := r.lock()
	if err != nil {
		return nil, nil, err
	}
	history, problems := session.readWork()
	if history == nil {
		return nil, nil, errors.Join(fmt.Errorf("the unsaved work cannot be read: %w", problems), session.release())
	}
	d := s.newDocument(session, history, problems)
	d.drafts = map[string][]byte{}
	for _, file := range sessionDrafts {
		if draft, err := readRegular(session.file(file)); err == nil { // Most sessions have none.
			d.drafts[file] = draft
		}
	}
	d.comments = readComments(session.file(sessionComments), history.World())
	d.views = readViews(session.file(sessionViews))
	if info := session.info(); info.Path != "" {
		d.saved.hash, d.views = info.Base, readViews(sidecar(string(info.Path), viewSuffix))
		if onDisk, data, _ := readVersion(string(info.Path)); onDisk.world != nil && onDisk.hash == info.Base {
			d.saved.world = sharingWith(history.World(), onDisk.world)
			if d.comments.Empty() {
				d.comments = d.comments.reread(data, d.saved.world)
			}
		}
		d.moveTo(string(info.Path))
	}
	d.start()
	return d, history, nil
}

// Discard forgets unsaved work for good.
func (s *Store) Discard(r Recovery) error {
	session, err := r.lock()
	if err != nil {
		return err
	}
	return session.discard()
}

func (r Recovery) lock() (*session, error) {
	if r.dir == "" {
		return nil, errors.New("that is not work that Recoveries listed")
	}
	return lockSession(r.dir)
}

// sharingWith returns a world equal to w that shares what it can with other, which makes comparing the two cheap.
func sharingWith(other, w *world.World) *world.World {
	if shared, err := edit.Replace(w)(other); err == nil {
		return shared
	}
	return w
}
