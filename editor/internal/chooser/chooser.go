// Package chooser asks for a file's path. Unlike Fyne's dialogs, it takes a typed path and never creates or empties a file.
package chooser

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// Request describes what to ask for.
type Request struct {
	Title, Folder string
	// Suffixes limits the files listed. When saving, the first is added to a name that lacks it.
	Suffixes []string
	// Name is the name to offer for a new file; empty asks for a file that exists.
	Name string
	// Check, which may be nil, refuses a path to save to, before the user is asked about replacing it.
	Check  func(path string) error
	Chosen func(path string)
}

type chooser struct {
	Request
	window              fyne.Window
	list                *widgets.List
	name                *widgets.Entry
	location, complaint *widgets.Label
	close               func()
}

// Show opens the chooser over the window.
func Show(window fyne.Window, request Request) {
	c := &chooser{
		Request: request, window: window, list: widgets.NewList(), name: widgets.NewEntry("A name, or a whole path"),
		location: widgets.NewLabel("", theme.Text), complaint: widgets.NewLabel("", theme.Bad),
	}
	verb := "Open"
	if c.saving() {
		verb = "Save"
	}
	up := widgets.NewToolButton(theme.Icon("up"), "Parent folder", func() { c.enter(filepath.Dir(c.Folder)) })
	home := widgets.NewToolButton(theme.Icon("home"), "Home folder", func() { c.enter(c.resolve("~")) })
	create := widgets.NewToolButton(theme.Icon("add"), "New folder", c.askNewFolder)
	widgets.SetVisible(create, c.saving())
	top := container.NewBorder(nil, widgets.Gap(0, 2), widgets.Line(1, up, home), create, c.location)
	foot := widgets.Column(4, widgets.Gap(0, 4), container.NewBorder(nil, nil, widgets.Caption("File  "), nil, c.name), c.complaint)
	c.close = widgets.ShowDialog(window, widgets.Dialog{
		Title:   request.Title,
		Size:    fyne.NewSize(640, 500),
		Content: widgets.Frame(top, widgets.Card(theme.Well, theme.Line, widgets.Inset(4, 4, c.list.Scroll)), foot),
		Actions: []widgets.Action{widgets.Cancel, {Title: verb, Primary: true, Stay: true, Run: c.submit}},
	})
	c.enter(request.Folder)
	c.name.SetText(request.Name)
	c.name.Edit(window.Canvas())
}

func (c *chooser) saving() bool { return c.Name != "" }

// enter lists a folder off the UI thread, as it may be on a slow disk.
func (c *chooser) enter(folder string) {
	c.Folder = folder
	c.location.Set(folder, theme.Text)
	c.complaint.Set("", theme.Bad)
	c.list.SetItems(nil)
	go func() {
		items, err := c.read(folder)
		fyne.Do(func() {
			if folder != c.Folder {
				return
			}
			c.list.SetItems(items)
			if err != nil {
				c.complaint.Set(err.Error(), theme.Bad)
			}
		})
	}()
}

func (c *chooser) read(folder string) ([]widgets.Item, error) {
	entries, err := os.ReadDir(folder)
	var folders, files []widgets.Item
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		offer := func() { c.name.SetText(name) }
		switch {
		case err != nil || strings.HasPrefix(name, "."):
		case info.IsDir():
			folders = append(folders, widgets.Item{Icon: theme.Tint(theme.Icon("folder"), theme.Accent), Title: name, Tapped: func() { c.enter(path) }, Reached: offer})
		case c.wanted(name):
			files = append(files, widgets.Item{
				Icon: theme.Icon("file"), Title: name, Detail: info.ModTime().Format("2 Jan 2006 15:04"),
				Tapped: offer, Reached: offer, DoubleTapped: c.submit,
			})
		}
	}
	return append(folders, files...), err
}

func (c *chooser) wanted(name string) bool {
	return len(c.Suffixes) == 0 || slices.ContainsFunc(c.Suffixes, func(suffix string) bool {
		return strings.HasSuffix(strings.ToLower(name), suffix)
	})
}

func (c *chooser) resolve(typed string) string {
	if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(typed, "~/")) {
		return filepath.Join(home, typed[1:])
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(c.Folder, typed)
}

func (c *chooser) submit() {
	if err := c.choose(strings.TrimSpace(c.name.Text)); err != nil {
		c.complaint.Set(err.Error(), theme.Bad)
		c.name.Edit(c.window.Canvas())
	}
}

func (c *chooser) choose(typed string) error {
	if typed == "" {
		return errors.New("pick a file, or type its name")
	}
	path := c.resolve(typed)
	info, err := os.Stat(path)
	// A name with no suffix to add is a folder to write into, which may exist already.
	wantsFolder := c.saving() && len(c.Suffixes) == 0
	if err == nil && info.IsDir() && !wantsFolder {
		c.enter(path)
		c.name.SetText(c.Name)
		c.name.Edit(c.window.Canvas())
		return nil
	}
	switch {
	case c.saving():
		return c.chooseNew(c.withSuffix(path))
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no file %s", path)
	case err == nil:
		c.finish(path)
	}
	return err
}

func (c *chooser) withSuffix(path string) string {
	if c.wanted(path) {
		return path
	}
	return strings.TrimSuffix(path, filepath.Ext(c.Suffixes[0])) + c.Suffixes[0]
}

func (c *chooser) chooseNew(path string) error {
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s", filepath.Dir(path))
	}
	if c.Check != nil {
		if err := c.Check(path); err != nil {
			// The message names two files, which the line under the name has no room for.
			reason := strings.ReplaceAll(err.Error(), " "+filepath.Dir(path)+string(filepath.Separator), " ")
			widgets.Ask(c.window, "Cannot save there", strings.ToUpper(reason[:1])+reason[1:]+".",
				widgets.Action{Title: "Close", Primary: true, Run: func() { c.name.Edit(c.window.Canvas()) }})
			return nil
		}
	}
	if _, err := os.Lstat(path); err != nil {
		c.finish(path)
		return nil //nolint:nilerr // Nothing is in the way; writing reports any other trouble.
	}
	widgets.Confirm(c.window, "Replace "+filepath.Base(path)+"?", path+" exists already.", "Replace", func() { c.finish(path) })
	return nil
}

func (c *chooser) finish(path string) {
	c.close()
	c.Chosen(path)
}

func (c *chooser) askNewFolder() {
	widgets.AskText(c.window, "New folder", "Name", "", "Create", func(name string) error {
		if err := os.MkdirAll(c.resolve(name), 0o777); err != nil {
			return err
		}
		c.enter(c.resolve(name))
		return nil
	})
}
